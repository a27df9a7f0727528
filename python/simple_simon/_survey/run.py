"""Running a survey: finding the deals still to do, handing them out, and storing their rows."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Event

from .._errors import SurveyError
from .._result import Verdict
from .counts import SurveyCounts
from .executors import Rows, Workers, count_cores, on_cluster, on_threads
from .folder import Folder, Row, count_verdicts, read_table
from .job import Job

_BATCHES_PER_THREAD = 4
_SECONDS_BETWEEN_LOOKS = 0.02


@dataclass(eq=False)
class _Part:
    """A part with deals being solved: its rows so far, by deal number."""

    numbers: range
    rows: dict[int, Row] = field(default_factory=dict)
    unanswered: int = 0
    is_stored: bool = True


def run(
    prefix: str,
    numbers: range,
    out: str | os.PathLike[str],
    threads: int | None,
    scheduler: str | None,
    job: Job,
    cancel: Event | None,
    progress: Callable[[SurveyCounts], object] | None,
) -> SurveyCounts:
    folder = Folder(Path(out), prefix, numbers)
    threads = threads or count_cores()
    with folder.writing(asdict(job)):
        survey = _Survey(folder, cancel, progress)
        with (
            on_threads(threads, job) if scheduler is None else on_cluster(scheduler, job) as workers
        ):
            survey.work(workers)
        if scheduler is None and threads > 1 and survey.verdicts[Verdict.UNKNOWN]:
            # Deals for which a share of the memory was too little get all of it.
            with on_threads(1, job) as alone:
                survey.work(alone)
    return survey.counts()


class _Survey:
    def __init__(
        self,
        folder: Folder,
        cancel: Event | None,
        progress: Callable[[SurveyCounts], object] | None,
    ) -> None:
        self.folder = folder
        self.cancel = cancel or Event()
        self.progress = progress or (lambda counts: None)
        self.solved_now = 0
        self.open_parts: set[_Part] = set()
        self.verdicts: Counter[str] = Counter()
        for table in folder.tables(["verdict"]):
            self.verdicts.update(count_verdicts(table))

    def counts(self) -> SurveyCounts:
        won, lost, unknown = (self.verdicts[verdict] for verdict in Verdict)
        return SurveyCounts(self.folder.total, won, lost, unknown, self.solved_now)

    def work(self, workers: Workers) -> None:
        running: dict[Future[Rows], tuple[_Part, Sequence[int]]] = {}
        batches = self._batches(workers)
        try:
            self.progress(self.counts())
            while not self.cancel.is_set():
                room = _BATCHES_PER_THREAD * workers.threads() - len(running)
                for _, (part, numbers) in zip(range(room), batches, strict=False):
                    running[workers.submit(self.folder.prefix, numbers)] = part, numbers
                if not running:
                    break
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    self._take(*running.pop(future), _rows_of(future), workers)
                    self.progress(self.counts())
        finally:
            for future in running:
                future.cancel()
            with suppress(OSError):  # On a full disk, the first error is the one to report.
                for part in list(self.open_parts):
                    self._store(part)

    def _batches(self, workers: Workers) -> Iterator[tuple[_Part, Sequence[int]]]:
        for numbers in self.folder.parts():
            part = _Part(numbers)
            todo: Sequence[int] = numbers
            if self.cancel.is_set():
                return
            if (file := self.folder.file(numbers)).exists():
                verdicts = read_table(file, ["verdict"])
                if len(verdicts) == len(numbers) and Verdict.UNKNOWN not in count_verdicts(
                    verdicts
                ):
                    continue
                rows = zip(*read_table(file).to_pydict().values(), strict=True)
                part.rows = {
                    int(row[0].removeprefix("ms").removeprefix("solvitaire:")): row for row in rows
                }
                todo = [n for n in numbers if _is_due(part.rows.get(n), workers)]
            part.unanswered = len(todo)
            # Retried deals are the slow ones, so they go out singly.
            size = 1 if len(part.rows) == len(numbers) and len(todo) < 100 else workers.batch_size
            for at in range(0, len(todo), size):
                self.open_parts.add(part)
                yield part, todo[at : at + size]

    def _take(self, part: _Part, numbers: Sequence[int], rows: Rows, workers: Workers) -> None:
        for number, row in zip(numbers, rows, strict=True):
            if number in part.rows:
                self.verdicts[Verdict.UNKNOWN] -= 1
            part.rows[number] = (*row, workers.allowed[row[5]] if row[5] else None)
        self.verdicts.update(row[1] for row in rows)
        self.solved_now += len(rows)
        part.unanswered -= len(rows)
        part.is_stored = False
        if not part.unanswered:
            self._store(part)
            self.open_parts.remove(part)

    def _store(self, part: _Part) -> None:
        if not part.is_stored:
            self.folder.write(part.numbers, [part.rows[number] for number in sorted(part.rows)])
            part.is_stored = True


def _is_due(row: Row | None, workers: Workers) -> bool:
    """Whether a deal has no row, or was stopped by a limit that is now higher."""
    if row is None:
        return True
    limit, value = row[5:]
    if limit is None:
        return False
    allowed = workers.allowed.get(limit)
    return allowed is None or value is None or allowed > value


def _rows_of(future: Future[Rows]) -> Rows:
    try:
        return future.result()
    except Exception as error:
        raise SurveyError(
            f"a batch failed, and the same command goes on from here: {error!r}"
        ) from error
