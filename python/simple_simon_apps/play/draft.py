"""A position being entered, card by card."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from itertools import chain
from typing import NamedTuple

from simple_simon import Card, Game, ParseError, Suit
from simple_simon._core import count, in_ascii, listed

from ..games import COLUMNS, DECK, Columns, face

_MOST_NAMED = 16
_MOST_PASTED = 30
_DASHES = set("-‐‑‒–—−")


class Place(NamedTuple):
    column: int
    depth: int
    """How many cards lie deeper."""


class Slip(NamedTuple):
    """A card that is on the table more than once, so that one of its places holds a mistake."""

    card: Card
    places: list[Place]
    meant: Card | None = None
    """The card that belongs in that place, if only one can."""

    def __str__(self) -> str:
        columns = [str(place.column + 1) for place in self.places]
        if len(set(columns)) == 1:
            return f"The {face(self.card)} is in column {columns[0]} more than once."
        return f"The {face(self.card)} is in columns {listed(list(dict.fromkeys(columns)))}."


class Draft:
    """Ten columns and a caret, which stands in `column` after `depth` of its cards.

    A card may be in it twice, since the mistake can be either one. An edit that cannot be made
    raises `ParseError`.
    """

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.fill([()] * COLUMNS)
        self.go_to(0)

    def fill(self, columns: Iterable[Iterable[Card]]) -> None:
        self._columns = [list(column) for column in columns]
        self.go_to(COLUMNS - 1)

    @property
    def columns(self) -> Columns:
        return tuple(map(tuple, self._columns))

    @property
    def placed(self) -> frozenset[Card]:
        return frozenset(chain(*self._columns))

    @property
    def is_full(self) -> bool:
        return len(self.placed) == len(DECK)

    @property
    def slips(self) -> list[Slip]:
        cards = {
            Place(column, depth): card
            for column, pile in enumerate(self._columns)
            for depth, card in enumerate(pile)
        }
        lacking = absent(self.placed)
        meant = lacking[0] if len(lacking) == self._surplus == 1 else None
        return [
            Slip(card, [place for place in cards if cards[place] == card], meant)
            for card, times in Counter(cards.values()).items()
            if times > 1
        ]

    @property
    def _surplus(self) -> int:
        return sum(map(len, self._columns)) - len(self.placed)

    @property
    def has_only_slips(self) -> bool:
        """Whether slips are what is left to settle: there is one for each card that is missing."""
        return self._surplus >= max(1, len(absent(self.placed)))

    def correct(self, place: Place, meant: Card | None) -> None:
        """Takes a mistake away, and puts the caret and the card that was `meant` in its place."""
        del self._columns[place.column][place.depth]
        self.go_to(*place)
        if meant:
            self.put(meant)

    @property
    def at_caret(self) -> Card | None:
        """The card that the next one will lie on."""
        return self._columns[self.column][self.depth - 1] if self.depth else None

    def go_to(self, column: int, depth: int | None = None) -> None:
        """Puts the caret there, or at the column's open end."""
        self.column = column % COLUMNS
        size = len(self._columns[self.column])
        self.depth = size if depth is None else max(0, min(size, depth))
        self.typed = ""
        """The rank of a card whose suit is still to come."""
        self.run_from: Card | None = None
        """The card before a dash, while the other end of its run is still to come."""

    def move_caret(self, step: int) -> None:
        self.go_to(self.column, self.depth + step)

    def next_column(self, step: int = 1) -> None:
        self.refuse_half_a_card()
        self.go_to(self.column + step)

    def refuse_half_a_card(self) -> None:
        if self.typed:
            raise ParseError(f"The {self.typed} has no suit yet. Type C, D, H or S, or Backspace.")
        if self.run_from:
            raise ParseError(
                f"The run from the {face(self.run_from)} has no last card yet. "
                "Type it, or Backspace."
            )

    def put(self, card: Card) -> None:
        """Puts `card` at the caret, or after a dash, the run that ends with it."""
        cards, first = [card], self.run_from
        self.go_to(self.column, self.depth)
        if first:
            if card.suit is not first.suit or card.rank >= first.rank:
                raise ParseError(
                    f"{face(first)}–{face(card)} is not a run, which goes down in one suit."
                )
            cards = [Card(rank, card.suit) for rank in reversed(range(card.rank, first.rank))]
        self._columns[self.column][self.depth : self.depth] = cards
        self.depth += len(cards)

    def type(self, character: str) -> None:
        """Takes the next character of a card's name, or of a run such as ``K♠–7♠``."""
        letter = in_ascii(character).upper()
        if not letter.strip(" \t,:"):
            return
        if letter in ("|", "/"):
            self.next_column()
        elif letter in _DASHES and self.at_caret and not self.typed:
            self.run_from = self.at_caret
        elif self.typed == "1" and letter == "0":
            self.typed = "10"
        elif not self.typed and letter in set("A123456789TJQK"):
            self.typed = letter.replace("T", "10")
        elif self.typed not in ("", "1") and letter in set(Suit):
            self.put(Card.parse(self.typed + letter))
        else:
            wrong, self.typed = self.typed + character, ""
            raise ParseError(
                f"{wrong!r} is not a card. Type a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (C, D, H or S)."
            )

    def paste(self, text: str) -> None:
        """Takes one column's cards, or else a whole game in any format. A fault changes nothing."""
        lines = text.strip().splitlines()
        if len(lines) != 1 or "|" in text or len(text.split()) > _MOST_PASTED or "[" in text:
            return self.fill(_columns_in(text))
        typed = deepcopy(self)
        for character in lines[0]:
            typed.type(character)
        vars(self).update(vars(typed))

    def erase(self) -> None:
        """Takes back a half-typed card, or else the card before the caret."""
        if self.typed:
            self.typed = ""
        elif self.run_from:
            self.run_from = None
        elif self.depth:
            del self._columns[self.column][self.depth - 1]
            self.go_to(self.column, self.depth - 1)
        elif self.column and not self._columns[self.column]:
            self.go_to(self.column - 1)

    def shift(self, src: int, dst: int, cards: int) -> None:
        """Moves the last `cards` of one column to another, whatever the rules say."""
        self._columns[dst] += self._columns[src][-cards:]
        del self._columns[src][-cards:]
        self.go_to(dst)

    def game(self) -> Game:
        self.refuse_half_a_card()
        if not self.placed:
            raise ParseError("There is no card on the table yet.")
        if absent(self.placed):
            raise ParseError(
                f"Still to place: {self.missing}. Click or use the arrows to go where "
                "a card belongs. Only a whole suit may be left out."
            )
        return Game.from_columns(self._columns)

    @property
    def missing(self) -> str:
        """The cards that are still to place, in words."""
        names = list(map(face, absent(self.placed)))
        if len(names) > _MOST_NAMED:
            return count(len(names), "card")
        return listed(names) if names else ""


def absent(cards: frozenset[Card]) -> list[Card]:
    """The other cards of the suits of `cards`. A suit with no card on the table is finished."""
    suits = {card.suit for card in cards}
    return [card for card in DECK if card.suit in suits and card not in cards]


def _columns_in(text: str) -> Columns:
    """The board in `text`. One that is plainly ten columns may have slips, as a typed one may."""
    try:
        return Game.parse(text).columns
    except ParseError:
        columns = re.split(r"\|" if "|" in text else r"\r\n?|\n", text.strip("\r\n"))
        has_gaps = "|" not in text and any(re.search(r"^ |\t|  \S", line) for line in columns)
        if len(columns) == COLUMNS and not has_gaps:
            draft = Draft()
            with suppress(ParseError):
                for character in "|".join(map(str.strip, columns)) + "|":
                    draft.type(character)
                if draft.has_only_slips:
                    return draft.columns
        raise
