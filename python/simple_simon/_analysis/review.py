"""Where a game went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event
from typing import Any

from .. import _core
from .._core import Limits, Move
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY, KEYWORDS, Limit
from .._words import Text, Worded


class ReviewStatus(StrEnum):
    """How a game stands, and whose doing that is.

    It is still `WINNABLE` or already won, was `THROWN_AWAY` by a move, was `LOST_FROM_START`, or is
    `UNDECIDED` because a limit was reached. Each is equal to its name in lower case.
    """

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    THROWN_AWAY = "thrown_away"
    LOST_FROM_START = "lost_from_start"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Review(Worded):
    """The answer of `review`. `str` gives it in a player's words, and a notebook shows those.

    Attributes:
        status: How the game stands. The fields that do not apply to it are `None`.
        losing_move: When thrown away: the index in `history` of the move that lost the game.
        move_number: The number of that move's turn, as the player counted, from 1.
        better_move: A move that would have kept the win, in place of the losing move.
        advice: The move that the text recommends, legal before the losing turn. It differs from
            `better_move` only when the loss fell within a pile.
        suspects: When undecided: if a move lost the game, its index in `history` is in this range.
        limit: When undecided: what stopped the search.
    """

    __module__ = "simple_simon"

    status: ReviewStatus
    """How the game stands."""
    _text: Text = field(repr=False)
    losing_move: int | None = None
    """The index in `history` of the move that lost the game."""
    move_number: int | None = None
    """That move's number as the player counted, from 1."""
    better_move: Move | None = None
    """A move that would have kept the win in its place."""
    suspects: range | None = None
    """When undecided: if a move lost the game, its index in `history` is in this range."""
    limit: Limit | None = None
    """When undecided: what stopped the search."""
    # A pickle from before this field has no value for it, and so gives the default.
    advice: Move | None = None
    """The move that the text recommends, legal before the losing turn."""

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the review's words, as plain data that `json.dumps` takes.

        `suspects` becomes its range's ``start`` and ``stop``.

        >>> ss.review(ss.Game.deal(24)).to_dict()
        {'status': 'winnable', 'losing_move': None, ..., 'text': 'This game can still be won.'}
        """
        span = self.suspects
        return {
            "status": str(self.status),
            "losing_move": self.losing_move,
            "move_number": self.move_number,
            "better_move": self.better_move and self.better_move.to_dict(),
            "advice": self.advice and self.advice.to_dict(),
            "limit": self.limit and str(self.limit),
            "suspects": None if span is None else {"start": span.start, "stop": span.stop},
            "text": self._words(),
        }

    def _words(self, names: Mapping[str, str] = KEYWORDS) -> str:
        """The text, and which of the `names` raises a limit that was reached."""
        if self.limit is None or self.limit not in names:
            return str(self._text)
        return f"{self._text} Raise the limit with {names[self.limit]}."


def review(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Review:
    """Finds the move after which a game could no longer be won, if there is one.

    The text also says what that move took away and what the better one would have led to, as far
    as the limits allow. When a limit is reached before the move is found, the status is undecided,
    and `suspects` says how far it came.

    Args:
        game: The game, with the history to look through.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> print(ss.review(ss.Game.deal(6)))
    This game was lost from the start: no play could have won it.
    """
    budget = Limits(timeout, max_nodes, max_memory, cancel).budget()
    return to_review(_core.review(record_of(game), budget))


def to_review(found: _core.Finding) -> Review:
    return Review(
        ReviewStatus(found.status),
        Text(*found.text),
        found.losing_move,
        found.move_number,
        found.better_move,
        None if found.suspects is None else range(*found.suspects),
        None if found.limit is None else Limit(found.limit),
        found.advice,
    )
