"""A survey in figures, gathered a part at a time so that any size fits in memory."""

import math
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa

from simple_simon._survey.folder import Folder
from simple_simon._survey.manifest import printable_name
from simple_simon._survey.rows import Tally, by_verdict, tally_of

from .findings import Grades, Par
from .histogram import Histogram, of_lengths

_HARDEST = 10


class Summary:
    """All that is kept of the rows of the survey in a folder."""

    def __init__(self, path: Path) -> None:
        folder, _ = Folder.open(path)
        self._subject = folder.subject
        kind, file, span = folder.subject.kind, folder.subject.file, folder.subject.span
        self.title = f"Boards in {printable_name(file.name)}" if file else f"Deals {span}"
        steps = 1.005 ** np.arange(6000.0)  # Quantiles of effort are right to half a per cent.
        self.tally = Tally()
        self.length = of_lengths()
        self.nodes = Histogram(np.unique(steps.round()))
        self.seconds = Histogram(steps * 1e-7)
        self.hardest: list[dict[str, Any]] = []
        self.par = Par() if kind.shortest else None
        self.grades = Grades(has_par=kind.shortest) if kind.grade else None
        for part in folder.stored_parts():
            self._add(folder.read(part).table)

    def _add(self, table: pa.Table) -> None:
        table = table.select([name for name in table.column_names if name != "moves"])
        self.tally += tally_of(table)
        self.length.add(table["length"].drop_null().to_numpy())
        self.nodes.add(table["nodes"].to_numpy())
        self.seconds.add(table["seconds"].to_numpy())
        most = np.argsort(-table["nodes"].to_numpy(), kind="stable")[:_HARDEST]
        self.hardest += table.take(most).drop_columns("limit_value").to_pylist()
        self.hardest = sorted(self.hardest, key=lambda row: -row["nodes"])[:_HARDEST]
        for findings in self.par, self.grades:
            if findings:
                findings.add(table.filter(table["length"].is_valid()))

    def figures(self) -> dict[str, Any]:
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
            "length": (self.par.proved if self.par else self.length).spread(),
            "nodes": self.nodes.spread(),
            "seconds": self.seconds.spread(),
            "total_seconds": self.seconds.sum,
            "hardest": self.hardest,
            **({"boards": subject.file.name} if subject.file else {}),
            **({"par": self.par.figures()} if self.par else {}),
            **(self.grades.figures() if self.grades else {}),
        }


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95 % Wilson score interval."""
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0, (centre - reach) / (trials + z * z)), min(1, (centre + reach) / (trials + z * z))
