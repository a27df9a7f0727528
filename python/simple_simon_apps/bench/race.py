"""Timing two solvers on the same deals."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from simple_simon import Game, Result, Verdict, solve

from .timing import DisagreementError, Piece, Times, middle, one_round, rounds, timed


class Attempt(NamedTuple):
    """One solver's try at one deal."""

    seconds: float
    verdict: str
    nodes: int = 0


Solver = Callable[[Game], Attempt]
"""It prepares its input first, and times only the search."""

Pair = tuple[Attempt, Attempt]
"""Our attempt at a deal, and theirs."""


def our_solver(**limits: Any) -> Solver:
    """`solve` under `limits`. The time includes reading the winning line."""

    def attempt(game: Game) -> Attempt:
        def work() -> Result:
            result = solve(game, **limits)
            _ = result.moves
            return result

        seconds, result = timed(work)
        return Attempt(seconds, result.verdict, result.nodes)

    return attempt


class Race(NamedTuple):
    """Two solvers' attempts at the same deals. Only those that both decided are equal work."""

    both: list[Pair]
    others: list[Pair]
    total: Times = Times()
    """The time for all the deals that both decided."""
    median: Times = Times()
    """Each side's median time for one of those deals."""


def total(pairs: Sequence[Pair]) -> Times:
    ours, theirs = (sum((pair[side].seconds for pair in pairs), 0.0) for side in (0, 1))
    return Times(ours, theirs)


def decided(pairs: Sequence[Pair]) -> tuple[int, int]:
    """How many of the deals each side decided."""
    ours, theirs = (sum(pair[side].verdict != Verdict.UNKNOWN for pair in pairs) for side in (0, 1))
    return ours, theirs


def race(games: Sequence[Game], ours: Solver, theirs: Solver) -> Race:
    """Times the solvers on every game for a round, and then on those that both decided."""
    attempts: dict[tuple[int, int], Attempt] = {}

    def piece(side: int, i: int, starts_pass: bool) -> float:
        if starts_pass and side == 0:
            _forget()
        attempts[side, i] = (ours, theirs)[side](games[i])
        return attempts[side, i].seconds

    def pieces(side: int, chosen: Sequence[int]) -> list[Piece]:
        return [partial(piece, side, i, i == chosen[0]) for i in chosen]

    every = range(len(games))
    first = one_round(pieces(0, every), pieces(1, every))
    pairs = [(attempts[0, i], attempts[1, i]) for i in every]
    shared = [i for i in every if decided([pairs[i]]) == (1, 1)]
    both, others = [pairs[i] for i in shared], [it for it in pairs if decided([it]) != (1, 1)]
    for i in shared:
        if pairs[i][0].verdict != pairs[i][1].verdict:
            raise DisagreementError(f"the verdict of deal {games[i].deal_id}")
    if not shared:
        return Race(both, others)
    first = [first[0][i] for i in shared], [first[1][i] for i in shared]
    found = rounds(pieces(0, shared), pieces(1, shared), first)
    totals = middle((sum(us), sum(them)) for us, them in found)
    return Race(both, others, totals, middle((median(us), median(them)) for us, them in found))


def _forget() -> None:
    """A processor learns the branches of a few short searches by heart, which would flatter us.

    So each of our passes starts with other deals, which are not timed.
    """
    for deal in range(30_001, 30_151):
        solve(deal, max_nodes=1_000)
