"""Surveys: deciding a range of deals into a folder of Parquet files."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from .._deals import parse_range
from .._errors import SurveyError
from .._limits import DEFAULT_MAX_MEMORY
from .._solving import check_threads
from .counts import SurveyCounts
from .job import Job

if TYPE_CHECKING:
    from threading import Event


def survey(
    deals: str,
    out: str | os.PathLike[str],
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
    progress: Callable[[SurveyCounts], object] | None = None,
) -> SurveyCounts:
    """Decides a range such as ``"1-1000000"`` into the folder `out`. Needs the extra ``survey``.

    The same call resumes, and with higher limits retries the unknown deals. With `scheduler`, the
    address of a Dask scheduler, it runs on that cluster. `progress` is called as rows come in.
    """
    if not isinstance(deals, str):
        raise TypeError(f"deals must be a text such as '1-1000', not {type(deals).__name__}")
    if threads is not None and scheduler is not None:
        raise SurveyError("a cluster's workers have their own threads; give threads or a scheduler")
    prefix, numbers = parse_range(deals)
    job, threads = Job.checked(timeout, max_nodes, max_memory, cancel), check_threads(threads)
    try:
        from .run import run
    except ModuleNotFoundError as error:
        error.add_note("Surveys need the extra 'survey'. In a checkout: pip install '.[survey]'")
        raise
    return run(prefix, numbers, out, threads, scheduler, job, cancel, progress)
