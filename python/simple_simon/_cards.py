"""Cards as Python values."""

import operator
from enum import IntEnum, StrEnum
from functools import total_ordering
from typing import NoReturn

from ._errors import ParseError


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


SUITS = tuple(Suit)
"""The suits in the order of the extension's numbers."""

SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
RED = frozenset({Suit.DIAMONDS, Suit.HEARTS})
RANK_LETTERS = "A23456789TJQK"

_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHS" * 2, "\ufe0e\ufe0f")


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
        "_code": "The extension's number for the card.",
        "rank": "The card's rank.",
        "suit": "The card's suit.",
    }
    __match_args__ = ("rank", "suit")

    rank: Rank
    """The card's rank."""
    suit: Suit
    """The card's suit."""
    _code: int

    def __new__(cls, rank: int, suit: str) -> "Card":
        return BY_CODE[16 * SUITS.index(Suit(suit)) + Rank(rank)]

    @classmethod
    def parse(cls, name: str) -> "Card":
        """The card called `name`, such as ``"TH"``, ``"10h"`` or ``"10♥"``, or a `ParseError`.

        >>> ss.Card.parse("10h")
        Card.parse('TH')
        """
        if not isinstance(name, str):
            raise TypeError(f"a card's name is a str, not {type(name).__name__}")
        card = _BY_NAME.get(name) or _BY_NAME.get(with_suit_letters(name).strip().upper())
        if card is None:
            raise ParseError(f"unknown card {name[:20]!r}")
        return card

    @classmethod
    def from_int(cls, n: int) -> "Card":
        """The card whose `int` is `n`. Raises `ValueError` unless that is from 0 to 51.

        >>> ss.Card.from_int(35)
        Card.parse('TH')
        """
        if isinstance(n, bool) or not 0 <= operator.index(n) < len(BY_CODE):
            raise ValueError(f"a card's number is from 0 to 51, not {n}")
        suit, rank = divmod(operator.index(n), len(Rank))
        return cls(rank + 1, SUITS[suit])

    # Not `__index__`, which would let a card pass for a deal id, a column or a limit.
    def __int__(self) -> int:
        return 13 * (self._code >> 4) + self.rank - 1

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __hash__(self) -> int:
        return self._code

    def __reduce__(self) -> tuple[type["Card"], tuple[int, str]]:
        return Card, (int(self.rank), str(self.suit))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card is immutable")


def with_suit_letters(text: str) -> str:
    """`text` with every suit symbol, in any of its forms, replaced by the suit's letter."""
    return text.translate(_SYMBOLS_TO_LETTERS)


def face(card: Card) -> str:
    """The card as a player reads it: ``10♥``."""
    return str(card)[0].replace("T", "10") + SYMBOLS[card.suit]


def _make(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    for name, value in ("rank", rank), ("suit", suit), ("_code", 16 * SUITS.index(suit) + rank):
        object.__setattr__(card, name, value)
    return card


BY_CODE = {card._code: card for card in (_make(rank, suit) for suit in Suit for rank in Rank)}
"""The only instances, by the extension's number for them."""

_BY_NAME = {
    name: card for card in BY_CODE.values() for name in (str(card), str(card).replace("T", "10"))
}
