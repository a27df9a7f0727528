"""Everything that the table shows, as one plain value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from simple_simon import Card, Suit

from ...games import Columns
from ..look import GOLD, LILAC, MINT, ROSE, SKY


class Mark(Enum):
    """A card's colour, with a sign for terminals that have none."""

    CHOSEN = GOLD, "◀"
    TARGET = MINT, "▼"
    STUCK = ROSE, "x"
    NEEDED = SKY, "?"
    NAMED = LILAC, "!"

    def __init__(self, paper: str, sign: str) -> None:
        self.paper, self.sign = paper, sign


@dataclass(frozen=True)
class View:
    columns: Columns = ((),) * 10
    foundations: frozenset[Suit] | None = None
    """`None` is a table that is not in play: it shows neither foundations nor runs."""
    title: str = ""
    rating: str = ""
    status: str = ""
    cursor: int | None = None
    marks: Mapping[Card, Mark] = field(default_factory=dict)
    targets: frozenset[int | None] = frozenset()
    """The columns that the chosen cards can go to. `None` is the foundation."""
    in_sight: Card | None = None
    """A card that must not be scrolled away."""
    large_cards: bool = True
    four_colors: bool = False

    @property
    def has_columns(self) -> bool:
        """A game that is won leaves the bare felt."""
        return self.foundations is None or any(self.columns)
