"""A complete best-first search: it tries every move, so running out of positions is a proof."""

from collections import Counter, defaultdict
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import log2

from ._cards import RANK, TRUE_PARENT, Columns, Position, as_position, without_duplicates
from ._counting import lost_by_counting
from ._rules import Move, after, moves_in

MOST_BYTES = 1 << 30
_BYTES_PER_POSITION, _BYTES_PER_COLUMN = 760, 16

_PENALTY = 20  # For each doubling of a stage's turns, on the scale of `_appraise`.
_BIT = {card: 1 << i for i, card in enumerate(RANK)}
_UNTIDY = 1 << len(_BIT)


def solve(columns: Columns, max_nodes: int | None = 1_000_000) -> tuple[str, list[Move]]:
    """Searches for a win from `columns`, and returns the verdict and the moves.

    The verdict is ``"winnable"``, ``"unwinnable"`` (a proof) or ``"unknown"``. The moves are empty
    unless it is the first, and `Game.push` takes each of them.

    Args:
        max_nodes: How many positions to expand before answering ``"unknown"``. The search also
            stops before it holds about 1 GiB. `None` lifts both limits, and a hard deal can then
            take more time and memory than you have.

    >>> ss.reference.solve(["KS QS JS TS 9S 8S 7S".split(), "6S 5S 4S 3S 2S AS".split()])
    ('winnable', [(1, 0, 6), (0, None, 13)])
    """
    if max_nodes is not None and max_nodes < 0:
        raise ValueError(f"max_nodes must be zero or more, not {max_nodes}")
    return decide(without_duplicates(as_position(columns)), max_nodes)[:2]


def decide(start: Position, max_nodes: int | None) -> tuple[str, list[Move], int]:
    """The verdict, the moves, and how many positions were expanded."""
    return ("unwinnable", [], 0) if lost_by_counting(start) else search(start, max_nodes)


def search(start: Position, max_nodes: int | None) -> tuple[str, list[Move], int]:
    """`decide` with no pruning.

    Positions with the same cards pinned form a *stage*, and its tidiest is expanded first. A stage
    waits longer for each turn that it has had, so that one dead end cannot take up the search.
    """
    most_held = MOST_BYTES // (_BYTES_PER_POSITION + _BYTES_PER_COLUMN * len(start))
    appraise = lru_cache(maxsize=1 << 16)(_appraise)
    # The order of the columns does not matter, so a position is known by its sorted columns.
    came_from: dict[Position, tuple[Position, Move] | None] = {_sorted(start): None}
    stage = sum(map(appraise, start)) % _UNTIDY
    waiting = defaultdict(list, {stage: [(0, 0, start)]})
    turns, had, nodes = [(0.0, stage)], Counter[int](), 0

    def line_up(stage: int) -> None:
        tidiest = waiting[stage][0][0]
        heappush(turns, (tidiest + _PENALTY * log2(1 + had[stage]), stage))

    while turns:
        if max_nodes is not None and (nodes >= max_nodes or len(came_from) >= most_held):
            return "unknown", [], nodes
        stage = heappop(turns)[1]
        position = heappop(waiting[stage])[-1]
        had[stage] += 1
        nodes += 1
        if not any(position):
            line = []
            while step := came_from[_sorted(position)]:
                position, move = step
                line.append(move)
            return "winnable", line[::-1], nodes
        for move in moves_in(position):
            dst = move[1]
            if dst is not None and not position[dst] and dst != position.index(()):
                continue  # The first empty column gave the same columns in another order.
            child = after(position, move)
            key = _sorted(child)
            if key not in came_from:
                came_from[key] = position, move
                untidiness, pinned = divmod(sum(map(appraise, child)), _UNTIDY)
                heappush(waiting[pinned], (untidiness, -len(came_from), child))
                if pinned != stage and len(waiting[pinned]) == 1:
                    line_up(pinned)
        if waiting[stage]:
            line_up(stage)
    return "unwinnable", [], nodes


def _sorted(position: Position) -> Position:
    return tuple(sorted(position))


def _appraise(column: tuple[str, ...]) -> int:
    """How far a column looks from a win, times `_UNTIDY`, plus a bit for each pinned card.

    The sum over a position's columns is then the same two things for the position.
    """
    untidiness = 0 if not column else 2 if RANK[column[0]] == 13 else 6
    pinned = 0
    for under, card in pairwise(column):
        if RANK[under] != RANK[card] + 1:
            untidiness, pinned = untidiness + 6, pinned | _BIT[card]
        elif under != TRUE_PARENT[card]:
            untidiness += 5
    return untidiness * _UNTIDY + pinned
