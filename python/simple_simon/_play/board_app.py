"""The table on the screen, and moving its cards by keyboard and mouse."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from .. import Card, Game, IllegalMoveError, Move
from .._game_tools import title
from .._words import why_illegal
from .session import Session
from .table import FELT, Table, View


class Command(Static):
    """A word in the bottom line, which runs its action when clicked."""

    ALLOW_SELECT = False

    def __init__(self, key: str, label: str, action: str) -> None:
        super().__init__(f"[b #ffd23f]{key}[/] {label}", id=action)

    async def on_click(self) -> None:
        await self.app.run_action(str(self.id))


class BoardApp(App[None]):
    """Subclasses list their `COMMANDS_SHOWN`, and hear of each change through `changed`."""

    ENABLE_COMMAND_PALETTE = False
    COMMANDS_SHOWN: ClassVar[list[tuple[str, str, str]]] = []
    CSS = f"""
    #felt {{ background: {FELT}; scrollbar-size-vertical: 1; }}
    #message {{ height: auto; min-height: 1; max-height: 3; background: #10281e; color: white; }}
    #commands {{ height: 1; background: #10281e; color: #cfe8db; }}
    Command {{ width: auto; margin-right: 1; }}
    Command:hover {{ text-style: reverse; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str((column + 1) % 10), f"column({column})") for column in range(10)),
        Binding("left", "cursor(-1)"),
        Binding("right", "cursor(1)"),
        Binding("up", "resize(1)"),
        Binding("down", "resize(-1)"),
        Binding("space", "column"),
        Binding("enter", "obvious"),
        Binding("escape", "release"),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.session = Session(game)
        self.table = Table()
        self.message = ""
        self.cursor = 0
        self.held: tuple[int, int] | None = None
        """The column and the number of the cards chosen."""
        self.suggested: Move | None = None
        self.stuck: frozenset[Card] = frozenset()
        self._message_line = Static(id="message", markup=False)

    @property
    def game(self) -> Game:
        return self.session.game

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="felt", can_focus=False):
            yield self.table
        yield self._message_line
        with Horizontal(id="commands"):
            for command in self.COMMANDS_SHOWN:
                yield Command(*command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return len(self.screen_stack) == 1 or action in ("quit", "focus_next", "focus_previous")

    def heading(self) -> str:
        return title(self.game)

    def redraw(self, message: str | None = None) -> None:
        if message is not None:
            self.message = message
            self._message_line.update(message)
        columns = self.game.columns
        chosen = columns[self.held[0]][-self.held[1] :] if self.held else ()
        targets = frozenset(move.dst for move in self._choices())
        self.table.show(
            View(
                columns,
                self.game.foundations,
                self.heading(),
                self.cursor,
                frozenset(chosen),
                targets,
                self.stuck,
            )
        )

    def changed(self, message: str = "") -> None:
        """Called after every change of the position."""
        self.held, self.suggested, self.stuck = None, None, frozenset()
        self.redraw(message)

    def play(self, move: Move) -> None:
        try:
            self.session.play(move)
        except IllegalMoveError as error:
            self.held = self.suggested = None
            self.redraw(f"Not allowed: {why_illegal(error)}.")
        else:
            self.changed("A suit is finished: f sends it up." * bool(self.session.finished_suit()))

    def hold(self, column: int, count: int, suggested: Move | None = None) -> None:
        self.cursor, self.held, self.suggested = column, (column, count), suggested
        choices = self._choices()
        self.redraw(f"Enter: {self.game.describe(choices[0])}." if choices else "Nowhere to go.")
        self.query_one("#felt").scroll_to(
            y=self.table.place_of(column, count)[1] - 3, animate=False
        )

    def _choices(self) -> list[Move]:
        if self.suggested:
            return [self.suggested]
        return self.session.moves_of(*self.held) if self.held else []

    def action_column(self, column: int | None = None) -> None:
        self.cursor = column = self.cursor if column is None else column
        if self.held and self.held[0] != column:
            self.play(self.session.fitting(self.held[0], column, self.held[1]))
        elif self.held or not self.game.columns[column]:
            self.action_release()
        else:
            self.hold(column, self.session.natural_count(column))

    def action_cursor(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.game.columns)
        self.redraw()

    def action_resize(self, step: int) -> None:
        column, count = self.held or (self.cursor, 0)
        if size := len(self.game.columns[column]):
            self.hold(column, max(1, min(size, count + step)))

    def action_obvious(self) -> None:
        if not self.held:
            self.action_column()
        if self.held and self.held[0] != self.cursor:
            self.action_column()
        elif choices := self._choices():
            self.play(choices[0])

    def action_release(self) -> None:
        self.held = self.suggested = None
        self.redraw("")

    def action_foundation(self) -> None:
        chosen = [move for move in self._choices() if move.dst is None]
        if move := chosen[0] if chosen else self.session.finished_suit():
            self.play(move)
        else:
            self.redraw("No suit is finished yet.")

    def on_table_clicked(self, click: Table.Clicked) -> None:
        held = self.held
        if click.column is None:
            self.action_foundation()
        elif held and held[0] != click.column and self._may_land(held, click):
            self.action_column(click.column)
        elif held == (click.column, click.count) and click.is_double:
            self.action_obvious()
        elif click.count and held != (click.column, click.count):
            self.hold(click.column, click.count)
        else:
            self.action_release()

    def _may_land(self, held: tuple[int, int], click: Table.Clicked) -> bool:
        """Whether a click on another column means "put them here" and not "take these"."""
        return not click.count or self.session.allows(Move(held[0], click.column, held[1]))
