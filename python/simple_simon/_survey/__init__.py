"""Surveys: deciding a range of deals, or a file of boards, into a folder of Parquet files."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from threading import Event

from .._core import DEFAULT_MAX_MEMORY, Limits, check_threads, deal_range
from .._errors import ParseError
from .counts import SurveyCounts
from .job import Job, Kind

__all__ = ["SurveyCounts", "survey"]


def survey(
    deals: str | range | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    shortest: bool = False,
    grade: bool = False,
    moves: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
    progress: Callable[[SurveyCounts], object] | None = None,
) -> SurveyCounts:
    """Decides deals or boards, and stores a row for each in a folder of Parquet files.

    The same call resumes a survey that was stopped. With a higher limit it retries the deals which
    that limit left unknown, or without a proved par. A damaged file is set aside and its deals are
    redone. That, and a wait for a cluster's workers, is logged as a warning to the logger
    ``simple_simon``. Surveys need the extra ``survey``.

    Of the limits of `solve`, time and nodes hold for each deal, and memory for all threads
    together, or on a cluster for each thread. Once cancelled, it stores its rows and returns.

    Args:
        deals: The first and last deal, both included, such as ``"1-1000000"``, ``"ms1-1000"`` or
            ``"solvitaire:0-999"``; or a `range` with step 1; or the `Path` of a file with a board
            on each line, as ``game.to_text()`` writes it. A board's `deal` is its line's number.
        out: The folder. It must be new, empty, or hold a survey of the same `deals`, `shortest`,
            `grade` and `moves`.
        shortest: Whether to find par, the length of a shortest win. `length` is then that of the
            best win found within the limits, and `lower_bound` its proved bound. With neither
            `timeout` nor `max_nodes`, each deal gets 50 million nodes.
        grade: Whether to add `difficulty` and `win_rate` for each deal that is won. Grading does
            not count against `timeout` and `max_nodes`.
        moves: Whether to add `moves`, each win as text such as ``3-6 5-8x2 4-F``.
        threads: How many deals to solve at once on this machine. `None` uses every core.
        scheduler: The address of a Dask scheduler, such as ``"127.0.0.1:8786"``, to run on that
            cluster instead. This needs the extra ``cluster``, and cannot go with `threads`.
        progress: Called on this thread with the counts, at the start and as rows come in.

    Returns:
        The counts of the whole folder, earlier runs included.

    Raises:
        ParseError: `deals` is not a range, or a line of the file is not a board.
        SurveyError: The folder holds something else or is in use, or the cluster failed.

    >>> counts = ss.survey("1-100", "rows")
    >>> counts.done, counts.winnable, counts.unwinnable
    (100, 95, 5)
    >>> ss.survey("1-100", "rows").solved_now  # Nothing is left to do.
    0
    """
    source, threads = _source(deals), check_threads(threads)
    kind = Kind(bool(shortest), bool(grade), bool(moves))
    job = Job.of(Limits(timeout, max_nodes, max_memory, cancel), kind)
    try:
        from .run import Survey
    except ModuleNotFoundError as error:
        error.add_note(
            "Surveys need the extra 'survey'. Run: pip install pyarrow numpy filelock msgspec"
        )
        raise
    notify = logging.getLogger("simple_simon").warning
    work = Survey(source, Path(out), job, notify=notify, progress=progress, cancel=cancel)
    return work.run(threads, scheduler)


def _source(deals: object) -> str | Path:
    """A range as text, or the path of a file of boards."""
    if isinstance(deals, os.PathLike):
        return Path(deals)
    if isinstance(deals, range):
        deal_range(deals)
        return f"{deals.start}-{deals.stop - 1}"
    if not isinstance(deals, str):
        raise TypeError(
            f"deals must be a text such as '1-1000', a range or a Path, not {type(deals).__name__}"
        )
    check_span(deals, "give it as a Path")
    return deals


def check_span(text: str, advice: str) -> None:
    """Refuses a text that is not a range, with `advice` if it is the name of a file."""
    try:
        deal_range(text)
    except ParseError as error:
        if os.path.isfile(text):
            raise ParseError(f"{error}; to survey the boards in that file, {advice}") from None
        raise
