"""How hard a game is for a person."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

from .. import _core
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_limits, decided

if TYPE_CHECKING:
    from threading import Event


class Difficulty(IntEnum):
    """A winnable game's grade, by how often a simulated player wins it."""

    __module__ = "simple_simon"

    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def difficulty(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Difficulty | None:
    """The grade of the current position, or `None` when it cannot be won.

    Raises `UndecidedError` when a limit leaves it without an answer.
    """
    record, limits = record_of(game), check_limits(timeout, max_nodes, max_memory, cancel)
    grade = decided(_core.difficulty(record.position, limits))
    return None if grade is None else Difficulty(grade)
