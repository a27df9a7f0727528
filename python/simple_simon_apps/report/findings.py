"""The figures of par and of grades, and how the two relate. They are gathered a part at a time."""

import math
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from simple_simon import Difficulty

from .histogram import Histogram, of_lengths

_LONGEST = 10
GAMES = 200
"""The games behind a win rate, which is therefore a multiple of one in `GAMES`."""


def is_proved(wins: pa.Table) -> NDArray[np.bool_]:
    return np.asarray(pc.equal(wins["length"], wins["lower_bound"]))


class Par:
    """A win that is not proved shortest is no par, and is counted apart."""

    def __init__(self) -> None:
        self.proved, self.unproved, self.gaps = of_lengths(), of_lengths(), of_lengths()
        self.longest: list[dict[str, Any]] = []

    def add(self, wins: pa.Table) -> None:
        proved, others = wins.filter(is_proved(wins)), wins.filter(~is_proved(wins))
        length, best = proved["length"].to_numpy(), others["length"].to_numpy()
        self.proved.add(length)
        self.unproved.add(best)
        self.gaps.add(best - others["lower_bound"].to_numpy())
        rows = proved.take(np.argsort(-length, kind="stable")[:_LONGEST])
        self.longest += rows.drop_columns(["verdict", "limit", "limit_value"]).to_pylist()
        self.longest = sorted(self.longest, key=lambda row: -row["length"])[:_LONGEST]

    def figures(self) -> dict[str, Any]:
        return {
            "proved": self.proved.total,
            "unproved": self.unproved.total,
            "best_found": self.unproved.spread(),
            "gap": self.gaps.spread(),
            "longest": self.longest,
        }


class Grades:
    """With `has_par`, also the proved pars of each grade and of each win rate."""

    def __init__(self, has_par: bool) -> None:
        self.has_par = has_par
        edges = np.arange(GAMES + 2) / GAMES
        self.win_rate = Histogram(edges)
        self.win_rates = {str(grade): Histogram(edges) for grade in Difficulty}
        self.pars = {str(grade): of_lengths() for grade in Difficulty}
        self.pairs: Counter[tuple[int, int]] = Counter()
        """How many deals have each pair of games won and par."""

    def add(self, wins: pa.Table) -> None:
        rate, length = wins["win_rate"].to_numpy(), wins["length"].to_numpy()
        self.win_rate.add(rate)
        for grade in self.pars:
            has_grade = pc.equal(wins["difficulty"], grade).to_numpy()
            self.win_rates[grade].add(rate[has_grade])
            if self.has_par:
                self.pars[grade].add(length[has_grade & is_proved(wins)])
        if self.has_par:
            won, pars = np.rint(rate * GAMES).astype(int)[is_proved(wins)], length[is_proved(wins)]
            self.pairs.update(zip(won.tolist(), pars.tolist(), strict=True))

    def figures(self) -> dict[str, Any]:
        grades = {
            grade: {
                "deals": rates.total,
                "share": rates.total / self.win_rate.total if self.win_rate.total else None,
                "win_rate": rates.spread(),
                **({"par": self.pars[grade].spread()} if self.has_par else {}),
            }
            for grade, rates in self.win_rates.items()
        }
        relation = {"correlation": self.correlation()} if self.has_par else {}
        return {"grades": grades, "win_rate": self.win_rate.spread(), **relation}

    def correlation(self) -> float | None:
        """Pearson's, of par and win rate. There is none unless both vary."""
        n = x = y = xx = yy = xy = 0
        for (won, par), deals in self.pairs.items():
            n, x, y = n + deals, x + deals * won, y + deals * par
            xx, yy, xy = xx + deals * won * won, yy + deals * par * par, xy + deals * won * par
        scale = math.sqrt((n * xx - x * x) * (n * yy - y * y))
        return (n * xy - x * y) / scale if scale else None
