"""Timing one task on two sides, and two solvers on the same deals."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..._game import Game
from ..._result import Verdict
from ..._solving import solve

ROUNDS = 3
"""A time is the median of this many runs, unless the runs are long."""

LONG_SECONDS = 1.0
"""A run this long is steady enough not to repeat."""


class DisagreementError(Exception):
    """The two sides gave different answers, so their times mean nothing."""


class Times(NamedTuple):
    """The seconds that each side took for the same work."""

    ours: float
    theirs: float

    @property
    def speedup(self) -> float | None:
        """How many times as fast our side was; `None` if there was nothing to time."""
        return self.theirs / self.ours if self.ours else None


class Attempt(NamedTuple):
    """One solver's try at one deal."""

    seconds: float
    verdict: str
    nodes: int = 0


Solver = Callable[[Game], Attempt]
"""It prepares its input first, and times only the search."""

Pair = tuple[Attempt, Attempt]
"""Our attempt at a deal, and theirs."""


def our_solver(**limits: Any) -> Solver:
    """`solve` under `limits`. The time includes reading the winning line."""

    def attempt(game: Game) -> Attempt:
        started = time.perf_counter()
        result = solve(game, **limits)
        _ = result.moves
        return Attempt(time.perf_counter() - started, result.verdict, result.nodes)

    return attempt


class Race(NamedTuple):
    """Two solvers' attempts at the same deals. Only those that both decided are equal work."""

    both: list[Pair]
    others: list[Pair]

    @property
    def total(self) -> Times:
        """The time for all the deals that both decided."""
        return total(self.both)

    @property
    def nodes(self) -> tuple[int, int]:
        """How many nodes each side searched for those deals."""
        ours, theirs = (sum(pair[side].nodes for pair in self.both) for side in (0, 1))
        return ours, theirs

    @property
    def per_node(self) -> Times:
        """Each side's mean time for one of those nodes."""
        if not all(self.nodes):
            return Times(0.0, 0.0)
        return Times(self.total.ours / self.nodes[0], self.total.theirs / self.nodes[1])

    @property
    def median(self) -> Times:
        """Each side's median time for one of those deals."""
        if not self.both:
            return Times(0.0, 0.0)
        return Times(
            *(statistics.median(pair[side].seconds for pair in self.both) for side in (0, 1))
        )


def total(pairs: Sequence[Pair]) -> Times:
    return Times(*(sum((pair[side].seconds for pair in pairs), 0.0) for side in (0, 1)))


def decided(pairs: Sequence[Pair]) -> tuple[int, int]:
    """How many of the deals each side decided."""
    ours, theirs = (sum(pair[side].verdict != Verdict.UNKNOWN for pair in pairs) for side in (0, 1))
    return ours, theirs


def race(games: Sequence[Game], ours: Solver, theirs: Solver) -> Race:
    """Gives each solver every game once, and then again those that both decided."""
    result = Race([], [])
    first = list(zip(list(map(ours, games)), map(theirs, games), strict=True))
    again = [i for i, pair in enumerate(first) if decided([pair]) == (1, 1)]
    sides = [
        _steadied(solver, [games[i] for i in again], [first[i][side] for i in again])
        for side, solver in enumerate((ours, theirs))
    ]
    steady = dict(zip(again, zip(sides[0], sides[1], strict=True), strict=True))
    for i, game in enumerate(games):
        pair = steady.get(i, first[i])
        if decided([pair]) != (1, 1):
            result.others.append(pair)
        elif pair[0].verdict == pair[1].verdict:
            result.both.append(pair)
        else:
            raise DisagreementError(f"the verdict of deal {game.deal_id}")
    return result


def _steadied(solver: Solver, games: list[Game], first: list[Attempt]) -> list[Attempt]:
    """Each game's median attempt. A round takes every game in turn, so none runs twice in a row."""
    if sum(attempt.seconds for attempt in first) > LONG_SECONDS:
        return first
    later = [list(map(solver, games)) for _ in range(ROUNDS - 1)]
    return [sorted(attempts)[ROUNDS // 2] for attempts in zip(first, *later, strict=True)]


def timed(work: Callable[[], object]) -> tuple[float, object]:
    """The median seconds of `work`, and its answer."""
    runs: list[float] = []
    while len(runs) < ROUNDS and not (runs and runs[0] > LONG_SECONDS):
        started = time.perf_counter()
        answer = work()
        runs.append(time.perf_counter() - started)
    return statistics.median(runs), answer


def duration(seconds: float) -> str:
    """A time in the unit that suits it, in ASCII."""
    units = ("s", 1.0), ("ms", 1e3), ("us", 1e6)
    unit, scale = next((pair for pair in units if seconds * pair[1] >= 1), ("ns", 1e9))
    return f"{rounded(seconds * scale)} {unit}"


def rounded(number: float) -> str:
    """A measurement without the digits that are only noise."""
    return f"{float(f'{number:.3g}'):,.{1 if number < 10 else 0}f}"
