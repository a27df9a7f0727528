"""What visiting every position of a game shows. It uses the reference engine alone."""

from itertools import pairwise

from simple_simon import reference

RANKS = "A23456789TJQK"


def rank(card):
    return RANKS.index(card[0]) + 1


def pinned_in(columns):
    return {b for column in columns for a, b in pairwise(column) if rank(a) != rank(b) + 1}


def is_joined(below, card):
    return (rank(below), below[1]) == (rank(card) + 1, card[1])


def last_run(column):
    breaks = [i for i in range(1, len(column)) if not is_joined(*column[i - 1 : i + 1])]
    return column[max(breaks, default=0) :]


class TooManyError(Exception):
    pass


class Visit:
    """Each set has what holds in at least one position. Cards are names, such as ``"TH"``."""

    def __init__(self, columns, most=5000):
        self.columns = columns
        self.cards = {card for column in columns for card in column}
        self.pinned = pinned_in(columns)
        self.has_moves = bool(reference.legal_moves(columns))
        self.open, self.heading, self.joined, self.finished = set(), set(), set(), set()
        self.open_while_heading = set()
        """Pairs of an open card and a card that heads a run meanwhile."""
        self.heading_with_room = set()
        self.moves = set()
        """Pairs of a card and where it goes: a card, ``"column"`` or ``"up"``."""
        self.carried = set()
        """The cards that any move takes along, as its head or not."""
        self.lifts = set()
        """Those of them that move a pinned card."""
        self.left, self.left_with_room = set(), set()
        """The sets of cards that are still pinned; and those while a column is empty."""
        self.is_won = False

        self.seen, stack = {frozenset(columns)}, [columns]
        while stack:
            for child in self._look_at(stack.pop()):
                if frozenset(child) not in self.seen:
                    self.seen.add(frozenset(child))
                    stack.append(child)
            if len(self.seen) > most:
                raise TooManyError

        self.has_room = bool(self.left_with_room)
        self.moved = {card for card, _ in self.moves}
        self.stuck = self.pinned - self.moved
        self.most_lifts = len(self.pinned) - min(map(len, self.left))
        stuck_by_column = ([card for card in column if card in self.stuck] for column in columns)
        self.blockers = [cards[-1] for cards in stuck_by_column if cards]

    def _look_at(self, columns):
        """Notes what one position shows, and yields those that it leads to."""
        pinned = frozenset(pinned_in(columns))
        opened = {column[-1] for column in columns if column}
        heading = {card for column in columns for card in last_run(column)}
        self.is_won |= not opened
        self.open |= opened
        self.heading |= heading
        self.open_while_heading |= {(a, b) for a in opened for b in heading}
        self.joined |= {b for column in columns for a, b in pairwise(column) if is_joined(a, b)}
        self.left.add(pinned)
        if not all(columns):
            self.left_with_room.add(pinned)
            self.heading_with_room |= heading
        for src, dst, count in reference.legal_moves(columns):
            card = columns[src][-count]
            place = "up" if dst is None else columns[dst][-1] if columns[dst] else "column"
            self.moves.add((card, place))
            self.carried |= set(columns[src][-count:])
            if card in pinned:
                self.lifts.add((card, place))
            if dst is None:
                self.finished.add(card[1])
            yield reference.play(columns, (src, dst, count))

    def column_number(self, card):
        return next(number for number, column in enumerate(self.columns, 1) if card in column)

    def behind(self, card):
        column = self.columns[self.column_number(card) - 1]
        return column[: column.index(card)]

    def parents(self, card):
        return {other for other in self.cards if rank(other) == rank(card) + 1}
