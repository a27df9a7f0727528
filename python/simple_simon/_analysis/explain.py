"""Why a lost game is lost."""

from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple

from .. import _core
from .._cards import BY_CODE, Card
from .._core import Budget, Limits, Move
from .._game import AnyGame, record_of
from .._limits import DEFAULT_MAX_MEMORY, Limit, UndecidedError
from .._positions import Columns, to_columns, to_position
from .._words import Text, Worded, printable

_LEAST_NODES = 10_000_000
_LEAST_MEMORY = 32_000_000
"""The details get at least so much, so that a limit which just gave an answer seldom stops them."""

_PICKLE_VERSION = 3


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


class Details(NamedTuple):
    """What the second search of an explanation finds."""

    text: Text
    reasons: tuple[Reason, ...] = ()
    best_try: tuple[Move, ...] = ()
    ending: Text = Text("")
    """What to say after the best try."""


@dataclass(unsafe_hash=True)
class _SecondSearch:
    """The search for the details, and what came of it: the details, a limit, or nothing yet."""

    columns: Columns | None
    limits: tuple[float | None, int | None, int | None] = field(compare=False)
    found: Details | Limit | None = field(default=None, compare=False)
    version: int = field(default=_PICKLE_VERSION, compare=False)
    """Before version 3 of the pickles, the words went on with a line for each reason."""

    def run(self, stuck: frozenset[Card], budget: Budget) -> Details | Limit:
        position, codes = to_position(self.columns or ()), bytes(card._code for card in stuck)
        try:
            found = _core.details(position, codes, budget)
        except UndecidedError as error:
            self.found = self.found or error.limit  # Another thread may have got further.
        else:
            reasons = (Reason(BY_CODE[c], _cards(b), Text(*t)) for c, b, t in found.reasons)
            moves = tuple(found.best_try)
            self.found = Details(Text(*found.text), tuple(reasons), moves, Text(*found.ending))
        return self.found


@dataclass(frozen=True)
class Explanation(Worded):
    """Why a game is lost. `str` gives it in a player's words, and a notebook shows those.

    All but `stuck` takes a second search, which is made once, when it is first needed. If that
    reaches a limit, `reasons` and `best_try` raise `UndecidedError`, and the words are fewer.

    Attributes:
        stuck: Every card that rests on a card not one rank higher, and that no line of play moves.
    """

    __module__ = "simple_simon"

    stuck: frozenset[Card]
    """Every card that rests on a card not one rank higher, and that no line of play moves."""
    _text: Text = field(repr=False, compare=False)  # What can be said without the details.
    _search: _SecondSearch = field(repr=False)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """A `Reason` for each column that has a stuck card, from left to right."""
        return self._decided().reasons

    @property
    def best_try(self) -> tuple[Move, ...]:
        """A legal line that moves as many of the game's `pinned` cards as any line can."""
        return self._decided().best_try

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the explanation's words, as plain data that `json.dumps` takes.

        Each reason has its `card`, `buried` and `text`. If a limit left `reasons` and `best_try`
        open, they are `None`.

        >>> "JH" in ss.explain(ss.Game.deal(6)).to_dict()["stuck"]
        True
        """
        found: dict[str, Any] = {"stuck": _names(self.stuck), "reasons": None, "best_try": None}
        with suppress(UndecidedError):
            found["reasons"] = [
                {"card": str(it.card), "buried": _names(it.buried), "text": str(it._text)}
                for it in self.reasons
            ]
            found["best_try"] = [move.to_dict() for move in self.best_try]
        return {**found, "text": str(self._words())}

    def __getstate__(self) -> dict[str, Any]:
        found = self._search.found
        return {
            "stuck": self.stuck,
            "_text": self._text,
            "_columns": self._search.columns,
            "_limits": self._search.limits,
            "_found": found[:3] if isinstance(found, Details) else None,
            "_version": max(2, self._search.version),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.get("_version", 1)) > _PICKLE_VERSION:
            raise ValueError(f"an explanation of version {version} needs a newer simple-simon")
        # Version 1 has only `stuck` and its text, and so no position to search.
        found = state.get("_found") if state.get("_columns") else (state["_text"],)
        limits = state.get("_limits", (None, None, None))
        details = Details(*found) if found else None
        search = _SecondSearch(state.get("_columns"), limits, details, version)
        Explanation.__init__(self, state["stuck"], state["_text"], search)

    def _words(self) -> str:
        details = self._details()
        if isinstance(details, Limit):
            return self._text
        reasons = details.reasons if self._search.version < 3 else ()
        return "\n".join([details.text, *(reason._text for reason in reasons)])

    def _decided(self) -> Details:
        details = self._details()
        if isinstance(details, Limit):
            raise UndecidedError(details)
        return details

    def _details(self) -> Details | Limit:
        """The details or what stopped them. Only the first call searches."""
        search = self._search
        return search.found or search.run(self.stuck, Limits(*search.limits).budget())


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

    Raises `UndecidedError` when a limit leaves it without an answer. The reasons and the best try
    are worked out when they are first needed. They get the same `timeout` again, and the same
    `max_nodes` and `max_memory`, though at least ten million nodes and 32 MB.

    Args:
        game: The game, whose current position is explained.
        timeout: The most seconds to search. For each limit, `None` is no limit.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> ss.Card.parse("JH") in ss.explain(ss.Game.deal(6)).stuck
    True
    """
    position, limits = record_of(game).position, Limits(timeout, max_nodes, max_memory, cancel)
    budget = limits.budget()
    return explain_loss(position, budget, limits) if _core.is_lost(position, budget) else None


def explain_loss(lost: _core.Position, budget: Budget, later: Limits | None = None) -> Explanation:
    """Explains a position that is known to be lost.

    The details are left for `later`, or without that are searched for now, on the same `budget`.
    """
    codes, text = _core.stuck(lost, budget)
    search = _SecondSearch(to_columns(lost), (None, None, DEFAULT_MAX_MEMORY))
    if later is None:
        search.run(_cards(codes), budget)
    else:
        nodes = later.max_nodes and max(later.max_nodes, _LEAST_NODES)
        memory = later.max_memory and max(later.max_memory, _LEAST_MEMORY)
        search.limits = later.timeout, nodes, memory
    return Explanation(_cards(codes), Text(*text), search)
