"""A survey's plots."""

import io
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._files import write_atomically
from .summary import Histogram, Histograms, Summary

_COLOUR = "#1d6b4a"


def draw(summary: Summary, histograms: Histograms, path: Path) -> None:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    low, high = summary.interval
    title = f"Deals {summary.range}: {summary.share or 0:.3%} winnable ({low:.3%} to {high:.3%})"
    if not summary.complete:
        title += f"; incomplete, {summary.deals:,} of {summary.total:,} done"
    figure.suptitle(title)

    lengths, nodes, seconds = figure.subplots(1, 3)
    # A handful of very long wins would squeeze all the others into a sliver.
    used = np.flatnonzero(histograms.length.counts > histograms.length.counts.max() / 1000)
    lengths.bar(used, histograms.length.counts[used], width=1, color=_COLOUR)
    lengths.set(xlabel="Moves in the win found", ylabel="Deals")
    _tail(nodes, histograms.nodes, "Nodes")
    _tail(seconds, histograms.seconds, "Seconds")
    for axes in lengths, nodes, seconds:
        axes.spines[["top", "right"]].set_visible(False)

    buffer = io.BytesIO()
    figure.savefig(buffer, format=path.suffix[1:].lower(), dpi=110)
    write_atomically(path, buffer.getvalue())


def _tail(axes: Axes, histogram: Histogram, label: str) -> None:
    used = np.flatnonzero(histogram.counts)
    if len(used):
        at_least = histogram.counts[::-1].cumsum()[::-1]
        axes.loglog(histogram.edges[used], at_least[used], color=_COLOUR)
    axes.set(xlabel=label, ylabel="Deals that took at least this")
    axes.grid(alpha=0.25)
