"""The limits that every search takes, checked once for all of them."""

from __future__ import annotations

import operator
import time
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from threading import Event

DEFAULT_MAX_MEMORY = 1 << 30

Limits = tuple[float | None, int | None, int | None, "Event | None"]
"""Seconds, nodes, bytes and the cancel event, as the extension takes them."""

T = TypeVar("T")

_LARGEST = (1 << 63) - 1


class Limit(StrEnum):
    """What stopped a search early."""

    __module__ = "simple_simon"

    TIME = "time"
    NODES = "nodes"
    MEMORY = "memory"
    CANCELLED = "cancelled"


def reached(limit: Limit | str | None) -> str:
    """What happened, as the end of a sentence."""
    if limit == Limit.CANCELLED:
        return "the search was stopped"
    return f"the {'node' if limit == Limit.NODES else limit} limit was reached"


class UndecidedError(Exception):
    """A limit left a question without an answer. `limit` says which."""

    __module__ = "simple_simon"

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"undecided: {reached(self.limit)}"


def decided(answer: tuple[T, str | None]) -> T:
    """The value in an answer from the extension, unless a limit left it open."""
    value, limit = answer
    if limit is not None:
        raise UndecidedError(Limit(limit))
    return value


def remaining(limits: Limits, started: float) -> Limits:
    """`limits` for a second search, less the time since `started` on the monotonic clock."""
    timeout = limits[0]
    return None if timeout is None else max(0, timeout - (time.monotonic() - started)), *limits[1:]


def check_limits(
    timeout: float | None, max_nodes: int | None, max_memory: int | None, cancel: Event | None
) -> Limits:
    if timeout is not None:
        if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
            raise TypeError(f"timeout must be a number of seconds or None, not {timeout!r}")
        if not timeout >= 0:
            raise ValueError(f"timeout must be zero or more seconds, not {timeout}")
        timeout = float(min(timeout, _LARGEST))
    if max_nodes is not None:
        max_nodes = check_count("max_nodes", max_nodes)
    if max_memory is not None and max_memory is not DEFAULT_MAX_MEMORY:
        max_memory = check_count("max_memory", max_memory)
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise TypeError(f"cancel must be a threading.Event or None, not {cancel!r}")
    return timeout, max_nodes, max_memory, cancel


def check_count(name: str, value: float, least: int = 0) -> int:
    """`value` as an int that the extension can hold. A whole float such as ``1e6`` will do."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool | float) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if value < least:
        raise ValueError(f"{name} must be {least or 'zero'} or more, not {value}")
    return min(operator.index(value), _LARGEST)
