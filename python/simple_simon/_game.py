"""`Game`: a position with the moves that led to it."""

import operator
import os
import sys
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, Self, SupportsIndex, TypeAlias, cast

from . import _core, _migrations
from ._cards import Card, Suit
from ._core import Move, Record, as_move
from ._errors import IllegalMoveError, ParseError

DealId: TypeAlias = SupportsIndex | str
"""A deal's number, or a text such as ``"24"``, ``"ms40000"`` or ``"solvitaire:24"``."""

AnyCard: TypeAlias = Card | str | SupportsIndex
AnyMove: TypeAlias = Move | Sequence[int | None] | dict[str, Any] | str
StrPath: TypeAlias = str | os.PathLike[str]

_TEXT_FORMATS = "table", "fc-solve", "json", "solvitaire", "line"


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
        return cls._of(Record.of_deal(id))

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """The board or saved game in `text`, whose format is recognised by its content.

        Raises `ParseError`, which names the fault and its place. A text that could stand for two
        games is refused, and the error says how to settle it.

        >>> ss.Game.parse(ss.Game.deal(24).table()) == ss.Game.deal(24)
        True
        """
        return cls._of(_core.read(text)[0])

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[AnyCard]]) -> Self:
        """A game that starts from `columns`: ten columns of cards, deepest first.

        A card is a `Card`, its name or its `int`. The columns may have any heights, and a suit that
        is absent counts as finished. Raises `ParseError` for an unknown, missing or repeated
        card.

        >>> spades = [rank + "S" for rank in "KQJT98765432A"]
        >>> ss.Game.from_columns([spades] + [[]] * 9).legal_moves[-1]
        Move(src=0, dst=None, count=13)
        """
        return cls._of(Record.from_columns(columns))

    @classmethod
    def from_deck(cls, cards: Iterable[AnyCard]) -> Self:
        """A game dealt from `cards`: all 52, their names or their ints, in the order dealt.

        They go a row at a time from the left, into columns of 8, 8, 8, 7, 6, 5, 4, 3, 2 and 1.
        Raises `ParseError` for an unknown, missing or repeated card.

        >>> deck = [ss.Card(rank, suit) for suit in ss.Suit for rank in ss.Rank]
        >>> ss.Game.from_deck(deck).columns[8]
        (Card.parse('9C'), Card.parse('6D'))
        """
        return cls._of(Record.from_deck(cards))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """A game that starts from the layout which `encode` gave as `data`.

        Raises `ParseError`, which is a `ValueError`, if the bytes are no layout.

        >>> ss.Game.decode(ss.Game.deal(24).encode()) == ss.Game.deal(24)
        True
        """
        return cls._of(Record.decode(memoryview(data).tobytes()))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The game, with its history, that `to_dict` gave as `data`.

        Raises `ParseError`, which is a `ValueError`, if the data is no saved game.

        >>> ss.Game.from_dict(ss.Game.deal(24).to_dict()).deal_id
        '24'
        """
        import json

        if not isinstance(data, dict) or data.get("format") != "simple-simon":
            raise ParseError('expected the dict of a saved game, with "format": "simple-simon"')
        try:
            text = json.dumps(data, skipkeys=True)
        except (TypeError, ValueError, RecursionError) as error:
            raise ParseError(f"a saved game is plain data: {error}") from None
        return cls._of(Record.from_json(text))

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The ten columns, each with its deepest card first."""
        return self._record.columns()

    @property
    def foundations(self) -> frozenset[Suit]:
        """The suits that have gone up."""
        return self._record.foundations()

    @property
    def deal_id(self) -> str | None:
        """The id of the deal that the game started from, if it has one."""
        return self._record.deal_id()

    @property
    def key(self) -> Hashable:
        """A hashable value for the layout, column order included."""
        return self._record.key()

    @property
    def canonical_key(self) -> Hashable:
        """Like `key`, but equal exactly when two games have the same columns in any order.

        >>> game = ss.Game.deal(24)
        >>> ss.Game.from_columns(game.columns[::-1]).canonical_key == game.canonical_key
        True
        """
        return self._record.canonical_key()

    @property
    def pinned(self) -> frozenset[Card]:
        """The cards that rest on a card not one rank higher. No move adds to them.

        >>> ss.Card.parse("KS") in ss.Game.deal(24).pinned
        True
        """
        return self._record.pinned()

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
        return self._record.moves()

    @property
    def turns(self) -> tuple[tuple[Move, ...], ...]:
        """`history` as the player made it: the moves of a mixed-suit pile form one turn."""
        return self._record.turns()

    @property
    def start(self) -> Self:
        """A new game, as this one was before its first move."""
        return self._of(self._record.start())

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
        return self._record.is_reversible(move)

    def describe(self, move: AnyMove) -> str:
        """`move` in a player's words. It takes the forms that `push` does, and may be a pile.

        Raises `IllegalMoveError` unless it can be played now. A run of four cards or more is
        written by its ends, as ``J♠–A♠``, or ``JS-AS`` where standard output cannot hold symbols.

        >>> ss.Game.deal(24).describe("3-6")
        '8♦ onto 9♦'
        """
        return _core.printable(self._record.describe(move), sys.stdout)

    def encode(self) -> bytes:
        """The layout in 104 bytes: the column and the depth of each card, in the order of `int`.

        Both count from 0, and both are 255 for a card that has gone up.

        >>> at = 2 * int(ss.Card.parse("KS"))
        >>> tuple(ss.Game.deal(24).encode()[at : at + 2])
        (0, 7)
        """
        return self._record.encode()

    def to_dict(self) -> dict[str, Any]:
        """The saved game as plain data, which `json.dumps` takes. `parse` reads that JSON.

        >>> game = ss.Game.deal(24)
        >>> game.push("3-6")
        >>> game.to_dict()
        {'format': 'simple-simon', 'version': 1, 'deal': '24', 'start': ..., 'turns': [[[2, 5, 1]]]}
        """
        import json

        return dict(json.loads(self._record.write("json")))

    def to_text(self, format: str = "line") -> str:
        """The game as a text that `parse` reads back.

        Args:
            format: ``"line"``, which is the ten columns with `` | `` between them, ``"fc-solve"``,
                ``"json"``, ``"solvitaire"`` or ``"table"``. Only ``"json"`` keeps the history.

        >>> ss.Game.deal(24).to_text()
        '4C QH 3C 8C AD JH 8S KS | 5H ... | AS'
        """
        if format not in _TEXT_FORMATS:
            raise ValueError(f"format must be one of {', '.join(_TEXT_FORMATS)}, not {format!r}")
        text = self.table() if format == "table" else self._record.write(format)
        if len(text) > _core.MOST_BYTES:
            raise ValueError(
                f"{len(self.history):,} moves make a save too large to be opened again"
            )
        return text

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
        text = self._record.table((), color)
        return _core.in_ascii(text) if ascii else text

    def svg(self, mark: AnyMove | Collection[Card | str] | None = None) -> str:
        """The table as an SVG picture, which is also how a notebook shows a game.

        Args:
            mark: What to point out: a legal move or pile, in any form that `push` takes, or some
                cards, such as an explanation's `stuck`.

        >>> ss.Game.deal(24).svg(mark="3-6").startswith("<svg")
        True
        """
        from ._svg import draw

        record = self._record.copy()
        is_many = isinstance(mark, Collection) and not isinstance(mark, str | bytes | dict)
        if is_many and all(isinstance(card, Card | str) for card in cast(Collection[object], mark)):
            cards = {Card.parse(str(card)) for card in cast(Collection[object], mark)}
            return draw(record.columns(), record.title(), cards=cards)
        if mark is not None:
            record.describe(mark := as_move(cast(AnyMove, mark)))
        return draw(record.columns(), record.title(), mark)

    def _repr_svg_(self) -> str:
        return self.svg()

    def save(self, path: StrPath) -> None:
        """Writes the start, the turns and the deal id to the file at `path`, for `load` to read.

        A crash or a full disk leaves the old file or the new one, never a part.

        >>> ss.Game.deal(24).save("game.json")
        """
        _core.write_file(path, self.to_text("json").encode())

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

    def __getstate__(self) -> bytes:
        return self._record.pack()

    def __setstate__(self, state: bytes | dict[str, Any]) -> None:
        self._record = Record.unpack(state) if isinstance(state, bytes) else _migrations.game(state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self.key == other.key

    def __str__(self) -> str:
        return _core.printable(self.table(), sys.stdout)

    def __repr__(self) -> str:
        record = self._record.copy()
        return f"<Game: {record.title()}: {record.write('line')}>"


def load(path: StrPath) -> Game:
    """The game in the file at `path`, in any supported format. A save keeps its history.

    Raises `OSError` if the file cannot be read, and `ParseError` if it holds no game.

    >>> ss.Game.deal(24).save("game.json")
    >>> ss.load("game.json").deal_id
    '24'
    """
    with open(os.fspath(path), "rb") as file:
        data = file.read(_core.MOST_BYTES + 1)
    try:
        return Game.parse(data)
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


AnyGame: TypeAlias = Game | DealId


def perft(game: AnyGame, depth: int) -> int:
    """The number of sequences of `depth` legal moves from `game`, which is left unchanged.

    Two engines that agree on these counts very likely agree on the rules.

    >>> game = ss.Game.deal(24)
    >>> ss.perft(game, 1) == len(game.legal_moves)
    True
    """
    return _core.record_of(game).perft(operator.index(depth))
