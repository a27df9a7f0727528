"""Cutting the deals that are still to do into batches."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .job import Answers, Work
from .rows import Rows

_SECONDS_AIMED_AT = 0.25
_WEIGHT_OF_THE_PAST = 0.9


@dataclass(eq=False)
class Part:
    """A part with deals being solved."""

    numbers: range
    stored: Rows
    boards: dict[int, str] | None
    """In a survey of a file, the lines by their numbers."""
    unanswered: int
    fresh: list[Rows] = field(default_factory=list)
    """The answers that are not yet on disk."""


class Batch(NamedTuple):
    part: Part
    places: NDArray[np.int64]

    def work(self, prefix: str) -> Work:
        first, boards = self.part.numbers.start, self.part.boards
        numbers = [first + place for place in self.places.tolist()]
        return Work(prefix, numbers, None if boards is None else [boards[n] for n in numbers])


class Batches:
    """Hands out `due`, which has all that is to do in each part, at most `most` deals at a time.

    If it `is_paced`, it starts with single deals, and then sizes a batch by the time that the
    latest deals took, so that slow ones are spread over all the threads.
    """

    def __init__(self, due: Iterator[Batch], most: int, *, is_paced: bool) -> None:
        self.due = due
        self.most = most
        self.is_paced = is_paced
        self.waiting: deque[Batch] = deque()
        self.deals = self.seconds = 0.0

    def has_more(self) -> bool:
        if not self.waiting and (batch := next(self.due, None)):
            self.waiting.append(batch)
        return bool(self.waiting)

    def take(self) -> Batch:
        part, places = self.waiting.popleft()
        size = self._size(part)
        if len(places) > size:
            self.waiting.appendleft(Batch(part, places[size:]))
        return Batch(part, places[:size])

    def answered(self, batch: Batch, answers: Answers) -> None:
        """Takes back the deals that a batch had no time for."""
        if len(answers) < len(batch.places):
            self.waiting.appendleft(Batch(batch.part, batch.places[len(answers) :]))
        if self.is_paced:
            self.deals = _WEIGHT_OF_THE_PAST * self.deals + len(answers)
            self.seconds = _WEIGHT_OF_THE_PAST * self.seconds + sum(a.seconds for a in answers)

    def _size(self, part: Part) -> int:
        if self.is_paced:
            fitting = self.deals * _SECONDS_AIMED_AT / max(self.seconds, _SECONDS_AIMED_AT)
            return max(1, min(int(fitting), self.most))
        # When few deals are retried they are the slow ones, so they go out singly.
        is_retry = len(part.stored.places) == len(part.numbers) and part.unanswered < 100
        return 1 if is_retry else self.most
