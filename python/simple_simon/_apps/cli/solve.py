"""``solve``: the verdict, and the solution or why there is none."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import click

from ... import _solving
from ..._analysis.explain import Explanation, explanation, in_full
from ..._analysis.prove import certificate
from ..._analysis.steps import steps
from ..._files import write_atomically
from ..._game import Game
from ..._game_tools import along
from ..._limits import OPTIONS, Limit, UndecidedError, check_limits, reached, time_left
from ..._result import Result, Verdict
from ..._words import count
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, complain, emit, name_of, say
from .pages import page_of_loss, page_of_win
from .sources import open_game

_QUIET_SECONDS = 0.5
"""A search shorter than this shows no progress."""

T = TypeVar("T")


@click.command()
@click.argument("source")
@click.option("--shortest", is_flag=True, help="Shorten the win until it is proved shortest.")
@click.option(
    "--html", metavar="FILE", help="Also write a page that steps through the win or the loss."
)
@click.option("--proof", metavar="FILE", help="For a loss, also write its certificate.")
@limit_options
@json_option
def solve(
    source: str,
    shortest: bool,
    html: str | None,
    proof: str | None,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """Say whether a game can be won, and how, or why not.

    \b
    Example:
      simple-simon solve 24 --shortest --timeout 5
    """
    game = open_game(source)
    started = time.monotonic()

    def follow_up(question: Callable[..., T], done: str) -> T | None:
        """Asks more about a loss, in the time that is left."""
        if result.verdict is not Verdict.UNWINNABLE:
            return None
        timeout = time_left(limits["timeout"], time.monotonic() - started)
        try:
            return question(check_limits(timeout, limits["max_nodes"], limits["max_memory"], None))
        except UndecidedError as error:
            complain(f"the loss is proved, but not {done}: {reached(error.limit, OPTIONS)}")
            return None

    if shortest:
        result = _shorten(game, limits)
    else:
        nodes = _solving.NODES_FOR_PEOPLE
        result = _solving.solve_then_shorten(game, **limits, cancel=None, extra_nodes=nodes)
    if not as_json:
        for line in _lines(game, result):
            say(line)
        sys.stdout.flush()
    why = follow_up(partial(explanation, game, known_lost=True), "explained")
    # The certificate comes before the details, which would otherwise use up its time.
    data = None
    if proof is not None:
        data = follow_up(partial(certificate, game, known_lost=True), f"written to {proof}")
    if why:
        follow_up(partial(in_full, why), "explained in full")
    if as_json:
        emit(_document(game, result, why))
    elif why:
        say(why)

    if html is not None:
        _write_page(html, game, result, why)
    if proof is not None:
        if data:
            write_atomically(proof, data)
        elif result.verdict is Verdict.UNWINNABLE:
            return Exit.UNKNOWN
        else:
            complain(f"{proof} was not written, as there is no loss to prove")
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
    reasons = why.to_dict() if why else dict.fromkeys(["stuck", "reasons", "best_try", "text"])
    text = reasons.pop("text")
    return {"deal": game.deal_id, **result.to_dict(), "explanation": text, **reasons}


def _lines(game: Game, result: Result) -> Iterator[str]:
    if result.verdict is Verdict.UNKNOWN:
        yield f"The verdict is unknown: {reached(result.limit, OPTIONS)}."
    elif result.verdict is Verdict.UNWINNABLE:
        yield f"{name_of(game)} is unwinnable."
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
        games = along(game, result.moves)
        for step in steps(game, result.moves):
            yield f"\n{step.heading}"
            for i in step.span:
                yield f"{i + 1:3}. {result.moves[i]:8} {games[i].describe(result.moves[i])}"


def _write_page(path: str, game: Game, result: Result, why: Explanation | None) -> None:
    if result.verdict is Verdict.WINNABLE:
        write_atomically(path, page_of_win(game, result.moves).encode())
    elif why:
        write_atomically(path, page_of_loss(game, why).encode())
    else:
        complain(f"{path} was not written, as there is no win and no explanation to show")
