"""Checking a solution by playing it."""

from collections.abc import Sequence
from typing import NamedTuple

from .._core import Move
from .._errors import IllegalMoveError, ParseError
from .._formats.solution import Claim
from .._game import Game, record_of


class Verification(NamedTuple):
    wins: bool
    played: int
    """How many of the solution's moves were legal, a pile counting as one."""
    reason: str | None = None
    """Why the next one is not."""


def verify(game: Game, claims: Sequence[Claim]) -> Verification:
    """Plays `claims` on a copy of `game`. Raises `ParseError` where the notation is ambiguous."""
    game, doubt = game.copy(), None
    outcome = None
    for played, claim in enumerate(claims):
        size = claim.size
        if size is None:
            size = _size_by_rank(game, claim)
            if doubt is None and _could_be_more(game, claim):
                doubt = played
        try:
            game.push_pile(claim.src, claim.dst, size)
        except IllegalMoveError as error:
            outcome = Verification(False, played, str(error))
            break
    outcome = outcome or Verification(game.is_won, len(claims))

    # With -snx, a move into an empty column has a count unless that is 1. With -sn none has.
    is_extended = any(claim.size and claim.dst is not None for claim in claims)
    if doubt is not None and not outcome.wins and not is_extended:
        raise ParseError(
            f"line {claims[doubt].line}: move {doubt + 1} goes into an empty column, and -sn does "
            "not say whether with one card or with more; use -snx or -m"
        )
    return outcome


def _size_by_rank(game: Game, claim: Claim) -> int:
    source, target = game.columns[claim.src], game.columns[claim.dst or 0]
    return max(1, target[-1].rank - source[-1].rank) if source and target else 1


def _could_be_more(game: Game, claim: Claim) -> bool:
    is_empty = not game.columns[claim.dst or 0]
    return is_empty and record_of(game).allows(Move(claim.src, claim.dst, 2))
