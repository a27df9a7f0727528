"""Running a survey's batches on a Dask cluster, and saying in one line why that failed."""

import asyncio
import math
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, KilledWorker, Security, rpc
from distributed.utils import LoopRunner
from distributed.versions import VersionMismatchWarning, get_versions

from .. import _core
from .._errors import SurveyError
from .batches import Answer, Work, solve_in_turn
from .workers import RERUN, batch_failed, in_one_line

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_ANSWER = 30
"""A scheduler that is silent for this long is taken for lost."""
_SECONDS_TO_CLOSE = 2
_SECONDS_BETWEEN_COUNTS = 2


def release() -> str:
    """Run on the scheduler and on each worker. Without the package, they fail to load it."""
    return _core.VERSION


def solve_batches(works: list[Work], wanted: str) -> list[Answer]:
    """What a worker runs. One that has only just joined gets batches before it is checked."""
    if wanted != _core.VERSION:
        raise SurveyError(f"a worker has simple-simon {_core.VERSION}, but needs {wanted}")
    return solve_in_turn(works, works[0].job.runner(threads=1))


def _versions_at(address: str) -> Any:
    """Asks without a `Client`, which may fail to connect to another release of Dask."""

    async def ask() -> Any:
        security = Security().get_connection_args("client")
        async with rpc(address, connection_args=security, timeout=_SECONDS_TO_CONNECT) as scheduler:
            return await scheduler.versions()

    loop = LoopRunner()
    loop.start()
    try:
        return loop.run_sync(ask, callback_timeout=_SECONDS_TO_ANSWER)
    finally:
        loop.stop()


def _check_dask(who: str, versions: dict[str, Any]) -> None:
    """Dask's releases do not keep to one protocol, and their failures do not say so."""
    theirs, ours = (each["packages"]["distributed"] for each in (versions, get_versions()))
    if theirs != ours:
        raise SurveyError(
            f"{who} has Dask {theirs}, and this machine has Dask {ours}; "
            "install the same release of dask and distributed on both"
        )


class Cluster:
    """Each of the workers' threads has the whole memory limit. Rows come back over the network."""

    batches_at_once = 4
    """A task costs Dask several times as much as storing a part costs us."""

    def __init__(self, address: str, notify: Callable[[str], object]) -> None:
        try:
            _check_dask(f"the Dask scheduler at {address}", _versions_at(address))
            with warnings.catch_warnings():
                # Dask prints a table when any library differs, even one that a batch never loads.
                warnings.simplefilter("ignore", VersionMismatchWarning)
                client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except SurveyError:
            raise
        except Exception as error:
            cause = in_one_line(error)
            raise SurveyError(f"cannot reach the Dask scheduler at {address}: {cause}") from error
        self.client: Any = client
        self.address = address
        self.notify = notify
        self.workers: dict[str, int] = {}
        """The threads of each worker, by its address."""
        self.counted_at = -math.inf
        self.is_waiting = self.was_restarted = False

    def threads(self) -> int:
        if self.was_restarted:
            self.notify(f"the Dask cluster at {self.address} was restarted; the survey goes on")
            self.was_restarted = False
        if time.monotonic() - self.counted_at >= _SECONDS_BETWEEN_COUNTS:
            if self.counted_at == -math.inf:
                self._check_scheduler()
            self._count_workers()
            self.counted_at = time.monotonic()
            if not self.workers and not self.is_waiting:
                self.notify(
                    f"waiting for workers: the Dask scheduler at {self.address} has none. "
                    f"Start one with: dask worker {self.address} --dashboard-address 127.0.0.1:0 "
                    "(a cluster runs whatever reaches it, so keep it on a trusted network)"
                )
            self.is_waiting = not self.workers
        return sum(self.workers.values())

    def submit(self, works: list[Work]) -> Future[list[Answer]]:
        with self._connected():
            loop = self.client.loop.asyncio_loop
            return asyncio.run_coroutine_threadsafe(self._solve(works), loop)

    async def _solve(self, works: list[Work]) -> Any:
        """Sends the batches again when the scheduler forgets them, as after `Client.restart`."""
        while True:
            try:
                return await self.client.submit(solve_batches, works, _core.VERSION, pure=False)
            except CancelledError:
                if self.client.status != "running":
                    raise
                self.was_restarted = True

    def explain(self, error: Exception) -> SurveyError:
        self._count_workers()  # The cause may be a lost scheduler, or a worker that just joined.
        if isinstance(error, KilledWorker):
            return SurveyError(
                f"a batch killed each worker that tried it: they may have too little memory for "
                f"the memory limit, or lack simple-simon {_core.VERSION}. Mend that, and {RERUN}"
            )
        return batch_failed(error)

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=_SECONDS_TO_CLOSE)

    def _check_scheduler(self) -> None:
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
            question = {"msg": {"op": "versions"}, "workers": workers, "on_error": "ignore"}
            for worker, versions in self._ask(self.client.scheduler.broadcast, **question).items():
                _check_dask(f"the Dask worker at {worker}", versions)
            answers = self._ask(self.client.run, release, workers=workers, on_error="return")
            for worker, answer in answers.items():
                if answer != _core.VERSION and not isinstance(answer, OSError):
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
        f"{who} lacks the package simple-simon {_core.VERSION} ({cause}); "
        "install it there with the extra 'cluster', and restart it"
    )
