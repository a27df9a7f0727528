"""Running a survey: finding the deals still to do, handing them out, and storing their rows."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._deals import parse_range
from .._errors import SurveyError
from .._limits import Limit
from .._result import Verdict
from .._solving import Row
from .counts import SurveyCounts
from .folder import Folder
from .job import Job
from .part_file import DamagedError
from .rows import Rows, Tally
from .workers import Workers, count_cores, on_threads

_BATCHES_PER_THREAD = 4
_SECONDS_BETWEEN_LOOKS = 0.02


@dataclass(eq=False)
class _Part:
    """A part with deals being solved."""

    numbers: range
    stored: Rows
    unanswered: int
    fresh: list[Rows] = field(default_factory=list)
    """The answers that are not yet on disk."""


class _Batch(NamedTuple):
    part: _Part
    places: NDArray[np.int64]

    def numbers(self) -> list[int]:
        first = self.part.numbers.start
        return [first + place for place in self.places.tolist()]


class Survey:
    """One run over a folder. It holds rows only of the parts that are being solved.

    `notify` gets a sentence when something happens that the counts do not show.
    """

    def __init__(
        self,
        deals: str,
        out: Path,
        job: Job,
        *,
        notify: Callable[[str], object],
        progress: Callable[[SurveyCounts], object] | None = None,
        cancel: Event | None = None,
    ) -> None:
        self.folder = Folder(out, *parse_range(deals))
        self.job = job
        self.notify = notify
        self.progress = progress or (lambda counts: None)
        self.cancel = cancel or Event()
        self.tally = Tally()
        self.solved_now = 0
        self.open_parts: set[_Part] = set()
        self.settled: set[int] = set()
        """The first numbers of the parts with nothing left to do, which are not read again."""

    def run(self, threads: int | None, scheduler: str | None) -> SurveyCounts:
        if scheduler is not None:
            if threads is not None:
                raise SurveyError(
                    "a cluster's workers have their own threads; give threads or a scheduler"
                )
            from .cluster import on_cluster

        with self.folder.writing():
            self._take_stock()
            self.progress(self._counts())
            if scheduler is not None:
                with on_cluster(scheduler, self.job, self.notify) as workers:
                    self._work(workers)
            else:
                threads = threads or count_cores()
                with on_threads(threads, self.job) as workers:
                    self._work(workers)
                if threads > 1 and self.tally.limits[Limit.MEMORY]:
                    # Deals for which a share of the memory was too little get all of it.
                    with on_threads(1, self.job) as alone:
                        self._work(alone)
        return self._counts()

    def _counts(self) -> SurveyCounts:
        won, lost, unknown = (self.tally.verdicts[verdict] for verdict in Verdict)
        return SurveyCounts(self.folder.total, won, lost, unknown, self.solved_now)

    def _take_stock(self) -> None:
        """Checks and counts the parts on disk. Nothing is changed until none has been refused."""
        damaged = []
        for numbers in self.folder.stored_parts():
            try:
                rows = self.folder.read(numbers)
            except DamagedError as error:
                damaged.append((numbers, error.damage))
            else:
                self.tally.add(rows.table)
                self._note_if_settled(numbers, rows)
        self.folder.begin_run(asdict(self.job))
        for numbers, damage in damaged:
            aside = self.folder.set_aside(numbers)
            self.notify(f"{damage}; it is set aside as {aside.name}, and its deals are redone")

    def _note_if_settled(self, numbers: range, rows: Rows) -> None:
        if not len(rows.due(len(numbers), self.job)):
            self.settled.add(numbers.start)

    def _work(self, workers: Workers) -> None:
        running: dict[Future[list[Row]], _Batch] = {}
        batches = self._batches(workers)
        try:
            waiting = next(batches, None)
            while (waiting or running) and not self.cancel.is_set():
                room = _BATCHES_PER_THREAD * workers.threads()
                while waiting and len(running) < room:
                    running[workers.submit(self.folder.prefix, waiting.numbers())] = waiting
                    waiting = next(batches, None)
                if not running:
                    time.sleep(_SECONDS_BETWEEN_LOOKS)
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    try:
                        answers = future.result()
                    except Exception as error:
                        raise workers.explain(error) from error
                    self._take(running.pop(future), answers, workers.job)
                    self.progress(self._counts())
        except BaseException:
            with suppress(OSError):  # On a full disk, the first error is the one to report.
                self._store_open_parts()
            raise
        self._store_open_parts()

    def _batches(self, workers: Workers) -> Iterator[_Batch]:
        for numbers in self.folder.parts():
            if self.cancel.is_set():
                return
            if numbers.start in self.settled:
                continue
            rows = self.folder.read(numbers) if self.folder.file(numbers).exists() else Rows.none()
            due = rows.due(len(numbers), workers.job)
            part = _Part(numbers, rows, unanswered=len(due))
            # Retried deals are the slow ones, so they go out singly.
            is_retry = len(rows.places) == len(numbers) and len(due) < 100
            size = 1 if is_retry else workers.batch_size
            for at in range(0, len(due), size):
                self.open_parts.add(part)
                yield _Batch(part, due[at : at + size])

    def _take(self, batch: _Batch, answers: list[Row], job: Job) -> None:
        part, rows = batch.part, Rows.solved(batch.places, answers, job)
        if len(part.stored.places):
            self.tally.remove(part.stored.at(batch.places))
        self.tally.add(rows.table)
        self.solved_now += len(answers)
        part.fresh.append(rows)
        part.unanswered -= len(answers)
        if not part.unanswered:
            self._store(part)
            self.open_parts.remove(part)

    def _store_open_parts(self) -> None:
        for part in self.open_parts:
            self._store(part)

    def _store(self, part: _Part) -> None:
        if part.fresh:
            rows = Rows.merged([part.stored, *part.fresh])
            self.folder.write(part.numbers, rows)
            part.stored, part.fresh = rows, []
            self._note_if_settled(part.numbers, rows)
