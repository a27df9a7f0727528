"""The files that a command writes: none may replace an input or another, or fail for another."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import click

from simple_simon._core import is_deal_id

from .output import Exit, complain, describe_error


def check_outputs(
    inputs: Sequence[str | os.PathLike[str]], outputs: Mapping[str, str | os.PathLike[str] | None]
) -> None:
    """Refuses an output that is also one of the `inputs`, or another output, under any name.

    `outputs` has the path that each option was given. An input ``-`` is standard input.
    """
    taken = {_identity(path): f"the input {os.fspath(path)}" for path in inputs if path != "-"} | {
        _of_standard_input(): "standard input" for path in inputs if path == "-"
    }
    for option, path in outputs.items():
        if path is not None and (identity := _identity(path)) is not None:
            if identity in taken:
                raise click.ClickException(
                    f"{option} {os.fspath(path)} would replace {taken[identity]}; "
                    "choose another name"
                )
            taken[identity] = f"the output of {option}"


def files_of(source: str) -> list[str]:
    """The input that a SOURCE is, unless it is a deal id."""
    return [] if is_deal_id(source) else [source]


def _identity(path: str | os.PathLike[str]) -> object:
    """Equal for two names of one file. It is `None` for a device or a pipe, which lose nothing."""
    if not os.path.exists(path):
        return os.path.normcase(os.path.realpath(path))
    status = os.stat(path)
    return (status.st_dev, status.st_ino) if os.path.isfile(path) else None


def _of_standard_input() -> object:
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(sys.stdin.fileno())
        return status.st_dev, status.st_ino
    return None


class Outputs:
    """Lets a command go on to its other outputs when one fails."""

    def __init__(self) -> None:
        self.failure: Exit | None = None
        """The exit code that the first failure calls for."""

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
            if sys.stdout is not None:
                sys.stdout.flush()
        except (BrokenPipeError, SystemExit):  # `streams` exits when standard output is closed.
            self.failure = self.failure or Exit.CLOSED_PIPE
        except OSError as error:
            complain(describe_error(error))
            self.failure = self.failure or Exit.BAD_INPUT
