"""Checking a solution by playing it."""

from collections.abc import Iterable
from typing import NamedTuple

from simple_simon import Game, IllegalMoveError, Move, ParseError
from simple_simon._core import record_of

from .solution import Claim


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
    position, played = record_of(game).without_history().game(), 0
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
            position.push_pile(claim.src, claim.dst, size)
            played += 1
        except IllegalMoveError as error:
            failure = Verification(False, played, str(error), claim.line)
    outcome = failure or Verification(position.is_won, played)

    # With -snx, a move into an empty column has a count unless that is 1. With -sn none has.
    if doubt and not outcome.wins and not has_counts:
        raise ParseError(
            f"{doubt} goes into an empty column, and -sn does not say whether with one card or "
            "with more; use -snx or -m"
        )
    return outcome


def _size_by_rank(position: Game, claim: Claim) -> int:
    columns = position.columns
    source, target = columns[claim.src], columns[claim.dst or 0]
    return max(1, target[-1].rank - source[-1].rank) if source and target else 1


def _could_be_more(position: Game, claim: Claim) -> bool:
    is_into_empty = not position.columns[claim.dst or 0]
    return is_into_empty and not record_of(position).refusal(Move(claim.src, claim.dst, 2))
