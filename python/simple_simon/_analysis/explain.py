"""Why a lost game is lost."""

from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple

from .. import _core
from .._cards import Card
from .._core import Move
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, Limit, UndecidedError, check_limits
from .._positions import Columns, to_position
from .._words import as_html, printable
from .loss import Loss, Table, to_cards
from .loss_words import heart, in_brief
from .reasons import Reason, reason_for

_LEAST_NODES = 10_000_000
_LEAST_MEMORY = 32_000_000
"""The details get at least so much, so that a limit which just gave an answer seldom stops them."""

_PICKLE_VERSION = 2


class _Details(NamedTuple):
    headline: str
    reasons: tuple[Reason, ...] = ()
    best_try: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Explanation:
    """Why a game is lost. `str` gives it in a player's words, and a notebook shows those.

    All but `stuck` takes a second search, which is made once, when it is first needed. If that
    reaches a limit, `reasons` and `best_try` raise `UndecidedError`, and the words are fewer.

    Attributes:
        stuck: Every card that rests on a card not one rank higher, and that no line of play moves.
    """

    __module__ = "simple_simon"

    stuck: frozenset[Card]
    """Every card that rests on a card not one rank higher, and that no line of play moves."""
    # What can be said without the details. A pickle of version 1 has only this and `stuck`.
    _text: str = field(repr=False)
    _columns: Columns | None = field(default=None, repr=False)
    _limits: tuple[float | None, int | None, int | None] = field(
        default=(None, None, DEFAULT_MAX_MEMORY), repr=False, compare=False
    )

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
            found |= {
                "reasons": [
                    {
                        "card": str(reason.card),
                        "buried": _names(reason.buried),
                        "text": reason._text,
                    }
                    for reason in self.reasons
                ],
                "best_try": [move.to_dict() for move in self.best_try],
            }
        return {**found, "text": self._words()}

    def __str__(self) -> str:
        return printable(self._words())

    def _repr_html_(self) -> str:
        return as_html(self._words())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def __getstate__(self) -> dict[str, Any]:
        """Has what the details need, and the details as a plain tuple if they are worked out."""
        details = vars(self).get("_found")
        found = tuple(details) if isinstance(details, tuple) else None
        return {**vars(self), "_found": found, "_version": _PICKLE_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state.get("_version", 1)) > _PICKLE_VERSION:
            raise ValueError(f"an explanation of version {version} needs a newer simple-simon")
        vars(self).update(state)

    def _words(self) -> str:
        details = self._details()
        if isinstance(details, Limit):
            return self._text
        return "\n".join([details.headline, *(reason._text for reason in details.reasons)])

    def _decided(self) -> _Details:
        details = self._details()
        if isinstance(details, Limit):
            raise UndecidedError(details)
        return details

    def _details(self) -> _Details | Limit:
        """The details or what stopped them, from the one search that is made unasked."""
        if vars(self).get("_found") is None:
            with suppress(UndecidedError):
                in_full(self, check_limits(*self._limits, None))
        found = vars(self)["_found"]
        return found if isinstance(found, Limit) else _Details(*found)


def _names(cards: frozenset[Card]) -> list[str]:
    return [str(card) for card in sorted(cards)]


def explain(
    game: Game,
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
    return explanation(game, check_limits(timeout, max_nodes, max_memory, cancel))


def explanation(
    game: Game, limits: _core.Limits, *, known_lost: bool = False
) -> Explanation | None:
    """`explain`, which need not first decide a game that is `known_lost`."""
    position = record_of(game).position
    codes = _core.stuck(position, limits, known_lost)
    if codes is None:
        return None
    table, stuck = Table(position), to_cards(codes)
    later = (
        limits.timeout,
        limits.max_nodes and max(limits.max_nodes, _LEAST_NODES),
        limits.max_memory and max(limits.max_memory, _LEAST_MEMORY),
    )
    return Explanation(stuck, in_brief(table, stuck), table.columns, later)


def in_full(why: Explanation, limits: _core.Limits) -> Explanation:
    """`why`, with its details worked out now within `limits`, or an `UndecidedError`.

    Either way, reading `why` takes no more search.
    """
    state = vars(why)
    if why._columns is None:
        state["_found"] = _Details(why._text)
    elif not isinstance(state.get("_found"), tuple):
        position = to_position(why._columns)
        try:
            outlook = _core.outlook(position, bytes(card._code for card in why.stuck), limits)
        except UndecidedError as error:
            if state.get("_found") is None:  # Another thread may have got further.
                state["_found"] = error.limit
            raise
        loss = Loss(position, outlook)
        reasons = tuple(reason_for(card, loss) for card in loss.blockers)
        state["_found"] = _Details(heart(loss), reasons, loss.best_try)
    return why


def headline(why: Explanation) -> str:
    """The words of `why` but for its reasons' lines."""
    details = why._details()
    return why._text if isinstance(details, Limit) else details.headline
