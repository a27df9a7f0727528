"""Legal moves and their results.

Each public function reads its columns and then calls a twin that takes a `Position` on trust.
"""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, cast

from ._cards import RANK, RUNS, TRUE_PARENT, Columns, Position, as_position

Move = tuple[int, int | None, int]


def legal_moves(columns: Columns) -> list[Move]:
    """Every legal move in `columns`, as ``(src, dst, count)``. A `dst` of `None` is the foundation.

    >>> ss.reference.legal_moves([["KS", "9H", "8H"], ["TC"], ["9D"]])
    [(0, 2, 1), (0, 1, 2), (2, 1, 1)]
    """
    return moves_in(as_position(columns))


def play(columns: Columns, move: Iterable[int | None] | Mapping[str, Any]) -> Position:
    """The `columns` after a `move`, as tuples of names, which `Game.from_columns` takes.

    The move may also be its dict. If it is illegal, this raises `ValueError`.

    >>> ss.reference.play([["KS", "9H", "8H"], ["TC"]], (0, 1, 2))
    (('KS',), ('TC', '9H', '8H'))
    """
    if isinstance(move, str):
        raise ValueError(f"a move is (src, dst, count) or a Move, not the text {move[:20]!r}")
    if not isinstance(move, tuple) and isinstance(move, Mapping):
        move = [move.get(name, "") for name in ("src", "dst", "count")]
    position, parts = as_position(columns), tuple(move)
    try:
        return after_checking(position, cast(Move, parts))
    except (TypeError, ValueError):  # Whatever is not three whole numbers is no legal move either.
        raise ValueError(f"illegal move {parts}") from None


def is_won(columns: Columns) -> bool:
    """Whether every card has gone from the `columns` to the foundation.

    >>> ss.reference.is_won([[], []]), ss.reference.is_won(ss.reference.deal(24))
    (True, False)
    """
    return not any(as_position(columns))


def perft(columns: Columns, depth: int) -> int:
    """The number of sequences of `depth` legal moves from `columns`. `depth` is zero or more.

    >>> game = ss.Game.deal(24)
    >>> ss.reference.perft(game.columns, 3) == ss.perft(game, 3)
    True
    """
    if operator.index(depth) < 0:
        raise ValueError(f"depth must be zero or more, not {depth}")
    return sequences(as_position(columns), depth)


def moves_in(position: Position) -> list[Move]:
    empty = []
    homes: dict[int, list[int]] = {}  # For a rank, the columns whose last card takes it.
    for i, column in enumerate(position):
        if column:
            homes.setdefault(RANK[column[-1]] - 1, []).append(i)
        else:
            empty.append(i)

    moves: list[Move] = []
    for src, column in enumerate(position):
        count, parent = 0, None
        for card in reversed(column):
            if count and card != parent:
                break
            count, parent = count + 1, TRUE_PARENT.get(card)
            for dst in homes.get(RANK[card], ()):
                moves.append((src, dst, count))
            for dst in empty:
                moves.append((src, dst, count))
        if count == 13:
            moves.append((src, None, count))
    return moves


def is_legal(position: Position, move: Move) -> bool:
    src, dst, count = move
    if not (0 <= src < len(position) and 0 < count <= len(position[src])):
        return False
    column = position[src]
    if column[-count:] not in RUNS:
        return False
    if dst is None:
        return count == 13
    return 0 <= dst < len(position) and (
        not position[dst] or RANK[position[dst][-1]] == RANK[column[-count]] + 1
    )


def after_checking(position: Position, move: Move) -> Position:
    """The position after a move, or a `ValueError` if it is illegal."""
    if not is_legal(position, move):
        raise ValueError(f"illegal move {move}")
    return after(position, move)


def after(position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal."""
    src, dst, count = move
    columns = list(position)
    columns[src] = position[src][:-count]
    if dst is not None:
        columns[dst] = position[dst] + position[src][-count:]
    return tuple(columns)


def sequences(position: Position, depth: int) -> int:
    """Perft, with the extension's shortcuts, so that timing the two compares equal work.

    The last move is counted and not played. The order of the columns changes no count, so the first
    empty column stands for them all, and moving a whole column into one changes nothing.
    """
    if depth == 0:
        return 1
    if depth == 1:
        return _count_moves(position)
    total = whole_columns = 0
    for move in moves_in(position):
        src, dst, count = move
        if dst is None or position[dst]:
            total += sequences(after(position, move), depth - 1)
        elif count == len(position[src]):
            whole_columns += 1
        elif dst == position.index(()):
            total += position.count(()) * sequences(after(position, move), depth - 1)
    if whole_columns:
        total += whole_columns * sequences(position, depth - 1)
    return total


def _count_moves(position: Position) -> int:
    """``len(moves_in(position))``, without making the moves."""
    homes, empty = [0] * 14, position.count(())
    for column in position:
        if column:
            homes[RANK[column[-1]] - 1] += 1
    total = 0
    for column in position:
        count, parent = 0, None
        for card in reversed(column):
            if count and card != parent:
                break
            count, parent = count + 1, TRUE_PARENT.get(card)
            total += homes[RANK[card]]
        total += count * empty + (count == 13)
    return total
