"""What the commands and the terminal game need of a `Game` beyond its public methods."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TextIO

from ._core import Move
from ._game import Game, record_of
from ._render import table
from ._words import holds_symbols


def allows(game: Game, pile: Move) -> bool:
    """Whether a run or a pile can move now."""
    return record_of(game).allows(pile)


def after(game: Game, move: Move) -> Game:
    """A copy of `game` in which `move` has been played."""
    game = game.copy()
    game.push(move)
    return game


def along(game: Game, moves: Iterable[Move]) -> list[Game]:
    """The game before each of `moves`, and after the last."""
    return list(accumulate(moves, after, initial=game))


def play_turn(game: Game, moves: Iterable[Move]) -> None:
    """Plays all of `moves` as one turn, or none of them."""
    record_of(game).play_turn(moves)


def undo_turn(game: Game) -> tuple[Move, ...]:
    """Takes back the last turn, and returns its moves; none if there is no turn."""
    return record_of(game).undo_turn()


def undo_to(game: Game, length: int) -> Sequence[tuple[Move, ...]]:
    """Takes back whole turns until at most `length` moves are left; gives them, last first."""
    return record_of(game).undo_to(length)


def title(game: Game) -> str:
    """Such as ``Deal 24 after 3 moves``."""
    return record_of(game).title()


def shown(game: Game, stream: TextIO | None) -> str:
    """The table, in the colours and the characters that `stream` can show."""
    return game.table(color=table.wants_color(stream), ascii=not holds_symbols(stream))
