"""What a survey asks of each deal."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from .._core import Runner
from .._limits import KEYWORDS, SHORTEST_NODES, Limit, Limits, check_count

_LONGEST = float(1 << 63)
"""Seconds. The manifest is JSON, which has no infinity."""


class Kind(NamedTuple):
    """What a survey finds out beyond the verdict."""

    shortest: bool = False
    grade: bool = False
    moves: bool = False


@dataclass(frozen=True)
class Job:
    """The limits for one deal and what to find, as plain values that can be sent to a worker."""

    timeout: float | None
    max_nodes: int | None
    max_memory: int | None
    kind: Kind

    @classmethod
    def checked(
        cls,
        kind: Kind,
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
        cancel: Event | None = None,
    ) -> Job:
        Limits(timeout, max_nodes, max_memory, cancel)
        return cls(
            None if timeout is None else float(min(timeout, _LONGEST)),
            None if max_nodes is None else check_count("max_nodes", max_nodes),
            None if max_memory is None else check_count("max_memory", max_memory),
            kind,
        )

    @property
    def limits(self) -> dict[str, float | None]:
        return {"timeout": self.timeout, "max_nodes": self.max_nodes, "max_memory": self.max_memory}

    def allowed(self, limit: str) -> float | None:
        """The value of a limit, as a row holds it."""
        value = self.limits[KEYWORDS[limit]]
        if limit == Limit.NODES and self.kind.shortest and value is None and self.timeout is None:
            value = SHORTEST_NODES
        return value and float(value)

    def runner(self, threads: int) -> Runner:
        """The core's runner, for so many threads that share the memory."""
        limits = Limits(self.timeout, self.max_nodes, self.max_memory, None)
        return Runner(threads, limits, *self.kind)
