"""``survey``: decide a range of deals, or a file of boards, into Parquet."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from simple_simon._core import MAX_THREADS, Limits, count
from simple_simon._survey import check_span
from simple_simon._survey.counts import SurveyCounts
from simple_simon._survey.job import Job, Kind

from ..games import OPTIONS, reached
from .options import LimitOptions, json_option, limit_options, require_extra
from .output import Exit, complain, emit


@click.command()
@click.argument("span", metavar="[FIRST-LAST]", required=False)
@click.option("--boards", metavar="FILE", help="Survey these boards, one to a line, not deals.")
@click.option("--out", required=True, metavar="DIR", help="The folder for the rows.")
@click.option("--shortest", is_flag=True, help="Also find par, the length of a shortest win.")
@click.option("--grade", is_flag=True, help="Also find the difficulty and the win rate.")
@click.option("--moves", is_flag=True, help="Also store the moves of each win.")
@click.option("--threads", type=click.IntRange(1, MAX_THREADS), help="[default: every core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@limit_options
@json_option
def survey(
    span: str | None,
    boards: str | None,
    out: str,
    shortest: bool,
    grade: bool,
    moves: bool,
    threads: int | None,
    scheduler: str | None,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """Decide a range of deals, such as 1-1000000 or ms1-1000, into Parquet.

    The same command resumes a survey, and with higher limits retries each unknown deal and each par
    that is not proved. Time and nodes are limited for each deal; with neither limit, --shortest
    gives each deal 50 million nodes.

    \b
    Example:
      simple-simon survey 1-100000 --out rows
      simple-simon survey 1-10700 --shortest --grade --out graded
      simple-simon survey --boards boards.txt --out mine
    """
    source: str | Path
    if span is not None and boards is None:
        check_span(source := span, "write --boards before it")
    elif span is None and boards is not None:
        source = Path(boards)
    else:
        raise click.UsageError("give either a range of deals, such as 1-1000, or --boards FILE")
    job = Job.of(Limits(**limits), Kind(shortest, grade, moves))
    require_extra("survey", "pyarrow", "numpy", "filelock", "msgspec")
    if scheduler is not None:
        require_extra("cluster", "distributed")

    from simple_simon._survey.run import Survey

    started = time.monotonic()
    try:
        with _progress_bar(lambda: work.due_at_start) as show, _without_logs():
            work: Survey = Survey(source, Path(out), job, notify=complain, progress=show)
            counts = work.run(threads, scheduler)
    except KeyboardInterrupt:
        complain("interrupted; the same command goes on from here")
        return Exit.INTERRUPTED
    seconds = time.monotonic() - started
    if as_json:
        emit({**counts.to_dict(), "seconds": seconds})
    else:
        print(
            f"{count(counts.done, 'deal')}: {counts.winnable:,} winnable ({_share(counts)}), "
            f"{counts.unwinnable:,} unwinnable, {counts.unknown:,} unknown. "
            f"This run solved {counts.solved_now:,} in {seconds:,.1f} s."
        )
    advise_on_limits(work.tally, as_json)
    return Exit.UNKNOWN if counts.unknown else Exit.SUCCESS


def advise_on_limits(tally: Counter[tuple[str, str | None]], as_json: bool) -> None:
    """Names the option that raises each limit which stopped some deals. JSON is kept apart."""
    outcomes = {"unknown": "stayed unknown", "winnable": "stayed without a proved par"}
    for verdict, outcome in outcomes.items():
        for limit, option in OPTIONS.items():
            if deals := tally[verdict, limit]:
                print(
                    f"{count(deals, 'deal')} {outcome} because {reached(limit, remedy=False)}; "
                    f"run the survey again with a higher {option}.",
                    file=sys.stderr if as_json else sys.stdout,
                )


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask and its event loop log tracebacks about failures that we report in one line."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)


def _share(counts: SurveyCounts) -> str:
    return f"{counts.winnable / max(1, counts.done):.3%}"


@contextmanager
def _progress_bar(due: Callable[[], int]) -> Iterator[Callable[[SurveyCounts], None]]:
    """A bar on a terminal; elsewhere, a line every half minute. A row to retry is not yet done."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), "{task.description}", TimeRemainingColumn()
    is_terminal = sys.stderr.isatty()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=None)
    started = logged = time.monotonic()

    def show(counts: SurveyCounts) -> None:
        nonlocal logged
        now = time.monotonic()
        rate = counts.solved_now / max(now - started, 1e-3)
        text = f"{rate:,.{rate < 10:d}f} deals/s, {_share(counts)} winnable"
        done = counts.total - max(0, due() - counts.solved_now)
        if not counts.solved_now:
            bar.reset(task, completed=done)  # Earlier runs' rows say nothing of the rate.
        bar.update(task, total=counts.total, completed=done, description=text)
        if not is_terminal and now - logged >= 30 and rate:
            left = (counts.total - done) / rate
            print(f"{done:,}/{counts.total:,}: {text}, {left:,.0f} s left", file=sys.stderr)
            logged = now

    with bar if is_terminal else nullcontext():
        yield show
