"""What a search for a win comes back with."""

from __future__ import annotations

from enum import StrEnum
from typing import NoReturn

from ._core import Move
from ._limits import Limit
from ._words import count

Fields = tuple[str, tuple[Move, ...], int, float, str | None, int]
"""The verdict, moves, nodes, seconds, limit and lower bound. Pickles hold this tuple as it is."""


class Verdict(StrEnum):
    """Whether a game can be won. `UNWINNABLE` is a proof; `UNKNOWN` means a limit was reached."""

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


VERDICTS = {verdict.value: verdict for verdict in Verdict}


class Result:
    """The answer of `solve`. Results are equal when all but their `seconds` are."""

    __module__ = "simple_simon"
    __slots__ = ("_fields",)

    def __init__(self, _fields: Fields, /) -> None:
        self._fields = _fields

    @property
    def verdict(self) -> Verdict:
        """Whether the game can be won."""
        return VERDICTS[self._fields[0]]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The win, foundation moves included; empty for any other verdict."""
        return self._fields[1]

    @property
    def nodes(self) -> int:
        """The positions, stages and operations on sets that the search went through."""
        return self._fields[2]

    @property
    def seconds(self) -> float:
        """The time that the search took."""
        return self._fields[3]

    @property
    def limit(self) -> Limit | None:
        """What stopped the search early, if anything did."""
        limit = self._fields[4]
        return None if limit is None else Limit(limit)

    @property
    def lower_bound(self) -> int:
        """No win has fewer moves than this."""
        return self._fields[5]

    @property
    def optimal(self) -> bool:
        """Whether `moves` is proved to be a shortest win."""
        return self.verdict is Verdict.WINNABLE and len(self.moves) == self.lower_bound

    def __bool__(self) -> NoReturn:
        raise TypeError("a Result is neither true nor false, as it may be unknown; test .verdict")

    def _identity(self) -> tuple[object, ...]:
        return self._fields[:3] + self._fields[4:]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[type[Result], tuple[Fields]]:
        return Result, (self._fields,)

    def __repr__(self) -> str:
        facts = [str(self.verdict)]
        if self.verdict is Verdict.WINNABLE:
            facts[0] += f" in {count(len(self.moves), 'move')}"
        if self.optimal:
            facts.append("optimal")
        if self.limit:
            facts.append(f"limit={self.limit}")
        return f"<Result: {', '.join(facts)}, {count(self.nodes, 'node')}, {self.seconds:.6f} s>"
