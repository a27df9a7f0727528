"""Where a game went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event
from typing import Any

from .. import _core
from .._cards import BY_CODE, Card
from .._core import Move, Record
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, KEYWORDS, OPTIONS, Limit, check_limits, reached
from .._positions import to_columns
from .._words import as_html, describe, describe_turn, printable
from .loss import Loss
from .loss_words import blocked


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
class Review:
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
    _text: str = field(repr=False)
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
            "text": _sentences(self, KEYWORDS),
        }

    def __str__(self) -> str:
        return printable(_sentences(self, KEYWORDS))

    def _repr_html_(self) -> str:
        return as_html(_sentences(self, KEYWORDS))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _sentences(found: Review, names: Mapping[str, str]) -> str:
    if found.limit is None or found.limit not in names:
        return found._text
    return f"{found._text} Raise the limit with {names[found.limit]}."


def for_commands(found: Review) -> str:
    """The review's words, which name a limit by its option where `str` names its keyword."""
    return _sentences(found, OPTIONS)


def review(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Review:
    """Finds the move after which a game could no longer be won, if there is one.

    The text also says what that move blocked for good, if the limits leave room to prove it.
    When a limit is reached first, the status is undecided, and `suspects` says how far it came.

    Args:
        game: The game, with the history to look through.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> print(ss.review(ss.Game.deal(6)))
    This game was lost from the start: no play could have won it.
    """
    record, limits = record_of(game).copy(), check_limits(timeout, max_nodes, max_memory, cancel)
    found = _core.review(record, limits)
    status = ReviewStatus(found.status)
    if found.losing_move is not None and found.advice is not None:
        number = record.turn_number(found.losing_move)
        losing = record.moves[found.losing_move]
        turn = record.undo_to(found.losing_move)[-1]
        before = record.position
        text = (
            f"Move {number}, {describe_turn(before, turn)}, lost the game. "
            f"{describe(to_columns(before), found.advice)} would have kept it."
        )
        if found.outlook is not None:
            record.play_turn(turn)
            landing, first = _card(found.landing), _card(found.first_stuck)
            fills_column = landing is None and losing.dst is not None
            loss = Loss(record.position, found.outlook)
            text += " " + blocked(loss, number, landing, fills_column, first)
        return Review(
            status, text, found.losing_move, number, found.better_move, advice=found.advice
        )
    if status is ReviewStatus.UNDECIDED:
        text = f"Undecided: {reached(found.limit)}.{_suspicion(record, found.suspects)}"
        return Review(status, text, suspects=found.suspects, limit=found.limit)
    if status is ReviewStatus.LOST_FROM_START:
        return Review(status, "This game was lost from the start: no play could have won it.")
    return Review(status, f"This game {'is' if record.is_won() else 'can still be'} won.")


def _card(code: int | None) -> Card | None:
    return None if code is None else BY_CODE[code]


def _suspicion(record: Record, suspects: range | None) -> str:
    if not suspects:
        return ""
    first, last = record.turn_number(suspects[0]), record.turn_number(suspects[-1])
    moves = f"move {first}" if first == last else f"moves {first}-{last}"
    return f" If the game was thrown away, it was at {moves}."
