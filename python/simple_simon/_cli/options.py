"""The arguments and options that commands share."""

import functools
import math
import os
import re
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypedDict

import click

from .._deals import match_deal
from .._errors import ParseError
from .._formats import read_bounded
from .._game import Game, load
from .._limits import DEFAULT_MAX_MEMORY

Command = Callable[..., int]


class LimitOptions(TypedDict):
    timeout: float | None
    max_nodes: int | None
    max_memory: int | None


def read_input(name: str) -> bytes:
    """The content of a file, or for ``-`` of standard input."""
    if name != "-":
        with open(name, "rb") as file:
            return read_bounded(file)
    if sys.stdin is None:
        raise ParseError("standard input is closed")
    return read_bounded(sys.stdin.buffer)


def open_game(source: str) -> Game:
    """The game that a SOURCE names. A deal id wins over a file of that name: write ``./24``."""
    if source == "-":
        try:
            return Game.parse(read_input(source))
        except ParseError as error:
            raise ParseError(f"standard input: {error}") from None
    if match_deal(source):
        return Game.deal(source)
    if not os.path.exists(source):
        raise ParseError(
            f"{source[:200]!r} is neither a file nor a deal id such as 24, ms40000 or solvitaire:24"
        )
    return load(source)


def require_extra(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise click.ClickException(
            f"this needs {missing[0]}, from the extra '{extra}'. In a checkout of the project, "
            f"run: pip install '.[{extra}]'"
        )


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
