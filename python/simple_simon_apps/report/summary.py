"""A survey in figures, gathered a part at a time so that any size fits in memory."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa

from simple_simon._survey.folder import Folder
from simple_simon._survey.job import Kind
from simple_simon._survey.manifest import printable_name
from simple_simon._survey.rows import Tally, by_verdict, tally_of

from .findings import Grades, Par
from .histogram import Histogram, of_lengths

_HARDEST = 10


class Gathered:
    """All that is kept of the rows."""

    def __init__(self, kind: Kind) -> None:
        steps = 1.005 ** np.arange(6000.0)  # Quantiles of effort are right to half a per cent.
        self.tally = Tally()
        self.length = of_lengths()
        self.nodes = Histogram(np.unique(steps.round()))
        self.seconds = Histogram(steps * 1e-7)
        self.hardest: list[dict[str, Any]] = []
        self.par = Par() if kind.shortest else None
        self.grades = Grades(has_par=kind.shortest) if kind.grade else None

    def add(self, table: pa.Table) -> None:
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


@dataclass(frozen=True)
class Summary:
    range: str
    """Of the deals, or of the lines of a file."""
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
    findings: dict[str, Any]
    """What only some kinds of survey have: ``boards``, ``par``, ``grades`` and the like."""

    @property
    def title(self) -> str:
        if "boards" in self.findings:
            return f"Boards in {printable_name(self.findings['boards'])}"
        return f"Deals {self.range}"

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        findings = fields.pop("findings")
        return {**fields, **findings}


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95 % Wilson score interval."""
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max(0, (centre - reach) / (trials + z * z)), min(1, (centre + reach) / (trials + z * z))


def summarise(path: Path) -> tuple[Summary, Gathered]:
    folder, _ = Folder.open(path)
    gathered = Gathered(folder.subject.kind)
    for part in folder.stored_parts():
        gathered.add(folder.read(part).table)

    findings: dict[str, Any] = {}
    if folder.subject.file:
        findings["boards"] = folder.subject.file.name
    if gathered.par:
        findings["par"] = gathered.par.figures()
    if gathered.grades:
        findings |= gathered.grades.figures()
    won, lost, unknown = by_verdict(gathered.tally)
    deals = won + lost + unknown
    summary = Summary(
        range=folder.subject.span,
        complete=deals == folder.subject.total,
        total=folder.subject.total,
        deals=deals,
        winnable=won,
        unwinnable=lost,
        unknown=unknown,
        share=won / deals if deals else None,
        interval=(wilson(won, deals)[0], wilson(won + unknown, deals)[1]),
        length=(gathered.par.proved if gathered.par else gathered.length).spread(),
        nodes=gathered.nodes.spread(),
        seconds=gathered.seconds.spread(),
        total_seconds=gathered.seconds.sum,
        hardest=gathered.hardest,
        findings=findings,
    )
    return summary, gathered
