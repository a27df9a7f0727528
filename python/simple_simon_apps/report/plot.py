"""A survey's plots."""

import io
from pathlib import Path

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, PercentFormatter

from simple_simon._core import write_file

from .histogram import Histogram
from .summary import Summary

_COLOUR = "#1d6b4a"
_PALE = "#a9cdbb"
_GRADE_COLOURS = {"easy": "#56b4e9", "medium": "#0072b2", "hard": "#e69f00", "expert": "#b8400a"}


def draw(summary: Summary, path: Path) -> None:
    par, grades, figures = summary.kind.shortest, summary.kind.grade, summary.figures()
    rows = 2 if par and grades else 1
    columns = 4 if grades and not par else 3
    figure = Figure(figsize=(11 * columns / 3, 3.6 * rows), layout="constrained")
    low, high = figures["interval"]
    title = f"{summary.title}: {figures['share'] or 0:.3%} winnable ({low:.3%} to {high:.3%})"
    if not figures["complete"]:
        title += "; incomplete, {deals:,} of {total:,} done".format_map(figures)
    title, fonts = _drawable(title)
    figure.suptitle(title, fontfamily=fonts, parse_math=False)

    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    _lengths(panels[0], summary)
    _tail(panels[1], summary.nodes, "Nodes")
    _tail(panels[2], summary.seconds, "Seconds")
    if grades:
        _grades(panels[3], summary)
        if par:
            _par_by_grade(panels[4], summary)
            _par_by_win_rate(panels[5], summary)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)

    buffer = io.BytesIO()
    figure.savefig(buffer, format=path.suffix[1:].lower(), dpi=110)
    write_file(path, buffer.getvalue())


def _drawable(text: str) -> tuple[str, list[str]]:
    """`text`, and fonts that have its characters. One that no font has is spelt as its escape."""
    families, missing = [], set(text)
    # "Last Resort" has a box for every character, and matplotlib warns of a font that is not plain.
    installed = (
        font.name
        for font in font_manager.fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400) and "Resort" not in font.name
    )
    for family in [*rcParams["font.family"], *installed]:
        if missing:
            file = font_manager.findfont(font_manager.FontProperties(family=[family]))
            has = font_manager.get_font(file).get_char_index
            if found := {character for character in missing if has(ord(character))}:
                families.append(family)
                missing -= found
    return "".join(ascii(each)[1:-1] if each in missing else each for each in text), families


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])


def _lengths(axes: Axes, summary: Summary) -> None:
    wins, others = (summary.count("length", is_unproved=it) for it in (False, True))
    # A handful of very long wins would squeeze all the others into a sliver.
    rare = 0 if summary.kind.shortest else max(wins.values(), default=0) / 1000
    used = [length for length, deals in (wins + others).items() if deals > rare]
    counts = [wins[length] for length in used]
    axes.bar(used, counts, width=1, color=_COLOUR, label="Par, proved")
    label = "Par, in moves" if summary.kind.shortest else "Moves in the win found"
    if others:
        above = [others[length] for length in used]
        axes.bar(used, above, width=1, bottom=counts, color=_PALE, label="Best found, not proved")
        axes.set_ylim(top=1.25 * max((wins + others).values()))  # Room for the legend.
        axes.legend(frameon=False)
        label = "Moves"
    axes.set(xlabel=label, ylabel="Deals")
    axes.xaxis.set_major_locator(_whole_numbers())


def _tail(axes: Axes, histogram: Histogram, label: str) -> None:
    used = np.flatnonzero(histogram.counts)
    if len(used):
        at_least = histogram.counts[::-1].cumsum()[::-1]
        axes.loglog(histogram.edges[used], at_least[used], color=_COLOUR)
        axes.set_ylim(0.7, 1.5 * at_least[0])
    axes.set(xlabel=label, ylabel="Deals that took at least this")
    axes.grid(alpha=0.25)


def _grades(axes: Axes, summary: Summary) -> None:
    deals = [summary.count("difficulty")[grade] for grade in _GRADE_COLOURS]
    bars = axes.bar(list(_GRADE_COLOURS), deals, color=list(_GRADE_COLOURS.values()))
    axes.bar_label(bars, [f"{count / max(1, sum(deals)):.1%}" for count in deals])
    axes.set(xlabel="Grade", ylabel="Deals")
    axes.yaxis.set_major_locator(_whole_numbers())
    axes.margins(y=0.1)


def _par_by_grade(axes: Axes, summary: Summary) -> None:
    for grade, colour in _GRADE_COLOURS.items():
        if pars := summary.count("length", difficulty=grade, is_unproved=False):
            axes.ecdf(list(pars), list(pars.values()), color=colour, label=grade)
            axes.legend(frameon=False)
    axes.set(xlabel="Par, in moves", ylabel="Share of the grade with at most this par")
    axes.grid(alpha=0.25)
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _par_by_win_rate(axes: Axes, summary: Summary) -> None:
    if pairs := summary.count("win_rate", "length", is_unproved=False):
        (rate, par), deals = np.array(list(pairs)).T, list(pairs.values())
        bins = np.linspace(0, 1, 41), np.arange(par.min() - 0.5, par.max() + 1)
        *_, cells = axes.hist2d(
            rate, par, bins, weights=deals, cmin=1, norm="log", cmap="viridis_r"
        )
        ticks = LogLocator(subs=(1, 2, 5))
        axes.figure.colorbar(cells, label="Deals", ticks=ticks, format="%.0f").minorticks_off()
    axes.set(xlabel="Win rate of the simulated player", ylabel="Par, in moves")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(_whole_numbers())
    if (correlation := summary.correlation()) is not None:
        axes.set_title(f"Correlation {correlation:.2f}", fontsize="medium")
