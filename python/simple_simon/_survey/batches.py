"""Cutting the deals that are still to do into batches, and what a worker makes of one."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from .._core import Runner
from . import part_file
from .job import Job
from .rows import Places, Rows, Tally, from_columns, tally_of

_SECONDS_AIMED_AT = 1.0
_SECONDS_AT_MOST = 3.0
"""A worker begins no deal after this long, as a kill would lose the rows that it holds."""
_WEIGHT_OF_THE_PAST = 0.9


@dataclass(frozen=True)
class Answer:
    """The rows of the first deals of a batch: of all, unless they were slow."""

    count: int
    parquet: bytes
    """If the batch was a whole part, this is the part's file."""
    tally: Tally
    seconds: float


@dataclass(frozen=True)
class Work:
    """A batch, as it is sent to a worker."""

    job: Job
    prefix: str
    first: int
    """The number of the part's first deal."""
    places: bytes
    """How far each deal is from the first, as `Runner.rows` takes it."""
    lines: list[str] | None
    """In a survey of a file, each deal's board."""

    def solve(self, runner: Runner, seconds: float) -> Answer:
        started = time.monotonic()
        count, columns = runner.rows(self.prefix, self.first, self.places, self.lines, seconds)
        table = from_columns(count, columns, self.job)
        return Answer(count, part_file.encode(table), tally_of(table), time.monotonic() - started)


def solve_in_turn(works: list[Work], runner: Runner) -> list[Answer]:
    """The answers to the first of a worker's batches: to all, unless they are slow."""
    answers, deadline = [], time.monotonic() + _SECONDS_AT_MOST
    for work in works:
        answers.append(work.solve(runner, deadline - time.monotonic()))
        if time.monotonic() >= deadline:
            break
    return answers


@dataclass(eq=False)
class Part:
    """A part with deals being solved."""

    numbers: range
    stored: Rows | None
    lines: list[str] | None
    """In a survey of a file, all the part's lines."""
    unanswered: int
    fresh: list[Rows] = field(default_factory=list)
    """The answers that are not yet on disk."""


class Batch(NamedTuple):
    part: Part
    places: Places

    def work(self, job: Job, prefix: str) -> Work:
        lines = self.part.lines and [self.part.lines[at] for at in self.places.tolist()]
        return Work(job, prefix, self.part.numbers.start, self.places.tobytes(), lines)


class Batches:
    """Hands out `due`, which has all that is to do in each part: `total` deals in all.

    A batch is sized by the time that the latest deals took. Quick deals go out a whole part at a
    time, and slow ones are spread over all the threads. The first batches have `first_size` deals.
    """

    def __init__(self, due: Iterator[Batch], total: int, first_size: int) -> None:
        self.due = due
        self.left = total
        self.waiting: deque[Batch] = deque()
        self.deals, self.seconds = float(first_size), 0.0

    def has_more(self) -> bool:
        if not self.waiting and (batch := next(self.due, None)):
            self.waiting.append(batch)
        return bool(self.waiting)

    def take(self, threads: int, most: int) -> list[Batch]:
        """The next task of a thread: one batch, or up to `most` if there is time for them."""
        size = self.deals * _SECONDS_AIMED_AT / max(self.seconds, _SECONDS_AIMED_AT)
        # The last batches are smaller, so that the threads finish together.
        size = max(1, int(min(size, max(size / 16, self.left / threads / 2))))
        part, places = self.waiting.popleft()
        if len(places) >= 2 * size:
            self.waiting.appendleft(Batch(part, places[size:]))
            places = places[:size]
        taken, deals = [Batch(part, places)], len(places)
        while len(taken) < most and self.has_more():
            part, places = self.waiting[0]
            # A part with rows or boards takes much memory while it is out.
            if part.stored or part.lines or deals + len(places) >= 2 * size:
                break
            taken.append(self.waiting.popleft())
            deals += len(places)
        self.left -= deals
        return taken

    def answered(self, taken: list[Batch], answers: list[Answer]) -> None:
        """Notes the pace, and takes back the deals that there was no time for."""
        weight, counts = _WEIGHT_OF_THE_PAST, [answer.count for answer in answers]
        for (part, places), count in zip(taken, chain(counts, repeat(0)), strict=False):
            if len(rest := places[count:]):
                self.waiting.appendleft(Batch(part, rest))
                self.left += len(rest)
                weight = 0  # The deals before were quicker, and say nothing of the next.
        self.deals = weight * self.deals + sum(counts)
        self.seconds = weight * self.seconds + sum(answer.seconds for answer in answers)
