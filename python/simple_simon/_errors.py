"""The exceptions that callers may catch, and the limits that one of them names."""

from enum import StrEnum

from . import _core


class ParseError(ValueError):
    """A text, file, card name or deal id that is not what it should be."""

    __module__ = "simple_simon"


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""

    __module__ = "simple_simon"


class SurveyError(ValueError):
    """A survey's folder or cluster that cannot be used."""

    __module__ = "simple_simon"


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


KEYWORDS = {"time": "timeout", "nodes": "max_nodes", "memory": "max_memory"}
"""What raises each limit."""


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
        remedy = f"; raise it with {KEYWORDS[self.limit]}" if self.limit in KEYWORDS else ""
        return f"undecided: {_core.reached(self.limit)}{remedy}"
