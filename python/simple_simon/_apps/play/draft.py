"""A position being entered, card by card."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import chain

from ... import Card, Game, ParseError, Suit
from ..._cards import BY_CODE, RANK_LETTERS, face, with_suit_letters
from ..._positions import COLUMNS, Columns, absent
from ..._words import count, listed

_MOST_NAMED = 16
_MOST_PASTED = 30


class Draft:
    """Ten columns and a caret, which stands in `column` after `depth` of its cards.

    No card is ever in it twice. An edit that cannot be made raises `ParseError`.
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
        return len(self.placed) == len(BY_CODE)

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
        self.repeated: Card | None = None
        """A card that was just refused for being on the table already."""

    def next_column(self, step: int = 1) -> None:
        self._refuse_half_a_card()
        self.go_to(self.column + step)

    def _refuse_half_a_card(self) -> None:
        if self.typed:
            raise ParseError(f"The {self.typed} has no suit yet. Type C, D, H or S, or Backspace.")

    def put(self, card: Card) -> None:
        """Puts `card` at the caret. One that is on the table comes only when asked for twice."""
        if home := next((cards for cards in self._columns if card in cards), None):
            if card != self.repeated:
                self.typed, self.repeated = "", card
                raise ParseError(
                    f"The {face(card)} is already in column {self._columns.index(home) + 1}. "
                    "Type or click it again to move it here."
                )
            self.depth -= card in self._columns[self.column][: self.depth]
            home.remove(card)
        self._columns[self.column].insert(self.depth, card)
        self.go_to(self.column, self.depth + 1)

    def type(self, character: str) -> None:
        """Takes the next character of a card's name."""
        letter = with_suit_letters(character).upper()
        if not letter.strip(" \t,:"):
            return
        if letter in ("|", "/"):
            self.next_column()
        elif self.typed == "1" and letter == "0":
            self.typed = "10"
        elif not self.typed and letter in {*RANK_LETTERS, "1"}:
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
            return self.fill(Game.parse(text).columns)
        typed = deepcopy(self)
        for character in lines[0]:
            typed.type(character)
        vars(self).update(vars(typed))

    def erase(self) -> None:
        """Takes back a half-typed card, or else the card before the caret."""
        if self.typed:
            self.typed = ""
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
        self._refuse_half_a_card()
        if not self.placed:
            raise ParseError("There is no card on the table yet.")
        if lacking := absent(self.placed):
            is_few = len(lacking) <= _MOST_NAMED
            names = listed(list(map(face, lacking))) if is_few else count(len(lacking), "card")
            raise ParseError(f"Still to place: {names}. Only a whole suit may be left out.")
        return Game.from_columns(self._columns)
