"""Where a survey's batches run: on threads here, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from .. import __version__
from .._errors import SurveyError
from .._solving import Row
from .job import Job

Rows = list[Row]


class Workers(NamedTuple):
    submit: Callable[[str, Sequence[int]], Future[Rows]]
    threads: Callable[[], int]
    batch_size: int
    allowed: dict[str, float | None]
    """The value of each limit for one deal."""


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def on_threads(threads: int, job: Job) -> Iterator[Workers]:
    """Each thread has an equal share of the memory."""
    stop = Event()
    each = job.shared_by(threads)
    with ThreadPoolExecutor(threads) as pool:
        try:
            yield Workers(
                lambda prefix, numbers: pool.submit(each.solve, prefix, numbers, stop),
                lambda: threads,
                batch_size=500,
                allowed=each.allowed,
            )
        finally:
            stop.set()


def solve_batch(prefix: str, numbers: Sequence[int], job: Job, release: str) -> Rows:
    """What a cluster's worker runs."""
    if release != __version__:
        raise SurveyError(f"a worker has simple-simon {__version__}, but this is {release}")
    return job.solve(prefix, numbers)


@contextmanager
def on_cluster(address: str, job: Job) -> Iterator[Workers]:
    """Each of the workers' threads has the whole memory limit. Rows come back over the network."""
    from distributed import Client

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SurveyError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        pool = client.get_executor(pure=False)
        yield Workers(
            lambda prefix, numbers: pool.submit(solve_batch, prefix, numbers, job, __version__),
            lambda: max(1, sum(client.nthreads().values())),
            batch_size=2500,
            allowed=job.allowed,
        )
