"""Cards by name, and reading a caller's columns into a position."""

from collections.abc import Sequence
from itertools import chain, combinations, pairwise
from typing import Any, Protocol

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RANK = {letter + suit: rank for rank, letter in enumerate(RANKS, 1) for suit in SUITS}
DECK = frozenset(RANK)
TRUE_PARENT = {low + suit: high + suit for low, high in pairwise(RANKS) for suit in SUITS}
"""The next rank of each card's own suit. Kings have none."""
RUNS = frozenset(
    tuple(rank + suit for rank in reversed(RANKS[low:high]))
    for suit in SUITS
    for low, high in combinations(range(14), 2)
)
"""Every run, with its highest card first."""


class Card(Protocol):
    """A `simple_simon.Card`, described here so as not to import it. Its `str` is its name."""

    @property
    def rank(self) -> int: ...

    @property
    def suit(self) -> str: ...


Columns = Sequence[Sequence[str | Card]]
"""What callers give."""

Position = tuple[tuple[str, ...], ...]
"""What the engine works on: columns of names that are known to be cards."""


def as_position(columns: Columns) -> Position:
    """The names of the cards in `columns`. An unknown card is a `ValueError`."""
    position: tuple[tuple[Any, ...], ...] = tuple(map(tuple, columns))
    try:
        if DECK.issuperset(chain(*position)):  # Most callers pass on what `play` gave them.
            return position
    except TypeError:  # Something that is not hashable, and so no name.
        pass
    position = tuple(tuple(map(str, column)) for column in position)
    for number, column in enumerate(position, 1):
        for name in column:
            if name not in DECK:
                raise ValueError(
                    f"column {number}: unknown card {name[:20]!r}; "
                    "a column is a sequence of cards, such as ['KS', 'TH', '2C']"
                )
    return position


def without_duplicates(position: Position) -> Position:
    """`position`, or a `ValueError` if a card appears twice. The proofs assume one deck."""
    homes: dict[str, int] = {}
    for number, column in enumerate(position, 1):
        for name in column:
            if name in homes:
                raise ValueError(
                    f"column {number}: duplicate card {name}, first seen in column {homes[name]}"
                )
            homes[name] = number
    return position
