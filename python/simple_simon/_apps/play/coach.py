"""What the player can ask the solver about the game in play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from ... import Move, _core
from ..._analysis.explain import Explanation, explain_loss
from ..._analysis.review import Review, to_review
from ..._game import Game, record_of
from ..._limits import OPTIONS, Budget, Limit, Limits, UndecidedError, reached
from ..._result import Result, Verdict
from ..._solving import short_win
from ..._words import count
from . import tours
from .advisor import Advisor
from .hand import Hand
from .session import Session
from .table.view import View

T = TypeVar("T")

_VERDICTS = {
    Verdict.WINNABLE: "● winnable",
    Verdict.UNWINNABLE: "✗ lost",
    Verdict.UNKNOWN: "? unknown",
}


class Board(Protocol):
    """The game that the coach is asked about, and the place where it answers."""

    session: Session
    advisor: Advisor
    hand: Hand

    @property
    def can_go_back(self) -> bool: ...

    def say(self, message: str) -> None: ...

    def offer(self, *buttons: tuple[str, str, str]) -> None: ...

    def redraw(self) -> None: ...

    def save(self) -> None: ...

    def changed(self, message: str = "") -> None: ...

    def play_out(self, moves: Sequence[Move], *, by_solver: bool) -> None: ...

    def plain_view(self) -> View: ...

    def show_tour(self, tour: tours.Tour, *, is_lost: bool = False) -> None: ...


class Coach:
    """Each question is searched in the background, and dropped if the position changes first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.verdict = ""
        """Whether the game can be won, in the header's words; empty when that is not shown."""

    def ask(self, search: Callable[[Limits], T], answer: Callable[[T], object]) -> None:
        self._board.say("Thinking…")
        self._board.advisor.ask("question", search, answer, self._undecided)

    def _ask_about_game(
        self, search: Callable[[Game, Budget], T], answer: Callable[[T], object]
    ) -> None:
        def tell(found: T) -> None:
            self._note_verdict()
            answer(found)

        game = self._board.session.game
        if game.is_won:
            self._board.say("This game is won.")
        else:
            self.ask(partial(_search, search, game.copy()), tell)

    def _note_verdict(self) -> None:
        """Every answer tells whether the game can be won."""
        session = self._board.session
        before = session.to_json()
        session.count_verdict()
        if session.to_json() != before:
            self._board.save()

    def _say_lost(self) -> None:
        back = "; b goes back to the last winnable position" if self._board.can_go_back else ""
        self._board.say(f"This game cannot be won. w says why{back}.")

    def _undecided(self, error: UndecidedError) -> None:
        self._board.say(f"The solver cannot tell: {reached(error.limit, OPTIONS)}.")

    def show_verdict(self, is_shown: bool) -> None:
        def show(result: Result) -> None:
            self.verdict = _VERDICTS[result.verdict]
            if result.limit and result.limit in OPTIONS:
                self.verdict += f": raise {OPTIONS[result.limit]}"
            if result.verdict is not Verdict.UNKNOWN:
                self._note_verdict()
            self._board.redraw()

        board = self._board
        board.advisor.cancel("verdict")
        self.verdict = "○ thinking" if is_shown and not board.session.game.is_won else ""
        if self.verdict:
            board.advisor.ask(
                "verdict",
                partial(_search, _decided, board.session.game.copy()),
                show,
                self._undecided,
            )

    def hint(self, *, is_verdict: bool = False) -> None:
        """With `is_verdict`, the answer starts with that, and a loss is explained at once."""

        def show(advice: _core.Advice) -> None:
            self._suggest(advice, "This can be won." if is_verdict else "Hint:")

        self._advise(show, self.why if is_verdict else self._say_lost)

    def _suggest(self, advice: _core.Advice, lead: str) -> None:
        buttons = [("Enter", "Play it", "hand('play_obvious')")]
        if len(advice.moves) > 1:
            buttons.append(("p", "Show plan", "coach('plan')"))
        if advice.trap:
            buttons.append(("x", "Show traps", "coach('traps')"))
        self._board.hand.suggest(advice.moves[0])
        self._board.say(f"{lead} {advice.text[0]}")
        self._board.offer(*buttons)

    def plan(self) -> None:
        def show(advice: _core.Advice) -> None:
            board = self._board
            self._suggest(advice, "Hint:")  # It is on show when the player comes back.
            board.show_tour(tours.of_plan(board.session.game, advice, board.plain_view()))

        self._advise(show, self._say_lost)

    def traps(self) -> None:
        def show(advice: _core.Advice) -> None:
            board, losing = self._board, advice.losing_moves
            if losing is None:
                return self._undecided(UndecidedError(Limit(advice.limit or "")))
            board.hand.empty()
            board.say(advice.trap[0] if advice.trap else "No move loses the game here.")
            if advice.trap:
                game, view = board.session.game, board.plain_view()
                board.show_tour(tours.of_traps(game, advice.trap[0], losing, view))

        self._advise(show, self._say_lost)

    def _advise(self, show: Callable[[_core.Advice], None], if_lost: Callable[[], None]) -> None:
        """Whatever is shown of the advice, it counts as one hint."""

        def answer(advice: _core.Advice) -> None:
            if not advice.moves:
                return if_lost()
            self._board.session.count_hint()
            self._board.save()
            show(advice)

        self._ask_about_game(_advice, answer)

    def why(self) -> None:
        def show(why: Explanation | None) -> None:
            board = self._board
            if why is None:
                return board.say("This game is not lost: it can still be won. h gives a hint.")
            board.hand.empty()
            self._say_lost()
            board.show_tour(
                tours.of_loss(board.session.game, why, board.plain_view()), is_lost=True
            )

        self._ask_about_game(_explained, show)

    def go_back(self) -> None:
        def go(found: Review) -> None:
            if found.losing_move is None:
                return self._board.say(found._words(OPTIONS))
            turns = self._board.session.undo_to(found.losing_move)
            self._board.session.count_hint()  # The review names a move that keeps the win.
            self._board.changed(f"Took back {count(turns, 'move')}. {found}")

        self._ask_about_game(_review, go)

    def watch(self) -> None:
        def start(result: Result) -> None:
            if result.verdict is Verdict.WINNABLE:
                self._board.play_out(result.moves, by_solver=True)
            elif result.limit:
                self._undecided(UndecidedError(result.limit))
            else:
                self._say_lost()

        self._ask_about_game(short_win, start)


def _search(search: Callable[[Game, Budget], T], game: Game, limits: Limits) -> T:
    return search(game, limits.budget())


def _decided(game: Game, budget: Budget) -> Result:
    return short_win(game, budget, 0)


def _advice(game: Game, budget: Budget) -> _core.Advice:
    return _core.advise(record_of(game), budget)


def _review(game: Game, budget: Budget) -> Review:
    return to_review(_core.review(record_of(game), budget))


def _explained(game: Game, budget: Budget) -> Explanation | None:
    """An explanation that takes no more search to read."""
    position = record_of(game).position
    return explain_loss(position, budget) if _core.is_lost(position, budget) else None
