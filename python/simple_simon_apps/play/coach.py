"""What the player can ask the solver about the game in play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from simple_simon import Game, Limit, Move, Plan, Result, Review, UndecidedError, Verdict, _core
from simple_simon._core import Budget, Limits, count, short_win

from ..games import OPTIONS, Words, reached, review_words
from ..losses import Loss
from . import tours
from .advisor import Advisor
from .hand import Hand
from .session import Session
from .table.view import View

T = TypeVar("T")

_NODES_FOR_WATCHING = 600_000


class _Advice(NamedTuple):
    plan: Plan
    text: str
    trap: str | None
    limit: Limit | None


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
            self.ask(partial(_search, search, game), tell)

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
        self._board.say(f"The solver cannot tell: {reached(error.limit)}.")

    def show_verdict(self, is_shown: bool) -> None:
        def show(is_lost: bool) -> None:
            self.verdict = "✗ lost" if is_lost else "● winnable"
            self._note_verdict()
            self._board.redraw()

        def leave_open(error: UndecidedError) -> None:
            self.verdict = f"? unknown: raise {OPTIONS.get(error.limit)}"
            self._board.redraw()

        board = self._board
        board.advisor.cancel("verdict")
        self.verdict = "○ thinking" if is_shown and not board.session.game.is_won else ""
        if self.verdict:
            search = partial(_search, _core.is_lost, board.session.game)
            board.advisor.ask("verdict", search, show, leave_open)

    def hint(self, *, is_verdict: bool = False) -> None:
        """With `is_verdict`, the answer starts with that, and a loss is explained at once."""

        def show(advice: _Advice) -> None:
            self._suggest(advice, "This can be won." if is_verdict else "Hint:")

        self._advise(show, self.why if is_verdict else self._say_lost)

    def _suggest(self, advice: _Advice, lead: str) -> None:
        buttons = [("Enter", "Play it", "hand('play_obvious')")]
        if len(advice.plan.moves) > 1:
            buttons.append(("p", "Show plan", "coach('plan')"))
        if advice.trap:
            buttons.append(("x", "Show traps", "coach('traps')"))
        self._board.hand.suggest(advice.plan.moves[0])
        self._board.say(f"{lead} {advice.text}")
        self._board.offer(*buttons)

    def plan(self) -> None:
        def show(advice: _Advice) -> None:
            board = self._board
            self._suggest(advice, "Hint:")  # It is on show when the player comes back.
            board.show_tour(
                tours.of_plan(board.session.game, advice.plan.moves, board.plain_view())
            )

        self._advise(show, self._say_lost)

    def traps(self) -> None:
        def show(advice: _Advice) -> None:
            board, losing = self._board, advice.plan.losing_moves
            if losing is None:
                return self._undecided(UndecidedError(Limit(advice.limit or "")))
            board.hand.empty()
            board.say(advice.trap if advice.trap else "No move loses the game here.")
            if advice.trap:
                game, view = board.session.game, board.plain_view()
                board.show_tour(tours.of_traps(game, advice.trap, losing, view))

        self._advise(show, self._say_lost)

    def _advise(self, show: Callable[[_Advice], None], if_lost: Callable[[], None]) -> None:
        """Whatever is shown of the advice, it counts as one hint."""

        def answer(advice: _Advice | None) -> None:
            if advice is None:
                return if_lost()
            self._board.session.count_hint()
            self._board.save()
            show(advice)

        self._ask_about_game(_advice, answer)

    def why(self) -> None:
        def show(why: Loss | None) -> None:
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
        def go(answer: tuple[Review, Words, object]) -> None:
            found, (text, _), _ = answer
            if found.losing_move is None:
                return self._board.say(review_words(found, text))
            turns = self._board.session.undo_to(found.losing_move)
            self._board.session.count_hint()  # The review names a move that keeps the win.
            self._board.changed(f"Took back {count(turns, 'move')}. {found}")

        self._ask_about_game(_core.review, go)

    def watch(self) -> None:
        def start(result: Result) -> None:
            if result.verdict is Verdict.WINNABLE:
                self._board.play_out(result.moves, by_solver=True)
            elif result.limit:
                self._undecided(UndecidedError(result.limit))
            else:
                self._say_lost()

        self._ask_about_game(
            lambda game, budget: short_win(game, _NODES_FOR_WATCHING, budget), start
        )


def _search(search: Callable[[Game, Budget], T], game: Game, limits: Limits) -> T:
    return search(game, limits.budget())


def _advice(game: Game, budget: Budget) -> _Advice | None:
    plan, text, trap, limit = _core.advise(game, budget)
    return _Advice(plan, text, trap, limit) if plan else None


def _explained(game: Game, budget: Budget) -> Loss | None:
    return Loss.of(game, budget) if _core.is_lost(game, budget) else None
