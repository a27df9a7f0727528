"""Which move to make."""

from threading import Event

from .. import _core
from .._core import Limits, Move
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY
from .._result import Verdict


def hint(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Move | None:
    """The first move of a short win, or `None` when the game is won or cannot be.

    Following hints always wins, even given only the current position each time, as long as no limit
    cuts a hint short. Raises `UndecidedError` when a limit leaves it without an answer.

    Args:
        game: The game. The hint depends on its position alone, and may take back its last move.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> game = ss.Game.deal(24)
    >>> while move := ss.hint(game):
    ...     game.push(move)
    >>> game.is_won
    True
    """
    record, limits = record_of(game), Limits(timeout, max_nodes, max_memory, cancel)
    return _core.hint(record, limits.budget())


def analyze(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> dict[Move, Verdict]:
    """The verdict after each legal move. It is unknown for those that a limit leaves open.

    Args:
        game: The game, whose moves share the limits between them.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> verdicts = ss.analyze(ss.Game.deal(24))
    >>> verdicts[ss.Move.parse("3-6")]
    <Verdict.WINNABLE: 'winnable'>
    """
    record, limits = record_of(game), Limits(timeout, max_nodes, max_memory, cancel)
    return _core.analyze(record.position, limits.budget())
