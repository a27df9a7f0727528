"""Where a survey's batches run: on threads here, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from .. import _core
from .._errors import SurveyError
from .._limits import Limit, Limits

Rows = list[tuple[str, str, int | None, int, float, str | None]]


class Workers(NamedTuple):
    submit: Callable[[str, Sequence[int]], Future[Rows]]
    threads: Callable[[], int]
    batch_size: int
    allowed: dict[str, float | None]
    """The value of each limit for one deal."""


def _allowed(limits: Limits) -> dict[str, float | None]:
    return dict(zip((Limit.TIME, Limit.NODES, Limit.MEMORY), limits[:3], strict=True))


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def on_threads(threads: int, limits: Limits) -> Iterator[Workers]:
    """Each thread has an equal share of the memory."""
    timeout, max_nodes, max_memory, _ = limits
    stop = Event()
    each = timeout, max_nodes, max_memory and max_memory // threads, stop
    with ThreadPoolExecutor(threads) as pool:
        try:
            yield Workers(
                lambda prefix, numbers: pool.submit(_core.solve_deals, prefix, numbers, each),
                lambda: threads,
                batch_size=500,
                allowed=_allowed(each),
            )
        finally:
            stop.set()


def solve_batch(prefix: str, numbers: Sequence[int], limits: Limits, release: str) -> Rows:
    """What a cluster's worker runs."""
    if release != _core.VERSION:
        raise SurveyError(f"a worker has simple-simon {_core.VERSION}, but this is {release}")
    return _core.solve_deals(prefix, numbers, limits)


@contextmanager
def on_cluster(address: str, limits: Limits) -> Iterator[Workers]:
    """Each of the workers' threads has the whole memory limit. Rows come back over the network."""
    from distributed import Client

    each = (*limits[:3], None)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SurveyError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        pool = client.get_executor(pure=False)
        yield Workers(
            lambda prefix, numbers: pool.submit(solve_batch, prefix, numbers, each, _core.VERSION),
            lambda: max(1, sum(client.nthreads().values())),
            batch_size=2500,
            allowed=_allowed(each),
        )
