"""PySolFC's numbered deals."""

import operator
import random

from ._cards import RANKS, SUITS, Position

_FIRST_MERSENNE_DEAL, _LAST_DEAL = 32_000, 10**20 - 1
_ROWS = 9, 8, 7, 6, 5, 4, 3, 10
"""How many cards each row has. It is dealt from the left, from the end of the deck."""


def deal(number: int) -> Position:
    """The columns of the deal with this `number` in PySolFC, as tuples of names.

    Raises `ValueError` unless the number is from 1 to 10**20 - 1.

    >>> ss.reference.deal(24)[0]
    ('4C', 'QH', '3C', '8C', 'AD', 'JH', '8S', 'KS')
    """
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise TypeError(f"a deal's number is an int, not {type(number).__name__}")
    number = operator.index(number)
    if not 1 <= number <= _LAST_DEAL:
        raise ValueError(f"the deals run from 1 to {_LAST_DEAL}")

    if number < _FIRST_MERSENNE_DEAL:
        deck, swaps = [rank + suit for rank in RANKS for suit in SUITS], _microsoft_swaps(number)
    else:
        deck, swaps = [rank + suit for suit in "CSHD" for rank in RANKS], _mersenne_swaps(number)
    for last, other in zip(range(51, 0, -1), swaps, strict=True):
        deck[last], deck[other] = deck[other], deck[last]
    rows = [[deck.pop() for _ in range(length)] for length in _ROWS]
    return tuple(tuple(row[column] for row in rows if column < len(row)) for column in range(10))


def _microsoft_swaps(state: int) -> list[int]:
    """A shuffle's choices, drawn as Microsoft's FreeCell draws them."""
    swaps = []
    for choices in range(52, 1, -1):
        state = (state * 214_013 + 2_531_011) % 2**31
        swaps.append((state >> 16) % choices)
    return swaps


def _mersenne_swaps(seed: int) -> list[int]:
    """A shuffle's choices, from `random()`, whose sequence Python keeps across its versions."""
    generator = random.Random(seed)
    return [int(generator.random() * choices) for choices in range(52, 1, -1)]
