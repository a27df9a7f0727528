"""``report``: summarise a survey."""

from pathlib import Path
from typing import Any

import click

from .files import Outputs, check_outputs
from .options import json_option, require_extra
from .output import Exit, emit, print_table
from .survey import advise_on_limits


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

    from ..report.summary import Summary

    summary, outputs = Summary(Path(folder)), Outputs()
    with outputs.writing():
        if as_json:
            emit(summary.figures())
        else:
            print(summary.title)
            _print(summary.figures())
            if any(limit for _, limit in summary.tally):
                print()
        advise_on_limits(summary.tally, as_json)
    if plot is not None:
        from ..report.plot import draw

        with outputs.writing():
            draw(summary, Path(plot))
    return outputs.failure or Exit.SUCCESS


def _print(figures: dict[str, Any]) -> None:
    if not figures["complete"]:
        print("This survey is incomplete: {deals:,} of {total:,} deals are done.".format(**figures))
    if figures["share"] is None:
        return
    print(
        "Winnable: {share:.3%}, with a 95% interval of {interval[0]:.3%} to {interval[1]:.3%}\n"
        "{winnable:,} winnable, {unwinnable:,} unwinnable, {unknown:,} unknown, "
        "in {total_seconds:,.1f} s of search\n".format_map(figures)
    )
    spreads = [
        ("Par" if "par" in figures else "Length of the win", figures["length"], 1, 1),
        ("Best win found, not proved", figures.get("par", {}).get("best_found"), 1, 1),
        ("Win rate, %", figures.get("win_rate"), 100, 1),
        ("Nodes", figures["nodes"], 1, 0),
        ("Milliseconds", figures["seconds"], 1e3, 3),
    ]
    rows = (
        [name, *(f"{value * scale:,.{digits}f}" for value in spread.values())]
        for name, spread, scale, digits in spreads
        if spread
    )
    print_table(["Spread", *figures["nodes"]], rows)
    if figures["winnable"] and "grades" in figures:
        _print_grades(figures)
    if figures["winnable"] and "par" in figures:
        _print_par(figures["par"])
    hardest = (
        [row["deal"], row["verdict"], f"{row['nodes']:,}", f"{row['seconds']:.3f}"]
        for row in figures["hardest"]
    )
    print()
    print_table(["Hardest deals", "verdict", "nodes", "seconds"], hardest)


def _print_grades(figures: dict[str, Any]) -> None:
    of_par = {"mean": 1, "min": 0, "median": 0, "max": 0} if "par" in figures else {}
    rows = (
        [name, f"{it['deals']:,}", f"{it['share']:.1%}", f"{it['win_rate']['mean']:.1%}"]
        + [f"{it['par'][key]:.{digits}f}" if it["par"] else "-" for key, digits in of_par.items()]
        for name, it in figures["grades"].items()
        if it["deals"]
    )
    print()
    print_table(["Grade", "deals", "share", "mean win rate", *(f"{n} par" for n in of_par)], rows)
    if figures.get("correlation") is not None:
        print(f"The correlation of par and win rate is {figures['correlation']:.2f}.")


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
    print()
    print_table([*columns.values()], ([str(row[key]) for key in columns] for row in par["longest"]))
