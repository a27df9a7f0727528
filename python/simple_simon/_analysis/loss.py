"""What is known of a lost position, in cards and column numbers."""

from collections.abc import Iterable

from .._cards import BY_CODE, SUITS, Card
from .._core import Outlook, Position
from .._positions import to_columns


def to_cards(codes: Iterable[int]) -> frozenset[Card]:
    return frozenset(BY_CODE[code] for code in codes)


class Table:
    """Where the cards of a position lie."""

    def __init__(self, position: Position) -> None:
        self.columns = to_columns(position)
        self.pinned = to_cards(position.pinned())
        self.has_moves = bool(position.legal_moves())
        self._places = {
            card: (index, depth)
            for index, column in enumerate(self.columns)
            for depth, card in enumerate(column)
        }
        self.cards = sorted(self._places)

    def column_number(self, card: Card) -> int:
        return self._places[card][0] + 1

    def behind(self, card: Card) -> tuple[Card, ...]:
        """The cards that `card` covers, deepest first."""
        index, depth = self._places[card]
        return self.columns[index][:depth]

    def in_front(self, card: Card) -> tuple[Card, ...]:
        """The cards that cover `card`, nearest first."""
        index, depth = self._places[card]
        return self.columns[index][depth + 1 :]

    def parents(self, card: Card) -> list[Card]:
        """The cards on the table that are one rank above `card`."""
        return [other for other in self.cards if other.rank == card.rank + 1]

    def outermost(self, cards: frozenset[Card]) -> list[Card]:
        """Of `cards`, the one nearest the open end of each column, from left to right."""
        found = ([card for card in column if card in cards] for column in self.columns)
        return [those[-1] for those in found if those]


class Loss(Table):
    """A lost position, and what no line of play brings about in it. `Outlook` has the meanings."""

    def __init__(self, position: Position, outlook: Outlook) -> None:
        super().__init__(position)
        self.blockers = self.outermost(to_cards(outlook.stuck))
        self.rivals = sorted(to_cards(outlook.rivals), key=self._places.__getitem__)
        self.never_open = to_cards(outlook.never_open)
        self.never_heading = to_cards(outlook.never_heading)
        self.never_joined = to_cards(outlook.never_joined)
        self.never_onto = dict(zip(SUITS, map(to_cards, outlook.never_onto), strict=True))
        self.never_to_ground = to_cards(outlook.never_to_ground)
        self.never_empty = outlook.never_empty
        self.never_gone = [SUITS[suit] for suit in outlook.never_gone]
        self.best_try = tuple(outlook.best_try)
        end = position.copy()
        for move in self.best_try:
            end.play(move)
        self.most_lifts = len(self.pinned) - len(end.pinned())

    def cover(self, card: Card) -> Card:
        """For a card that never heads a run, the nearest card in front of it that sometimes does.

        That one never moves, or the card that it lies on would head a run.
        """
        return next(other for other in self.in_front(card) if other not in self.never_heading)
