"""A grid of characters on which later writing covers earlier, and a card drawn on it."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from simple_simon import Card, Rank

from ...games import SYMBOLS, face

THIN, HEAVY, DASHED = "╭─╮│╰╯", "┏━┓┃┗┛", "╭╌╮╎╰╯"

_THIN_INK, _HEAVY_INK = "#8a918b", "#3c4640"

# How many pips each row has, for the ranks from ace to ten, in three rows and in five.
_PIPS = {
    3: ["010", "101", "111", "202", "212", "222", "232", "323", "333", "343"],
    5: ["00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"],
}
_ROWS_OF_PIPS = ["", "*", "*   *", "* * *", "* * * *"]


class Canvas:
    def __init__(self, size: Size, style: str) -> None:
        self._width = size.width
        self._rows = [[(" ", style)] * size.width for _ in range(size.height)]

    def write(self, x: int, y: int, text: str, style: str) -> None:
        """Whatever falls outside is cut off. Each character must be one cell wide."""
        if 0 <= y < len(self._rows):
            start = max(0, x)
            text = text[start - x : max(0, self._width - x)]
            self._rows[y][start : start + len(text)] = [(character, style) for character in text]

    def strips(self) -> list[Strip]:
        return [Strip(_segments(row), self._width) for row in self._rows]


def _segments(row: list[tuple[str, str]]) -> list[Segment]:
    return [
        Segment("".join(map(itemgetter(0), cells)), Style.parse(style))
        for style, cells in groupby(row, itemgetter(1))
    ]


class Look(NamedTuple):
    paper: str
    ink: str
    edge: str = THIN
    sign: str = ""


def frame(canvas: Canvas, region: Region, edge: str, style: str, *, is_open: bool = True) -> None:
    """An outline with a blank inside. One that is not open lacks its lower edge."""
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(edge)
    inner = region.width - 2
    rows = [top_left + across * inner + top_right] + [side + " " * inner + side] * region.height
    if is_open and region.height > 1:
        rows[region.height - 1] = bottom_left + across * inner + bottom_right
    for y, row in zip(region.line_range, rows, strict=False):
        canvas.write(region.x, y, row, style)


def draw_card(canvas: Canvas, region: Region, card: Card, look: Look, *, is_open: bool) -> None:
    """Draws as much of a card as `region` shows. Only an open card shows its lower end."""
    x, y, width, height = region
    name, style = face(card), f"bold {look.ink} on {look.paper}"
    if width < 7:
        sign = look.sign or (look.edge[3] if look.edge == HEAVY else "")
        return canvas.write(x, y, (name + sign).ljust(width)[:width], style)

    edge_ink = _HEAVY_INK if look.edge == HEAVY else _THIN_INK
    frame(canvas, region, look.edge, f"{edge_ink} on {look.paper}", is_open=is_open)
    is_in_edge = height == 1 or (is_open and height < 7)
    index_y = y if is_in_edge else y + 1
    pad = " " if width >= 9 else ""
    canvas.write(x + 1, index_y, pad + name.ljust(3) + pad, style)
    if corner := look.sign or ("" if is_in_edge else SYMBOLS[card.suit]):
        canvas.write(x + width - 2 - len(pad), index_y, corner, style)
    if not is_open:
        return

    middle = range(index_y + 1, y + height - 1 - (not is_in_edge))
    art = _middle(card, len(middle), width - 2)
    for row_y, row in zip(middle[(len(middle) - len(art)) // 2 :], art, strict=False):
        canvas.write(x + 1, row_y, row.center(width - 2), style)
    if not is_in_edge:
        canvas.write(x + width - 1 - len(name + pad), middle.stop, name, style)


def _middle(card: Card, height: int, width: int) -> list[str]:
    symbol = SYMBOLS[card.suit]
    if height < 3 or width < 7:
        return [symbol]
    if card.rank >= Rank.JACK:
        letter = face(card)[0]
        rows = [f"│{symbol} {letter} {symbol}│"]
        if height >= 5:
            rows = [f"│{symbol}    │", f"│  {letter}  │", f"│    {symbol}│"]
        return ["┌─────┐", *rows, "└─────┘"]
    pips = _PIPS[5 if height >= 5 else 3][card.rank - 1]
    return [_ROWS_OF_PIPS[int(number)].replace("*", symbol) for number in pips]
