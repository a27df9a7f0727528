"""What a move achieves, and the hint that says so."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from .._cards import Card, Rank, face
from .._core import Move
from .._game import Game
from .._limits import DEFAULT_MAX_MEMORY, UndecidedError, time_left
from .._positions import Columns
from .._result import Verdict
from .._words import describe, faces, listed, printable, runs
from .moves import analyze, hint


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
        following = hint(_after(game, move), **limits())
    reason = purpose(game, move, following)

    verdicts = list((analyze(game, **limits()) | {move: Verdict.WINNABLE}).values())
    winning = None if Verdict.UNKNOWN in verdicts else verdicts.count(Verdict.WINNABLE)
    text = f"Move {describe(game.columns, move)} ({move}). {reason} {_odds(winning, len(verdicts))}"
    return Advice(move, reason, winning, text)


def purpose(game: Game, move: Move, following: Move | None = None) -> str:
    """A sentence on what a legal move achieves, given the move that is to follow it, if known."""
    after = _after(game, move)
    if after.is_won:
        return "It finishes the last suit and wins the game."
    gains = list(_gains(game.columns, move))
    if following and _cards_of(after.columns, following) not in (
        _cards_of(game.columns, legal) for legal in game.legal_moves
    ):
        gains.append(f"makes way for {describe(after.columns, following)}")
    return f"It {listed(gains or ['only changes the order of the columns'])}."


def _gains(columns: Columns, move: Move) -> Iterator[str]:
    """What `move` does where its cards land, and then where they were."""
    left, moved = columns[move.src][: -move.count], columns[move.src][-move.count :]
    suit = moved[0].suit.name.lower()
    if move.dst is None:
        yield f"finishes the {suit}"
    elif len(run := runs(columns[move.dst] + moved)[-1]) > move.count:
        whole = len(run) == len(Rank)
        yield f"joins all the {suit}" if whole else f"joins the {suit} {faces(run)}"
    if left:
        yield f"frees the {face(left[-1])}"
    elif move.dst is None or columns[move.dst]:
        yield f"empties column {move.src + 1}"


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


def _after(game: Game, move: Move) -> Game:
    game = game.copy()
    game.push(move)
    return game
