"""What the applications need of a `Game` beyond its public methods."""

from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import TextIO

from .._cards import Card
from .._core import Move
from .._game import Game, record_of
from .._render import table
from .._words import holds_symbols


def after(game: Game, move: Move) -> Game:
    """A copy of `game` in which `move` has been played."""
    game = game.copy()
    game.push(move)
    return game


def along(game: Game, moves: Iterable[Move]) -> list[Game]:
    """The game before each of `moves`, and after the last."""
    return list(accumulate(moves, after, initial=game))


def shown(game: Game, stream: TextIO | None, marked: Collection[Card] = ()) -> str:
    """The table, in the colours and the characters that `stream` can show."""
    color, ascii = table.wants_color(stream), not holds_symbols(stream)
    return table.draw(record_of(game), color=color, ascii=ascii, marked=marked)
