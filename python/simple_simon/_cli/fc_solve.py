"""``fc-solve``: Freecell Solver's command line and output, with our answers."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence

import click

from .. import __version__
from .._errors import ParseError
from .._fc_solve.options import Request, parse
from .._fc_solve.output import solution_lines
from .._files import write_atomically
from .._game import Game, record_of
from .._result import Result, Verdict
from .._solving import solve
from .options import read_input
from .output import complain

PASSED_OVER = "SIMPLE_SIMON_FC_SOLVE_SHIMS"
"""An environment variable: programs called fc-solve that may only lead back to this one."""

_BAD_INPUT = 255
_NO_SOLVER = 127
_NODES_TO_OPTIMIZE = 500_000
_VERDICTS = {
    Verdict.WINNABLE: "This game is solveable.",
    Verdict.UNWINNABLE: "I could not solve this game.",
    Verdict.UNKNOWN: "Iterations count exceeded.",
}
_ANSWERS = {
    "version": "fc-solve\nlibfreecell-solver version 5.0.0, "
    f"as spoken by simple-simon {__version__}",
    "help": """\
fc-solve [flags] [board_file|-]

This is simple-simon, standing in for Freecell Solver. It answers for -g simple_simon,
and passes every other game to the real fc-solve on the PATH.

  -m, -sam      print the moves; the moves and the positions
  -sn, -snx     print moves in standard notation; with counts
  -p, -t        print a column to a line; a ten as T
  -opt          shorten the solution
  -mi N         give up after N nodes
  -o FILE       write to FILE

Flags that steer Freecell Solver's own search are accepted and ignored.""",
}


@click.command("fc-solve", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def fc_solve(arguments: Sequence[str]) -> int:
    """Stand in for Freecell Solver's fc-solve."""
    request = parse(arguments)
    if request.asks:
        print(_ANSWERS[request.asks])
        return 0
    if not request.is_ours:
        return _pass_on(arguments, request)
    try:
        if request.fault:
            raise ParseError(request.fault)
        game = Game.parse(read_input(request.board))
        text = "\n".join(_report(game, _solve(game, request), request)) + "\n"
        if request.output is not None:
            write_atomically(request.output, text.encode())
    except (ParseError, OSError) as error:
        complain(str(error))
        return _BAD_INPUT
    if request.output is None:
        sys.stdout.write(text)
    return 0


def _solve(game: Game, request: Request) -> Result:
    cap = request.max_iterations
    result = solve(game, max_nodes=cap)
    if request.optimize and result.verdict is Verdict.WINNABLE:
        nodes = result.nodes + _NODES_TO_OPTIMIZE
        return solve(game, shortest=True, max_nodes=min(nodes, cap or nodes))
    return result


def _report(game: Game, result: Result, request: Request) -> Iterator[str]:
    if request.show_iterations:
        yield f"Iteration: {result.nodes}\nDepth: {len(result.moves)}"
        yield f"Stored-States: {result.nodes}\nScan: \n"
    if result.verdict is Verdict.WINNABLE:
        yield from solution_lines(record_of(game).position, result.moves, request.style)
    yield _VERDICTS[result.verdict]
    yield f"Total number of states checked is {result.nodes}."
    yield f"This scan generated {result.nodes} states."


def _pass_on(arguments: Sequence[str], request: Request) -> int:
    passed_over = [path for path in os.environ.get(PASSED_OVER, "").split(os.pathsep) if path]
    for folder in os.get_exec_path():
        program = shutil.which("fc-solve", path=folder)
        if program and program not in passed_over:
            environment = {**os.environ, PASSED_OVER: os.pathsep.join([*passed_over, program])}
            if os.name == "posix":
                os.execve(program, [program, *arguments], environment)
            return subprocess.call([program, *arguments], env=environment)
    game = f"{request.game} with changed rules" if request.changed_rules else request.game
    complain(
        f"only Simple Simon (-g simple_simon) is solved here, and there is no real fc-solve "
        f"on the PATH to solve {game}"
    )
    return _NO_SOLVER
