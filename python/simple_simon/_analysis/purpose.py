"""What a move achieves, and the hint that says so."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from threading import Event
from typing import Any, NamedTuple

from .._cards import Card, Rank, face
from .._core import Move
from .._game import Game
from .._game_tools import after
from .._limits import DEFAULT_MAX_MEMORY, UndecidedError, time_left
from .._positions import Columns
from .._result import Verdict
from .._words import describe, faces, listed, printable, runs
from .moves import analyze, hint

_WORTH_OF_A_COLUMN = 7


class Deed(Enum):
    """What a move can do. The name gives the order to do it, and the value says that it does."""

    FINISH = "finishes"
    JOIN = "joins"
    EMPTY = "empties"
    FREE = "frees"


class Gain(NamedTuple):
    """One thing that a move achieves."""

    deed: Deed
    what: str
    worth: int
    """How much a player makes of it, as the length of a run that would please as much."""


@dataclass(frozen=True)
class Advice:
    """A hint with its reasons. `str` gives all of it in a player's words."""

    move: Move
    reason: str
    """A sentence on what the move achieves."""
    winning_moves: int | None
    """How many of the legal moves keep the win, unless a limit left that open."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return printable(self._text)


def advise(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Advice | None:
    """The move of `hint` with its reasons. It is `None`, or raises, exactly when `hint` would.

    The searches for the reasons get the time that is left, and say less if they reach a limit.
    """
    started, game = time.monotonic(), game.copy()

    def limits() -> dict[str, Any]:
        left = time_left(timeout, time.monotonic() - started)
        return {"timeout": left, "max_nodes": max_nodes, "max_memory": max_memory, "cancel": cancel}

    move = hint(game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory, cancel=cancel)
    if move is None:
        return None
    following = None
    with suppress(UndecidedError):
        following = hint(after(game, move), **limits())
    reason = purpose(game, move, following)

    verdicts = list((analyze(game, **limits()) | {move: Verdict.WINNABLE}).values())
    winning = None if Verdict.UNKNOWN in verdicts else verdicts.count(Verdict.WINNABLE)
    text = f"Move {describe(game.columns, move)} ({move}). {reason} {_odds(winning, len(verdicts))}"
    return Advice(move, reason, winning, text)


def purpose(game: Game, move: Move, following: Move | None = None) -> str:
    """A sentence on what a legal move achieves, given the move that is to follow it, if known."""
    then = after(game, move)
    if then.is_won:
        return "It finishes the last suit and wins the game."
    deeds = [f"{gain.deed.value} {gain.what}" for gain in gains(game.columns, move)]
    if following and _cards_of(then.columns, following) not in (
        _cards_of(game.columns, legal) for legal in game.legal_moves
    ):
        deeds.append(f"makes way for {describe(then.columns, following)}")
    return f"It {listed(deeds)}."


def gains(columns: Columns, move: Move) -> Iterator[Gain]:
    """What a legal move does where its cards land, and then where they were. It is never none."""
    left, moved = columns[move.src][: -move.count], columns[move.src][-move.count :]
    suit = moved[0].suit.name.lower()
    if move.dst is None:
        yield Gain(Deed.FINISH, f"the {suit}", move.count)
    elif len(run := runs(columns[move.dst] + moved)[-1]) > move.count:
        joined = f"all the {suit}" if len(run) == len(Rank) else f"the {suit} {faces(run)}"
        yield Gain(Deed.JOIN, joined, len(run))
    if left:
        yield Gain(Deed.FREE, f"the {face(left[-1])}", 1)
    else:
        yield Gain(Deed.EMPTY, f"column {move.src + 1}", _WORTH_OF_A_COLUMN)


def _cards_of(columns: Columns, move: Move) -> tuple[Card, tuple[Card, ...] | None]:
    """A move apart from its columns: its highest card, and the card that it lands on, if any."""
    return columns[move.src][-move.count], None if move.dst is None else columns[move.dst][-1:]


def _odds(winning: int | None, legal: int) -> str:
    if legal == 1:
        return "It is the only legal move."
    if winning is None:
        return f"A limit left open how many of the {legal} legal moves keep the win."
    if winning == legal:
        return f"{'Both' if legal == 2 else f'All {legal}'} legal moves keep the win."
    if winning == 1:
        return f"Only 1 of the {legal} legal moves keeps the win."
    return f"{winning} of the {legal} legal moves keep the win."
