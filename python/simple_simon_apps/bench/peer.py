"""Freecell Solver's library, in this process."""

import os
from importlib import import_module

from simple_simon import Game, Verdict

from .race import Attempt, Solver
from .timing import timed

PEER_ITERATIONS = 100_000
"""Where the peer gives up on a deal. It is what PySolFC passes."""

_ARGUMENTS = ["-g", "simple_simon", "-l", "tlm"]
"""`tlm`, "the last mohican", is the peer's preset for Simple Simon."""

_HOW_TO_GET_IT = (
    "Install its Python module with 'pip install freecell-solver', and its library and presets: on "
    "Debian or Ubuntu, 'apt install libfreecell-solver-dev freecell-solver-bin'; elsewhere, from "
    "https://fc-solve.shlomifish.org/"
)


class NoPeerError(Exception):
    """Freecell Solver cannot be used here. The message says how to get it."""

    def __init__(self, part: str) -> None:
        super().__init__(f"Freecell Solver was not timed, for want of its {part}. {_HOW_TO_GET_IT}")


def peer_solver(iterations: int = PEER_ITERATIONS) -> Solver:
    """The peer, giving up after `iterations`. It tries only some moves, so it proves no loss.

    Its interface reads the board and searches in one call, so its time includes that reading. It
    leaves out clearing the last search and fetching the line, both of which ours includes.
    """
    if iterations < 1:
        raise ValueError("the peer needs a positive cap; with 0 it searches until memory runs out")
    os.environ["FREECELL_SOLVER_QUIET"] = "1"
    try:
        peer = import_module("freecell_solver").FreecellSolver()
    except ImportError:
        raise NoPeerError("Python module") from None
    except OSError:
        raise NoPeerError("library") from None
    if peer.input_cmd_line(_ARGUMENTS)["last_arg"] != len(_ARGUMENTS):
        raise NoPeerError("presets")

    def attempt(game: Game) -> Attempt:
        board = "".join(" ".join(map(str, column)) + "\n" for column in game.columns)
        peer.recycle()
        peer.limit_iterations(iterations)
        seconds, status = timed(lambda: peer.solve_board(board))
        verdict = Verdict.WINNABLE if status == 0 else Verdict.UNKNOWN
        return Attempt(seconds, verdict, peer.get_num_times())

    return attempt
