"""A line of play, set out in steps that each end at a milestone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .._core import Move
from .._game import Game
from .._game_tools import along
from .._words import listed
from .purpose import Deed, Gain, gains

_LONGEST = 12
"""A longer stretch between two milestones is cut at its best move."""
_SHORTEST = 4
"""The fewest moves that such a cut leaves on either side."""


class Step(NamedTuple):
    heading: str
    """Such as ``Step 1: Empty column 7``. The step's last move does what it says."""
    span: range
    """The indexes of the step's moves."""


def steps(game: Game, moves: Sequence[Move]) -> list[Step]:
    """Cuts a legal line from `game` at the first empty column, at each finished suit, and between.

    Suits that go up one straight after another share a step.
    """
    tables = [each.columns for each in along(game, moves)]
    best = [
        max(gains(columns, move), key=lambda gain: gain.worth)
        for columns, move in zip(tables, moves, strict=False)
    ]
    finishes = {i for i, move in enumerate(moves) if move.dst is None}
    ends = {0, len(moves), *(i + 1 for i in finishes if i + 1 not in finishes)}
    first_empty = next((i for i, columns in enumerate(tables) if not all(columns)), 0)
    if first_empty and first_empty - 1 not in finishes:
        ends.add(first_empty)
        *_, best[first_empty - 1] = gains(tables[first_empty - 1], moves[first_empty - 1])

    spans = (span for pair in pairwise(sorted(ends)) for span in _cut(range(*pair), best))
    return [
        Step(f"Step {number}: {_goal(best[span.start : span.stop])}", span)
        for number, span in enumerate(spans, 1)
    ]


def _cut(span: range, best: Sequence[Gain]) -> Iterator[range]:
    def merit(i: int) -> tuple[int, int]:
        return best[i].worth, min(i - span.start, span.stop - i)

    if len(span) <= _LONGEST:
        yield span
    else:
        end = 1 + max(span[_SHORTEST - 1 : -_SHORTEST], key=merit)
        yield from _cut(range(span.start, end), best)
        yield from _cut(range(end, span.stop), best)


def _goal(best: Sequence[Gain]) -> str:
    if suits := [gain.what for gain in best if gain.deed is Deed.FINISH]:
        return f"Finish {listed(suits)}"
    return f"{best[-1].deed.name.capitalize()} {best[-1].what}"
