"""Which move to make."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import _core
from .._core import Move
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_limits, decided
from .._result import Verdict

if TYPE_CHECKING:
    from threading import Event


def hint(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Move | None:
    """The first move of a short win, or `None` when the game is won or cannot be.

    It leads back to a position of the game's history only when no other move wins. Raises
    `UndecidedError` when a limit leaves it without an answer.
    """
    record, limits = record_of(game), check_limits(timeout, max_nodes, max_memory, cancel)
    return decided(_core.hint(record.start, record.moves, limits))


def analyze(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> dict[Move, Verdict]:
    """The verdict after each legal move. The limits hold for all the moves together."""
    record, limits = record_of(game), check_limits(timeout, max_nodes, max_memory, cancel)
    return {move: Verdict(verdict) for move, verdict in _core.analyze(record.position, limits)}
