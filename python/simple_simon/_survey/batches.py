"""Cutting the deals that are still to do into batches, and what a worker makes of one."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import Boards, Runner
from . import part_file
from .boards import read_board
from .job import Job
from .rows import Rows, Tally, from_columns

_SECONDS_AIMED_AT = 1.0
_SECONDS_AT_MOST = 3.0
"""A batch begins no deal after this long, as a kill would lose the rows that it holds."""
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

    def solve(self, runner: Runner) -> Answer:
        started, lines = time.monotonic(), self.lines
        boards = Boards(lines, lambda at: read_board(lines[at])) if lines else None
        count, columns = runner.rows(self.prefix, self.first, self.places, boards, _SECONDS_AT_MOST)
        table = from_columns(count, columns, self.job)
        return Answer(count, part_file.encode(table), Tally.of(table), time.monotonic() - started)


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
    places: NDArray[np.int64]

    def work(self, job: Job, prefix: str) -> Work:
        lines = self.part.lines and [self.part.lines[at] for at in self.places.tolist()]
        places = self.places.astype("<u2").tobytes()
        return Work(job, prefix, self.part.numbers.start, places, lines)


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

    def take(self, threads: int) -> Batch:
        part, places = self.waiting.popleft()
        size = self.deals * _SECONDS_AIMED_AT / max(self.seconds, _SECONDS_AIMED_AT)
        # The last batches are smaller, so that the threads finish together.
        size = max(1, int(min(size, max(size / 16, self.left / threads / 2))))
        if len(places) >= 2 * size:
            self.waiting.appendleft(Batch(part, places[size:]))
            places = places[:size]
        self.left -= len(places)
        return Batch(part, places)

    def answered(self, batch: Batch, answer: Answer) -> None:
        """Notes the pace, and takes back the deals that a batch had no time for."""
        weight = _WEIGHT_OF_THE_PAST
        if len(rest := batch.places[answer.count :]):
            self.waiting.appendleft(Batch(batch.part, rest))
            self.left += len(rest)
            weight = 0  # The deals before were quicker, and say nothing of the next.
        self.deals = weight * self.deals + answer.count
        self.seconds = weight * self.seconds + answer.seconds
