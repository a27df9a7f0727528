"""``fc-solve``: Freecell Solver's command line and output, with our answers."""

import sys
from collections.abc import Sequence

import click

from simple_simon import ParseError, __version__
from simple_simon._core import write_file

from ..fc_solve import peer
from ..fc_solve.answer import answer
from ..fc_solve.options import Request, parse
from .files import check_outputs
from .output import complain, describe_error
from .sources import read_game

_BAD_INPUT = 255
_NO_SOLVER = 127
_ANSWERS = {
    "version": "fc-solve\nlibfreecell-solver version 5.0.0, "
    f"as spoken by simple-simon {__version__}",
    "help": """\
fc-solve [flags] [board_file|-]

This is simple-simon, standing in for Freecell Solver. It answers for -g simple_simon
and -l tlm, and passes every other game to the real fc-solve on the PATH. The board has a
column on each line, deepest card first.

  -m, -sam      print the moves; the moves and the positions
  -sn, -snx     print moves in standard notation; with counts
  -p, -t        print a column to a line; a ten as T
  -opt          shorten the solution
  -mi N         give up after N nodes
  -o FILE       write to FILE

Presets (-l), --read-from-file and --reset work as in Freecell Solver. Flags that steer its
own search are accepted and ignored.

Example:

  simple-simon show 24 --format fc-solve | simple-simon fc-solve -g simple_simon -m""",
}


@click.command("fc-solve", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def fc_solve(arguments: Sequence[str]) -> int:
    """Stand in for Freecell Solver's fc-solve.

    \b
    Example:
      simple-simon fc-solve -g simple_simon -m 24.board
    """
    try:
        request = parse(arguments)
        if request.asks:
            print(_ANSWERS[request.asks])
            return 0
        if not request.is_ours:
            return _pass_on(arguments, request)
        if request.fault:
            raise ParseError(request.fault)
        name = "-" if request.board is None else request.board
        check_outputs([name, *request.flag_files], {"-o": request.output})
        text = "\n".join(answer(request, read_game(name, is_columns=True)[0])) + "\n"
        if request.output is None:
            sys.stdout.write(text)
        else:
            write_file(request.output, text.encode())
    except (ParseError, OSError, click.ClickException) as error:
        complain(describe_error(error))
        return _BAD_INPUT
    return 0


def _pass_on(arguments: Sequence[str], request: Request) -> int:
    game = request.game
    if request.is_simple_simon:
        game += f" with the rules changed by {' and '.join(sorted(request.changed_rules))}"
    program = peer.find()
    if program is None:
        complain(
            f"only Simple Simon (-g simple_simon) is solved here, and there is no real fc-solve "
            f"on the PATH to solve {game}"
        )
        return _NO_SOLVER
    if request.is_simple_simon:
        complain(f"{game} goes to {program}: the answer is Freecell Solver's, and is no proof")
    return peer.run(program, arguments)
