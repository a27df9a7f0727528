"""A survey's rows: their columns, what makes one sound, and which are worth another search."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._answers import Difficulty
from .._errors import KEYWORDS
from .._solving import Verdict
from .job import Job, Kind

PLACE = np.dtype("<u2")
Places = NDArray[np.uint16]
"""Where some deals are in their part, counted from 0."""

_MOVE = "(10|[1-9])-(10|[1-9]|F)(x[0-9]+)?"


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
    if kind.moves:
        columns += [("moves", pa.string())]
    return pa.schema(columns)


def from_buffers(kind: pa.DataType, count: int, buffers: Iterable[bytes]) -> pa.Array:
    return pa.Array.from_buffers(kind, count, list(map(pa.py_buffer, buffers)))


def from_columns(count: int, buffers: Mapping[str, list[bytes]], job: Job) -> pa.Table:
    """The table of what `Runner.rows` returned."""
    fields = schema(job.kind)
    columns = {
        f.name: from_buffers(f.type, count, buffers[f.name]) for f in fields if f.name in buffers
    }
    return pa.table({**columns, "limit_value": _allowed(columns["limit"], job)}, fields)


def _allowed(limits: pa.Array, job: Job) -> pa.Array:
    """The value that `job` gives each row's limit."""
    if limits.null_count == len(limits):
        return pa.nulls(len(limits), pa.float64())
    values = pa.array(list(map(job.allowed, KEYWORDS)), pa.float64())
    return values.take(pc.index_in(limits, pa.array(list(map(str, KEYWORDS)))))


@dataclass(frozen=True)
class Rows:
    """Some rows of one part, each for a different deal."""

    places: Places
    table: pa.Table

    @classmethod
    def merged(cls, oldest_first: Sequence[Rows]) -> Rows:
        """The newest row of each deal, in the order of the deals."""
        pieces = oldest_first[::-1]
        places, first = np.unique(np.concatenate([p.places for p in pieces]), return_index=True)
        return cls(places, pa.concat_tables([p.table for p in pieces]).take(first))

    def at(self, places: Places) -> Rows:
        """The rows that there are for these places."""
        found = np.flatnonzero(np.isin(self.places, places))
        return Rows(self.places[found], self.table.take(found))

    def no_worse_than(self, earlier: Rows, job: Job) -> Rows:
        """These rows from `job`, with what an earlier search for par found and this one did not."""
        wins = earlier.at(earlier.places[earlier.table["length"].is_valid().to_numpy()])
        best = _best_of(wins.table, self.at(wins.places).table, job)
        return Rows.merged([self, Rows(wins.places, best)])

    def to_retry(self, job: Job) -> Places:
        """The places of the rows that were stopped by a limit which is now higher."""
        limit = self.table["limit"]
        is_higher = pc.greater(_allowed(limit, job), self.table["limit_value"]).fill_null(True)
        return np.compress(pc.and_(limit.is_valid(), is_higher).to_numpy(), self.places)


def _best_of(wins: pa.Table, new: pa.Table, job: Job) -> pa.Table:
    """For each deal, the shorter win, the higher bound, and the effort of the larger search.

    The limit is that of the new search, so that the same command does not try again.
    """
    best = dict(zip(wins.column_names, wins.columns, strict=True))
    for is_better, names in (
        (pc.greater(new["nodes"], wins["nodes"]), {"nodes", "seconds"}),
        (pc.less(new["length"], wins["length"]), {"length", "moves"}),
        (pc.greater(new["lower_bound"], wins["lower_bound"]), {"lower_bound"}),
    ):
        for name in names & best.keys():
            best[name] = pc.if_else(is_better.fill_null(False), new[name], wins[name])
    limit = pc.if_else(pc.less(best["lower_bound"], best["length"]), new["limit"], None)
    return pa.table({**best, "limit": limit, "limit_value": _allowed(limit, job)}, wins.schema)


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
    if kind.moves:
        moves = table["moves"]
        is_win = pc.and_(
            pc.match_substring_regex(moves, f"^({_MOVE}( {_MOVE})*)?$"),
            pc.equal(pc.count_substring(moves, "-"), length),
        )
        is_sound["moves"] = pc.if_else(is_won, is_win, moves.is_null())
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


Tally = Counter[tuple[str, str | None]]
"""How many rows have each pair of a verdict and a limit. A win with a limit has no proved par."""


def tally_of(table: pa.Table) -> Tally:
    pairs = table["verdict"]
    if table["limit"].null_count < len(table):
        pairs = pc.binary_join_element_wise(pairs, table["limit"], " ", null_handling="skip")
    found = ((e["values"].partition(" "), e["counts"]) for e in pairs.value_counts().to_pylist())
    return Counter({(verdict, limit or None): rows for (verdict, _, limit), rows in found})


def by_verdict(tally: Tally) -> list[int]:
    return [sum(tally[verdict, limit] for limit in (None, *KEYWORDS)) for verdict in Verdict]
