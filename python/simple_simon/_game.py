"""`Game`: a position with the moves that led to it."""

import operator
import os
import sys
import warnings
from collections.abc import Hashable, Iterable
from typing import Any, Self, TypeAlias

from . import _formats, _positions, _words
from ._cards import BY_CODE, Card, Suit
from ._core import Move, Position, Record, as_move
from ._deals import DealId, parse_deal
from ._errors import IllegalMoveError, ParseError
from ._files import StrPath, write_atomically
from ._render import table as _table

AnyMove: TypeAlias = Move | tuple[int, int | None, int] | dict[str, Any] | str

TEXT_FORMATS = ("table", *_formats.WRITERS)


class _LegalMoves(tuple[Move, ...]):
    __slots__ = ()

    def __contains__(self, move: Any) -> bool:
        try:
            return super().__contains__(as_move(move))
        except (TypeError, IllegalMoveError):
            return False

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


class Game:
    """A game of Simple Simon. Make one with `deal`, `parse`, `from_columns`, `from_deck` or `load`.

    Games are equal when their layouts are, and are not hashable; `key` is. Threads may share a
    game, as each method and property is atomic.

    >>> game = ss.Game.deal(24)
    >>> game.push("3-6")
    >>> len(game.history), game.is_won
    (1, False)
    """

    __module__ = "simple_simon"
    __slots__ = ("_record",)

    # Each call on the record is atomic. So a method makes one call, or else works on a copy.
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
        """The numbered deal `id`: ``24`` as in PySolFC, ``"ms40000"`` or ``"solvitaire:24"``.

        Raises `ParseError` for an id that no numbering has.

        >>> ss.Game.deal(24).columns[9]
        (Card.parse('AS'),)
        """
        return cls._of(Record.of_deal(parse_deal(id)))

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """The board or saved game in `text`, whose format is recognised by its content.

        Raises `ParseError`, which names the fault and its place. Rows of a fresh deal that show
        no gaps could be those of its mirror image, so they issue a `UserWarning`.

        >>> ss.Game.parse(ss.Game.deal(24).table()) == ss.Game.deal(24)
        True
        """
        return cls._of(_read(text))

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[Card | str]]) -> Self:
        """A game that starts from `columns`: ten columns of cards or their names, deepest first.

        They may have any heights, and a suit that is absent counts as finished. Raises `ParseError`
        for an unknown, missing or repeated card.

        >>> spades = [rank + "S" for rank in "KQJT98765432A"]
        >>> ss.Game.from_columns([spades] + [[]] * 9).legal_moves[-1]
        Move(src=0, dst=None, count=13)
        """
        return cls._of(Record(_positions.to_position(columns)))

    @classmethod
    def from_deck(cls, cards: Iterable[Card | str]) -> Self:
        """A game dealt from `cards`: all 52 or their names, the first to be dealt first.

        They go a row at a time from the left, into columns of 8, 8, 8, 7, 6, 5, 4, 3, 2 and 1.
        Raises `ParseError` for an unknown, missing or repeated card.

        >>> deck = [ss.Card(rank, suit) for suit in ss.Suit for rank in ss.Rank]
        >>> ss.Game.from_deck(deck).columns[8]
        (Card.parse('9C'), Card.parse('6D'))
        """
        return cls._of(Record(_positions.deal_out(cards)))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """A game that starts from the layout which `encode` gave as `data`.

        Raises `ParseError`, which is a `ValueError`, if the bytes are no layout.

        >>> ss.Game.decode(ss.Game.deal(24).encode()) == ss.Game.deal(24)
        True
        """
        return cls._of(Record(Position.decode(memoryview(data).tobytes())))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The game, with its history, that `to_dict` gave as `data`.

        Raises `ParseError`, which is a `ValueError`, if the data is no saved game.

        >>> ss.Game.from_dict(ss.Game.deal(24).to_dict()).deal_id
        '24'
        """
        from ._formats import native

        if not isinstance(data, dict) or data.get("format") != native.FORMAT:
            raise ParseError(f'expected the dict of a saved game, with "format": "{native.FORMAT}"')
        return cls._of(native.from_document(data))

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
    def canonical_key(self) -> Hashable:
        """Like `key`, but equal exactly when two games have the same columns in any order.

        >>> game = ss.Game.deal(24)
        >>> ss.Game.from_columns(game.columns[::-1]).canonical_key == game.canonical_key
        True
        """
        return self._record.position.canonical_key()

    @property
    def pinned(self) -> frozenset[Card]:
        """The cards that rest on a card not one rank higher. No move adds to them.

        >>> ss.Card.parse("KS") in ss.Game.deal(24).pinned
        True
        """
        return frozenset(map(BY_CODE.__getitem__, self._record.position.pinned()))

    @property
    def is_won(self) -> bool:
        """Whether all four suits have gone up."""
        return self._record.is_won()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move. ``move in game.legal_moves`` takes any form that `is_legal` does."""
        return _LegalMoves(self._record.legal_moves())

    @property
    def history(self) -> tuple[Move, ...]:
        """The single moves played so far."""
        return self._record.moves

    @property
    def turns(self) -> tuple[tuple[Move, ...], ...]:
        """`history` as the player made it: the moves of a mixed-suit pile form one turn."""
        return self._record.turns()

    @property
    def start(self) -> Self:
        """A new game, as this one was before its first move."""
        return self._of(Record(self._record.start, self.deal_id))

    def is_legal(self, move: AnyMove) -> bool:
        """Whether `push` would play `move`. A text that is no move raises `ParseError`.

        >>> game = ss.Game.deal(24)
        >>> game.is_legal("3-6"), game.is_legal((0, 1, 1))
        (True, False)
        """
        try:
            return self._record.is_legal(move)
        except IllegalMoveError:  # A column or a count that no position has.
            return False

    def push(self, move: AnyMove) -> None:
        """Plays a single move. If it is illegal, `IllegalMoveError` says why and nothing changes.

        Args:
            move: A `Move`, a tuple ``(src, dst, count)`` or the dict of `Move.to_dict`, all with
                columns from 0; or a text such as ``"8-3x2"``, with columns from 1.

        >>> game = ss.Game.deal(24)
        >>> game.push((2, 5, 1))
        >>> game.push("1-2")
        Traceback (most recent call last):
        simple_simon.IllegalMoveError: 1-2 is illegal: KS cannot go on 6D, which is not one rank...
        """
        self._record.play(move)

    def push_pile(self, src: int, dst: int | None, count: int) -> None:
        """Moves a descending pile of any suits, as one turn of the single moves that it takes.

        If the pile cannot move, `IllegalMoveError` says why and nothing changes.

        Args:
            src: The column that the pile leaves, from 0.
            dst: The column that it goes to, or `None` for the foundation.
            count: The number of cards in the pile.

        >>> spades, hearts = ([rank + suit for rank in "KQJT98765432"] for suit in "SH")
        >>> game = ss.Game.from_columns([[*spades, "AH"], [*hearts, "AS"]] + [[]] * 8)
        >>> game.push_pile(0, 9, 2)
        >>> [[str(move) for move in turn] for turn in game.turns]
        [['1-3', '1-10', '3-10']]
        """
        self._record.play_pile(Move(src, dst, count))

    def pop(self) -> Move:
        """Takes back the last single move and returns it. Raises `IndexError` if there is none.

        >>> game = ss.Game.deal(24)
        >>> game.push("3-6")
        >>> game.pop()
        Move(src=2, dst=5, count=1)
        """
        return self._record.undo()

    def is_reversible(self, move: AnyMove) -> bool:
        """Whether another move can take `move` back. Raises `IllegalMoveError` unless it is legal.

        Only the moves of `pinned` cards and those to the foundation cannot be taken back, so no
        other move can lose the game.

        >>> ss.Game.deal(24).is_reversible("3-6")
        False
        """
        return self._record.position.is_reversible(move)

    def describe(self, move: AnyMove) -> str:
        """`move` in a player's words. It takes the forms that `push` does, and may be a pile.

        Raises `IllegalMoveError` unless it can be played now. A run of four cards or more is
        written by its ends, as ``J♠–A♠``, or ``JS-AS`` where standard output cannot hold symbols.

        >>> ss.Game.deal(24).describe("3-6")
        '8♦ onto 9♦'
        """
        return _words.printable(self._record.position.describe(move))

    def encode(self) -> bytes:
        """The layout in 104 bytes: the column and the depth of each card, in the order of `int`.

        Both count from 0, and both are 255 for a card that has gone up.

        >>> at = 2 * int(ss.Card.parse("KS"))
        >>> tuple(ss.Game.deal(24).encode()[at : at + 2])
        (0, 7)
        """
        return self._record.position.encode()

    def to_dict(self) -> dict[str, Any]:
        """The saved game as plain data, which `json.dumps` takes. `parse` reads that JSON.

        >>> game = ss.Game.deal(24)
        >>> game.push("3-6")
        >>> game.to_dict()
        {'format': 'simple-simon', 'version': 1, 'deal': '24', 'start': ..., 'turns': [[[2, 5, 1]]]}
        """
        from ._formats import native

        return native.to_document(self._record.copy())

    def to_text(self, format: str = "line") -> str:
        """The game as a text that `parse` reads back.

        Args:
            format: ``"line"``, which is the ten columns with `` | `` between them, ``"fc-solve"``,
                ``"json"``, ``"solvitaire"`` or ``"table"``. Only ``"json"`` keeps the history.

        >>> ss.Game.deal(24).to_text()
        '4C QH 3C 8C AD JH 8S KS | 5H ... | AS'
        """
        if format not in TEXT_FORMATS:
            raise ValueError(f"format must be one of {', '.join(TEXT_FORMATS)}, not {format!r}")
        return self.table() if format == "table" else _formats.write(self._record.copy(), format)

    def table(self, *, color: bool = False, ascii: bool = False) -> str:
        """The table as text. `str(game)` is this with no colour, and symbols where they print.

        Args:
            color: Whether to mark the red suits with a terminal's colour codes.
            ascii: Whether to write suits as letters instead of symbols.

        >>> print(ss.Game.deal(24).table(ascii=True))
        Deal 24
          1    2    3    4    5    6    7    8    9   10
         4C   5H   QC   5D   2D   7H   AH   7S   2C   AS
        ...
        """
        return _table.draw(self._record.copy(), color=color, ascii=ascii)

    def svg(self, mark: AnyMove | None = None) -> str:
        """The table as an SVG picture, which is also how a notebook shows a game.

        Args:
            mark: A move or a pile to point out, in any form that `push` takes. It must be legal.

        >>> ss.Game.deal(24).svg(mark="3-6").startswith("<svg")
        True
        """
        from ._render.svg import draw

        record = self._record.copy()
        if mark is not None:
            mark = as_move(mark)
            record.position.expand_pile(mark)
        return draw(_positions.to_columns(record.position), record.title(), mark)

    def _repr_svg_(self) -> str:
        return self.svg()

    def save(self, path: StrPath) -> None:
        """Writes the start, the turns and the deal id to the file at `path`, for `load` to read.

        A crash or a full disk leaves the old file or the new one, never a part.

        >>> ss.Game.deal(24).save("game.json")
        """
        write_atomically(path, self.to_text("json").encode())

    def copy(self) -> Self:
        """An independent game with the same history.

        >>> game = ss.Game.deal(24)
        >>> game.copy().push("3-6")
        >>> game.history
        ()
        """
        return self._of(self._record.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> object:
        return self.to_dict()

    def __setstate__(self, state: dict[str, object]) -> None:
        from ._formats import native

        self._record = native.from_document(state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self.key == other.key

    def __str__(self) -> str:
        return self.table(ascii=not _words.holds_symbols(sys.stdout))

    def __repr__(self) -> str:
        record = self._record.copy()
        return f"<Game: {record.title()}: {record.position}>"


def load(path: StrPath) -> Game:
    """The game in the file at `path`, in any supported format. A save keeps its history.

    Raises `OSError` if the file cannot be read, and `ParseError` if it holds no game. Warns as
    `Game.parse` does.

    >>> ss.Game.deal(24).save("game.json")
    >>> ss.load("game.json").deal_id
    '24'
    """
    with open(os.fspath(path), "rb") as file:
        data = _formats.read_bounded(file)
    try:
        return Game._of(_read(data, f"{os.fsdecode(path)}: "))
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


def _read(data: str | bytes, prefix: str = "") -> Record:
    """For `Game.parse` and `load`, whose caller a warning points at."""
    reading = _formats.read(data)
    if reading.assumption:
        warnings.warn(prefix + reading.assumption, UserWarning, stacklevel=3)
    return reading.record


AnyGame: TypeAlias = Game | DealId


def record_of(game: AnyGame) -> Record:
    """What a game wraps, or a new record for a deal id."""
    if isinstance(game, Game):
        return game._record
    try:
        return Record.of_deal(parse_deal(game))
    except TypeError:
        raise TypeError(
            f"expected a Game or a deal id, such as Game.deal(24) or 24, not {type(game).__name__}"
        ) from None


def perft(game: AnyGame, depth: int) -> int:
    """The number of sequences of `depth` legal moves from `game`, which is left unchanged.

    Two engines that agree on these counts very likely agree on the rules.

    >>> game = ss.Game.deal(24)
    >>> ss.perft(game, 1) == len(game.legal_moves)
    True
    """
    return record_of(game).position.perft(operator.index(depth))
