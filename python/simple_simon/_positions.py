"""Between the extension's positions and columns of `Card`s."""

from collections.abc import Iterable

from ._cards import BY_CODE, SUITS, Card, Suit
from ._core import Position
from ._errors import ParseError

Columns = tuple[tuple[Card, ...], ...]


def to_position(columns: Iterable[Iterable[Card | str]]) -> Position:
    """The position with these columns. An error names the column."""
    if isinstance(columns, str):
        raise TypeError("expected ten columns, not one text; Game.parse reads a text")
    codes = []
    for number, column in enumerate(columns, 1):
        names = column.split() if isinstance(column, str) else column
        try:
            codes.append(bytes(_card(name)._code for name in names))
        except (ParseError, TypeError) as error:
            raise type(error)(f"column {number}: {error}") from None
    return Position(codes)


def _card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def to_columns(position: Position) -> Columns:
    return tuple(tuple(map(BY_CODE.__getitem__, column)) for column in position.columns())


def foundations(position: Position) -> frozenset[Suit]:
    return frozenset(SUITS[suit] for suit in position.foundations())
