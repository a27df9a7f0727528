"""How hard a game is for a person."""

from enum import IntEnum
from threading import Event
from typing import TYPE_CHECKING, Self

from .. import _core
from .._core import Budget, Limits
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_count


class Difficulty(IntEnum):
    """A winnable game's grade, by how often a simulated player wins it.

    That is 30 % of the time or more for `EASY`, 10 % for `MEDIUM`, 2 % for `HARD`, and less for
    `EXPERT`. Grades are ints that sort in that order. `str` gives the name in lower case, and
    ``Difficulty("easy")`` looks a grade up by its name.
    """

    __module__ = "simple_simon"

    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> Self: ...

    @classmethod
    def _missing_(cls, value: object) -> "Difficulty | None":
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def as_difficulty(value: Difficulty | str) -> Difficulty:
    """The grade that a `Difficulty`, its number or its name stands for."""
    names = ", ".join(repr(str(grade)) for grade in Difficulty)
    wanted = f"difficulty must be a Difficulty or one of {names}"
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise TypeError(f"{wanted}, not {type(value).__name__}")
    try:
        return Difficulty(value)
    except ValueError:
        raise ValueError(f"{wanted}, not {value!r}") from None


def difficulty(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Difficulty | None:
    """How hard a game is for a person, or `None` when it cannot be won.

    A position has the same grade in every release. Raises `UndecidedError` when a limit leaves it
    without an answer.

    Args:
        game: The game, whose current position is graded.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> ss.difficulty(ss.Game.deal(24)) in list(ss.Difficulty), ss.difficulty(ss.Game.deal(6))
    (True, None)
    """
    return grade_of(game, Limits(timeout, max_nodes, max_memory, cancel).budget())


def grade_of(game: AnyGame, budget: Budget) -> Difficulty | None:
    grade = _core.difficulty(record_of(game).position, budget)
    return None if grade is None else Difficulty(grade)


def win_rate(
    game: AnyGame,
    *,
    games: int = 200,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> float | None:
    """The share of games that the simulated player wins, or `None` when the game cannot be won.

    Raises `UndecidedError` when a limit leaves it without an answer.

    Args:
        game: The game, from whose current position the player starts.
        games: How many games to play. With 200 this is the number behind `difficulty`, and more
            give a finer measure.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> ss.win_rate(ss.Game.deal(24)), ss.win_rate(ss.Game.deal(6))
    (0.595, None)
    """
    record, limits = record_of(game), Limits(timeout, max_nodes, max_memory, cancel)
    games = check_count("games", games, 1)
    wins = _core.wins_in(games, record.position, limits.budget())
    return None if wins is None else wins / games
