"""``report``: summarise a survey."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import json_option, require_extra
from .output import Exit, emit
from .survey import advise_on_unknown

if TYPE_CHECKING:
    from .._survey.summary import Summary


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--plot", metavar="FILE", help="Also draw plots, as PNG, SVG or PDF.")
@json_option
def report(folder: str, plot: str | None, as_json: bool) -> int:
    """Summarise a survey: the winnable share, lengths, effort and the hardest deals.

    DIR is the folder that a survey wrote, finished or not. Nothing in it is changed.

    \b
    Example:
      simple-simon report rows --plot rows.png
    """
    require_extra("survey", "pyarrow", "numpy", *(["matplotlib"] if plot else []))
    if plot is not None and Path(plot).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.UsageError(f"--plot needs a name ending in .png, .svg or .pdf, not {plot!r}")
    if plot is not None and Path(folder).resolve() in Path(plot).resolve().parents:
        raise click.UsageError("--plot must lie outside the survey's folder, which is one table")

    from .._survey.summary import summarise

    summary, histograms, tally = summarise(Path(folder))
    if as_json:
        emit(asdict(summary))
    else:
        _print(summary)
        if tally.limits:
            print()
    advise_on_unknown(tally.limits, as_json)
    if plot is not None:
        from .._survey.plot import draw

        draw(summary, histograms, Path(plot))
    return Exit.SUCCESS


def _print(summary: Summary) -> None:
    print(f"Deals {summary.range}")
    if not summary.complete:
        print(f"This survey is incomplete: {summary.deals:,} of {summary.total:,} deals are done.")
    if summary.share is None:
        return
    low, high = summary.interval
    print(f"Winnable: {summary.share:.3%}, with a 95% interval of {low:.3%} to {high:.3%}")
    print(
        f"{summary.winnable:,} winnable, {summary.unwinnable:,} unwinnable, "
        f"{summary.unknown:,} unknown, in {summary.total_seconds:,.1f} s of search"
    )
    spreads = [
        ("Length of the win", summary.length, 1, 1),
        ("Nodes", summary.nodes, 1, 0),
        ("Milliseconds", summary.seconds, 1e3, 3),
    ]
    _print_table(
        ["Spread", *summary.nodes],
        [
            [name, *(f"{value * scale:,.{digits}f}" for value in spread.values())]
            for name, spread, scale, digits in spreads
            if spread
        ],
    )
    _print_table(
        ["Hardest deals", "verdict", "nodes", "seconds"],
        [
            [r["deal"], r["verdict"], f"{r['nodes']:,}", f"{r['seconds']:.3f}"]
            for r in summary.hardest
        ],
    )


def _print_table(headers: list[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(header, justify="right") for header in headers[1:])
    table = Table(headers[0], *columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    print()
    Console(markup=False, width=120).print(table)
