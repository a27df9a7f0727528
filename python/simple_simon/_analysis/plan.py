"""A hint with its plan."""

from dataclasses import dataclass, field
from threading import Event
from typing import Any

from .. import _core
from .._core import Limits, Move
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY, Limit, UndecidedError
from .._words import Worded


@dataclass(frozen=True)
class Plan(Worded):
    """The answer of `plan`. `str` gives it in a player's words, and a notebook shows those.

    Attributes:
        moves: The moves that following `hint` makes. They end with the first that adds an empty
            column or finishes a suit, and after twelve at most.
        losing_moves: The legal moves that lose the game now, or `None` if that was left open.
    """

    __module__ = "simple_simon"

    moves: tuple[Move, ...]
    """The moves that following `hint` makes, up to an empty column or a finished suit."""
    losing_moves: tuple[Move, ...] | None
    """The legal moves that lose the game now, or `None` if that was left open."""
    _text: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the plan's words, as plain data that `json.dumps` takes.

        >>> ss.plan(24).to_dict()
        {'moves': [{'src': ...}], 'losing_moves': [], 'text': 'Move ...'}
        """
        losing = self.losing_moves
        return {
            "moves": [move.to_dict() for move in self.moves],
            "losing_moves": None if losing is None else [move.to_dict() for move in losing],
            "text": self._text,
        }

    def _words(self) -> str:
        return self._text


def plan(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Plan | None:
    """What to play next and what to avoid, or `None` when the game is won or cannot be.

    Raises `UndecidedError` when a limit leaves any part of it open. With neither `timeout` nor
    `max_nodes`, all but the first move gets about a second's worth of nodes. On a rare hard
    position the plan is then shorter, and its `losing_moves` may be `None`.

    Args:
        game: The game, or a deal id.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> found = ss.plan(1)
    >>> found.moves[0] == ss.hint(1), [ss.Game.deal(1).describe(it) for it in found.losing_moves]
    (True, ['2♥ onto 3♦'])
    """
    found = _core.advise(record_of(game), Limits(timeout, max_nodes, max_memory, cancel).budget())
    is_brief = timeout is None and max_nodes is None and found.limit == Limit.NODES
    if found.limit and not is_brief:
        raise UndecidedError(Limit(found.limit))
    losing_moves = None if found.losing_moves is None else tuple(found.losing_moves)
    moves = tuple(found.moves)
    return Plan(moves, losing_moves, found.text[0]) if moves else None
