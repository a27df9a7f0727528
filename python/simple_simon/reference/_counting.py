"""The counting proof, as `docs/internals/solver.md` argues it.

A card is *pinned* when it rests on a card that is not one rank higher, and moving it is a *lift*.
A column is *fixed* up to its last pinned card, and all other cards are *loose*. A *stage* is the
fixed parts of the columns.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ._cards import RANK, RANKS, SUITS, Columns, Position, as_position, without_duplicates


def lost_by_counting(columns: Columns) -> bool:
    """Whether counting alone proves that the `columns` are lost. `False` proves nothing.

    >>> ss.reference.lost_by_counting(ss.Game.deal(6).columns)
    True
    """
    position = without_duplicates(as_position(columns))
    cards = {card for column in position for card in column}
    start = tuple(map(_fixed_part, position))
    seen, stack = {start}, [start]
    while stack:
        stage = stack.pop()
        if not any(stage):
            return False
        for i in _possible_lifts(stage, cards):
            lifted = (*stage[:i], _fixed_part(stage[i][:-1]), *stage[i + 1 :])
            if lifted not in seen:
                seen.add(lifted)
                stack.append(lifted)
    return True


def _fixed_part(column: Sequence[str]) -> tuple[str, ...]:
    end = len(column)
    while end > 1 and RANK[column[end - 2]] == RANK[column[end - 1]] + 1:
        end -= 1
    return tuple(column[:end]) if end > 1 else ()


def _possible_lifts(stage: Position, cards: set[str]) -> Iterator[int]:
    """The columns whose last pinned card might move, wherever the loose cards lie."""
    loose = cards.difference(*stage)
    seats = loose | {fixed[-1] for fixed in stage if fixed}
    # A wholly loose suit may have gone up, which frees its king's column.
    room = stage.count(()) + sum(all(rank + suit in loose for rank in RANKS) for suit in SUITS)
    # For each rank, how many more loose cards it has than there are seats one rank higher.
    surplus = [0] * 14
    for card in loose:
        surplus[RANK[card]] += 1
    for seat in seats:
        surplus[RANK[seat] - 1] -= 1
    for i, fixed in enumerate(stage):
        if fixed:
            run = _run_length(fixed[-1], loose)
            high = RANK[fixed[-1]]
            if run == 13 or any(_unseated(surplus, high, high - n) <= room for n in range(run)):
                yield i


def _run_length(card: str, loose: set[str]) -> int:
    """The length of the longest run that `card` could head."""
    lower = (rank + card[1] for rank in reversed(RANKS[: RANK[card] - 1]))
    return 1 + len(list(takewhile(loose.__contains__, lower)))


def _unseated(surplus: list[int], high: int, low: int) -> int:
    """How many loose cards must start a column, once a run from `high` to `low` is lifted.

    Its first card then needs a seat too, and its last card is open, so it seats nothing.
    """
    surplus = surplus.copy()
    surplus[high] += 1
    surplus[low - 1] += 1
    return sum(cards for cards in surplus if cards > 0)
