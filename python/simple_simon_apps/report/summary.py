"""A survey in figures, gathered a part at a time so that any size fits in memory."""

import math
from collections import Counter
from operator import attrgetter
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simple_simon import Difficulty
from simple_simon._survey.folder import Folder
from simple_simon._survey.manifest import printable_name
from simple_simon._survey.rows import Tally, by_verdict, tally_of

from .histogram import Histogram

_LISTED = 10

_Row = dict[str, Any]


class _Win(NamedTuple):
    """The columns that wins are counted by. However many there are, few of these differ."""

    length: int
    lower_bound: int | None = None
    difficulty: str | None = None
    win_rate: float | None = None

    @property
    def gap(self) -> int:
        return 0 if self.lower_bound is None else self.length - self.lower_bound

    @property
    def is_unproved(self) -> bool:
        """Whether par was sought in vain. Such a win is in no figure of par."""
        return self.gap > 0


class Summary:
    """All that is kept of the rows of the survey in a folder."""

    def __init__(self, path: Path) -> None:
        folder, _ = Folder.open(path)
        self._subject, self.kind = folder.subject, folder.subject.kind
        file, span = folder.subject.file, folder.subject.span
        self.title = f"Boards in {printable_name(file.name)}" if file else f"Deals {span}"
        steps = 1.005 ** np.arange(6000.0)  # Quantiles of effort are right to half a per cent.
        self.nodes, self.seconds = Histogram(np.unique(steps.round())), Histogram(steps * 1e-7)
        self.tally, self._wins = Tally(), Counter[_Win]()
        self._hardest: list[_Row] = []
        self._longest: list[_Row] = []
        for part in folder.stored_parts():
            self._add(folder.read(part).table)

    def _add(self, table: pa.Table) -> None:
        table = table.select(
            [it for it in table.column_names if it not in ("moves", "limit_value")]
        )
        self.tally += tally_of(table)
        self.nodes.add(table["nodes"].to_numpy())
        self.seconds.add(table["seconds"].to_numpy())
        self._hardest = _with_most("nodes", table, self._hardest)
        if self.kind.shortest:
            pars = table.filter(pc.equal(table["length"], table["lower_bound"]))
            self._longest = _with_most(
                "length", pars.drop_columns(["verdict", "limit"]), self._longest
            )
        keys = [name for name in _Win._fields if name in table.column_names]
        for row in (
            table.group_by(keys, use_threads=False).aggregate([("deal", "count")]).to_pylist()
        ):
            if row["length"] is not None:
                deals = row.pop("deal_count")
                self._wins[_Win(**row)] += deals

    def count(self, *names: str, **wanted: object) -> Counter[Any]:
        """How many wins have each value of some attributes, among those with the `wanted` ones."""
        counts = Counter[Any]()
        for win, deals in self._wins.items():
            if all(getattr(win, name) == value for name, value in wanted.items()):
                counts[attrgetter(*names)(win)] += deals
        return counts

    def _spread(self, name: str, **wanted: object) -> dict[str, float]:
        return Histogram.of(self.count(name, **wanted)).spread()

    def figures(self) -> _Row:
        """The JSON of ``report``. Its `range` is of the deals, or of the lines of a file."""
        subject, (won, lost, unknown) = self._subject, by_verdict(self.tally)
        deals = won + lost + unknown
        return {
            "range": subject.span,
            "complete": deals == subject.total,
            "total": subject.total,
            "deals": deals,
            "winnable": won,
            "unwinnable": lost,
            "unknown": unknown,
            "share": won / deals if deals else None,
            # From the low end with every unknown deal lost, to the high end with every one won.
            "interval": (wilson(won, deals)[0], wilson(won + unknown, deals)[1]),
            "length": self._spread("length", is_unproved=False),
            "nodes": self.nodes.spread(),
            "seconds": self.seconds.spread(),
            "total_seconds": self.seconds.sum,
            "hardest": self._hardest,
            **({"boards": subject.file.name} if subject.file else {}),
            **({"par": self._par()} if self.kind.shortest else {}),
            **(self._grades() if self.kind.grade else {}),
        }

    def _par(self) -> _Row:
        counts = self.count("is_unproved")
        return {
            "proved": counts[False],
            "unproved": counts[True],
            "best_found": self._spread("length", is_unproved=True),
            "gap": self._spread("gap", is_unproved=True),
            "longest": self._longest,
        }

    def _grades(self) -> _Row:
        counts, grades = self.count("difficulty"), dict[str, _Row]()
        for name in map(str, Difficulty):
            grades[name] = {
                "deals": counts[name],
                "share": counts[name] / counts.total() if counts else None,
                "win_rate": self._spread("win_rate", difficulty=name),
            }
            if self.kind.shortest:
                grades[name]["par"] = self._spread("length", difficulty=name, is_unproved=False)
        relation = {"correlation": self.correlation()} if self.kind.shortest else {}
        return {"grades": grades, "win_rate": self._spread("win_rate"), **relation}

    def correlation(self) -> float | None:
        """Pearson's, of par and win rate. There is none unless both vary."""
        pairs = self.count("win_rate", "length", is_unproved=False)
        if not pairs or not np.ptp(list(pairs), axis=0).all():
            return None
        (xx, xy), (_, yy) = np.cov(list(pairs), rowvar=False, fweights=list(pairs.values()))
        return float(xy / math.sqrt(xx * yy))


def _with_most(column: str, table: pa.Table, earlier: list[_Row]) -> list[_Row]:
    """The rows with the most in a `column`, of those in `table` and the `earlier` ones."""
    most = np.argsort(-table[column].to_numpy(), kind="stable")[:_LISTED]
    return sorted(earlier + table.take(most).to_pylist(), key=lambda row: -row[column])[:_LISTED]


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95 % Wilson score interval."""
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0, (centre - reach) / (trials + z * z)), min(1, (centre + reach) / (trials + z * z))
