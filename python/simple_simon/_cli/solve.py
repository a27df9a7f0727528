"""``solve``: the verdict, and the solution or why there is none."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from .. import _solving
from .._analysis.explain import Explanation, explain, sentences_of
from .._files import write_atomically
from .._game import Game
from .._game_tools import solution_page
from .._limits import OPTIONS, Limit, UndecidedError, reached, time_left
from .._result import Result, Verdict
from .._words import count
from .options import LimitOptions, json_option, limit_options, open_game
from .output import EXITS, Exit, complain, emit, name_of, say

_QUIET_SECONDS = 0.5
"""A search shorter than this shows no progress."""


@click.command()
@click.argument("source")
@click.option("--shortest", is_flag=True, help="Shorten the win until it is proved shortest.")
@click.option("--html", metavar="FILE", help="Also write a page that steps through the win.")
@limit_options
@json_option
def solve(
    source: str, shortest: bool, html: str | None, limits: LimitOptions, as_json: bool
) -> int:
    """Say whether a game can be won, and how, or why not.

    \b
    Example:
      simple-simon solve 24 --shortest --timeout 5
    """
    game = open_game(source)
    result = _shorten(game, limits) if shortest else _solving.solve(game, **limits)
    why = None
    if result.verdict is Verdict.UNWINNABLE:
        try:
            limits["timeout"] = time_left(limits["timeout"], result.seconds)
            why = explain(game, **limits)
        except UndecidedError as error:
            complain(f"the loss is proved, but not explained: {reached(error.limit, OPTIONS)}")

    if as_json:
        emit(_document(game, result, why))
    else:
        for line in _lines(game, result, why):
            say(line)
    if html is not None:
        _write_page(html, game, result)
    return Exit.INTERRUPTED if result.limit is Limit.CANCELLED else EXITS[result.verdict]


def _shorten(game: Game, limits: LimitOptions) -> Result:
    """Searches with its progress on show, and takes Ctrl-C to mean "enough"."""
    cancel = threading.Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: cancel.set())
    try:
        with _progress() as watch:
            return _solving.solve_then_shorten(game, **limits, cancel=cancel, watch=watch)
    finally:
        signal.signal(signal.SIGINT, usual_handler)


@contextmanager
def _progress() -> Iterator[Callable[[int | None, int], None]]:
    started, shown = time.monotonic(), ""
    in_place = sys.stderr.isatty()

    def watch(best: int | None, lower_bound: int) -> None:
        nonlocal shown
        text = f"Best so far: {best} moves; no win is shorter than {lower_bound}."
        if best is not None and text != shown and time.monotonic() - started > _QUIET_SECONDS:
            print(
                f"\r{text}\x1b[K" if in_place else text + "\n", end="", file=sys.stderr, flush=True
            )
            shown = text

    try:
        yield watch
    finally:
        if shown and in_place:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _document(game: Game, result: Result, why: Explanation | None) -> dict[str, object]:
    fields = "verdict", "moves", "nodes", "seconds", "limit", "lower_bound", "optimal"
    return {
        "deal": game.deal_id,
        **{name: getattr(result, name) for name in fields},
        "explanation": why and sentences_of(why),
        "stuck": why and [str(card) for card in sorted(why.stuck)],
    }


def _lines(game: Game, result: Result, why: Explanation | None) -> Iterator[str]:
    if result.verdict is Verdict.UNKNOWN:
        yield f"The verdict is unknown: {reached(result.limit, OPTIONS)}."
    elif result.verdict is Verdict.UNWINNABLE:
        yield f"{name_of(game)} is unwinnable."
        yield from str(why or "").splitlines()
    elif game.is_won:
        yield "This game is already won."
    else:
        verdict = f"{name_of(game)} is winnable in {count(len(result.moves), 'move')}"
        if result.optimal:
            verdict += ", and no win is shorter"
        elif result.limit:
            verdict += f". No win is shorter than {result.lower_bound}; {reached(result.limit)}"
            if result.limit in OPTIONS:
                verdict += f". Raise it with {OPTIONS[result.limit]}"
        yield verdict + "."
        game = game.copy()
        for number, move in enumerate(result.moves, 1):
            yield f"{number:3}. {move:8} {game.describe(move)}"
            game.push(move)


def _write_page(path: str, game: Game, result: Result) -> None:
    if result.verdict is Verdict.WINNABLE:
        write_atomically(path, solution_page(game, result.moves).encode())
    else:
        complain(f"{path} was not written, as there is no win to show")
