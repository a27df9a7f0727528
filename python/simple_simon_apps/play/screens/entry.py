"""Entering a position by typing, clicking or pasting its cards."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, TypeVarTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from simple_simon import Card, Game, ParseError, Rank, Suit
from simple_simon._core import count

from ...games import DECK, face
from ..draft import Draft, Place, Slip
from ..look import LINE, PANEL, PAPER, ink
from ..table.canvas import Canvas
from ..table.layout import Spot
from ..table.view import Mark, View
from ..table.widget import Table
from .parts import Gesture, Line, Page, commands, keys

Ts = TypeVarTuple("Ts")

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
        row_height = max(1, self.size.height // len(Suit))
        return Offset(
            left + (card.rank - 1) * self._pitch, list(Suit).index(card.suit) * row_height
        )

    def render_line(self, y: int) -> Strip:
        canvas, placed = Canvas(self.size, f"on {PANEL}"), self._draft.placed
        for card in DECK:
            style = f"bold {ink(card.suit, self._four_colors)} on {PAPER}"
            text = face(card).rjust(3).center(self._pitch - 1)
            if card in placed:
                text, style = "·".center(self._pitch - 1), f"{LINE} on {PANEL}"
            canvas.write(*self._corner(card), text, style)
        return canvas.strips()[y]

    def on_click(self, event: events.Click) -> None:
        for card in DECK:
            x, y = event.offset - self._corner(card)
            is_repeat = event.chain > 1 and card == self._draft.at_caret
            if y == 0 and 0 <= x < self._pitch and not is_repeat:
                self._pick(card)


class EntryScreen(Page[Game]):
    """The draft outlives the screen, so that closing it loses nothing."""

    BINDINGS: ClassVar = keys(
        ("enter", "enter"),
        ("right,tab", "edit('next_column', 1)"),
        ("left,shift+tab", "edit('next_column', -1)"),
        ("up", "edit('move_caret', -1)"),
        ("down", "edit('move_caret', 1)"),
        ("backspace,delete", "edit('erase')"),
        ("ctrl+t", "copy_table"),
        ("ctrl+x", "edit('clear')"),
        ("ctrl+d", "done"),
        ("escape", "close"),
    )

    def __init__(self, draft: Draft, in_play: View) -> None:
        super().__init__()
        self._draft, self._in_play = draft, in_play
        self.table, self._message = Table(self), Line(classes="message")
        self._pack = _Pack(draft, in_play.four_colors, lambda card: self._edit(draft.put, card))
        self._asked: Slip | None = None
        """The slip whose place the player is being asked for. Any other edit ends the question."""

    def compose(self) -> ComposeResult:
        yield from (self.table, self._pack, self._message)
        yield commands(
            ("Enter", "Next column", "enter"),
            ("Backspace", "Remove card", "edit('erase')"),
            ("Ctrl-D", "Done: can it be won?", "done"),
        )
        yield commands(
            ("Ctrl-T", "Copy the game in play", "copy_table"),
            ("Ctrl-X", "Clear", "edit('clear')"),
            ("Esc", "Close", "close"),
        )

    def on_mount(self) -> None:
        self._redraw()

    def _edit(self, change: Callable[[*Ts], None], *arguments: *Ts) -> None:
        self._asked = None
        try:
            change(*arguments)
        except ParseError as error:
            self._redraw("\n".join(str(error).splitlines()[:_MOST_FAULTS]))
        else:
            self._redraw()

    def _redraw(self, fault: str = "") -> None:
        draft = self._draft
        slips = [self._asked] if self._asked else draft.slips
        at_caret = None if self._asked else draft.at_caret
        marks = {at_caret: Mark.CHOSEN} | {slip.card: Mark.STUCK for slip in slips}
        left = len(DECK) - len(draft.placed)
        self.table.show(
            replace(
                self._in_play,
                columns=draft.columns,
                foundations=None,
                title="Enter a position",
                status=f"{count(left, 'card')} still to place" if left else "all cards placed",
                cursor=None if self._asked else draft.column,
                marks={card: mark for card, mark in marks.items() if card},
                targets=frozenset([] if draft.depth or self._asked else [draft.column]),
                in_sight=self._asked.card if self._asked else at_caret,
            )
        )
        self._pack.refresh()
        self._message.set_class(bool(fault or self._asked), "warning")
        self._message.show(fault or self._prompt())

    def _prompt(self) -> str:
        draft = self._draft
        if self._asked:
            return _question(self._asked, draft.missing)
        column = f"Column {draft.column + 1}:"
        run = f"{face(draft.run_from)}–" if draft.run_from else ""
        if draft.typed:
            rest = "0 for a ten" if draft.typed == "1" else "its suit: C, D, H or S"
            return f"{column} {run}{draft.typed}_  Now {rest}."
        if run:
            return f"{column} {run}_  Now the last card of the run."
        if draft.has_only_slips:
            return f"{draft.slips[0]} When all is typed, Ctrl-D asks which one is the mistake."
        if draft.is_full:
            return "All the cards are placed. Enter says whether it can be won; Ctrl-X starts anew."
        card = f"the card in front of the {face(draft.at_caret)}" if draft.at_caret else None
        prompt = f"{column} type or click {card or 'its deepest card'}"
        if draft.slips:
            return f"{prompt}.\n{draft.slips[-1]} Go on; you can say later which is the mistake."
        return f"{prompt}, such as 4c, 10h or ks."

    def intercept(self, event: Gesture) -> bool:
        if isinstance(event, events.Paste):
            self._edit(self._draft.paste, event.text)
        elif not isinstance(event, events.Key):
            return False
        elif self._asked and (event.is_printable or event.key in ("up", "down", "escape")):
            self._answer(self._asked, event.key)
        elif event.is_printable:
            self._edit(self._draft.type, event.character or "")
        else:
            return False
        return True

    def _answer(self, slip: Slip, key: str) -> None:
        """No key has a default, so an Enter too many cannot choose for the player."""
        places = [place for place in slip.places if key == str((place.column + 1) % 10)]
        if key in ("up", "down") and _in_one_column(slip):
            places = [slip.places[0 if key == "up" else -1]]
        if len(places) == 1:
            return self._correct(slip, places[0])
        self._asked = None if key == "escape" else slip._replace(places=places or slip.places)
        self._redraw()

    def _correct(self, slip: Slip, place: Place) -> None:
        draft = self._draft
        self._edit(draft.correct, place, slip.meant)
        if draft.missing and not slip.meant:
            self._redraw(f"Type the card that belongs there, if any. Missing: {draft.missing}.")

    def clicked(self, spot: Spot | None, is_double: bool) -> None:
        if spot and spot.column is not None:
            size = len(self._draft.columns[spot.column])
            place = Place(spot.column, size - spot.cards)
            if self._asked and place in self._asked.places:
                return self._correct(self._asked, place)
            self._edit(self._draft.go_to, spot.column, size - max(0, spot.cards - 1))

    def dragged(self, column: int, cards: int, over: Spot | None) -> None:
        """Any card may go anywhere here, so there is nothing to point out."""

    def dropped(self, column: int, cards: int, onto: Spot | None) -> None:
        if onto and onto.column is not None and onto.column != column:
            self._edit(self._draft.shift, column, onto.column, cards)

    def action_enter(self) -> None:
        draft = self._draft
        if self._asked or draft.is_full or draft.column == len(draft.columns) - 1:
            self.action_done()
        else:
            self._edit(draft.next_column)

    def action_edit(self, method: str, *arguments: int) -> None:
        self._edit(getattr(self._draft, method), *arguments)

    def action_copy_table(self) -> None:
        self._edit(self._draft.fill, self._in_play.columns)

    def _finish(self) -> None:
        if self._draft.has_only_slips:
            self._draft.refuse_half_a_card()
            self._asked = self._draft.slips[0]
        else:
            self.action_close(self._draft.game())

    def action_done(self) -> None:
        self._edit(self._finish)


def _in_one_column(slip: Slip) -> bool:
    return len({place.column for place in slip.places}) == 1


def _question(slip: Slip, missing: str) -> str:
    if slip.meant:
        question = f"Which one is the missing {missing}?"
    else:
        question = "Which one is the mistake?" if missing else "Which one is too many?"
    if _in_one_column(slip):
        keys = "press ↑ for the upper one or ↓ for the lower"
    else:
        keys = "type its column's number" + " (0 for 10)" * (slip.places[-1].column == 9)
    return f"{slip} {question}\nClick it, or {keys}. Esc goes on editing."
