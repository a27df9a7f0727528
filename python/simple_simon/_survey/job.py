"""What a survey asks of each deal."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from .._core import SHORTEST_NODES, Limits, Runner
from .._errors import KEYWORDS, Limit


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
    def of(cls, limits: Limits, kind: Kind) -> Self:
        return cls(limits.timeout, limits.max_nodes, limits.max_memory, kind)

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
        return Runner(threads, Limits(self.timeout, self.max_nodes, self.max_memory), *self.kind)
