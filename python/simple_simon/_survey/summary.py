"""A survey in figures, gathered a part at a time so that any size fits in memory."""

import math
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._result import Verdict
from .folder import Folder
from .rows import Tally

_HARDEST = 10
_QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99}


class Histogram:
    """Counts values between fixed edges, and keeps their exact least, greatest and mean."""

    def __init__(self, edges: NDArray[np.float64]) -> None:
        self.edges = edges
        self.counts = np.zeros(len(edges) - 1, np.int64)
        self.least, self.greatest, self.sum = math.inf, -math.inf, 0.0

    def add(self, values: NDArray[Any]) -> None:
        if len(values):
            self.counts += np.histogram(values.clip(self.edges[0], self.edges[-1]), self.edges)[0]
            self.least = min(self.least, values.min().item())
            self.greatest = max(self.greatest, values.max().item())
            self.sum += values.sum().item()

    def spread(self) -> dict[str, float]:
        below = self.counts.cumsum()
        if not below[-1]:
            return {}
        edges = (self.edges[below.searchsorted(q * below[-1])] for q in _QUANTILES.values())
        quantiles = (min(max(float(edge), self.least), self.greatest) for edge in edges)
        return {
            "mean": self.sum / int(below[-1]),
            "min": self.least,
            **dict(zip(_QUANTILES, quantiles, strict=True)),
            "max": self.greatest,
        }


class Histograms(NamedTuple):
    length: Histogram
    nodes: Histogram
    seconds: Histogram


@dataclass(frozen=True)
class Summary:
    range: str
    complete: bool
    total: int
    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    share: float | None
    interval: tuple[float, float]
    """From the low end with every unknown deal lost, to the high end with every one won."""
    length: dict[str, float]
    nodes: dict[str, float]
    seconds: dict[str, float]
    total_seconds: float
    hardest: list[dict[str, Any]]


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95 % Wilson score interval."""
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0, (centre - reach) / (trials + z * z)), min(1, (centre + reach) / (trials + z * z))


def summarise(path: Path) -> tuple[Summary, Histograms, Tally]:
    folder, _ = Folder.open(path)
    steps = 1.005 ** np.arange(6000.0)  # Quantiles of effort are right to half a per cent.
    histograms = Histograms(
        Histogram(np.arange(2000.0)), Histogram(np.unique(steps.round())), Histogram(steps * 1e-7)
    )
    tally = Tally()
    hardest: list[dict[str, Any]] = []
    for part in folder.stored_parts():
        table = folder.read(part).table
        tally.add(table)
        for name, histogram in histograms._asdict().items():
            histogram.add(table[name].drop_null().to_numpy())
        most = np.argsort(-table["nodes"].to_numpy(), kind="stable")[:_HARDEST]
        hardest += table.take(most).drop_columns("limit_value").to_pylist()
        hardest = sorted(hardest, key=lambda row: -row["nodes"])[:_HARDEST]

    won, lost, unknown = (tally.verdicts[verdict] for verdict in Verdict)
    deals = won + lost + unknown
    summary = Summary(
        range=folder.span,
        complete=deals == folder.total,
        total=folder.total,
        deals=deals,
        winnable=won,
        unwinnable=lost,
        unknown=unknown,
        share=won / deals if deals else None,
        interval=(wilson(won, deals)[0], wilson(won + unknown, deals)[1]),
        length=histograms.length.spread(),
        nodes=histograms.nodes.spread(),
        seconds=histograms.seconds.spread(),
        total_seconds=histograms.seconds.sum,
        hardest=hardest,
    )
    return summary, histograms, tally
