"""The widget that draws the cards and reports which one was clicked."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from .._cards import RED, SUITS, SYMBOLS, Card, Suit, face
from .._positions import Columns

FELT = "#17573c"
_PAPER, _CHOSEN, _TARGET, _STUCK = "#fffdf8", "#ffd23f", "#9ff0c0", "#c9c9c9"
_RED, _BLACK, _FAINT = "#b80d28", "#141414", "#a9cdbb"
_HEADER_ROWS = 2
_MAX_CELL = 11


@dataclass(frozen=True)
class View:
    """Everything that the table shows."""

    columns: Columns = ((),) * 10
    foundations: frozenset[Suit] = frozenset()
    title: str = ""
    cursor: int | None = None
    chosen: frozenset[Card] = frozenset()
    targets: frozenset[int | None] = frozenset()
    stuck: frozenset[Card] = frozenset()


class Table(Widget):
    """A column too long for the screen has its deepest cards two to a row."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Table { height: auto; min-height: 100%; }"

    @dataclass
    class Clicked(Message):
        column: int | None
        """`None` is the foundation."""
        count: int
        """The card clicked and those on it; 0 for no card."""
        is_double: bool

    view = View()

    def show(self, view: View) -> None:
        self.view = view
        self.refresh(layout=True)

    @property
    def _cell(self) -> int:
        return max(4, min(_MAX_CELL, self.size.width // len(self.view.columns)))

    @property
    def _margin(self) -> int:
        return max(0, (self.size.width - self._cell * len(self.view.columns)) // 2)

    def _rows(self, column: int, height: int) -> list[range]:
        """The depths of the cards that each row of `column` shows, in `height` rows if it can."""
        size = len(self.view.columns[column])
        pairs = max(0, min(size - (height - _HEADER_ROWS), (size - 1) // 2))
        doubled = [range(2 * i, 2 * i + 2) for i in range(pairs if self._cell >= 7 else 0)]
        return doubled + [range(i, i + 1) for i in range(2 * len(doubled), size)]

    def _rows_now(self, column: int) -> list[range]:
        return self._rows(column, self.parent.size.height if isinstance(self.parent, Widget) else 0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = (self._rows(i, container.height) for i in range(len(self.view.columns)))
        return _HEADER_ROWS + max(map(len, rows))

    def place_of(self, column: int, count: int = 1) -> tuple[int, int]:
        """Where the `count`-th card from the open end of a column is drawn."""
        depth = len(self.view.columns[column]) - count
        for y, row in enumerate(self._rows_now(column), _HEADER_ROWS):
            if depth in row:
                return self._margin + column * self._cell + 1 + row.index(
                    depth
                ) * self._cell // 2, y
        return self._margin + column * self._cell + 1, _HEADER_ROWS

    def on_click(self, event: events.Click) -> None:
        column, x = divmod(event.x - self._margin, self._cell)
        if event.y == 0:
            self.post_message(self.Clicked(None, 0, False))
        elif 0 <= column < len(self.view.columns):
            rows, count = self._rows_now(column), 0
            if rows and event.y >= _HEADER_ROWS:
                row = rows[min(event.y - _HEADER_ROWS, len(rows) - 1)]
                count = len(self.view.columns[column]) - row[-1 if x >= self._cell // 2 else 0]
            self.post_message(self.Clicked(column, count, event.chain == 2))

    def render(self) -> Text:
        indices = range(len(self.view.columns))
        cells = [[self._number(i), *self._cards(i)] for i in indices]
        blank = Text(" " * self._cell)
        lines = [self._heading()]
        for y in range(max(map(len, cells))):
            lines.append(Text().join(column[y] if y < len(column) else blank for column in cells))
        indent = " " * self._margin
        return Text("\n", no_wrap=True, overflow="crop").join(Text(indent) + x for x in lines)

    def _heading(self) -> Text:
        up = Text("▶ " if None in self.view.targets else "  ", f"bold {_TARGET}")
        for suit in SUITS:
            if suit in self.view.foundations:
                up.append(f" K{SYMBOLS[suit]} ", f"bold {_ink(suit)} on {_PAPER}")
            else:
                up.append(f"[{SYMBOLS[suit]} ]", _FAINT)
            up.append(" ")
        title = Text(self.view.title, "bold white")
        title.truncate(self._cell * len(self.view.columns) - len(up), overflow="ellipsis", pad=True)
        return Text.assemble(title, up)

    def _number(self, column: int) -> Text:
        label, style = str(column + 1), _FAINT
        if column in self.view.targets:
            label, style = f"▼{label}▼", f"bold {_TARGET}"
        if column == self.view.cursor:
            label, style = f"[{label}]", f"bold {_CHOSEN}"
        return Text(label.center(self._cell - 1) + " ", style)

    def _cards(self, column: int) -> list[Text]:
        cards, width = self.view.columns[column], self._cell - 1
        is_target = column in self.view.targets
        if not cards:
            return [Text.assemble(("·" * width, _TARGET if is_target else _FAINT), " ")]
        lines = []
        for row in self._rows_now(column):
            line = Text()
            for depth in row:
                size = width if len(row) == 1 else (width + row.stop - depth - 1) // 2
                line += self._card(cards[depth], size, is_target and depth == len(cards) - 1)
            lines.append(line + " ")
        return lines

    def _card(self, card: Card, width: int, is_target: bool) -> Text:
        """Each colour has a sign beside it, for terminals without colour."""
        paper, sign = _PAPER, " "
        if card in self.view.chosen:
            paper, sign = _CHOSEN, "◀"
        elif is_target:
            paper, sign = _TARGET, "▼"
        elif card in self.view.stuck:
            paper, sign = _STUCK, "x"
        text = face(card).rjust(3)
        text = f"{text} {sign}".center(width) if width >= 5 else (text + sign)[:width]
        return Text(text, f"bold {_ink(card.suit)} on {paper}")


def _ink(suit: Suit) -> str:
    return _RED if suit in RED else _BLACK
