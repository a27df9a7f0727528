"""Where a game went wrong."""

from __future__ import annotations

import time
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from .. import _core
from .._core import Move
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, Limit, Limits, check_limits, reached, remaining
from .._positions import to_columns
from .._record import Record
from .._words import describe, describe_turn, printable

if TYPE_CHECKING:
    from threading import Event


class ReviewStatus(StrEnum):
    """How a game stands, and whose doing that is."""

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    THROWN_AWAY = "thrown_away"
    LOST_FROM_START = "lost_from_start"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Review:
    """The answer of `review`. `str` gives it in a player's words."""

    __module__ = "simple_simon"

    status: ReviewStatus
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

    def __str__(self) -> str:
        return printable(self._text)


def review(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Review:
    """Finds the move after which the game could no longer be won, if there is one."""
    record, limits = record_of(game).copy(), check_limits(timeout, max_nodes, max_memory, cancel)
    started = time.monotonic()
    name, (first, end), better, limit = _core.review(record.start, record.moves, limits)
    status = ReviewStatus(name)
    number, last_number = (bisect_right(record.turn_starts, index) for index in (first, end - 1))
    if better is not None:
        text = _blame(record, number, first, better, remaining(limits, started))
        return Review(status, text, first, number, better)
    if limit is not None:
        text = f"Undecided: {reached(limit)}."
        if first < end:
            moves = f"move {number}" if number == last_number else f"moves {number}-{last_number}"
            text += f" If the game was thrown away, it was at {moves}."
        return Review(status, text, suspects=range(first, end), limit=Limit(limit))
    if status is ReviewStatus.LOST_FROM_START:
        return Review(status, "This game was lost from the start: no play could have won it.")
    return Review(status, f"This game {'is' if record.position.is_won() else 'can still be'} won.")


def _blame(record: Record, number: int, index: int, better: Move, limits: Limits) -> str:
    """The sentence on a losing turn. It takes `record` back to before that turn."""
    turn, turn_start = record.turns()[number - 1], record.turn_starts[number - 1]
    while len(record.moves) > index:
        record.undo()
    instead = describe(to_columns(record.position), better)
    if index > turn_start:
        # The loss fell within a pile, but the player needs a move from before the pile.
        while len(record.turn_starts) == number:
            record.undo()
        if earlier := _core.hint(record.start, record.moves, limits)[0]:
            instead = describe(to_columns(record.position), earlier)
    return (
        f"Move {number}, {describe_turn(record.position, turn)}, lost the game. "
        f"{instead} would have kept it."
    )
