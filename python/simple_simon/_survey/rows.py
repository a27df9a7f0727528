"""A survey's rows: their columns, what makes one sound, and which are worth another search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._limits import Limit
from .._result import Verdict
from .._solving import Row
from .job import Job

SCHEMA = pa.schema([
    ("deal", pa.string()),
    ("verdict", pa.string()),
    ("length", pa.int32()),
    ("nodes", pa.int64()),
    ("seconds", pa.float64()),
    ("limit", pa.string()),
    ("limit_value", pa.float64()),
])  # fmt: skip


@dataclass(frozen=True)
class Rows:
    """Some rows of one part, each for a different deal."""

    places: NDArray[np.int64]
    """For each row, the place of its deal in the part, from 0."""
    table: pa.Table

    @classmethod
    def none(cls) -> Rows:
        return cls(np.empty(0, np.int64), SCHEMA.empty_table())

    @classmethod
    def solved(cls, places: NDArray[np.int64], rows: Sequence[Row], job: Job) -> Rows:
        columns: dict[str, Any] = dict(zip(Row._fields, zip(*rows, strict=True), strict=True))
        columns["limit_value"] = list(map(job.allowed.get, columns["limit"]))
        return cls(places, pa.table(columns, SCHEMA))

    @classmethod
    def merged(cls, oldest_first: Sequence[Rows]) -> Rows:
        """The newest row of each deal, in the order of the deals."""
        pieces = oldest_first[::-1]
        places, first = np.unique(np.concatenate([p.places for p in pieces]), return_index=True)
        return cls(places, pa.concat_tables([p.table for p in pieces]).take(first))

    def at(self, places: NDArray[np.int64]) -> pa.Table:
        """The rows that there are for these places."""
        return self.table.filter(np.isin(self.places, places))

    def due(self, size: int, job: Job) -> NDArray[np.int64]:
        """The places in a part of `size` deals with no row, or stopped by a limit now higher."""
        is_due = np.ones(size, bool)
        is_due[self.places] = False
        stopped = self.table["limit"].is_valid().to_numpy()
        allowed = job.allowed
        is_due[self.places[stopped]] = [
            _is_higher(allowed[row["limit"]], row["limit_value"])
            for row in self.table.select(["limit", "limit_value"]).filter(stopped).to_pylist()
        ]
        return np.flatnonzero(is_due)


def _is_higher(now: float | None, then: float | None) -> bool:
    return now is None or then is None or now > then


def find_fault(table: pa.Table) -> str | None:
    """The first column with a value that no search gives, if any. The folder checks `deal`."""
    verdict, limit = table["verdict"], table["limit"]
    limits = pa.array([Limit.TIME, Limit.NODES, Limit.MEMORY], pa.string())
    is_sound = {
        "verdict": pc.is_in(verdict, pa.array(list(Verdict), pa.string())),
        "length": _only_where(pc.equal(verdict, Verdict.WINNABLE.value), table["length"], 1),
        "nodes": _at_least(table["nodes"], 0),
        "seconds": _at_least(table["seconds"], 0),
        "limit": pc.if_else(
            pc.equal(verdict, Verdict.UNKNOWN.value), pc.is_in(limit, limits), limit.is_null()
        ),
        # A machine can run out of memory where no limit was set.
        "limit_value": pc.or_kleene(
            table["limit_value"].is_null(), _only_where(limit.is_valid(), table["limit_value"], 0)
        ),
    }
    for name, sound in is_sound.items():
        if not pc.all(sound, skip_nulls=False, min_count=0).as_py():
            return name
    return None


def _at_least(values: pa.ChunkedArray, least: int) -> pa.ChunkedArray:
    return pc.and_(pc.greater_equal(values, least), pc.is_finite(values))


def _only_where(wanted: pa.ChunkedArray, values: pa.ChunkedArray, least: int) -> pa.ChunkedArray:
    return pc.if_else(wanted, _at_least(values, least), values.is_null())


@dataclass
class Tally:
    """How many rows have each verdict, and how many of the unknown each limit stopped."""

    verdicts: Counter[str] = field(default_factory=Counter)
    limits: Counter[str] = field(default_factory=Counter)

    def add(self, table: pa.Table) -> None:
        self.verdicts += _count(table["verdict"])
        self.limits += _count(table["limit"])

    def remove(self, table: pa.Table) -> None:
        self.verdicts -= _count(table["verdict"])
        self.limits -= _count(table["limit"])


def _count(column: pa.ChunkedArray) -> Counter[str]:
    found = column.drop_null().value_counts().to_pylist()
    return Counter({each["values"]: each["counts"] for each in found})
