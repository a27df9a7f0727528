"""Legal moves and their results."""

from collections.abc import Sequence
from itertools import pairwise

Columns = Sequence[Sequence[str]]
Position = tuple[tuple[str, ...], ...]
Move = tuple[int, int | None, int]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RANK = {letter + suit: rank for rank, letter in enumerate(RANKS, 1) for suit in SUITS}
TRUE_PARENT = {low + suit: high + suit for low, high in pairwise(RANKS) for suit in SUITS}
"""The next rank of each card's own suit. Kings have none."""


def run_length(column: Sequence[str]) -> int:
    """How many cards at the open end of `column` descend in one suit."""
    length = min(1, len(column))
    while length < len(column) and TRUE_PARENT.get(column[-length]) == column[-length - 1]:
        length += 1
    return length


def legal_moves(columns: Columns) -> list[Move]:
    """Every legal move."""
    empty = [i for i, column in enumerate(columns) if not column]
    ending_in: dict[int, list[int]] = {}
    for i, column in enumerate(columns):
        if column:
            ending_in.setdefault(RANK[column[-1]], []).append(i)

    moves: list[Move] = []
    for src, column in enumerate(columns):
        for count in range(1, run_length(column) + 1):
            for dst in ending_in.get(RANK[column[-count]] + 1, []) + empty:
                moves.append((src, dst, count))
            if count == 13:
                moves.append((src, None, count))
    return moves


def play(columns: Columns, move: Move) -> Position:
    """The position after `move`. Raises `ValueError` if the move is illegal."""
    src, dst, count = move
    if (src, dst, count) not in legal_moves(columns):
        raise ValueError(f"illegal move {(src, dst, count)}")
    return after(as_position(columns), (src, dst, count))


def as_position(columns: Columns) -> Position:
    return tuple(map(tuple, columns))


def after(position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal."""
    src, dst, count = move
    columns = list(position)
    columns[src] = position[src][:-count]
    if dst is not None:
        columns[dst] = position[dst] + position[src][-count:]
    return tuple(columns)


def perft(columns: Columns, depth: int) -> int:
    """The number of legal move sequences of length `depth`."""
    if depth < 0:
        raise ValueError(f"depth must be zero or more, not {depth}")
    return _perft(as_position(columns), depth) if depth else 1


def _perft(position: Position, depth: int) -> int:
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(_perft(after(position, move), depth - 1) for move in moves)
