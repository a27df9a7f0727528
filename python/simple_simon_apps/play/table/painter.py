"""Paints a view of the table."""

from typing import NamedTuple

from textual.geometry import Offset, Region
from textual.strip import Strip

from simple_simon import Card, Suit
from simple_simon._core import runs

from ...games import SYMBOLS
from ..look import FAINT, FELT, GOLD, LINE, MINT, PAPER, SHADED, ink
from .canvas import DASHED, HEAVY, THIN, Canvas, Look, draw_card, frame
from .layout import Layout, Spot
from .view import Mark, View


class Drag(NamedTuple):
    """Cards in the air."""

    column: int
    cards: int
    corner: Offset
    over: Spot | None = None


def paint(view: View, layout: Layout, drag: Drag | None) -> list[Strip]:
    painter = _Painter(view, layout, drag)
    for column in range(len(view.columns) if view.has_columns else 0):
        painter.column(column)
    painter.header()
    if drag:
        painter.cards_in_the_air(drag)
    return painter.canvas.strips()


class _Painter:
    def __init__(self, view: View, layout: Layout, drag: Drag | None) -> None:
        self.view, self.layout, self.drag = view, layout, drag
        self.canvas = Canvas(layout.size, f"on {FELT}")

    def header(self) -> None:
        view, layout = self.view, self.layout
        for y in range(layout.top):  # A scrolled column reaches up here.
            self.canvas.write(0, y, " " * layout.size.width, f"on {FELT}")
        left = layout.left(0)
        right = layout.right if view.foundations is None else layout.foundation(0).x - 2
        y, status = layout.scale.header // 2, _cut(view.status, right - left)
        self._text(right - len(status), y, status, PAPER)
        room = right - len(status) - left - 2
        title = _cut(view.title, max(len("Deal …"), room - len(view.rating) - 2))
        self._text(left, y, title, f"bold {PAPER}")
        self._text(left + len(title) + 2, y, _cut(view.rating, room - len(title) - 2), GOLD)
        if view.foundations is not None:
            for index, suit in enumerate(Suit):
                self._foundation(layout.foundation(index), Card(13, suit), suit in view.foundations)
        for column in range(len(view.columns) if view.has_columns else 0):
            self._number(column)

    def _foundation(self, region: Region, king: Card, is_up: bool) -> None:
        is_target = None in self.view.targets and self.view.marks.get(king) is Mark.CHOSEN
        symbol = SYMBOLS[king.suit]
        if is_up or is_target:
            style = f"bold {self._ink(king)} on {PAPER if is_up else MINT}"
            label = f"K{symbol}" if is_up else f"▼{symbol}"
        else:
            style, label = f"{LINE if region.height > 1 else FAINT} on {FELT}", symbol
        if region.height > 1:
            frame(self.canvas, region, THIN if is_up else DASHED, style)
            self.canvas.write(region.x + 1, 1, label.center(region.width - 2), style)
        else:
            self.canvas.write(region.x, 0, f"[{label}]" if label == symbol else f"{label} ", style)

    def _number(self, column: int) -> None:
        label, style = str(column + 1), FAINT
        if column in self.view.targets:
            label, style = f"▼{label}▼", f"bold {MINT}"
        if column == (self.drag.over and self.drag.over.column if self.drag else self.view.cursor):
            label, style = f"[{label}]", f"bold {GOLD}"
        if self.layout.overflow(column) > self.layout.scrolled:
            label += "↑"
        if self.layout.overflow(column) and self.layout.scrolled:
            label += "↓"
        x = self.layout.left(column) + (self.layout.card_width - len(label) + 1) // 2
        self._text(x, self.layout.top - 1, label, style)

    def column(self, column: int) -> None:
        cards, regions = self.view.columns[column], self.layout.cards(column)
        is_target = column in self.view.targets
        if self.drag and self.drag.column == column:
            cards = cards[: -self.drag.cards]
        if not cards:
            style = f"bold {MINT} on {LINE}" if is_target else f"{LINE} on {FELT}"
            return frame(self.canvas, self.layout.slot(column), DASHED, style)

        in_play = self.view.foundations is not None
        run = len(cards) - len(runs(cards)[-1])
        for depth, (card, region) in enumerate(zip(cards, regions, strict=False)):
            is_open = depth == len(cards) - 1
            if is_open:
                height = min(self.layout.scale.height, regions[-1].bottom - region.y)
                region = Region(region.x, region.y, region.width, max(region.height, height))
            mark = self.view.marks.get(card, Mark.TARGET if is_open and is_target else None)
            look = Look(
                mark.paper if mark else SHADED if in_play and depth < run else PAPER,
                self._ink(card),
                HEAVY if in_play and depth >= run else THIN,
                mark.sign if mark else "",
            )
            draw_card(self.canvas, region, card, look, is_open=is_open)

    def cards_in_the_air(self, drag: Drag) -> None:
        cards = self.view.columns[drag.column][-drag.cards :]
        can_land = drag.over is not None and drag.over.column in self.view.targets
        mark = Mark.TARGET if can_land else Mark.CHOSEN
        regions = self.layout.stack(len(cards), self.layout.room)
        for card, region in zip(cards, regions, strict=True):
            look = Look(mark.paper, self._ink(card), HEAVY, mark.sign)
            region = region.translate(drag.corner)
            draw_card(self.canvas, region, card, look, is_open=card == cards[-1])

    def _ink(self, card: Card) -> str:
        return ink(card.suit, self.view.four_colors)

    def _text(self, x: int, y: int, text: str, style: str) -> None:
        self.canvas.write(x, y, text, f"{style} on {FELT}")


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(0, width - 1)] + "…"
