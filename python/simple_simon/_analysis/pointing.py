"""Which cards to point at while a loss is shown on a table."""

import re
from enum import Enum, auto
from typing import NamedTuple

from .._cards import Card
from .._core import Move
from .._game import Game
from .._limits import Limit, UndecidedError
from .._words import count
from .explain import Explanation, headline
from .reasons import Reason


class Role(Enum):
    """What a card is to the words beside it."""

    STUCK = auto()
    BURIED = auto()
    """The stuck card needs it, and it is never open."""
    NEEDED = auto()
    """The stuck card needs it, and it can be open."""
    NAMED = auto()


class Point(NamedTuple):
    text: str
    roles: dict[Card, Role]


class Tour(NamedTuple):
    """A loss, one point at a time."""

    heart: Point
    reasons: list[Point]
    best_try: tuple[Move, ...]
    limit: Limit | None
    """What left the reasons and the best try open, if anything did."""


def tour(game: Game, why: Explanation) -> Tour:
    try:
        reasons, best_try, limit = why.reasons, why.best_try, None
    except UndecidedError as error:
        reasons, best_try, limit = (), (), error.limit
    text, blockers = headline(why), [reason.card for reason in reasons] or why.stuck
    heart = Point(text, _named(text) | dict.fromkeys(blockers, Role.STUCK))
    return Tour(heart, [_point(game, reason) for reason in reasons], best_try, limit)


def _point(game: Game, reason: Reason) -> Point:
    cards = (card for column in game.columns for card in column)
    roles = {
        **_named(reason._text),
        **{card: Role.NEEDED for card in cards if card.rank == reason.card.rank + 1},
        **dict.fromkeys(reason.buried, Role.BURIED),
        reason.card: Role.STUCK,
    }
    return Point(reason._text, roles)


def _named(text: str) -> dict[Card, Role]:
    return {Card.parse(name): Role.NAMED for name in re.findall(r"\w+[♣♦♥♠]", text)}


def end_of_best_try(game: Game) -> str:
    """What to say of the position that the best try leads to, whose pinned cards are marked."""
    if left := game.pinned:
        return f"This leaves {count(len(left), 'card')} on a wrong rank, and no line leaves fewer."
    return "No card is left on a wrong rank, but there is no room to sort them into suits."
