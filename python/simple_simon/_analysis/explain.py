"""Why a lost game is lost."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from .. import _core
from .._cards import BY_CODE, Card, face
from .._game import Game, record_of
from .._limits import DEFAULT_MAX_MEMORY, check_limits
from .._positions import Columns, to_columns
from .._words import as_html, listed, printable


@dataclass(frozen=True)
class Explanation:
    """Why a game is lost. `str` gives it in a player's words, and a notebook shows those.

    Attributes:
        stuck: Every card that rests on a card not one rank higher, and that no line of play moves.
    """

    __module__ = "simple_simon"

    stuck: frozenset[Card]
    """Every card that rests on a card not one rank higher, and that no line of play moves."""
    _text: str = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields and `text`, the explanation's words, as plain data that `json.dumps` takes.

        >>> "JH" in ss.explain(ss.Game.deal(6)).to_dict()["stuck"]
        True
        """
        return {"stuck": [str(card) for card in sorted(self.stuck)], "text": self._text}

    def __str__(self) -> str:
        return printable(self._text)

    def _repr_html_(self) -> str:
        return as_html(self._text)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def explain(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Explanation | None:
    """Why a game is lost, or `None` if it is not.

    Raises `UndecidedError` when a limit leaves it without an answer.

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
    found = _core.explain(position, limits, known_lost)
    if found is None:
        return None
    stuck = frozenset(BY_CODE[code] for code in found.cards)
    sentences = [] if position.legal_moves() else ["There is no legal move."]
    if stuck:
        sentences += _stuck_columns(to_columns(position), stuck)
    elif not found.all_lift_in_one_line:
        sentences.append(
            "Each card that lies on a wrong rank can be moved in some line of play, "
            "but no one line moves them all."
        )
    elif not sentences:
        sentences.append(
            "The columns can all be put in descending order, "
            "but there is never room to sort them into suits."
        )
    return Explanation(stuck, "\n".join(sentences))


def _stuck_columns(columns: Columns, stuck: frozenset[Card]) -> Iterator[str]:
    """A sentence for the outermost stuck card of each column, which holds all those beneath."""
    for number, column in enumerate(columns, 1):
        depth = max((i for i, card in enumerate(column) if card in stuck), default=0)
        if depth:
            under = [face(card) for card in reversed(column[:depth])]
            yield (
                f"The {face(column[depth])} in column {number} can never move, so the "
                f"{listed(under)} under it {'is' if depth == 1 else 'are'} never freed."
            )
