"""Legal moves and their results.

Each public function reads its columns and then calls a twin that takes a `Position` on trust.
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._cards import RANK, TRUE_PARENT, Columns, Position, as_position

Move = tuple[int, int | None, int]


def legal_moves(columns: Columns) -> list[Move]:
    """Every legal move, as ``(src, dst, count)``. A `dst` of `None` is the foundation.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.

    Raises:
        ValueError: A card is unknown.

    >>> from simple_simon import reference
    >>> reference.legal_moves([["KS", "9H", "8H"], ["TC"], ["9D"]])
    [(0, 2, 1), (0, 1, 2), (2, 1, 1)]
    """
    return moves_in(as_position(columns))


def play(columns: Columns, move: Iterable[int | None] | Mapping[str, Any]) -> Position:
    """The columns after a move, as tuples of names. `Game.from_columns` takes them.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.
        move: A `Move`, its dict, or ``(src, dst, count)``, with columns from 0.

    Raises:
        ValueError: A card is unknown, or the move is illegal.

    >>> from simple_simon import reference
    >>> reference.play([["KS", "9H", "8H"], ["TC"]], (0, 1, 2))
    (('KS',), ('TC', '9H', '8H'))
    """
    if isinstance(move, str):
        raise ValueError(f"a move is (src, dst, count) or a Move, not the text {move[:20]!r}")
    if isinstance(move, Mapping):
        move = [move.get(name, "") for name in ("src", "dst", "count")]
    return after_checking(as_position(columns), move)


def is_won(columns: Columns) -> bool:
    """Whether every card has gone to the foundation.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.

    Raises:
        ValueError: A card is unknown.

    >>> from simple_simon import reference
    >>> reference.is_won([[], []]), reference.is_won(reference.deal(24))
    (True, False)
    """
    return not any(as_position(columns))


def perft(columns: Columns, depth: int) -> int:
    """The number of legal move sequences of length `depth`.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.
        depth: The number of moves in a sequence, zero or more.

    Raises:
        ValueError: A card is unknown, or `depth` is negative.

    >>> import simple_simon as ss
    >>> game = ss.Game.deal(24)
    >>> ss.reference.perft(game.columns, 3) == ss.perft(game, 3)
    True
    """
    if operator.index(depth) < 0:
        raise ValueError(f"depth must be zero or more, not {depth}")
    return sequences(as_position(columns), depth)


def run_length(column: Sequence[str]) -> int:
    """How many cards at the open end of `column` descend in one suit."""
    length = min(1, len(column))
    while length < len(column) and TRUE_PARENT.get(column[-length]) == column[-length - 1]:
        length += 1
    return length


def moves_in(position: Position) -> list[Move]:
    empty = [i for i, column in enumerate(position) if not column]
    ending_in: dict[int, list[int]] = {}
    for i, column in enumerate(position):
        if column:
            ending_in.setdefault(RANK[column[-1]], []).append(i)

    moves: list[Move] = []
    for src, column in enumerate(position):
        for count in range(1, run_length(column) + 1):
            for dst in ending_in.get(RANK[column[-count]] + 1, []) + empty:
                moves.append((src, dst, count))
            if count == 13:
                moves.append((src, None, count))
    return moves


def after_checking(position: Position, move: Iterable[int | None]) -> Position:
    """The position after a move, which must be among the legal ones."""
    wanted = tuple(move)
    for legal in moves_in(position):
        if legal == wanted:
            return after(position, legal)
    raise ValueError(f"illegal move {wanted}")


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
    moves = moves_in(position)
    if depth == 1:
        return len(moves)
    total = whole_columns = 0
    for move in moves:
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
