"""The end of a game that needs no more thought.

That is a game which this routine wins, with no search and no move taken back:

1. Send a finished suit up, or put a run on the next card of its own suit.
2. If there is no such move, and every card but the kings lies on the next rank, put a run into an
   empty column.

The routine is played out on a copy, so the offer to finish is made only with a win in hand. It
ends, because the first rule's moves are never undone, and a run that the second has moved lies
alone in its column until the first moves it again.
"""

from ... import Game, Move, Rank
from ..games import after
from .choices import finished_suit, run_length


def plain_finish(game: Game) -> list[Move]:
    """The moves with which the routine wins, or none if it does not."""
    game, line = game.copy(), []
    while move := _gain(game) or _making_room(game):
        game.push(move)
        line.append(move)
    return line if game.is_won else []


def _gain(game: Game) -> Move | None:
    columns = game.columns
    joins = (
        move
        for move in game.legal_moves
        if move.dst is not None
        and columns[move.dst]
        and columns[move.dst][-1].suit is columns[move.src][-1].suit
    )
    return finished_suit(game) or next(joins, None)


def _making_room(game: Game) -> Move | None:
    """Moves the lowest run, and for choice one that lets a suit be joined at once."""
    columns = game.columns
    if all(columns) or any(card.rank is not Rank.KING for card in game.pinned):
        return None

    def promise(move: Move) -> tuple[bool, int]:
        return _gain(after(game, move)) is not None, -columns[move.src][-move.count].rank

    moves = [
        Move(src, columns.index(()), run_length(column))
        for src, column in enumerate(columns)
        if run_length(column) < len(column)
    ]
    return max(moves, key=promise, default=None)
