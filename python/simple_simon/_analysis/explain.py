"""Why a lost game is lost."""

from dataclasses import dataclass, field
from threading import Event
from typing import Any

from .. import _core
from .._cards import BY_CODE, Card
from .._core import Budget, Limits, Move
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY, Limit, UndecidedError
from .._positions import to_position
from .._words import Text, Worded, printable

_PICKLE_VERSION = 4


@dataclass(frozen=True)
class Reason:
    """Why a card blocks its column for good. `str` gives it in a player's words.

    Attributes:
        card: The stuck card that is nearest the open end of its column.
        buried: The cards one rank above it that are on the table, and that no line of play opens.

    >>> reason = ss.explain(ss.Game.deal(6)).reasons[0]
    >>> str(reason.card), sorted(map(str, reason.buried))
    ('2D', ['3C', '3D', '3H', '3S'])
    """

    __module__ = "simple_simon"

    card: Card
    """The stuck card that is nearest the open end of its column."""
    buried: frozenset[Card]
    """The cards one rank above it that are on the table, and that no line of play opens."""
    _text: Text = field(repr=False)

    def __str__(self) -> str:
        return printable(self._text)


@dataclass(frozen=True)
class Explanation(Worded):
    """Why a game is lost. `str` gives it in a player's words, and a notebook shows those.

    If a limit was reached once the stuck cards were known, the words are fewer, and `reasons` and
    `best_try` raise `UndecidedError`.

    Attributes:
        stuck: Every card that rests on a card not one rank higher, and that no line of play moves.
    """

    __module__ = "simple_simon"

    stuck: frozenset[Card]
    """Every card that rests on a card not one rank higher, and that no line of play moves."""
    _text: Text = field(repr=False, compare=False)
    _position: bytes = field(repr=False, default=b"")
    _reasons: tuple[Reason, ...] = field(repr=False, compare=False, default=())
    _best_try: tuple[Move, ...] = field(repr=False, compare=False, default=())
    _ending: Text = field(repr=False, compare=False, default=Text(""))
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
                {"card": str(it.card), "buried": _names(it.buried), "text": str(it._text)}
                for it in self.reasons
            ]
            found["best_try"] = [move.to_dict() for move in self.best_try]
        return {**found, "text": self._words()}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_version": _PICKLE_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.pop("_version", 1)) > _PICKLE_VERSION:
            raise ValueError(f"an explanation of version {version} needs a newer simple-simon")
        vars(self).update(state if version == _PICKLE_VERSION else _migrated(state, version))

    def _words(self) -> str:
        return str(self._text)


def _migrated(state: dict[str, Any], version: int) -> dict[str, Any]:
    """Versions 2 and 3 may hold a search that was still to be made. Version 1 has no position."""
    if not state.get("_columns"):
        return {"stuck": state["stuck"], "_text": state["_text"]}
    position = to_position(state["_columns"])
    if state["_found"] is None:
        return vars(explain_loss(position, Limits(None, None, DEFAULT_MAX_MEMORY).budget()))
    text, reasons, best_try = state["_found"]
    if version == 2:  # Its words went on with a line for each reason.
        text = "\n".join([text, *(reason._text for reason in reasons)])
    return vars(Explanation(state["stuck"], text, position.key(), reasons, best_try))


def _cards(codes: bytes) -> frozenset[Card]:
    return frozenset(BY_CODE[code] for code in codes)


def _names(cards: frozenset[Card]) -> list[str]:
    return [str(card) for card in sorted(cards)]


def explain(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Explanation | None:
    """Why a game is lost, or `None` if it is not.

    Raises `UndecidedError` when a limit leaves it without an answer. All its searching is done
    before it returns.

    Args:
        game: The game, whose current position is explained.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> ss.Card.parse("JH") in ss.explain(ss.Game.deal(6)).stuck
    True
    """
    position = record_of(game).position
    budget = Limits(timeout, max_nodes, max_memory, cancel).budget()
    return explain_loss(position, budget) if _core.is_lost(position, budget) else None


def explain_loss(lost: _core.Position, budget: Budget) -> Explanation:
    """Explains a position that is known to be lost."""
    codes, text = _core.stuck(lost, budget)
    try:
        found = _core.details(lost, codes, budget)
    except UndecidedError as error:
        return Explanation(_cards(codes), Text(*text), lost.key(), _limit=error.limit)
    reasons = tuple(Reason(BY_CODE[c], _cards(b), Text(*t)) for c, b, t in found.reasons)
    heart, ending = Text(*found.text), Text(*found.ending)
    return Explanation(_cards(codes), heart, lost.key(), reasons, tuple(found.best_try), ending)
