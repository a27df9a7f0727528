"""What the player can ask the solver about the game in play."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..._analysis.explain import Explanation, explain, in_full
from ..._analysis.purpose import Advice, advise
from ..._analysis.review import Review, for_commands, review
from ..._game import Game
from ..._limits import OPTIONS, UndecidedError, check_limits, reached
from ..._result import Result, Verdict
from ..._solving import NODES_FOR_PEOPLE, solve, solve_then_shorten
from ..._words import count
from .screens.why import WhyScreen

if TYPE_CHECKING:
    from .screens.board import BoardScreen

T = TypeVar("T")

_VERDICTS = {
    Verdict.WINNABLE: "● winnable",
    Verdict.UNWINNABLE: "✗ lost",
    Verdict.UNKNOWN: "? unknown",
}
_LOST = "This game cannot be won. w says why; b goes back to the last winnable position."


class Coach:
    """Each question is searched in the background, and dropped if the position changes first."""

    def __init__(self, board: "BoardScreen") -> None:
        self._board = board
        self.verdict = ""
        """Whether the game can be won, in the header's words; empty when that is not shown."""

    def ask(self, search: Callable[..., T], answer: Callable[[T], object]) -> None:
        self._board.say("Thinking…")
        self._board.advisor.ask("question", search, answer, self._undecided)

    def _ask_about_game(self, search: Callable[..., T], answer: Callable[[T], object]) -> None:
        if self._board.game.is_won:
            self._board.say("This game is won.")
        else:
            self.ask(partial(search, self._board.game.copy()), answer)

    def _undecided(self, error: UndecidedError) -> None:
        self._board.say(f"The solver cannot tell: {reached(error.limit, OPTIONS)}.")

    def show_verdict(self, is_shown: bool) -> None:
        def show(result: Result) -> None:
            self.verdict = _VERDICTS[result.verdict]
            if result.limit and result.limit in OPTIONS:
                self.verdict += f": raise {OPTIONS[result.limit]}"
            self._board.redraw()

        board = self._board
        board.advisor.cancel("verdict")
        self.verdict = "○ thinking" if is_shown and not board.game.is_won else ""
        if self.verdict:
            board.advisor.ask("verdict", partial(solve, board.game.copy()), show, self._undecided)

    def hint(self, *, is_verdict: bool = False) -> None:
        """With `is_verdict`, the answer starts with that, and a loss is explained at once."""

        def show(advice: Advice | None) -> None:
            if advice is None:
                return self.why() if is_verdict else self._board.say(_LOST)
            self._board.session.count_hint()
            self._board.save()
            self._board.hand.suggest(advice.move)
            self._board.say(f"{'This can be won.' if is_verdict else 'Hint:'} {advice}")
            self._board.offer("Enter", "Play it", "obvious")

        self._ask_about_game(advise, show)

    def why(self) -> None:
        def show(why: Explanation | None) -> None:
            board = self._board
            if why is None:
                return board.say("This game is not lost: it can still be won. h gives a hint.")
            board.hand.empty()
            board.say(_LOST)
            board.app.push_screen(WhyScreen(board.game, why, board.plain_view()), closed)

        def closed(goes_back: bool | None) -> None:
            if goes_back:
                self.go_back()

        self._ask_about_game(_explained, show)

    def go_back(self) -> None:
        def go(found: Review) -> None:
            if found.losing_move is None:
                return self._board.say(for_commands(found))
            turns = self._board.session.undo_to(found.losing_move)
            self._board.session.count_hint()  # The review names a move that keeps the win.
            self._board.changed(f"Took back {count(turns, 'move')}. {found}")

        self._ask_about_game(review, go)

    def watch(self) -> None:
        def start(result: Result) -> None:
            if result.verdict is Verdict.WINNABLE:
                self._board.play_out(result.moves, by_solver=True)
            elif result.limit:
                self._undecided(UndecidedError(result.limit))
            else:
                self._board.say(_LOST)

        self._ask_about_game(partial(solve_then_shorten, extra_nodes=NODES_FOR_PEOPLE), start)


def _explained(game: Game, **limits: Any) -> Explanation | None:
    """An explanation that takes no more search to read."""
    if why := explain(game, **limits):
        with suppress(UndecidedError):
            in_full(why, check_limits(**limits))
    return why
