"""Reads what a command is given: a deal id, a file, or standard input."""

import os
import sys

import click

from simple_simon import Game, ParseError, _core
from simple_simon._core import is_deal_id

from ..games import is_terminal, shown
from . import retyping
from .output import complain

_BOARD_PROMPT = """\
Type the ten columns, one to a line, each from its deepest card to its open one. For example:
  4C QH 3C 8C AD JH 8S KS
Write : for an empty column."""


def read_input(name: str, prompt: str = _BOARD_PROMPT) -> bytes:
    """The content of a file, or for ``-`` of standard input, with a `prompt` at a terminal."""
    if name != "-":
        if os.path.isdir(name):  # Windows would say "Permission denied".
            raise ParseError(f"{name}: this is a folder, not a file")
        with open(name, "rb") as file:
            return file.read(_core.MOST_BYTES + 1)
    if sys.stdin is None:
        raise ParseError("standard input is closed")
    if is_terminal(sys.stdin):
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        click.echo(f"{prompt} Then press {keys} on a new line.", err=True)
    return sys.stdin.buffer.read(_core.MOST_BYTES + 1)


def read_game(name: str, *, is_columns: bool = False) -> tuple[Game, str | None]:
    """The game in a file or on standard input, and for a board, how its lines were taken."""
    data = read_input(name)
    is_typed = name == "-" and is_terminal(sys.stdin) and is_terminal(sys.stderr)
    while True:
        try:
            record, how = _core.read(data, is_columns=is_columns)
            return record.game(), how
        except ParseError as error:
            message = named(name, error)
            if not (is_typed and retyping.can_mend(data, str(error))):
                raise ParseError(message) from None
            complain(message)
            if (mended := retyping.mend(data, str(error))) is None:
                raise ParseError("the board was not corrected") from None
            data = mended


def open_game(source: str, *, is_shown: bool = False) -> Game:
    """The game that a SOURCE names. A deal id wins over a file of that name: write ``./24``.

    Someone at a terminal sees how a typed board was read, and the table too unless it `is_shown`.
    """
    if is_deal_id(source):
        return Game.deal(source)
    if source != "-" and not os.path.exists(source):
        raise ParseError(
            f"{source[:200]!r} is neither a file nor a deal id such as 24, ms40000 or solvitaire:24"
        )
    game, how = read_game(source)
    if how and (is_terminal(sys.stderr) or (source == "-" and is_terminal(sys.stdin))):
        table = "" if is_shown else f"{shown(game, sys.stderr)}\n"
        print(f"Read as {how}:\n{table}", end="\n" if table else "", file=sys.stderr, flush=True)
    return game


def named(name: str, message: object) -> str:
    """Puts the name of a file, or of standard input, in front of a `message` about it."""
    lines = f"\n{message}".replace("\n", "\n  ") if "\n" in str(message) else f" {message}"
    return f"{'standard input' if name == '-' else name}:{lines}"
