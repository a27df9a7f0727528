"""Where each card lies, for a table of any size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ...games import COLUMNS

_FOUNDATIONS = 4
_LEAST_FOR_PAIRS = 6


class Scale(NamedTuple):
    """The size of the cards. It follows the screen's, so that they keep it throughout a game."""

    width: int
    height: int
    step: int
    """How many rows of a covered card show."""
    header: int

    @classmethod
    def of(cls, width: int, screen_height: int, large: bool) -> "Scale":
        if large and width >= 140 and screen_height >= 46:
            return cls(13, 9, 2, 3)
        if large and width >= 100 and screen_height >= 36:
            return cls(11, 7, 2, 3)
        return cls(9, 5, 1, 1)


class Spot(NamedTuple):
    """A place on the table."""

    column: int | None
    """`None` is the foundation."""
    cards: int = 0
    """The card there and those on it; 0 for no card."""


@dataclass(frozen=True)
class Layout:
    size: Size
    scale: Scale
    lengths: Sequence[int]
    scrolled: int = 0
    """How many rows a column too long for the table is scrolled back from its open end."""

    @property
    def pitch(self) -> int:
        """From one column to the next."""
        return max(4, min(self.size.width // COLUMNS, self.scale.width + 3))

    @property
    def card_width(self) -> int:
        """It is odd, so that a card has a middle."""
        return min(self.scale.width, self.pitch - 1 - self.pitch % 2)

    @property
    def top(self) -> int:
        """The first row of the cards, below the header and the columns' numbers."""
        return self.scale.header + 1

    @property
    def room(self) -> int:
        return max(1, self.size.height - self.top)

    def left(self, column: int) -> int:
        used = self.pitch * (COLUMNS - 1) + self.card_width
        return max(0, (self.size.width - used + 1) // 2) + column * self.pitch

    @property
    def right(self) -> int:
        return self.left(COLUMNS - 1) + self.card_width

    def foundation(self, index: int) -> Region:
        width = 7 if self.scale.header > 1 else 3
        x = self.right + 1 - (_FOUNDATIONS - index) * (width + 1)
        return Region(x, 0, width, self.scale.header)

    def slot(self, column: int) -> Region:
        """Where the first card of an empty column would lie."""
        height = min(self.scale.height, self.room)
        return Region(self.left(column), self.top, self.card_width, height)

    def cards(self, column: int) -> list[Region]:
        """The part that shows of each card of a column, deepest first."""
        shift = max(0, self.overflow(column) - self.scrolled)
        origin = Offset(self.left(column), self.top - shift)
        return [region.translate(origin) for region in self.stack(self.lengths[column], self.room)]

    def overflow(self, column: int) -> int:
        """How many rows a column has too many, however tightly it lies."""
        stack = self.stack(self.lengths[column], self.room)
        return max(0, stack[-1].bottom - self.room) if stack else 0

    def stack(self, length: int, room: int) -> list[Region]:
        """`length` cards from the origin down, in `room` rows if that can be done.

        The covered cards close up first, the deepest first. Then the open card shrinks, and at
        last the deepest cards lie two to a row.
        """
        if not length:
            return []
        covered, width = length - 1, self.card_width
        face = max(1, min(self.scale.height, room - covered))
        wide = max(0, min(covered, room - covered - face)) if self.scale.step > 1 else 0
        pairs = max(0, min(length - room, covered // 2)) if width >= _LEAST_FOR_PAIRS else 0
        half = (width + 1) // 2
        regions = []
        for y in range(pairs):
            regions += [Region(0, y, half, 1), Region(half, y, width - half, 1)]
        y = pairs
        for height in [1] * (covered - 2 * pairs - wide) + [2] * wide + [face]:
            regions.append(Region(0, y, width, height))
            y += height
        return regions

    def spot_at(self, point: Offset) -> Spot | None:
        """The gap beside a column, and the felt below it, belong to it."""
        if not self.size.region.contains_point(point):
            return None
        if point.y < self.scale.header:
            return Spot(None) if point.x >= self.foundation(0).x - 1 else None
        column = (point.x - self.left(0) + (self.pitch - self.card_width) // 2) // self.pitch
        if not 0 <= column < COLUMNS:
            return None
        regions, x = self.cards(column), max(point.x, self.left(column))
        before = sum(r.bottom <= point.y or (r.y <= point.y and r.x <= x) for r in regions)
        return Spot(column, len(regions) - before + 1 if before and point.y >= self.top else 0)
