"""A complete best-first search: it tries every move, so running out of positions is a proof."""

import heapq
from functools import lru_cache
from itertools import pairwise

from ._cards import RANK, TRUE_PARENT, Columns, Position, as_position, without_duplicates
from ._rules import Move, after, moves_in


def _untidiness(column: tuple[str, ...]) -> int:
    """How far a column looks from a win. It orders the search and rules nothing out."""
    cost = 3 if column else 0
    for lower, upper in pairwise(column):
        if TRUE_PARENT.get(upper) != lower:
            cost += 3 if RANK[lower] == RANK[upper] + 1 else 4
    return cost


def solve(columns: Columns, max_nodes: int | None = None) -> tuple[str, list[Move]]:
    """Searches for a win, and returns the verdict and the moves.

    The verdict is ``"winnable"``, ``"unwinnable"`` (a proof) or ``"unknown"``. The moves are empty
    unless it is the first, and `Game.push` takes each of them.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.
        max_nodes: How many positions to expand before answering ``"unknown"``. `None` is no limit,
            and a hard deal can then take more time and memory than you have.

    Raises:
        ValueError: A card is unknown or appears twice, or `max_nodes` is negative.

    >>> from simple_simon import reference
    >>> reference.solve([["KS", "QS", "JS", "TS", "9S", "8S", "7S"], "6S 5S 4S 3S 2S AS".split()])
    ('winnable', [(1, 0, 6), (0, None, 13)])
    """
    if max_nodes is not None and max_nodes < 0:
        raise ValueError(f"max_nodes must be zero or more, not {max_nodes}")
    return search(without_duplicates(as_position(columns)), max_nodes)[:2]


def search(start: Position, max_nodes: int | None) -> tuple[str, list[Move], int]:
    """The verdict, the moves, and how many positions were expanded."""
    untidiness = lru_cache(maxsize=1 << 16)(_untidiness)
    came_from: dict[Position, tuple[Position, Move]] = {}
    seen = {frozenset(start)}  # The order of the columns does not matter.
    queue = [(0, 0, start)]
    nodes = 0
    while queue:
        if max_nodes is not None and nodes >= max_nodes:
            return "unknown", [], nodes
        nodes += 1
        position = heapq.heappop(queue)[-1]
        if not any(position):
            line = []
            while position in came_from:
                position, move = came_from[position]
                line.append(move)
            return "winnable", line[::-1], nodes
        for move in moves_in(position):
            child = after(position, move)
            key = frozenset(child)
            if key not in seen:
                seen.add(key)
                came_from[child] = position, move
                heapq.heappush(queue, (sum(map(untidiness, child)), -len(seen), child))
    return "unwinnable", [], nodes
