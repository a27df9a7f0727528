"""Running a survey: finding the deals still to do, handing them out, and storing their rows."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from pathlib import Path
from threading import Event

import numpy as np

from .._deals import parse_range
from .._errors import SurveyError
from .._limits import Limit
from .._result import Verdict
from . import folder
from .batches import Batch, Batches, Part
from .boards import BoardFile
from .counts import SurveyCounts
from .job import Answers, Job
from .manifest import Subject
from .part_file import DamagedError
from .rows import Rows, Tally
from .workers import Workers, count_cores, on_threads

_BATCHES_PER_THREAD = 4
_SECONDS_BETWEEN_LOOKS = 0.02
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
            self.boards: BoardFile | None = BoardFile(deals, folder.PART_SIZE)
            self.subject = Subject.of_file(self.boards.fingerprint, job.kind)
        else:
            self.boards, self.subject = None, Subject(*parse_range(deals), job.kind)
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
                if threads > 1 and (self.tally.unknown + self.tally.unproved)[Limit.MEMORY]:
                    # Deals for which a share of the memory was too little get all of it.
                    with on_threads(1, self.job) as alone:
                        self._work(alone)
        return self._counts()

    def _counts(self) -> SurveyCounts:
        won, lost, unknown = (self.tally.verdicts[verdict] for verdict in Verdict)
        return SurveyCounts(self.subject.total, won, lost, unknown, self.solved_now)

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
                self.due_at_start -= len(rows.places) - len(rows.to_retry(self.job))
                self._note_if_settled(numbers, rows)
        self.folder.begin_run(self.job.limits)
        for numbers, damage in damaged:
            aside = self.folder.set_aside(numbers)
            self.notify(f"{damage}; it is set aside as {aside.name}, and its deals are redone")

    def _note_if_settled(self, numbers: range, rows: Rows) -> None:
        size = self.boards.count(numbers) if self.boards else len(numbers)
        if len(rows.places) == size and not len(rows.to_retry(self.job)):
            self.settled.add(numbers.start)

    def _work(self, workers: Workers) -> None:
        running: dict[Future[Answers], Batch] = {}
        is_paced = not self.subject.is_plain
        batches = Batches(self._due(workers.job), workers.batch_size, is_paced=is_paced)
        stored_at = time.monotonic()
        try:
            while (running or batches.has_more()) and not self.cancel.is_set():
                room = _BATCHES_PER_THREAD * workers.threads()
                while len(running) < room and batches.has_more():
                    batch = batches.take()
                    running[workers.submit(batch.work(self.subject.prefix))] = batch
                if not running:
                    time.sleep(_SECONDS_BETWEEN_LOOKS)
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    try:
                        answers = future.result()
                    except Exception as error:
                        raise workers.explain(error) from error
                    batch = running.pop(future)
                    batches.answered(batch, answers)
                    self._take(batch, answers, workers.job)
                    self.progress(self._counts())
                if time.monotonic() - stored_at >= _SECONDS_BETWEEN_STORES:
                    self._store_open_parts()
                    stored_at = time.monotonic()
        except BaseException:
            with suppress(OSError):  # On a full disk, the first error is the one to report.
                self._store_open_parts()
            raise
        self._store_open_parts()

    def _due(self, job: Job) -> Iterator[Batch]:
        """For each part, the deals that have no row or are worth another search."""
        for numbers in self.folder.parts():
            if self.cancel.is_set():
                return
            if numbers.start in self.settled:
                continue
            is_stored = self.folder.file(numbers).exists()
            rows = self.folder.read(numbers) if is_stored else Rows.none(job.kind)
            boards = self.boards.read(numbers) if self.boards else None
            is_due = np.full(len(numbers), boards is None)
            is_due[[number - numbers.start for number in boards or ()]] = True
            is_due[rows.places] = False
            is_due[rows.to_retry(job)] = True
            if len(due := np.flatnonzero(is_due)):
                part = Part(numbers, rows, boards, unanswered=len(due))
                self.open_parts.add(part)
                yield Batch(part, due)

    def _take(self, batch: Batch, answers: Answers, job: Job) -> None:
        part, rows = batch.part, Rows.solved(batch.places[: len(answers)], answers, job)
        if len(part.stored.places) and len((earlier := part.stored.at(rows.places)).places):
            self.tally.remove(earlier.table)
            if job.kind.shortest:
                rows = rows.no_worse_than(earlier, job)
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

    def _store(self, part: Part) -> None:
        if part.fresh:
            rows = Rows.merged([part.stored, *part.fresh])
            self.folder.write(part.numbers, rows)
            part.stored, part.fresh = rows, []
            self._note_if_settled(part.numbers, rows)
