"""The answers to a player's questions. The extension makes them, and they are plain values."""

import sys
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, Any, Self

from . import _core, _migrations
from ._cards import Card
from ._core import Move
from ._errors import KEYWORDS, Limit, UndecidedError


class Difficulty(IntEnum):
    """A winnable game's grade, by how often a simulated player wins it.

    That is 30 % of the time or more for `EASY`, 10 % for `MEDIUM`, 2 % for `HARD`, and less for
    `EXPERT`. Grades are ints that sort in that order. `str` gives the name in lower case, and
    ``Difficulty("easy")`` looks a grade up by its name.
    """

    __module__ = "simple_simon"

    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> Self: ...

    @classmethod
    def _missing_(cls, value: object) -> "Difficulty | None":
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class _Worded:
    """An answer whose `str` is its words, which is also how a notebook shows it."""

    _text: str

    def _words(self) -> str:
        return self._text

    def __str__(self) -> str:
        return _core.printable(self._words(), sys.stdout)

    def _repr_html_(self) -> str:
        from html import escape

        return "".join(f"<p>{escape(line)}</p>" for line in self._words().splitlines())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True)
class Plan(_Worded):
    """The answer of `plan`. `str` gives it in a player's words, and a notebook shows those."""

    __module__ = "simple_simon"

    moves: tuple[Move, ...]
    """The moves that following `hint` makes, up to one more empty column or a finished suit.

    There are twelve at most, and they begin a shortest win wherever the hint does.
    """
    losing_moves: tuple[Move, ...] | None
    """The legal moves that lose the game now, or `None` if that was left open."""
    _text: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the plan's words, as plain data that `json.dumps` takes.

        >>> ss.plan(24).to_dict()
        {'moves': [{'src': ...}], 'losing_moves': [], 'text': 'Move ...'}
        """
        losing = self.losing_moves
        return {
            "moves": [move.to_dict() for move in self.moves],
            "losing_moves": None if losing is None else [move.to_dict() for move in losing],
            "text": self._text,
        }


@dataclass(frozen=True)
class Note(_Worded):
    """What one turn cost. `str` gives it in a player's words, and a notebook shows those."""

    __module__ = "simple_simon"

    to_win: int | None
    """The length of the shortest win after the turn, or `None` if the game is then lost."""
    cost: int | None
    """The turn's own moves, plus `to_win`, less the shortest win before it; or `None` likewise."""
    better: Move | None
    """The first move of a shortest win before a turn that wasted moves, or lost the game."""
    exact: bool
    """`False` if a limit left these resting on the best win found, and not on a proof."""
    _text: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the note's words, as plain data that `json.dumps` takes.

        >>> game = ss.Game.deal(24)
        >>> game.push(ss.hint(game))
        >>> ss.annotate(game)[0].to_dict()
        {'to_win': 66, 'cost': 0, 'better': None, 'exact': True, 'text': 'Turn 1, ...'}
        """
        return {
            "to_win": self.to_win,
            "cost": self.cost,
            "better": self.better and self.better.to_dict(),
            "exact": self.exact,
            "text": self._text,
        }


@dataclass(frozen=True)
class Reason(_Worded):
    """Why a card blocks its column for good. `str` gives it in a player's words.

    >>> reason = ss.explain(ss.Game.deal(6)).reasons[0]
    >>> str(reason.card), sorted(map(str, reason.buried))
    ('2D', ['3C', '3D', '3H', '3S'])
    """

    __module__ = "simple_simon"

    card: Card
    """The stuck card that is nearest the open end of its column."""
    buried: frozenset[Card]
    """The cards one rank above it that are on the table, and that no line of play opens."""
    _text: str = field(repr=False)


@dataclass(frozen=True)
class Explanation(_Worded):
    """Why a game is lost. `str` gives it in a player's words, and a notebook shows those.

    If a limit was reached once the stuck cards were known, the words are fewer, and `reasons` and
    `best_try` raise `UndecidedError`.
    """

    __module__ = "simple_simon"

    stuck: frozenset[Card]
    """Every card that rests on a card not one rank higher, and that no line of play moves."""
    _text: str = field(repr=False, compare=False)
    _position: bytes = field(repr=False, default=b"")
    _reasons: tuple[Reason, ...] = field(repr=False, compare=False, default=())
    _best_try: tuple[Move, ...] = field(repr=False, compare=False, default=())
    _limit: Limit | None = field(repr=False, compare=False, default=None)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """A `Reason` for each column that has a stuck card, from left to right."""
        if self._limit:
            raise UndecidedError(self._limit)
        return self._reasons

    @property
    def best_try(self) -> tuple[Move, ...]:
        """A legal line that moves as many of the game's `pinned` cards as any line can."""
        if self._limit:
            raise UndecidedError(self._limit)
        return self._best_try

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the explanation's words, as plain data that `json.dumps` takes.

        Each reason has its `card`, `buried` and `text`. If a limit left `reasons` and `best_try`
        open, they are `None`.

        >>> "JH" in ss.explain(ss.Game.deal(6)).to_dict()["stuck"]
        True
        """
        found: dict[str, Any] = {"stuck": _names(self.stuck), "reasons": None, "best_try": None}
        if not self._limit:
            found["reasons"] = [
                {"card": str(it.card), "buried": _names(it.buried), "text": it._text}
                for it in self.reasons
            ]
            found["best_try"] = [move.to_dict() for move in self.best_try]
        return {**found, "text": self._words()}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_version": _migrations.EXPLANATION_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(_migrations.explanation(state))


class ReviewStatus(StrEnum):
    """How a game stands, and whose doing that is.

    It is still `WINNABLE` or already won, was `THROWN_AWAY` by a move, was `LOST_FROM_START`, or is
    `UNDECIDED` because a limit was reached. Each is equal to its name in lower case.
    """

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    THROWN_AWAY = "thrown_away"
    LOST_FROM_START = "lost_from_start"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Review(_Worded):
    """The answer of `review`. `str` gives it in a player's words, and a notebook shows those."""

    __module__ = "simple_simon"

    status: ReviewStatus
    """How the game stands. The fields that do not apply to it are `None`."""
    _text: str = field(repr=False)
    losing_move: int | None = None
    """The index in `history` of the move that lost the game."""
    move_number: int | None = None
    """The number of that move's turn, from 1."""
    better_move: Move | None = None
    """A move that would have kept the win in its place."""
    suspects: range | None = None
    """When undecided: if a move lost the game, its index in `history` is in this range."""
    limit: Limit | None = None
    """When undecided: what stopped the search."""
    advice: Move | None = None
    """The move that the text recommends, legal before the losing turn.

    It differs from `better_move` only when the loss fell within a pile.
    """

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the review's words, as plain data that `json.dumps` takes.

        `suspects` becomes its range's ``start`` and ``stop``.

        >>> ss.review(ss.Game.deal(24)).to_dict()
        {'status': 'winnable', 'losing_move': None, ..., 'text': 'This game can still be won.'}
        """
        span = self.suspects
        return {
            "status": str(self.status),
            "losing_move": self.losing_move,
            "move_number": self.move_number,
            "better_move": self.better_move and self.better_move.to_dict(),
            "advice": self.advice and self.advice.to_dict(),
            "limit": self.limit and str(self.limit),
            "suspects": None if span is None else {"start": span.start, "stop": span.stop},
            "text": self._words(),
        }

    def _words(self) -> str:
        if self.limit is None or self.limit not in KEYWORDS:
            return self._text
        return f"{self._text} Raise the limit with {KEYWORDS[self.limit]}."


def _names(cards: frozenset[Card]) -> list[str]:
    return [str(card) for card in sorted(cards)]
