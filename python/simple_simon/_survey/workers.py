"""What a survey needs of the place where its batches run, and that place on this machine."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Protocol

from .._errors import SurveyError
from .job import Answers, Job, Work

RERUN = "run the same command again to go on from here"


class Workers(Protocol):
    job: Job
    """What each deal gets."""
    batch_size: int
    """The most deals in a batch."""

    def threads(self) -> int:
        """How many batches can run at once just now, which may be none."""

    def submit(self, work: Work) -> Future[Answers]: ...

    def explain(self, error: Exception) -> SurveyError:
        """Why a batch ended in `error`."""


def batch_failed(error: Exception) -> SurveyError:
    return SurveyError(f"a batch failed ({in_one_line(error)}); {RERUN}")


def in_one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Threads:
    batch_size = 500

    def __init__(self, count: int, job: Job) -> None:
        self.count = count
        self.job = job.shared_by(count)
        self.pool = ThreadPoolExecutor(count)
        self.stop = Event()

    def threads(self) -> int:
        return self.count

    def submit(self, work: Work) -> Future[Answers]:
        return self.pool.submit(self.job.solve, work, self.stop)

    def explain(self, error: Exception) -> SurveyError:
        return batch_failed(error)


@contextmanager
def on_threads(count: int, job: Job) -> Iterator[Workers]:
    """Each thread has an equal share of the memory."""
    threads = _Threads(count, job)
    try:
        yield threads
    finally:
        threads.stop.set()
        threads.pool.shutdown(cancel_futures=True)
