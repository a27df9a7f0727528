"""Surveys: deciding a range of deals into a folder of Parquet files."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from pathlib import Path
from threading import Event

from .._limits import DEFAULT_MAX_MEMORY
from .._solving import check_threads
from .counts import SurveyCounts
from .job import Job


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
    """Decides a range of deals, and stores a row for each in a folder of Parquet files.

    The same call resumes a survey that was stopped, and with a higher limit it retries the deals
    which that limit left unknown. A damaged file is set aside and its deals are redone. That, and
    a wait for a cluster's workers, is logged as a warning to the logger ``simple_simon``. Surveys
    need the extra ``survey``.

    Args:
        deals: The first and last deal, both included, such as ``"1-1000000"``, ``"ms1-1000"`` or
            ``"solvitaire:0-999"``.
        out: The folder. It must be new, empty, or hold a survey of the same range.
        threads: How many deals to solve at once on this machine. `None` uses every core.
        scheduler: The address of a Dask scheduler, such as ``"127.0.0.1:8786"``, to run on that
            cluster instead. This needs the extra ``cluster``, and cannot go with `threads`.
        timeout: The most seconds for each deal. `None` is no limit.
        max_nodes: The most positions to search for each deal. `None` is no limit.
        max_memory: The most bytes for all threads together, or on a cluster for each thread.
            `None` is no limit.
        cancel: An event that stops the survey when it is set. The rows so far are stored, and
            their counts returned.
        progress: Called on this thread with the counts, at the start and as rows come in.

    Returns:
        The counts of the whole folder, earlier runs included.

    Raises:
        ParseError: `deals` is not a range.
        SurveyError: The folder holds something else or is in use, or the cluster failed.

    Example:
        >>> import simple_simon as ss
        >>> counts = ss.survey("1-100", "rows")
        >>> counts.done, counts.winnable, counts.unwinnable
        (100, 95, 5)
        >>> ss.survey("1-100", "rows").solved_now  # Nothing is left to do.
        0
    """
    if not isinstance(deals, str):
        raise TypeError(f"deals must be a text such as '1-1000', not {type(deals).__name__}")
    job, threads = Job.checked(timeout, max_nodes, max_memory, cancel), check_threads(threads)
    try:
        from .run import Survey
    except ModuleNotFoundError as error:
        error.add_note("Surveys need the extra 'survey'. Run: pip install pyarrow numpy filelock")
        raise
    notify = logging.getLogger("simple_simon").warning
    work = Survey(deals, Path(out), job, notify=notify, progress=progress, cancel=cancel)
    return work.run(threads, scheduler)
