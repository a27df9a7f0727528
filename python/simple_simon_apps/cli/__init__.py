"""The `simple-simon` command. Each subcommand's module is imported only when it is needed."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from simple_simon import IllegalMoveError, ParseError, SurveyError, UndecidedError, __version__

from .output import Exit, complain, describe_error
from .streams import guard_streams

_MODULES = {
    "show": "show",
    "solve": "solve",
    "hint": "advice",
    "review": "advice",
    "explain": "advice",
    "deals": "deals",
    "verify": "verify",
    "play": "play",
    "survey": "survey",
    "report": "report",
    "fc-solve": "fc_solve",
    "wrap": "wrap",
    "bench": "bench",
}

_SOURCE = (
    "SOURCE is a deal id (24, ms40000, solvitaire:24), a file that holds a board or a saved game, "
    "or - for standard input."
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        if any(parameter.name == "source" for parameter in command.params):
            command.epilog = _SOURCE
        # The list of commands has each first sentence whole, where click would cut it to one line.
        command.short_help = command.get_short_help_str(sys.maxsize)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # From a pipe that was named as a file. click would exit with 1.
            return Exit.CLOSED_PIPE


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=f"""Plays, solves and explains Simple Simon patience.

    {_SOURCE}

    Exit codes: 0 success or winnable, 2 bad input, 3 unwinnable, 4 unknown, 130 interrupted,
    141 closed pipe.

    \b
    Example:
      simple-simon solve 24
      simple-simon solve --help
    """,
)
@click.version_option(__version__, message="%(version)s")
def _commands() -> None:
    pass


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit code."""
    try:
        status = _commands.main(arguments, "simple-simon", standalone_mode=False)
        if sys.stdout is not None:
            sys.stdout.flush()
        return int(status or 0)
    except click.UsageError as error:
        error.show()
    except click.ClickException as error:
        complain(error.message)
    except (ParseError, IllegalMoveError, SurveyError, OSError) as error:
        complain(describe_error(error))
    except UndecidedError as error:
        complain(str(error))
        return Exit.UNKNOWN
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    return Exit.BAD_INPUT


def main() -> NoReturn:
    """The program. Under the name ``fc-solve``, which `wrap` gives it on Windows, it is that."""
    guard_streams()
    implied = ["fc-solve"] if Path(sys.argv[0]).stem.lower() == "fc-solve" else []
    sys.exit(run([*implied, *sys.argv[1:]]))
