"""Running a survey's batches on this machine's threads. `Cluster` has the same methods."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

from .._errors import SurveyError
from .batches import Answer, Work, solve_in_turn
from .job import Job

RERUN = "run the same command again to go on from here"


def batch_failed(error: Exception) -> SurveyError:
    return SurveyError(f"a batch failed ({in_one_line(error)}); {RERUN}")


def in_one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__


class Threads:
    batches_at_once = 1

    def __init__(self, count: int | None, job: Job) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.count = count = count or cores or 1
        self.runner = job.runner(count)
        self.pool = ThreadPoolExecutor(count)

    def threads(self) -> int:
        return self.count

    def submit(self, works: list[Work]) -> Future[list[Answer]]:
        return self.pool.submit(solve_in_turn, works, self.runner)

    def explain(self, error: Exception) -> SurveyError:
        return batch_failed(error)

    def close(self) -> None:
        """Abandons the batches that are still out."""
        self.runner.cancel()
        self.pool.shutdown(cancel_futures=True)
