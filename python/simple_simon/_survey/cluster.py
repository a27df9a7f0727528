"""Running a survey's batches on a Dask cluster, and saying in one line why that failed."""

import math
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker
from distributed.versions import VersionMismatchWarning

from .. import __version__
from .._errors import SurveyError
from .job import Answers, Job, Work
from .workers import RERUN, Workers, batch_failed, in_one_line

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_ANSWER = 30
"""A scheduler that is silent for this long is taken for lost."""
_SECONDS_TO_CLOSE = 2
_SECONDS_BETWEEN_COUNTS = 0.5


def release() -> str:
    """Run on the scheduler and on each worker. Without the package, they fail to load it."""
    return __version__


class _InOnePiece(list[Any]):
    """Dask sends each item of a plain list or tuple on its own, which slows the writer down."""


def solve_batch(job: Job, work: Work, wanted: str) -> Answers:
    """What a worker runs. One that has only just joined gets batches before it is checked."""
    if wanted != __version__:
        raise SurveyError(f"a worker has simple-simon {__version__}, but needs {wanted}")
    return _InOnePiece(job.solve(work))


@contextmanager
def on_cluster(address: str, job: Job, notify: Callable[[str], object]) -> Iterator[Workers]:
    """Each of the workers' threads has the whole memory limit. Rows come back over the network."""
    try:
        with warnings.catch_warnings():
            # Dask prints a table when any library differs, even those that a batch never loads.
            warnings.simplefilter("ignore", VersionMismatchWarning)
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise SurveyError(
            f"cannot reach the Dask scheduler at {address}: {in_one_line(error)}"
        ) from error
    try:
        cluster = _Cluster(client, address, job, notify)
        cluster.check_scheduler()
        yield cluster
    finally:
        with suppress(OSError):  # Closing also cancels the batches that are still out.
            client.close(timeout=_SECONDS_TO_CLOSE)


class _Cluster:
    batch_size = 2500

    def __init__(
        self, client: Client, address: str, job: Job, notify: Callable[[str], object]
    ) -> None:
        self.client = client
        self.address = address
        self.job = job
        self.notify = notify
        self.pool = client.get_executor(pure=False)
        self.workers: dict[str, int] = {}
        """The threads of each worker, by its address."""
        self.counted_at = -math.inf
        self.is_waiting = False

    def threads(self) -> int:
        if time.monotonic() - self.counted_at >= _SECONDS_BETWEEN_COUNTS:
            self._count_workers()
            self.counted_at = time.monotonic()
            if not self.workers and not self.is_waiting:
                self.notify(
                    f"waiting for workers: the Dask scheduler at {self.address} has none. "
                    f"Start one with: dask worker {self.address}"
                )
            self.is_waiting = not self.workers
        return sum(self.workers.values())

    def submit(self, work: Work) -> Future[Answers]:
        with self._connected():
            future: Future[Answers] = self.pool.submit(solve_batch, self.job, work, __version__)
        return future

    def explain(self, error: Exception) -> SurveyError:
        if isinstance(error, CancelledError) or self.client.status != "running":
            return self._lost()
        if isinstance(error, KilledWorker):
            return SurveyError(
                f"a batch killed each worker that tried it: they may have too little memory for "
                f"the memory limit, or lack simple-simon {__version__}. Mend that, and {RERUN}"
            )
        return batch_failed(error)

    def check_scheduler(self) -> None:
        """The scheduler unpickles each batch before it hands it out, so it needs the package."""
        with self._connected():
            try:
                self._ask(self.client.run_on_scheduler, release)
            except (ImportError, AttributeError) as error:
                raise _lacking(f"the Dask scheduler at {self.address}", error) from None

    def _count_workers(self) -> None:
        with self._connected():
            workers = self._ask(self.client.nthreads)
            if new := [worker for worker in workers if worker not in self.workers]:
                self._check_workers(new)
        self.workers = workers

    def _check_workers(self, workers: list[str]) -> None:
        """A worker that does not answer has probably left, which is for Dask to deal with."""
        with suppress(TimeoutError):
            answers = self._ask(self.client.run, release, workers=workers, on_error="return")
            for worker, answer in answers.items():
                if answer != __version__ and not isinstance(answer, OSError):
                    raise _lacking(f"the Dask worker at {worker}", answer)

    def _ask(self, method: Callable[..., Any], *arguments: object, **options: object) -> Any:
        """Calls a method of the client, which by itself would wait for ever for an answer."""

        async def ask() -> Any:  # On the client's own loop, its methods are coroutines.
            return await method(*arguments, **options)

        return self.client.sync(ask, callback_timeout=_SECONDS_TO_ANSWER)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        if self.client.status != "running":
            raise self._lost()
        try:
            yield
        except SurveyError:
            raise
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise self._lost() from error
            raise SurveyError(
                f"the Dask scheduler at {self.address} failed: {in_one_line(error)}"
            ) from error

    def _lost(self) -> SurveyError:
        return SurveyError(f"lost the Dask scheduler at {self.address}; when it is back, {RERUN}")


def _lacking(who: str, found: str | Exception) -> SurveyError:
    cause = f"it has {found}" if isinstance(found, str) else in_one_line(found)
    return SurveyError(
        f"{who} lacks the package simple-simon {__version__} ({cause}); "
        "install it there and restart it"
    )
