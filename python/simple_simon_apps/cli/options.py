"""The arguments and options that commands share."""

import functools
import math
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, TypedDict

import click

from simple_simon._core import DEFAULT_MAX_MEMORY, listed


class LimitOptions(TypedDict):
    timeout: float | None
    max_nodes: int | None
    max_memory: int | None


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
timeout_option = click.option(
    "--timeout", type=float, callback=_seconds, metavar="SECONDS", help="Time limit."
)


def limit_options(command: Callable[..., int]) -> Callable[..., int]:
    """Adds the three limits, which reach `command` as one argument, `limits`."""

    @timeout_option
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
