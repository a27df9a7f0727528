"""What a survey asks of each deal. A cluster's workers load this without the survey's extra."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Event

from .._limits import Limit, check_count, check_limits
from .._solving import Row, solve_deals

_LONGEST = float(1 << 63)
"""Seconds. The manifest is JSON, which has no infinity."""


@dataclass(frozen=True)
class Job:
    """The limits for one deal, as plain numbers that can be stored and sent to a worker."""

    timeout: float | None
    max_nodes: int | None
    max_memory: int | None

    @classmethod
    def checked(
        cls,
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
        cancel: Event | None = None,
    ) -> Job:
        check_limits(timeout, max_nodes, max_memory, cancel)
        return cls(
            None if timeout is None else float(min(timeout, _LONGEST)),
            None if max_nodes is None else check_count("max_nodes", max_nodes),
            None if max_memory is None else check_count("max_memory", max_memory),
        )

    def shared_by(self, threads: int) -> Job:
        """The job with an equal share of the memory for each thread."""
        return replace(self, max_memory=self.max_memory and self.max_memory // threads)

    @property
    def allowed(self) -> dict[str, float | None]:
        """The value of each limit, as a row holds it."""
        values = {
            Limit.TIME: self.timeout,
            Limit.NODES: self.max_nodes,
            Limit.MEMORY: self.max_memory,
        }
        return {limit: value and float(value) for limit, value in values.items()}

    def solve(self, prefix: str, numbers: Sequence[int], cancel: Event | None = None) -> list[Row]:
        return solve_deals(
            prefix,
            numbers,
            timeout=self.timeout,
            max_nodes=self.max_nodes,
            max_memory=self.max_memory,
            cancel=cancel,
        )
