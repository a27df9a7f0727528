"""Certificates of a loss. `docs/certificates.md` has the format."""

import gzip
from threading import Event

from .. import _core
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_limits


def prove(
    game: Game,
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
    return certificate(game, check_limits(timeout, max_nodes, max_memory, cancel))


def certificate(game: Game, limits: _core.Limits, *, known_lost: bool = False) -> bytes | None:
    """`prove`, which need not first decide a game that is `known_lost`."""
    text = _core.prove(record_of(game).position, limits, known_lost)
    return None if text is None else gzip.compress(text.encode(), 6, mtime=0)


def is_certificate(data: bytes) -> bool:
    """Whether `data` is meant as a certificate, sound or not. Nothing else that we read is gzip."""
    return data.startswith((b"\x1f\x8b", b"simple-simon proof "))
