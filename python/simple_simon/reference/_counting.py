"""The counting proof, as `docs/internals/solver.md` argues it.

A card is *pinned* when it rests on a card that is not one rank higher, and moving it is a *lift*.
A column is *fixed* up to its last pinned card, and all other cards are *loose*. A *stage* is the
fixed parts of the columns.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ._cards import RANK, RANKS, SUITS, Columns, Position, as_position, without_duplicates


def lost_by_counting(columns: Columns) -> bool:
    """Whether counting alone proves the position lost. `False` proves nothing.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.

    Raises:
        ValueError: A card is unknown, or appears twice.

    >>> import simple_simon as ss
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
    for i, fixed in enumerate(stage):
        if fixed:
            card = fixed[-1]
            run = _longest_run(card, loose)
            if len(run) == 13 or any(
                _unseated(loose | {card}, seats - {end}) <= room for end in run
            ):
                yield i


def _longest_run(card: str, loose: set[str]) -> list[str]:
    run = [card]
    while RANK[run[-1]] > 1 and (lower := RANKS[RANK[run[-1]] - 2] + card[1]) in loose:
        run.append(lower)
    return run


def _unseated(loose: set[str], seats: set[str]) -> int:
    """How many loose cards must start a column, for want of a seat one rank higher."""
    surplus = Counter(RANK[card] for card in loose) - Counter(RANK[seat] - 1 for seat in seats)
    return surplus.total()
