"""Certificates of a loss. `docs/internals/certificates.md` has the format."""

import gzip
from threading import Event

from .. import _core
from .._core import Budget, Limits, Position
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY


def prove(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> bytes | None:
    """A certificate that a game is lost, or `None` if it can be won.

    `reference.check_proof` checks it in plain Python, from the rules alone. Raises
    `UndecidedError` when a limit leaves it without an answer.

    Args:
        game: The game, whose current position is proved lost.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> game = ss.Game.deal(6)
    >>> ss.reference.check_proof(game.columns, ss.prove(game))
    True
    """
    position = record_of(game).position
    budget = Limits(timeout, max_nodes, max_memory, cancel).budget()
    return certificate(position, budget) if _core.is_lost(position, budget) else None


def certificate(lost: Position, budget: Budget) -> bytes | None:
    """`prove` of a position that is known to be lost."""
    text = _core.certificate(lost, budget)
    return None if text is None else gzip.compress(text.encode(), 6, mtime=0)


def is_certificate(data: bytes) -> bool:
    """Whether `data` is meant as a certificate, sound or not. Nothing else that we read is gzip."""
    return data.startswith((b"\x1f\x8b", b"simple-simon proof "))
