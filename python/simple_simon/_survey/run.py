"""Running a survey: finding the deals still to do, handing them out, and storing their rows."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from .._errors import SurveyError
from . import folder, migrations, part_file
from .batches import Answer, Batch, Batches, Part
from .boards import BoardFile
from .counts import SurveyCounts
from .job import Job
from .manifest import Subject
from .rows import PLACE, Rows, Tally, by_verdict, tally_of
from .workers import Threads

if TYPE_CHECKING:
    from .cluster import Cluster

_TASKS_PER_THREAD = 2
_FIRST_BATCH = 500
"""Deals, unless they may be slow. Those start singly."""
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_BETWEEN_STORES = 5.0


class Survey:
    """One run over a folder. It holds rows only of the parts that are being solved.

    `deals` is a range as text, or the path of a file of boards. `notify` gets a sentence when
    something happens that the counts do not show.
    """

    def __init__(
        self,
        deals: str | Path,
        out: Path,
        job: Job,
        *,
        notify: Callable[[str], object],
        progress: Callable[[SurveyCounts], object] | None = None,
        cancel: Event | None = None,
    ) -> None:
        if isinstance(deals, Path):
            if folder.could_replace(Path(out), deals):
                raise SurveyError(
                    f"the survey writes to {out}, where it could replace its boards, {deals}; "
                    "keep them outside that folder"
                )
            self.boards: BoardFile | None = migrations.board_file(deals, Path(out))
            self.subject = Subject.of_file(self.boards.fingerprint, job.kind)
        else:
            self.boards, self.subject = None, Subject.of_span(deals, job.kind)
        self.folder = folder.Folder(out, self.subject)
        self.job = job
        self.notify = notify
        self.progress = progress or (lambda counts: None)
        self.cancel = cancel or Event()
        self.tally = Tally()
        self.solved_now = 0
        self.due_at_start = self.subject.total
        """The deals that this run found without a row, or worth another search."""
        self.open_parts: set[Part] = set()
        self.settled: set[int] = set()
        """The first numbers of the parts with nothing left to do, which are not read again."""

    def run(self, threads: int | None, scheduler: str | None) -> SurveyCounts:
        if scheduler is not None:
            if threads is not None:
                raise SurveyError(
                    "a cluster's workers have their own threads; give threads or a scheduler"
                )
            from .cluster import Cluster
        with self.folder.writing():
            self._take_stock()
            self.progress(self._counts())
            workers = (
                Threads(threads, self.job) if scheduler is None else Cluster(scheduler, self.notify)
            )
            with closing(workers):
                self._work(workers)
        return self._counts()

    def _counts(self) -> SurveyCounts:
        won, lost, unknown = by_verdict(self.tally)
        return SurveyCounts(self.subject.total, won, lost, unknown, self.solved_now)

    def _take_stock(self) -> None:
        """Checks and counts the parts on disk. Nothing is changed until none has been refused."""
        damaged = []
        for numbers in self.folder.stored_parts():
            try:
                rows = self.folder.read(numbers)
            except part_file.DamagedError as error:
                damaged.append((numbers, error.damage))
            else:
                self.tally += tally_of(rows.table)
                done = len(rows.places) - len(rows.to_retry(self.job))
                self.due_at_start -= done
                if done == (self.boards.count(numbers) if self.boards else len(numbers)):
                    self.settled.add(numbers.start)
        self.folder.begin_run(self.job.limits)
        for numbers, damage in damaged:
            aside = self.folder.set_aside(numbers)
            self.notify(f"{damage}; it is set aside as {aside.name}, and its deals are redone")

    def _work(self, workers: "Threads | Cluster") -> None:
        running: dict[Future[list[Answer]], list[Batch]] = {}
        kind = self.job.kind
        may_be_slow = kind.shortest or kind.grade or self.boards or self._counts().unknown
        batches = Batches(self._due(), self.due_at_start, 1 if may_be_slow else _FIRST_BATCH)
        stored_at = time.monotonic()
        try:
            while (running or batches.has_more()) and not self.cancel.is_set():
                threads = workers.threads()
                while len(running) < _TASKS_PER_THREAD * threads and batches.has_more():
                    taken = batches.take(threads, workers.batches_at_once)
                    works = [batch.work(self.job, self.subject.prefix) for batch in taken]
                    running[workers.submit(works)] = taken
                if not running:
                    time.sleep(_SECONDS_BETWEEN_LOOKS)
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    try:
                        answers = future.result()
                    except Exception as error:
                        raise workers.explain(error) from error
                    batches.answered(taken := running.pop(future), answers)
                    for batch, answer in zip(taken, answers, strict=False):
                        self._take(batch, answer)
                    self.progress(self._counts())
                if time.monotonic() - stored_at >= _SECONDS_BETWEEN_STORES:
                    self._store_open_parts()
                    stored_at = time.monotonic()
        except BaseException:
            with suppress(OSError):  # On a full disk, the first error is the one to report.
                self._store_open_parts()
            raise
        self._store_open_parts()

    def _due(self) -> Iterator[Batch]:
        """For each part, the deals that have no row or are worth another search."""
        for numbers in self.folder.parts():
            if self.cancel.is_set():
                return
            if numbers.start in self.settled:
                continue
            rows = self.folder.read(numbers) if self.folder.file(numbers).exists() else None
            lines = self.boards.read(numbers) if self.boards else None
            is_due = np.fromiter(map(bool, lines), bool) if lines else np.ones(len(numbers), bool)
            if rows:
                is_due[rows.places] = False
                is_due[rows.to_retry(self.job)] = True
            if len(due := np.flatnonzero(is_due).astype(PLACE)):
                part = Part(numbers, rows, lines, unanswered=len(due))
                self.open_parts.add(part)
                yield Batch(part, due)

    def _take(self, batch: Batch, answer: Answer) -> None:
        part, tally = batch.part, answer.tally
        part.unanswered -= answer.count
        if part.unanswered or part.stored or part.fresh:
            rows = Rows(batch.places[: answer.count], part_file.decode(answer.parquet))
            if part.stored and len((earlier := part.stored.at(rows.places)).places):
                self.tally -= tally_of(earlier.table)
                if self.job.kind.shortest:
                    rows = rows.no_worse_than(earlier, self.job)
                    tally = tally_of(rows.table)
            part.fresh.append(rows)
        else:
            self.folder.write(part.numbers, answer.parquet)
        self.tally += tally
        self.solved_now += answer.count
        if not part.unanswered:
            self._store(part)
            self.open_parts.remove(part)

    def _store_open_parts(self) -> None:
        for part in self.open_parts:
            self._store(part)

    def _store(self, part: Part) -> None:
        if part.fresh:
            rows = Rows.merged([part.stored, *part.fresh] if part.stored else part.fresh)
            self.folder.write(part.numbers, part_file.encode(rows.table))
            part.stored, part.fresh = rows, []
