"""The `simple-simon` command. Each subcommand's module is imported only when it is needed."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from .. import __version__
from .._errors import IllegalMoveError, ParseError, SurveyError
from .._limits import UndecidedError
from .output import Exit, complain

_MODULES = {
    "show": "show",
    "solve": "solve",
    "hint": "advice",
    "review": "advice",
    "deals": "deals",
    "verify": "verify",
    "play": "play",
    "survey": "survey",
    "report": "report",
    "fc-solve": "fc_solve",
    "wrap": "wrap",
    "bench": "bench",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Exit.CLOSED_PIPE
        return status


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(version)s")
def _commands() -> None:
    """Plays, solves and explains Simple Simon patience.

    SOURCE is a deal id (24, ms40000, solvitaire:24), a file, or - for standard input.

    Exit codes: 0 success or winnable, 2 bad input, 3 unwinnable, 4 unknown, 130 interrupted.
    """


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit code."""
    try:
        return int(_commands.main(arguments, "simple-simon", standalone_mode=False) or 0)
    except click.UsageError as error:
        error.show()
    except click.ClickException as error:
        complain(error.message)
    except (ParseError, IllegalMoveError, SurveyError) as error:
        complain(str(error))
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        complain(place + (error.strerror or str(error)))
    except UndecidedError as error:
        complain(str(error))
        return Exit.UNKNOWN
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    return Exit.BAD_INPUT


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
