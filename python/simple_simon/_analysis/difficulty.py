"""How hard a game is for a person."""

from enum import IntEnum
from threading import Event

from .. import _core
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_limits


class Difficulty(IntEnum):
    """A winnable game's grade, by how often a simulated player wins it.

    That is 30 % of the time or more for `EASY`, 10 % for `MEDIUM`, 2 % for `HARD`, and less for
    `EXPERT`. Grades are ints that sort in that order, and `str` gives the name in lower case.
    """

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
    """How hard a game is for a person, or `None` when it cannot be won.

    Raises `UndecidedError` when a limit leaves it without an answer.

    Args:
        game: The game, whose current position is graded.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> ss.difficulty(ss.Game.deal(24)) in list(ss.Difficulty), ss.difficulty(ss.Game.deal(6))
    (True, None)
    """
    record, limits = record_of(game), check_limits(timeout, max_nodes, max_memory, cancel)
    grade = _core.difficulty(record.position, limits)
    return None if grade is None else Difficulty(grade)
