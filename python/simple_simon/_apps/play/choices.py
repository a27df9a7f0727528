"""The moves that a player's gestures stand for."""

from collections.abc import Sequence

from ... import Card, Game, IllegalMoveError, Move, Rank
from ..._game import record_of
from ..._words import runs, why_illegal

_COUNTS = range(1, len(Rank) + 1)


def run_length(column: Sequence[Card]) -> int:
    """How many cards at the open end of a column are of one suit and in descending order."""
    return len(runs(column)[-1]) if column else 0


def moves_of(game: Game, column: int, count: int) -> list[Move]:
    """Where the last `count` cards of `column` can go, the most obvious place first."""
    columns = game.columns
    suit = columns[column][-count].suit

    def obviousness(move: Move) -> int:
        if move.dst is None:
            return 0
        if not columns[move.dst]:
            return 3
        return 1 if columns[move.dst][-1].suit is suit else 2

    moves = (Move(column, dst, count) for dst in [None, *range(len(columns))])
    return sorted((move for move in moves if record_of(game).allows(move)), key=obviousness)


def natural_count(game: Game, column: int) -> int:
    """How much of a column a player most likely means: a whole suit, else the longest pile that
    fits on a card, else its run."""
    columns = game.columns
    moves = (m for count in _COUNTS[: len(columns[column])] for m in moves_of(game, column, count))
    onto_cards = (move.count for move in moves if move.dst is None or columns[move.dst])
    return max(onto_cards, default=run_length(columns[column]))


def fitting(game: Game, src: int, dst: int | None, count: int) -> Move:
    """The move of `count` cards, or of however many from `src` fit on `dst` if those do not."""
    moves = (Move(src, dst, size) for size in [count, *_COUNTS])
    return next((move for move in moves if record_of(game).allows(move)), Move(src, dst, count))


def finished_suit(game: Game) -> Move | None:
    return next((move for move in game.legal_moves if move.dst is None), None)


def refusal(game: Game, move: Move) -> str | None:
    """Why a run or a pile cannot move, as a sentence; `None` if it can."""
    try:
        game.describe(move)
    except IllegalMoveError as error:
        return f"Not allowed: {why_illegal(error)}."
    return None
