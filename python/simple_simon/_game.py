"""`Game`: a position with the moves that led to it."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Hashable, Iterable
from typing import Self

from . import _formats, _positions, _words
from ._cards import Card, Suit
from ._core import Move
from ._deals import DealId, parse_deal
from ._errors import ParseError
from ._files import StrPath, write_atomically
from ._record import Record
from ._render import table as _table


class Game:
    """A game of Simple Simon. Make one with `deal`, `parse`, `from_columns` or `load`."""

    __module__ = "simple_simon"
    __slots__ = ("_record",)

    _record: Record

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("make a Game with Game.deal, Game.parse, Game.from_columns or load")

    @classmethod
    def _of(cls, record: Record) -> Self:
        game = object.__new__(cls)
        game._record = record
        return game

    @classmethod
    def deal(cls, id: DealId) -> Self:
        """A numbered deal: ``24`` as in PySolFC, ``"ms40000"`` or ``"solvitaire:24"``."""
        return cls._of(Record.of_deal(parse_deal(id)))

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """A board or a saved game in any supported format, recognised by its content."""
        return cls._of(_formats.read(text))

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[Card | str]]) -> Self:
        """Ten columns of cards or their names, deepest first. Absent suits are finished."""
        return cls._of(Record(_positions.to_position(columns)))

    @property
    def columns(self) -> _positions.Columns:
        """The ten columns, each with its deepest card first."""
        return _positions.to_columns(self._record.position)

    @property
    def foundations(self) -> frozenset[Suit]:
        """The suits that have gone up."""
        return _positions.foundations(self._record.position)

    @property
    def deal_id(self) -> str | None:
        """The id of the deal that the game started from, if it has one."""
        return self._record.deal_id

    @property
    def key(self) -> Hashable:
        """A hashable value for the layout, column order included."""
        return self._record.position.key()

    @property
    def is_won(self) -> bool:
        """Whether all four suits have gone up."""
        return self._record.position.is_won()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move."""
        return self._record.position.legal_moves()

    @property
    def history(self) -> tuple[Move, ...]:
        """The single moves played so far."""
        return tuple(self._record.moves)

    @property
    def turns(self) -> tuple[tuple[Move, ...], ...]:
        """`history` as the player made it: the moves of a mixed-suit pile form one turn."""
        return self._record.turns()

    @property
    def start(self) -> Self:
        """A new game, as this one was before its first move."""
        return self._of(Record(self._record.start, self.deal_id))

    def push(self, move: Move) -> None:
        """Plays `move`. If it is illegal, `IllegalMoveError` says why and nothing changes."""
        self._record.play(move)

    def push_pile(self, src: int, dst: int | None, count: int) -> None:
        """Moves a descending pile of any suits, as one turn of the single moves that it takes."""
        self._record.play_pile(Move(src, dst, count))

    def pop(self) -> Move:
        """Takes back the last single move and returns it."""
        if not self._record.moves:
            raise IndexError("there is no move to take back")
        return self._record.undo()

    def describe(self, move: Move) -> str:
        """A move that is legal now, or a pile that could move, in a player's words."""
        self._record.position.expand_pile(move)
        return _words.printable(_words.describe(self.columns, move))

    def table(self, *, color: bool = False, ascii: bool = False) -> str:
        """The table as text. `str(game)` chooses both options to suit standard output."""
        return _table.draw(self._record, color=color, ascii=ascii)

    def svg(self, mark: Move | None = None) -> str:
        """The table as an SVG picture, with a legal move or pile marked if one is given."""
        from ._render.svg import draw

        if mark is not None:
            self._record.position.expand_pile(mark)
        return draw(self.columns, _table.title(self._record), mark)

    def _repr_svg_(self) -> str:
        return self.svg()

    def save(self, path: StrPath) -> None:
        """Writes the start, the history and the deal id to `path`, atomically."""
        write_atomically(path, _formats.write(self._record, "json").encode())

    def copy(self) -> Self:
        """An independent game with the same history."""
        return self._of(self._record.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> object:
        from ._formats import native

        return native.to_document(self._record)

    def __setstate__(self, state: dict[str, object]) -> None:
        from ._formats import native

        self._record = native.from_document(state)

    def __eq__(self, other: object) -> bool:
        return self.key == other.key if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        stream = sys.stdout
        return self.table(color=_table.wants_color(stream), ascii=not _words.holds_symbols(stream))

    def __repr__(self) -> str:
        return f"<Game: {_table.title(self._record)}: {self._record.position}>"


def load(path: StrPath) -> Game:
    """The game in the file at `path`, in any supported format. A save keeps its history."""
    with open(os.fspath(path), "rb") as file:
        data = _formats.read_bounded(file)
    try:
        return Game.parse(data)
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


def record_of(game: Game) -> Record:
    """What `game` wraps, or a clear error for anything that is not a game."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, such as Game.deal(24), not {type(game).__name__}")
    return game._record


def perft(game: Game, depth: int) -> int:
    """The number of legal move sequences of length `depth`."""
    return record_of(game).position.copy().perft(operator.index(depth))
