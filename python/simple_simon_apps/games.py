"""What several applications need to say about cards, games, losses and limits."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, Self, TextIO

from simple_simon import Card, Explanation, Game, Limit, Move, Note, Review, Suit, _core

COLUMNS = 10
DECK = tuple(map(Card.from_int, range(52)))
SYMBOLS = dict(zip(Suit, "♣♦♥♠", strict=True))
OPTIONS = {"time": "--timeout", "nodes": "--max-nodes", "memory": "--max-memory"}
"""What raises each limit."""
NODES_FOR_PEOPLE = 600_000
"""What is spent on shortening a win that a person will follow: about a tenth of a second."""

Columns = tuple[tuple[Card, ...], ...]
Words = tuple[str, Mapping[Card, str]]
"""A text of the core, and the role of each card in it."""


class Loss(NamedTuple):
    """An explanation, with what a screen needs in order to show it."""

    why: Explanation
    points: Sequence[Words]
    """The heart of the loss, and then each reason."""
    ending: Words | None
    """What to say after the best try."""
    limit: Limit | None
    """What left the reasons and the best try open."""

    @classmethod
    def of(cls, lost: Game, budget: _core.Budget) -> Self:
        return cls(*_core.explain(lost, budget))

    @property
    def best_try(self) -> Sequence[Move]:
        return () if self.limit else self.why.best_try


class Notes(NamedTuple):
    """The notes of a game, with what a screen needs in order to show them."""

    each: Sequence[Note]
    summary: str | None
    """How the game compares with par."""
    costliest: Sequence[tuple[int, Words, Sequence[Move]]]
    """For each of the worst turns, the worst first: its number, its words and the better plan."""

    @classmethod
    def of(cls, game: Game, budget: _core.Budget) -> Self:
        return cls(*_core.annotate(game, budget))


def face(card: Card) -> str:
    """The card as a player reads it: ``10♥``."""
    return _core.faces([card])


def reached(limit: str | None, *, remedy: bool = True) -> str:
    """What stopped a search, as the end of a sentence, and the option that raises it."""
    advice = f"; raise it with {OPTIONS[limit]}" if remedy and limit and limit in OPTIONS else ""
    return _core.reached(limit or "") + advice


def review_words(review: Review, text: str) -> str:
    option = OPTIONS.get(review.limit or "")
    return f"{text} Raise the limit with {option}." if option else text


def along(game: Game, moves: Iterable[Move]) -> list[Game]:
    """The position before each of `moves`, and after the last. A long history is not copied."""

    def after(before: Game, move: Move) -> Game:
        game = before.copy()
        game.push(move)
        return game

    return list(accumulate(moves, after, initial=_core.record_of(game).without_history().game()))


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def shown(game: Game, stream: TextIO | None, marked: Collection[Card] = ()) -> str:
    """The table, in the colours and the characters that `stream` can show."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    color = is_terminal(stream) and not is_plain
    return _core.printable(_core.record_of(game).table(marked, color), stream)
