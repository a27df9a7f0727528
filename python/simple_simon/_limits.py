"""The limits that every search takes, and what to say when one is reached."""

from collections.abc import Mapping
from enum import StrEnum

from . import _core
from ._core import SHORTEST_NODES, Budget, Limits, check_count

__all__ = [
    "DEFAULT_MAX_MEMORY",
    "KEYWORDS",
    "OPTIONS",
    "SHORTEST_NODES",
    "Budget",
    "Limit",
    "Limits",
    "UndecidedError",
    "check_count",
    "reached",
]

DEFAULT_MAX_MEMORY = 1 << 30


class Limit(StrEnum):
    """What stopped a search early.

    `TIME`, `NODES` and `MEMORY` are the limits `timeout`, `max_nodes` and `max_memory`. `CANCELLED`
    means that the `cancel` event was set.
    """

    __module__ = "simple_simon"

    TIME = "time"
    NODES = "nodes"
    MEMORY = "memory"
    CANCELLED = "cancelled"


KEYWORDS: Mapping[str, str] = {
    Limit.TIME: "timeout",
    Limit.NODES: "max_nodes",
    Limit.MEMORY: "max_memory",
}
"""What raises each limit in Python."""

OPTIONS: Mapping[str, str] = {
    limit: "--" + keyword.replace("_", "-") for limit, keyword in KEYWORDS.items()
}
"""What raises each limit on the command line."""


def reached(limit: str | None, names: Mapping[str, str] | None = None) -> str:
    """What happened, as the end of a sentence; with `KEYWORDS` or `OPTIONS`, also the remedy."""
    remedy = f"; raise it with {names[limit]}" if names and limit and limit in names else ""
    return _core.reached(limit or "") + remedy


class UndecidedError(Exception):
    """A limit left a question without an answer. The attribute `limit` says which.

    >>> ss.hint(ss.Game.deal(24), max_nodes=0)
    Traceback (most recent call last):
    simple_simon.UndecidedError: undecided: the node limit was reached; raise it with max_nodes
    """

    __module__ = "simple_simon"

    limit: Limit
    """What stopped the search."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"undecided: {reached(self.limit, KEYWORDS)}"
