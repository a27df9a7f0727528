"""Checking a solution by playing it."""

from collections.abc import Iterable
from typing import NamedTuple

from ..._core import Move, Position
from ..._errors import IllegalMoveError, ParseError
from ..._formats.solution import Claim
from ..._game import Game, record_of
from ..._positions import to_columns


class Verification(NamedTuple):
    wins: bool
    played: int
    """How many of the solution's moves were legal, a pile counting as one."""
    reason: str | None = None
    """Why the next one is not."""
    line: int | None = None
    """Where that one stands in the solution."""


def verify(game: Game, readings: Iterable[Iterable[Claim]]) -> Verification:
    """Of the ways to read a solution, that which wins, or else that which gets furthest."""
    return max((_verify(game, claims) for claims in readings), key=lambda found: found[:2])


def _verify(game: Game, claims: Iterable[Claim]) -> Verification:
    """Plays `claims` from `game`'s position. Raises `ParseError` where they are ambiguous.

    All are read, even after an illegal one, so that a malformed solution is called malformed.
    """
    position, played = record_of(game).position.copy(), 0
    failure = doubt = None
    has_counts = False
    for claim in claims:
        has_counts = has_counts or bool(claim.size and claim.dst is not None)
        if failure:
            continue
        size = claim.size
        if size is None:
            size = _size_by_rank(position, claim)
            if doubt is None and _could_be_more(position, claim):
                doubt = f"line {claim.line}: move {played + 1}"
        try:
            for move in position.expand_pile(Move(claim.src, claim.dst, size)):
                position.play(move)
            played += 1
        except IllegalMoveError as error:
            failure = Verification(False, played, str(error), claim.line)
    outcome = failure or Verification(position.is_won(), played)

    # With -snx, a move into an empty column has a count unless that is 1. With -sn none has.
    if doubt and not outcome.wins and not has_counts:
        raise ParseError(
            f"{doubt} goes into an empty column, and -sn does not say whether with one card or "
            "with more; use -snx or -m"
        )
    return outcome


def _size_by_rank(position: Position, claim: Claim) -> int:
    columns = to_columns(position)
    source, target = columns[claim.src], columns[claim.dst or 0]
    return max(1, target[-1].rank - source[-1].rank) if source and target else 1


def _could_be_more(position: Position, claim: Claim) -> bool:
    try:
        position.expand_pile(Move(claim.src, claim.dst, 2))
    except IllegalMoveError:
        return False
    return not position.columns()[claim.dst or 0]
