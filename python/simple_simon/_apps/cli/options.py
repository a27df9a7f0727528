"""The arguments and options that commands share."""

import functools
import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any, TextIO, TypedDict

import click

from ..._deals import match_deal
from ..._errors import ParseError
from ..._formats import read_and_tell, read_bounded
from ..._game import Game
from ..._game_tools import shown
from ..._limits import DEFAULT_MAX_MEMORY
from ..._words import listed

Command = Callable[..., int]


class LimitOptions(TypedDict):
    timeout: float | None
    max_nodes: int | None
    max_memory: int | None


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
            return read_bounded(file)
    if sys.stdin is None:
        raise ParseError("standard input is closed")
    if is_terminal(sys.stdin):
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        click.echo(f"{prompt} Then press {keys} on a new line.", err=True)
    return read_bounded(sys.stdin.buffer)


def open_game(source: str, *, is_shown: bool = False) -> Game:
    """The game that a SOURCE names. A deal id wins over a file of that name: write ``./24``.

    Someone at a terminal sees how a typed board was read, and the table too unless it `is_shown`.
    """
    if match_deal(source):
        return Game.deal(source)
    if source != "-" and not os.path.exists(source):
        raise ParseError(
            f"{source[:200]!r} is neither a file nor a deal id such as 24, ms40000 or solvitaire:24"
        )
    data = read_input(source)
    with naming(source):
        record, how = read_and_tell(data)
    game = Game._of(record)
    if how and (is_terminal(sys.stderr) or (source == "-" and is_terminal(sys.stdin))):
        table = "" if is_shown else f"{shown(game, sys.stderr)}\n"
        print(f"Read as {how}:\n{table}", end="\n" if table else "", file=sys.stderr, flush=True)
    return game


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the name of a file, or of standard input, in front of a `ParseError`."""
    try:
        yield
    except ParseError as error:
        faults = f"\n{error}".replace("\n", "\n  ") if "\n" in str(error) else f" {error}"
        raise ParseError(f"{'standard input' if name == '-' else name}:{faults}") from None


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def require_extra(extra: str, *modules: str) -> None:
    """Says what to install if any of `modules` is missing. They belong to `extra`."""
    if missing := [module for module in modules if find_spec(module) is None]:
        wanted = " ".join(f'"{name}"' for name in _requirements(extra, missing))
        raise click.ClickException(
            f"this needs {listed(missing)}, from the extra '{extra}'. Run: pip install {wanted}"
        )


def _requirements(extra: str, missing: list[str]) -> list[str]:
    """What `extra` requires and is not installed, with the versions that our metadata asks for."""
    from importlib import metadata

    wanted = {name: name for name in missing}
    with suppress(metadata.PackageNotFoundError):
        for line in metadata.requires("simple-simon") or []:
            found = re.fullmatch(rf"""(([\w.-]+)[^;]*?) *; *extra *== *["']{extra}["']""", line)
            if found and find_spec(found[2].replace("-", "_")) is None:
                wanted[found[2]] = found[1]
    return list(wanted.values())


def _seconds(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value < 0):
        raise click.BadParameter(f"must be zero or more seconds, not {value:g}")
    return value


def _size(ctx: click.Context, param: click.Parameter, value: str | None) -> int | None:
    if value is None:
        return DEFAULT_MAX_MEMORY
    if value.lower() == "none":
        return None
    found = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([KMGT])(I)?)?B?", value.upper())
    if not found:
        raise click.BadParameter(f"must be zero or more bytes, such as 500M or 2GiB, not {value!r}")
    unit: int = (1024 if found[3] else 1000) ** " KMGT".index(found[2] or " ")
    return int(float(found[1]) * unit)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def limit_options(command: Command) -> Command:
    """Adds the three limits, which reach `command` as one argument, `limits`."""

    @click.option("--timeout", type=float, callback=_seconds, metavar="SECONDS", help="Time limit.")
    @click.option("--max-nodes", type=click.IntRange(min=0), metavar="N", help="Node limit.")
    @click.option(
        "--max-memory",
        callback=_size,
        metavar="BYTES",
        help="Memory limit, such as 500M, or none.  [default: 1GiB]",
    )
    @functools.wraps(command)
    def with_limits(**options: Any) -> int:
        limits = {name: options.pop(name) for name in LimitOptions.__annotations__}
        return command(limits=limits, **options)

    return with_limits
