"""Cards as Python values."""

import operator
from enum import IntEnum, StrEnum
from functools import total_ordering
from typing import NoReturn

from . import _core


class Rank(IntEnum):
    """A card's rank, an int from `ACE`, which is 1, to `KING`, which is 13."""

    __module__ = "simple_simon"

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Suit(StrEnum):
    """A card's suit, equal to its letter: ``"C"``, ``"D"``, ``"H"`` or ``"S"``."""

    __module__ = "simple_simon"

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


@total_ordering
class Card:
    """One of the 52 cards. Cards are immutable, and sort by rank and then suit.

    `int` numbers them from 0 to 51: 13 × suit + rank − 1, with the suits in the order C, D, H, S.

    Args:
        rank: A `Rank`, or its number from 1 to 13.
        suit: A `Suit`, or its letter.

    >>> card = ss.Card(10, "H")
    >>> card.rank, f"{card:>4}", int(card)
    (<Rank.TEN: 10>, '  TH', 35)
    """

    __module__ = "simple_simon"
    __slots__ = {  # As a dict, it gives `help` the fields' docstrings.
        "_number": "What `int` gives.",
        "rank": "The card's rank.",
        "suit": "The card's suit.",
    }
    __match_args__ = ("rank", "suit")

    rank: Rank
    """The card's rank."""
    suit: Suit
    """The card's suit."""
    _number: int

    def __new__(cls, rank: int, suit: str) -> "Card":
        return _DECK[13 * "CDHS".index(Suit(suit)) + Rank(rank) - 1]

    @classmethod
    def parse(cls, name: str) -> "Card":
        """The card called `name`, such as ``"TH"``, ``"10h"`` or ``"10♥"``, or a `ParseError`.

        >>> ss.Card.parse("10h")
        Card.parse('TH')
        """
        if not isinstance(name, str):
            raise TypeError(f"a card's name is a str, not {type(name).__name__}")
        return _core.card(name)

    @classmethod
    def from_int(cls, n: int) -> "Card":
        """The card whose `int` is `n`. Raises `ValueError` unless that is from 0 to 51.

        >>> ss.Card.from_int(35)
        Card.parse('TH')
        """
        if isinstance(n, bool) or not 0 <= operator.index(n) < len(_DECK):
            raise ValueError(f"a card's number is from 0 to 51, not {n}")
        return _DECK[n]

    # Not `__index__`, which would let a card pass for a deal id, a column or a limit.
    def __int__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return "A23456789TJQK"[self.rank - 1] + self.suit

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __hash__(self) -> int:
        return self._number

    def __reduce__(self) -> tuple[type["Card"], tuple[int, str]]:
        return Card, (int(self.rank), str(self.suit))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card is immutable")


def _make(number: int) -> Card:
    card, rank, suit = object.__new__(Card), Rank(number % 13 + 1), Suit("CDHS"[number // 13])
    for name, value in ("rank", rank), ("suit", suit), ("_number", number):
        object.__setattr__(card, name, value)
    return card


_DECK = tuple(map(_make, range(52)))
"""The only instances."""
