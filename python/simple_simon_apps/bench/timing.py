"""Timing two sides so that their ratio holds on another day, and on a busy machine."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from statistics import fmean
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Piece = Callable[[], float]
"""Does a piece of work, and returns the seconds that count."""

Round = tuple[list[float], list[float]]
"""The mean seconds of each of our pieces, and of each of theirs."""

TURN_SECONDS = 0.005
"""The sides take turns of at least this long, so that both meet the same conditions."""

SAMPLE_SECONDS = 0.04
"""A round goes on until each side has done all its work, and has worked for this long."""

MOST_ROUNDS, FEWEST_ROUNDS, LONG_SECONDS = 5, 3, 0.5
"""The fewest rounds are enough if they have taken so long."""

WIDEST_SPREAD = 1.5
"""A ratio is not to be trusted if its greatest round is more than so many times its least."""

clock = time.process_time
"""Processor time, which leaves out the turns of other programs."""

_CLOCK_SECONDS = min(-clock() + clock() for _ in range(20))
"""The least that reading the clock adds. It would show beside a solve of microseconds."""


class DisagreementError(Exception):
    """The two sides gave different answers, so their times mean nothing."""


class Times(NamedTuple):
    """The seconds that each side took for one pass over the same work."""

    ours: float = 0.0
    theirs: float = 0.0
    spread: tuple[float, float] | None = None
    """The least and the greatest ratio of any round."""

    @property
    def speedup(self) -> float | None:
        """How many times as fast our side was; `None` if there was nothing to time."""
        return self.theirs / self.ours if self.ours else None

    @property
    def is_steady(self) -> bool:
        return self.spread is None or self.spread[1] <= WIDEST_SPREAD * self.spread[0]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The seconds of one run of `work`, and its answer. A coarse clock may give 0."""
    started = clock()
    answer = work()
    return max(0.0, clock() - started - _CLOCK_SECONDS), answer


class _Sample:
    """One side's work in one round. It goes through the pieces in order, again and again."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.seconds: list[list[float]] = [[] for _ in pieces]
        self.elapsed = 0.0
        self._next = cycle(zip(pieces, self.seconds, strict=True))

    def take_turn(self) -> None:
        started = now = clock()
        while now - started < TURN_SECONDS:
            piece, found = next(self._next)
            runs = 1
            # Where the clock ticks seldom, as on Windows, the piece runs again until it has.
            while not (seconds := piece()):
                runs += 1
            found.append(seconds / runs)
            now = clock()
        self.elapsed += now - started

    @property
    def is_enough(self) -> bool:
        return bool(self.seconds[-1]) and self.elapsed >= SAMPLE_SECONDS


def one_round(ours: Sequence[Piece], theirs: Sequence[Piece]) -> Round:
    us, them = _Sample(ours), _Sample(theirs)
    while not (us.is_enough and them.is_enough):
        for side, other in (us, them), (them, us):
            # A side that has had enough still keeps pace with one that has had more time.
            if not side.is_enough or side.elapsed < other.elapsed:
                side.take_turn()
    return list(map(fmean, us.seconds)), list(map(fmean, them.seconds))


def rounds(ours: Sequence[Piece], theirs: Sequence[Piece], *done: Round) -> list[Round]:
    """The rounds that are `done`, and as many more as it takes."""
    found, started = list(done), clock()
    while len(found) < (MOST_ROUNDS if clock() - started < LONG_SECONDS else FEWEST_ROUNDS):
        found.append(one_round(ours, theirs))
    return found


def middle(seconds: Iterable[tuple[float, float]]) -> Times:
    """Of each round's seconds for the two sides, those with the median ratio."""
    ranked = sorted((theirs / ours, ours, theirs) for ours, theirs in seconds)
    _, ours, theirs = ranked[(len(ranked) - 1) // 2]
    return Times(ours, theirs, (ranked[0][0], ranked[-1][0]))


def compare(ours: Callable[[], object], theirs: Callable[[], object]) -> Times:
    """Times two ways of doing a piece of work."""
    found = rounds([lambda: timed(ours)[0]], [lambda: timed(theirs)[0]])
    return middle((us, them) for [us], [them] in found)


def duration(seconds: float) -> str:
    """A time in the unit that suits it, in ASCII."""
    units = ("s", 1.0), ("ms", 1e3), ("us", 1e6)
    unit, scale = next((pair for pair in units if seconds * pair[1] >= 1), ("ns", 1e9))
    return f"{rounded(seconds * scale)} {unit}"


def rounded(number: float) -> str:
    """A measurement without the digits that are only noise."""
    return f"{float(f'{number:.3g}'):,.{1 if number < 10 else 0}f}"
