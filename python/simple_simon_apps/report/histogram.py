"""Counting values so that their spread can be told without keeping them."""

import math
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

_QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99}


class Histogram:
    """Counts values between fixed edges, and keeps their exact least, greatest and mean."""

    def __init__(self, edges: NDArray[np.float64]) -> None:
        self.edges = edges
        self.counts = np.zeros(len(edges) - 1, np.int64)
        self.least, self.greatest, self.sum = math.inf, -math.inf, 0.0

    @classmethod
    def of(cls, counts: Mapping[Any, int]) -> Self:
        """A histogram with a bin for each value that was counted."""
        histogram = cls(np.array([*sorted(counts), math.inf]))
        histogram.add(np.array(list(counts)), np.array(list(counts.values())))
        return histogram

    def add(self, values: NDArray[Any], times: NDArray[Any] | None = None) -> None:
        if len(values):
            within = values.clip(self.edges[0], self.edges[-1])
            self.counts += np.histogram(within, self.edges, weights=times)[0]
            self.least = min(self.least, values.min().item())
            self.greatest = max(self.greatest, values.max().item())
            self.sum += (values if times is None else values * times).sum().item()

    def spread(self) -> dict[str, float]:
        below = self.counts.cumsum()
        if not below.any():
            return {}
        edges = (self.edges[below.searchsorted(q * below[-1])] for q in _QUANTILES.values())
        quantiles = (min(max(float(edge), self.least), self.greatest) for edge in edges)
        return {
            "mean": self.sum / int(below[-1]),
            "min": self.least,
            **dict(zip(_QUANTILES, quantiles, strict=True)),
            "max": self.greatest,
        }
