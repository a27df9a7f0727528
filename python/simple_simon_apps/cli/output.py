"""What every command writes, and the codes that it exits with."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum

from simple_simon import Game, Move, Verdict
from simple_simon._core import printable

from ..games import along, is_terminal

QUIET_SECONDS = 0.5
"""Work that is shorter than this shows no progress."""


class Exit(IntEnum):
    SUCCESS = 0
    BAD_INPUT = 2
    UNWINNABLE = 3
    UNKNOWN = 4
    INTERRUPTED = 130
    CLOSED_PIPE = 141


EXITS = {
    Verdict.WINNABLE: Exit.SUCCESS,
    Verdict.UNWINNABLE: Exit.UNWINNABLE,
    Verdict.UNKNOWN: Exit.UNKNOWN,
}


def say(text: object) -> None:
    print(printable(str(text), sys.stdout))


def emit(document: object) -> None:
    print(json.dumps(document))


def complain(message: str) -> None:
    """Prints an error. Control characters from a file or its name do not reach the terminal."""
    safe = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print(f"simple-simon: {printable(safe, sys.stderr)}", file=sys.stderr)


def describe_error(error: Exception) -> str:
    """An error's message. One from the system starts with its file, and has no error number."""
    if not isinstance(error, OSError):
        return str(error)
    place = "" if error.filename is None else f"{error.filename}: "
    return place + (error.strerror or str(error))


def move_lines(game: Game, moves: Sequence[Move]) -> list[str]:
    """A line for each move of a line of play: its number, its notation and its words."""
    played = zip(moves, along(game, moves), strict=False)
    return [f"{n:3}. {move:8} {at.describe(move)}" for n, (move, at) in enumerate(played, 1)]


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Names on the left, and figures on the right."""
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(header, justify="right") for header in headers[1:])
    table = Table(headers[0], *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, width=120).print(table)


def progress(text: Callable[[], str]) -> AbstractContextManager[object]:
    """At a terminal, keeps `text` and the seconds so far on show until the block ends."""
    if not is_terminal(sys.stderr):
        return nullcontext()
    from rich.console import Console
    from rich.live import Live

    def line() -> str:
        seconds = time.monotonic() - started
        return f"{text()} ({seconds:.0f} s)" if seconds >= QUIET_SECONDS else ""

    started, console = time.monotonic(), Console(stderr=True, highlight=False)
    return Live(get_renderable=line, console=console, transient=True, redirect_stdout=False)
