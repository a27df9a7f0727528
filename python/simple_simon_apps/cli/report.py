"""``report``: summarise a survey."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .files import Outputs, check_outputs
from .options import json_option, require_extra
from .output import Exit, emit
from .survey import advise_on_limits

if TYPE_CHECKING:
    from ..report.summary import Summary


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--plot", metavar="FILE", help="Also draw plots, as PNG, SVG or PDF.")
@json_option
def report(folder: str, plot: str | None, as_json: bool) -> int:
    """Summarise a survey: the winnable share, lengths, effort, par and grades.

    DIR is the folder that a survey wrote, finished or not. Nothing in it is changed.

    \b
    Example:
      simple-simon report rows --plot rows.png
    """
    require_extra(
        "survey", "pyarrow", "numpy", "filelock", "msgspec", *(["matplotlib"] if plot else [])
    )
    if plot is not None and Path(plot).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.UsageError(f"--plot needs a name ending in .png, .svg or .pdf, not {plot!r}")
    if plot is not None and Path(folder).resolve() in Path(plot).resolve().parents:
        raise click.UsageError("--plot must lie outside the survey's folder, which is one table")
    if plot is not None:  # A file in the folder may be a link to one outside it.
        check_outputs(list(Path(folder).glob("*")), {"--plot": plot})

    from ..report.summary import summarise

    summary, gathered = summarise(Path(folder))
    tally, outputs = gathered.tally, Outputs()
    with outputs.writing():
        if as_json:
            emit(summary.to_dict())
        else:
            _print(summary)
            if any(limit for _, limit in tally):
                print()
        advise_on_limits(tally, as_json)
    if plot is not None:
        from ..report.plot import draw

        with outputs.writing():
            draw(summary, gathered, Path(plot))
    return outputs.failure or Exit.SUCCESS


def _print(summary: Summary) -> None:
    print(summary.title)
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
    findings = summary.findings
    spreads = [
        ("Par" if "par" in findings else "Length of the win", summary.length, 1, 1),
        ("Best win found, not proved", findings.get("par", {}).get("best_found"), 1, 1),
        ("Win rate, %", findings.get("win_rate"), 100, 1),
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
    if summary.winnable and "grades" in findings:
        _print_grades(findings)
    if summary.winnable and "par" in findings:
        _print_par(findings["par"])
    _print_table(
        ["Hardest deals", "verdict", "nodes", "seconds"],
        [
            [r["deal"], r["verdict"], f"{r['nodes']:,}", f"{r['seconds']:.3f}"]
            for r in summary.hardest
        ],
    )


def _print_grades(findings: dict[str, Any]) -> None:
    of_par = ["mean", "min", "median", "max"] if "par" in findings else []
    _print_table(
        ["Grade", "deals", "share", "mean win rate", *(f"{name} par" for name in of_par)],
        [
            [
                name,
                f"{grade['deals']:,}",
                f"{grade['share']:.1%}",
                f"{grade['win_rate']['mean']:.1%}",
                *(
                    f"{grade['par'][key]:.{key == 'mean':d}f}" if grade["par"] else "-"
                    for key in of_par
                ),
            ]
            for name, grade in findings["grades"].items()
            if grade["deals"]
        ],
    )
    if findings.get("correlation") is not None:
        print(f"The correlation of par and win rate is {findings['correlation']:.2f}.")


def _print_par(par: dict[str, Any]) -> None:
    print(f"\nPar is proved for {par['proved']:,} of {par['proved'] + par['unproved']:,} wins.")
    if gap := par["gap"]:
        print(
            "The figures of par leave out the rest. Their best wins exceed the lower bound by "
            f"{gap['mean']:.1f} on average, and by {gap['max']} at most."
        )
    if not par["longest"]:
        return
    columns = {"deal": "Longest pars", "length": "par"}
    if "difficulty" in par["longest"][0]:
        columns["difficulty"] = "grade"
    _print_table([*columns.values()], [[str(r[key]) for key in columns] for r in par["longest"]])


def _print_table(headers: list[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(header, justify="right") for header in headers[1:])
    table = Table(headers[0], *columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    print()
    Console(markup=False, width=120).print(table)
