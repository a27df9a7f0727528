"""A survey's rows: their columns, what makes one sound, and which are worth another search."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._analysis.difficulty import Difficulty
from .._limits import KEYWORDS
from .._result import Verdict
from .job import Answers, Job, Kind


@functools.cache
def schema(kind: Kind) -> pa.Schema:
    columns = [
        ("deal", pa.string()),
        ("verdict", pa.string()),
        ("length", pa.int32()),
        ("nodes", pa.int64()),
        ("seconds", pa.float64()),
        ("limit", pa.string()),
        ("limit_value", pa.float64()),
    ]
    if kind.shortest:
        columns += [("lower_bound", pa.int32())]
    if kind.grade:
        columns += [("difficulty", pa.string()), ("win_rate", pa.float64())]
    return pa.schema(columns)


@dataclass(frozen=True)
class Rows:
    """Some rows of one part, each for a different deal."""

    places: NDArray[np.int64]
    """For each row, the place of its deal in the part, from 0."""
    table: pa.Table

    @classmethod
    def none(cls, kind: Kind) -> Rows:
        return cls(np.empty(0, np.int64), schema(kind).empty_table())

    @classmethod
    def solved(cls, places: NDArray[np.int64], rows: Answers, job: Job) -> Rows:
        names = rows[0]._fields
        columns: dict[str, Any] = dict(zip(names, zip(*rows, strict=True), strict=True))
        columns["limit_value"] = [row.limit and job.allowed(row.limit) for row in rows]
        return cls(places, pa.table(columns, schema(job.kind)))

    @classmethod
    def merged(cls, oldest_first: Sequence[Rows]) -> Rows:
        """The newest row of each deal, in the order of the deals."""
        pieces = oldest_first[::-1]
        places, first = np.unique(np.concatenate([p.places for p in pieces]), return_index=True)
        return cls(places, pa.concat_tables([p.table for p in pieces]).take(first))

    def at(self, places: NDArray[np.int64]) -> Rows:
        """The rows that there are for these places."""
        found = np.flatnonzero(np.isin(self.places, places))
        return Rows(self.places[found], self.table.take(found))

    def no_worse_than(self, earlier: Rows, job: Job) -> Rows:
        """These rows from `job`, with what an earlier search for par found and this one did not."""
        wins = {
            place: row
            for place, row in zip(earlier.places.tolist(), earlier.table.to_pylist(), strict=True)
            if row["verdict"] == Verdict.WINNABLE
        }
        rows = [
            _best_of(wins[place], row, job) if place in wins else row
            for place, row in zip(self.places.tolist(), self.table.to_pylist(), strict=True)
        ]
        return Rows(self.places, pa.Table.from_pylist(rows, self.table.schema))

    def to_retry(self, job: Job) -> NDArray[np.int64]:
        """The places of the rows that were stopped by a limit which is now higher."""
        stopped = self.table["limit"].is_valid().to_numpy()
        rows = self.table.select(["limit", "limit_value"]).filter(stopped).to_pylist()
        is_due = [_is_higher(job.allowed(r["limit"]), r["limit_value"]) for r in rows]
        return np.compress(np.array(is_due, bool), self.places[stopped])


def _best_of(win: dict[str, Any], new: dict[str, Any], job: Job) -> dict[str, Any]:
    """The shorter win, the higher bound, and the effort of the larger search.

    The limit is that of the new search, so that the same command does not try again.
    """
    best = dict(win)
    if new["nodes"] > win["nodes"]:
        best.update(nodes=new["nodes"], seconds=new["seconds"])
    if new["verdict"] == Verdict.WINNABLE:
        best["length"] = min(win["length"], new["length"])
        best["lower_bound"] = max(win["lower_bound"], new["lower_bound"])
    limit = new["limit"] if best["lower_bound"] < best["length"] else None
    return {**best, "limit": limit, "limit_value": limit and job.allowed(limit)}


def _is_higher(now: float | None, then: float | None) -> bool:
    return now is None or then is None or now > then


def find_fault(table: pa.Table, kind: Kind, least_length: int) -> str | None:
    """The first column with a value that no search gives, if any. The folder checks `deal`."""
    verdict, length, limit = table["verdict"], table["length"], table["limit"]
    is_won, is_open = pc.equal(verdict, "winnable"), pc.equal(verdict, "unknown")
    is_sound = {
        "verdict": _is_among(verdict, Verdict),
        "length": _only_where(is_won, length, least_length),
        "nodes": _at_least(table["nodes"], 0),
        "seconds": _at_least(table["seconds"], 0),
    }
    if kind.shortest:
        bound = table["lower_bound"]
        is_open = pc.if_else(is_won, pc.less(bound, length), is_open)
        is_sound["lower_bound"] = pc.and_(
            _only_where(is_won, bound, 0), pc.less_equal(bound, length).fill_null(True)
        )
    if kind.grade:
        grade, rate = table["difficulty"], table["win_rate"]
        is_sound["difficulty"] = pc.if_else(is_won, _is_among(grade, Difficulty), grade.is_null())
        is_sound["win_rate"] = pc.and_(
            _only_where(is_won, rate, 0), pc.less_equal(rate, 1).fill_null(True)
        )
    is_sound |= {
        "limit": pc.if_else(is_open, _is_among(limit, KEYWORDS), limit.is_null()),
        # A machine can run out of memory where no limit was set.
        "limit_value": pc.or_kleene(
            table["limit_value"].is_null(), _only_where(limit.is_valid(), table["limit_value"], 0)
        ),
    }
    for name, sound in is_sound.items():
        if not pc.all(sound, skip_nulls=False, min_count=0).as_py():
            return name
    return None


def _is_among(values: pa.ChunkedArray, names: Iterable[object]) -> pa.ChunkedArray:
    return pc.is_in(values, pa.array(list(map(str, names)), pa.string()))


def _at_least(values: pa.ChunkedArray, least: int) -> pa.ChunkedArray:
    return pc.and_(pc.greater_equal(values, least), pc.is_finite(values))


def _only_where(wanted: pa.ChunkedArray, values: pa.ChunkedArray, least: int) -> pa.ChunkedArray:
    return pc.if_else(wanted, _at_least(values, least), values.is_null())


@dataclass
class Tally:
    """How many rows have each verdict, and how many each limit stopped."""

    verdicts: Counter[str] = field(default_factory=Counter)
    unknown: Counter[str] = field(default_factory=Counter)
    """The deals without a verdict, by limit."""
    unproved: Counter[str] = field(default_factory=Counter)
    """The wins that are not proved shortest, by limit."""

    def add(self, table: pa.Table) -> None:
        for counter, column in self._columns(table):
            counter += _count(column)

    def remove(self, table: pa.Table) -> None:
        for counter, column in self._columns(table):
            counter -= _count(column)

    def _columns(self, table: pa.Table) -> Iterator[tuple[Counter[str], pa.ChunkedArray]]:
        verdict, limit = table["verdict"], table["limit"]
        yield self.verdicts, verdict
        if limit.null_count < len(limit):
            yield self.unknown, limit.filter(pc.equal(verdict, "unknown"))
            yield self.unproved, limit.filter(pc.equal(verdict, "winnable"))


def _count(column: pa.ChunkedArray) -> Counter[str]:
    found = column.drop_null().value_counts().to_pylist()
    return Counter({each["values"]: each["counts"] for each in found})
