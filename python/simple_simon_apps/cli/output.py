"""What every command writes, and the codes that it exits with."""

import json
import sys
from collections.abc import Sequence
from enum import IntEnum

from simple_simon import Game, Move, Verdict
from simple_simon._core import printable

from ..games import along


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


def name_of(game: Game) -> str:
    """The subject of a sentence about `game`."""
    return f"Deal {game.deal_id}" if game.deal_id and not game.history else "This position"
