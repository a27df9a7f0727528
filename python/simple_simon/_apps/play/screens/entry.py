"""Entering a position by typing, clicking or pasting its cards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from .... import Card, Game, ParseError, Rank
from ...._cards import BY_CODE, SUITS, face
from ...._words import count
from ..draft import Draft
from ..look import LINE, PANEL, PAPER, ink
from ..table.canvas import Canvas
from ..table.layout import Spot
from ..table.view import Mark, View
from ..table.widget import Table
from .parts import Gesture, Line, Page, commands, keys

_MOST_FAULTS = 3


class _Pack(Widget):
    """The 52 cards, a suit to a row. Those that are placed are faint."""

    def __init__(self, draft: Draft, four_colors: bool, pick: Callable[[Card], None]) -> None:
        super().__init__()
        self._draft, self._four_colors, self._pick = draft, four_colors, pick

    @property
    def _pitch(self) -> int:
        return max(4, min(8, self.size.width // len(Rank)))

    def _corner(self, card: Card) -> Offset:
        left = (self.size.width - len(Rank) * self._pitch + 1) // 2
        row_height = max(1, self.size.height // len(SUITS))
        return Offset(left + (card.rank - 1) * self._pitch, SUITS.index(card.suit) * row_height)

    def render_line(self, y: int) -> Strip:
        canvas, placed = Canvas(self.size, f"on {PANEL}"), self._draft.placed
        for card in BY_CODE.values():
            style = f"bold {ink(card.suit, self._four_colors)} on {PAPER}"
            text = face(card).rjust(3).center(self._pitch - 1)
            if card in placed:
                text, style = "·".center(self._pitch - 1), f"{LINE} on {PANEL}"
            canvas.write(*self._corner(card), text, style)
        return canvas.strips()[y]

    def on_click(self, event: events.Click) -> None:
        for card in BY_CODE.values():
            x, y = event.offset - self._corner(card)
            if y == 0 and 0 <= x < self._pitch:
                self._pick(card)


class EntryScreen(Page[Game]):
    """The draft outlives the screen, so that closing it loses nothing."""

    BINDINGS: ClassVar = keys(
        ("enter", "enter"),
        ("right,tab", "column(1)"),
        ("left,shift+tab", "column(-1)"),
        ("up", "depth(-1)"),
        ("down", "depth(1)"),
        ("backspace,delete", "erase"),
        ("ctrl+t", "copy_table"),
        ("ctrl+x", "clear"),
        ("ctrl+d", "done"),
        ("escape", "close"),
    )

    def __init__(self, draft: Draft, in_play: View) -> None:
        super().__init__()
        self._draft, self._in_play = draft, in_play
        self.table, self._message = Table(self), Line(classes="message")
        self._pack = _Pack(draft, in_play.four_colors, self._pick)

    def compose(self) -> ComposeResult:
        yield from (self.table, self._pack, self._message)
        yield commands(
            ("Enter", "Next column", "enter"),
            ("Backspace", "Remove card", "erase"),
            ("Ctrl-D", "Done: can it be won?", "done"),
        )
        yield commands(
            ("Ctrl-T", "Copy the game in play", "copy_table"),
            ("Ctrl-X", "Clear", "clear"),
            ("Esc", "Close", "close"),
        )

    def on_mount(self) -> None:
        self._redraw()

    @contextmanager
    def _editing(self) -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            self._redraw("\n".join(str(error).splitlines()[:_MOST_FAULTS]))
        else:
            self._redraw()

    def _redraw(self, fault: str = "") -> None:
        draft = self._draft
        marks = {draft.at_caret: Mark.CHOSEN, draft.repeated: Mark.STUCK}
        left = len(BY_CODE) - len(draft.placed)
        self.table.show(
            replace(
                self._in_play,
                columns=draft.columns,
                foundations=None,
                title="Enter a position",
                status=f"{count(left, 'card')} still to place" if left else "all cards placed",
                cursor=draft.column,
                marks={card: mark for card, mark in marks.items() if card},
                targets=frozenset([] if draft.depth else [draft.column]),
                in_sight=draft.repeated or draft.at_caret,
            )
        )
        self._pack.refresh()
        self._message.set_class(bool(fault), "warning")
        self._message.show(fault or self._prompt())

    def _prompt(self) -> str:
        draft = self._draft
        if draft.typed:
            rest = "0 for a ten" if draft.typed == "1" else "its suit: C, D, H or S"
            return f"Column {draft.column + 1}: {draft.typed}_  Now {rest}."
        if draft.is_full:
            return "All the cards are placed. Enter says whether it can be won; Ctrl-X starts anew."
        card = f"the card in front of the {face(draft.at_caret)}" if draft.at_caret else None
        return (
            f"Column {draft.column + 1}: type or click {card or 'its deepest card'}, "
            "such as 4c, 10h or ks."
        )

    def intercept(self, event: Gesture) -> bool:
        if isinstance(event, events.Paste):
            with self._editing():
                self._draft.paste(event.text)
        elif isinstance(event, events.Key) and event.is_printable:
            with self._editing():
                self._draft.type(event.character or "")
        else:
            return False
        return True

    def _pick(self, card: Card) -> None:
        with self._editing():
            self._draft.put(card)

    def clicked(self, spot: Spot | None, is_double: bool) -> None:
        if spot and spot.column is not None:
            with self._editing():
                size = len(self._draft.columns[spot.column])
                self._draft.go_to(spot.column, size - max(0, spot.cards - 1))

    def dragged(self, column: int, cards: int, over: Spot | None) -> None:
        """Any card may go anywhere here, so there is nothing to point out."""

    def dropped(self, column: int, cards: int, onto: Spot | None) -> None:
        if onto and onto.column is not None and onto.column != column:
            with self._editing():
                self._draft.shift(column, onto.column, cards)

    def action_enter(self) -> None:
        draft = self._draft
        if draft.is_full or draft.column == len(draft.columns) - 1:
            self.action_done()
        else:
            self.action_column(1)

    def action_column(self, step: int) -> None:
        with self._editing():
            self._draft.next_column(step)

    def action_depth(self, step: int) -> None:
        with self._editing():
            self._draft.go_to(self._draft.column, self._draft.depth + step)

    def action_erase(self) -> None:
        with self._editing():
            self._draft.erase()

    def action_copy_table(self) -> None:
        with self._editing():
            self._draft.fill(self._in_play.columns)

    def action_clear(self) -> None:
        with self._editing():
            self._draft.clear()

    def action_done(self) -> None:
        with self._editing():
            self.action_close(self._draft.game())
