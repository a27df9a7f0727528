"""``verify``: check a solution or a certificate."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from ..._analysis.prove import is_certificate
from ..._formats import solution as solution_format
from ..._game import Game
from ..._limits import OPTIONS, Limit, reached
from ..._words import count
from ...reference._proof import check
from .options import json_option, timeout_option
from .output import Exit, emit, say
from .replay import verify as play_through
from .sources import naming, open_game, read_input
from .status import status


class _OutOfTimeError(Exception):
    pass


@click.command()
@click.argument("source")
@click.argument("solution")
@timeout_option
@json_option
def verify(source: str, solution: str, timeout: float | None, as_json: bool) -> int:
    """Check a solution, or a certificate of a loss.

    SOLUTION is a file, or - for standard input. It holds our moves, Freecell Solver's, or what
    solve --proof wrote. If a certificate outlasts --timeout, the exit code is 4.

    \b
    Example:
      simple-simon solve 24 | simple-simon verify 24 -
    """
    if source == solution == "-":
        raise click.UsageError("SOURCE and SOLUTION cannot both be standard input")
    game = open_game(source)
    data = read_input(solution, "Type or paste the moves, for example 8-3 2-5x2 4-F.")
    if is_certificate(data):
        return _check_certificate(game, data, timeout, as_json)
    with naming(solution):
        wins, played, reason, line = play_through(game, solution_format.read(data))

    if wins:
        text = f"The solution wins in {count(played, 'move')}."
    elif reason:
        text = f"Move {played + 1}{f' (line {line})' if line else ''}: {reason}."
    elif played:
        text = f"The solution does not win: it ends after {count(played, 'legal move')}."
    else:
        text = "The solution does not win: it has no moves."
    if as_json:
        illegal = reason and {"index": played, "line": line, "reason": reason}
        emit({"wins": wins, "legal_moves": played, "illegal": illegal, "text": text})
    else:
        say(text)
    return Exit.SUCCESS if wins else Exit.UNWINNABLE


def _check_certificate(game: Game, data: bytes, timeout: float | None, as_json: bool) -> int:
    holds, fault, limit = None, None, None
    try:
        with _watching(timeout) as watch:
            check(game.columns, data, watch)
        holds, text = True, "The certificate holds: this game cannot be won."
    except ValueError as error:
        holds, fault, text = False, str(error), f"The certificate does not hold: {error}."
    except _OutOfTimeError:
        limit, text = Limit.TIME, f"The check is unfinished: {reached(Limit.TIME, OPTIONS)}."
    except MemoryError:
        limit, text = Limit.MEMORY, "The check is unfinished: there is not enough memory."
    if as_json:
        emit({"holds": holds, "fault": fault, "limit": limit, "text": text})
    else:
        say(text)
    return Exit.UNKNOWN if limit else Exit.SUCCESS if holds else Exit.UNWINNABLE


@contextmanager
def _watching(timeout: float | None) -> Iterator[Callable[[float], None]]:
    """A watch for the checker, which keeps the time limit and shows progress at a terminal."""
    started, done = time.monotonic(), 0.0

    def watch(share: float) -> None:
        nonlocal done
        done = share
        if timeout is not None and time.monotonic() - started >= timeout:
            raise _OutOfTimeError

    with status(lambda: f"Checking the certificate: {int(100 * done)}%"):
        yield watch
