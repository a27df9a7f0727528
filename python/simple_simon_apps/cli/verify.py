"""``verify``: check a solution or a certificate."""

import threading
from concurrent.futures import Future

import click

from simple_simon import Game, Limit, ParseError, reference
from simple_simon._core import count

from ..games import reached
from . import replay
from .options import json_option, timeout_option
from .output import Exit, emit, progress, say
from .solution import read
from .sources import named, open_game, read_input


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
    if data.startswith((b"\x1f\x8b", b"simple-simon proof ")):  # Nothing else that we read is gzip.
        return _check_certificate(game, data, timeout, as_json)
    try:
        wins, played, reason, line = replay.verify(game, read(data))
    except ParseError as error:
        raise ParseError(named(solution, error)) from None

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
        with progress(lambda: "Checking the certificate"):
            _checking(game, data).result(timeout and min(timeout, threading.TIMEOUT_MAX))
        holds, text = True, "The certificate holds: this game cannot be won."
    except ValueError as error:
        holds, fault, text = False, str(error), f"The certificate does not hold: {error}."
    except TimeoutError:
        limit, text = Limit.TIME, f"The check is unfinished: {reached(Limit.TIME)}."
    except MemoryError:
        limit, text = Limit.MEMORY, "The check is unfinished: there is not enough memory."
    if as_json:
        emit({"holds": holds, "fault": fault, "limit": limit, "text": text})
    else:
        say(text)
    return Exit.UNKNOWN if limit else Exit.SUCCESS if holds else Exit.UNWINNABLE


def _checking(game: Game, data: bytes) -> Future[bool]:
    """The check, on a thread that the program need not wait for if its time runs out."""
    future = Future[bool]()

    def check() -> None:
        try:
            future.set_result(reference.check_proof(game.columns, data))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=check, daemon=True).start()
    return future
