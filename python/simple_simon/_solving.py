"""`solve`, and the form of it that the commands need."""

from threading import Event

from . import _core
from ._game import AnyGame, Game, record_of
from ._limits import DEFAULT_MAX_MEMORY
from ._result import Result

NODES_FOR_PEOPLE = 600_000
"""What is spent on shortening a win that a person will read: about a tenth of a second."""


def solve(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Result:
    """Finds a win, proves that there is none, or reaches a limit and says "unknown".

    Args:
        game: The game, which is solved from its current position and left unchanged.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.
        shortest: Whether to go on shortening the win until it is proved shortest or a limit is
            reached. With neither `timeout` nor `max_nodes`, that limit is 50 million nodes.

    >>> game = ss.Game.deal(24)
    >>> for move in ss.solve(game).moves:
    ...     game.push(move)
    >>> game.is_won
    True
    """
    # Most searches take microseconds, so that even the call to `record_of` would show.
    record = game._record if type(game) is Game else record_of(game)
    return _core.solve(record, timeout, max_nodes, max_memory, cancel, shortest)


def short_win(game: Game, budget: _core.Budget, nodes: int = NODES_FOR_PEOPLE) -> Result:
    """`solve`, and then at most so many `nodes` of shortening. A win never reports a limit."""
    return _core.short_win(record_of(game), nodes, budget)
