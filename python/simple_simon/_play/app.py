"""The whole game: the table, with saving, new deals and the solver's help."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.timer import Timer

from .. import Game, Move
from .._analysis.difficulty import Difficulty
from .._analysis.explain import Explanation, explain
from .._analysis.moves import hint
from .._analysis.review import Review, for_commands, review
from .._limits import DEFAULT_MAX_MEMORY, OPTIONS, UndecidedError, reached
from .._result import Result, Verdict
from .._solving import NODES_FOR_PEOPLE, solve, solve_then_shorten
from .._words import count
from .advisor import Advisor, winnable_deal
from .autosave import Autosave
from .board_app import BoardApp
from .screens import DIALOG_CSS, HELP, GameMenu, Notice

_LAMPS = {
    Verdict.WINNABLE: "● winnable",
    Verdict.UNWINNABLE: "✗ lost",
    Verdict.UNKNOWN: "? unknown",
}
_LOST = "This game can no longer be won. w says why; b goes back to where it could be."


class SimpleSimonApp(BoardApp):
    TITLE = "Simple Simon"
    CSS = BoardApp.CSS + DIALOG_CSS
    SECONDS_PER_MOVE = 0.35
    COMMANDS_SHOWN: ClassVar = [
        ("u", "Undo", "undo"),
        ("r", "Redo", "redo"),
        ("f", "Up", "foundation"),
        ("h", "Hint", "hint"),
        ("l", "Lamp", "lamp"),
        ("w", "Why", "why"),
        ("b", "Back", "rewind"),
        ("s", "Solve", "watch"),
        ("g", "Game", "menu"),
        ("?", "Help", "help"),
        ("q", "Quit", "quit"),
    ]
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key.replace("?", "question_mark"), action) for key, _, action in COMMANDS_SHOWN),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        game: Game | None,
        autosave: Autosave,
        timeout: float | None = None,
        max_nodes: int | None = None,
        max_memory: int | None = DEFAULT_MAX_MEMORY,
    ) -> None:
        saved, warning = autosave.resume()
        if game and saved and (game.start, game.history) != (saved.start, saved.history):
            autosave.keep_as_previous(saved)
        resumed = None if saved is None or saved.is_won else saved
        super().__init__(game or resumed or winnable_deal(Difficulty.EASY))
        self.autosave = autosave
        self.advisor = Advisor(self, self._undecided, timeout, max_nodes, max_memory)
        self.lamp: str | None = None
        self._greeting = (
            warning or "Choose cards by a click or a column's number. ? shows the rules."
        )
        self._watching: Timer | None = None

    def on_mount(self) -> None:
        self.changed(self._greeting)

    def on_unmount(self) -> None:
        self.advisor.cancel()

    async def on_event(self, event: events.Event) -> None:
        if self._watching and isinstance(event, events.Key | events.MouseDown):
            self._stop_watching()
            self.redraw("Your move.")
            if isinstance(event, events.Key):
                return
        await super().on_event(event)

    def heading(self) -> str:
        return "   ".join(filter(None, [super().heading(), self.lamp]))

    def changed(self, message: str = "") -> None:
        self.advisor.cancel()
        if self.game.is_won:
            message = f"Won in {count(len(self.game.history), 'single move')}!"
            self.advisor.ask(
                "question", partial(solve, self.game.start, shortest=True), self._score
            )
        elif not self.game.legal_moves:
            message = "There is no legal move. u takes one back; b goes back to a winnable game."
        if self.lamp:
            self._consult_lamp()
        super().changed(self.autosave.save(self.game) or message)

    def _score(self, best: Result) -> None:
        mine = len(self.game.history)
        most = min(mine, len(best.moves) or mine)
        shortest = most if best.lower_bound == most else f"between {best.lower_bound} and {most}"
        self.redraw(
            f"Won in {count(mine, 'single move')}! The shortest win takes {shortest}. g: new deal."
        )

    def _undecided(self, error: UndecidedError) -> None:
        self.redraw(f"The solver cannot tell: {reached(error.limit, OPTIONS)}.")

    def action_undo(self) -> None:
        if self.session.undo():
            self.changed()
        else:
            self.redraw("There is nothing to undo.")

    def action_redo(self) -> None:
        if self.session.redo():
            self.changed()
        else:
            self.redraw("There is nothing to redo.")

    def action_help(self) -> None:
        self.push_screen(Notice("Simple Simon", HELP))

    def action_menu(self) -> None:
        self.push_screen(GameMenu(), self._chose)

    def _chose(self, choice: Game | Difficulty | str | None) -> None:
        if isinstance(choice, Game):
            self.autosave.keep_as_previous(self.game)
            self.session = type(self.session)(choice)
            self.changed()
        elif isinstance(choice, Difficulty):
            self._ask(partial(winnable_deal, choice), self._chose)
        elif choice == "restart":
            self.session.undo_to(0)
            self.changed("Back at the start. r replays your moves.")

    def _ask(self, search: Any, answer: Any) -> None:
        self.redraw("Thinking…")
        self.advisor.ask("question", search, answer)

    def action_lamp(self) -> None:
        if self.lamp:
            self.advisor.cancel("lamp")
            self.lamp = None
        else:
            self._consult_lamp()
        self.redraw()

    def _consult_lamp(self) -> None:
        def light(result: Result) -> None:
            self.lamp = _LAMPS[result.verdict]
            if result.limit and result.limit in OPTIONS:
                self.lamp += f": raise {OPTIONS[result.limit]}"
            self.redraw()

        self.lamp = "○ thinking"
        self.advisor.ask("lamp", partial(solve, self.game.copy()), light)

    def action_hint(self) -> None:
        def show(move: Move | None) -> None:
            if move:
                self.hold(move.src, move.count, suggested=move)
                self.redraw(f"Hint: {self.game.describe(move)}. Enter plays it.")
            else:
                self.redraw("This game is won." if self.game.is_won else _LOST)

        self._ask(partial(hint, self.game.copy()), show)

    def action_why(self) -> None:
        def show(why: Explanation | None) -> None:
            if why is None:
                return self.redraw("This game is not lost.")
            self.stuck = why.stuck
            self.redraw("The cards marked x can never move." if why.stuck else str(why))
            self.push_screen(Notice("Why this game is lost", str(why)))

        self._ask(partial(explain, self.game.copy()), show)

    def action_rewind(self) -> None:
        def go_back(found: Review) -> None:
            if found.losing_move is None:
                return self.redraw(for_commands(found))
            turns = self.session.undo_to(found.losing_move)
            self.changed(f"Took back {count(turns, 'move')}. {found}")

        self._ask(partial(review, self.game.copy()), go_back)

    def action_watch(self) -> None:
        def start(result: Result) -> None:
            if result.verdict is Verdict.WINNABLE:
                step = partial(self._play_next, iter(result.moves))
                self._watching = self.set_interval(self.SECONDS_PER_MOVE, step)
            elif result.limit:
                self._undecided(UndecidedError(result.limit))
            else:
                self.redraw(_LOST)

        self._stop_watching()
        if not self.game.is_won:
            game, extra = self.game.copy(), NODES_FOR_PEOPLE
            self._ask(partial(solve_then_shorten, game, extra_nodes=extra), start)

    def _play_next(self, moves: Iterator[Move]) -> None:
        if self._watching and (move := next(moves, None)):
            words = self.game.describe(move)
            self.session.play(move)
            self.changed(f"{words}. Any key stops the solver.")
        if self.game.is_won:
            self._stop_watching()

    def _stop_watching(self) -> None:
        if self._watching:
            self._watching.stop()
            self._watching = None
