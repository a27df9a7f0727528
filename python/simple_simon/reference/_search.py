"""A complete best-first search: it tries every move, so running out of positions is a proof."""

import heapq
from functools import lru_cache
from itertools import pairwise

from ._rules import RANK, TRUE_PARENT, Columns, Move, Position, after, as_position, legal_moves


@lru_cache(maxsize=1 << 16)
def _untidiness(column: tuple[str, ...]) -> int:
    """How far a column looks from a win. It orders the search and rules nothing out."""
    cost = 3 if column else 0
    for lower, upper in pairwise(column):
        if TRUE_PARENT.get(upper) != lower:
            cost += 3 if RANK[lower] == RANK[upper] + 1 else 4
    return cost


def solve(columns: Columns, max_nodes: int | None = None) -> tuple[str, list[Move]]:
    """``"winnable"`` and a win, ``"unwinnable"``, or ``"unknown"`` after `max_nodes` positions."""
    if max_nodes is not None and max_nodes < 0:
        raise ValueError(f"max_nodes must be zero or more, not {max_nodes}")
    start = as_position(columns)
    came_from: dict[Position, tuple[Position, Move]] = {}
    seen = {frozenset(start)}  # The order of the columns does not matter.
    queue = [(0, 0, start)]
    nodes = 0
    while queue:
        if max_nodes is not None and nodes >= max_nodes:
            return "unknown", []
        nodes += 1
        position = heapq.heappop(queue)[-1]
        if not any(position):
            line = []
            while position in came_from:
                position, move = came_from[position]
                line.append(move)
            return "winnable", line[::-1]
        for move in legal_moves(position):
            child = after(position, move)
            key = frozenset(child)
            if key not in seen:
                seen.add(key)
                came_from[child] = position, move
                heapq.heappush(queue, (sum(map(_untidiness, child)), -len(seen), child))
    return "unwinnable", []
