"""Choosing deals that can be won."""

import random
from collections.abc import Iterator

RANDOM_DEALS = range(1, 10**9)
"""Where deals are drawn from: numbers short enough to note down."""


def drawn(numbers: range, seed: int | None = None) -> Iterator[int]:
    """Each of `numbers` once, in random order, however many they are."""
    generator = random.Random(seed)
    moved: dict[int, int] = {}  # A shuffle that stores only the places that it has changed.
    for place in range(numbers.start, numbers.stop):
        other = generator.randrange(place, numbers.stop)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)
