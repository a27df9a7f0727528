"""What `wrap` puts first on a program's PYTHONPATH, under the name ``freecell_solver``.

That module drives Freecell Solver's library, and PySolFC prefers it to the `fc-solve` command.
This file runs in the wrapped program's Python, which may be older than ours and lack our package.
So it uses the standard library alone, and asks the stand-in that lies beside it.
"""

from __future__ import annotations

import importlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

_FOLDER = os.path.dirname(os.path.abspath(__file__))
_NOT_OURS = 127

# The library's codes for the end of a search, and for the two kinds of move.
_STATUS = {"This game is solveable.": 0, "I could not solve this game.": 1}
_SUSPENDED, _INVALID_BOARD = 5, 8
_BETWEEN_COLUMNS, _TO_FOUNDATION = 0, 11


class _Answer:
    """The stand-in's output, as the library would give it."""

    def __init__(self, text: str) -> None:
        nodes = re.search(r"states checked is (\d+)", text)
        self.nodes = int(nodes[1]) if nodes else 0
        self.status = _SUSPENDED if nodes else _INVALID_BOARD
        self.moves = []
        for line in text.splitlines():
            self.status = _STATUS.get(line, self.status)
            if line.startswith("Move "):
                numbers = [int(number) for number in re.findall(r"\d+", line)]
                if len(numbers) == 1:
                    fields = [_TO_FOUNDATION, numbers[0], 0, 13]
                else:
                    fields = [_BETWEEN_COLUMNS, numbers[1], numbers[2], numbers[0]]
                self.moves.append(SimpleNamespace(s=[bytes([field]) for field in fields]))


def _ask(flags: Sequence[str], board: str) -> _Answer | None:
    """None for another game: with nothing on the PATH, the stand-in cannot pass it on."""
    finished = subprocess.run(
        [shutil.which("fc-solve", path=_FOLDER) or "", *flags, "-m"],
        input=board.encode(),
        capture_output=True,
        env={**os.environ, "PATH": _FOLDER},
        check=False,
    )
    return None if finished.returncode == _NOT_OURS else _Answer(finished.stdout.decode())


def _with_our_answers(real: Any, *, limited: bool) -> type:
    """The module's solver class, but for Simple Simon. Unless `limited`, no search is cut off."""

    class FreecellSolver(real):  # type: ignore[misc]
        _flags: Sequence[str] = ()
        _theirs: Sequence[str] | None = None
        """Flags that are known to name another game."""
        _board = ""
        _answer: _Answer | None = None

        def input_cmd_line(self, cmd_line_args: Sequence[str]) -> Any:
            kept = () if "--reset" in cmd_line_args[:1] else self._flags
            self._flags = [*kept, *cmd_line_args]
            return super().input_cmd_line(cmd_line_args)

        def limit_iterations(self, max_iters: int) -> None:
            kept = self._flags[:-2] if "-mi" in self._flags[-2:-1] else self._flags
            self._flags = [*kept, "-mi", str(max_iters)]
            super().limit_iterations(max_iters)

        def solve_board(self, board: str) -> Any:
            self._board, self._answer = board, None
            if self._flags != self._theirs:
                self._answer = _ask([*self._flags, *([] if limited else ["-mi", "-1"])], board)
            if self._answer:
                return self._answer.status
            self._theirs = self._flags
            return super().solve_board(board)

        def resume_solution(self) -> Any:
            return self.solve_board(self._board) if self._answer else super().resume_solution()

        def get_next_move(self) -> Any:
            if not self._answer:
                return super().get_next_move()
            return self._answer.moves.pop(0) if self._answer.moves else None

        def get_num_times(self) -> Any:
            return self._answer.nodes if self._answer else super().get_num_times()

        def get_num_states_in_collection(self) -> Any:
            return self._answer.nodes if self._answer else super().get_num_states_in_collection()

        def recycle(self) -> None:
            self._answer = None
            super().recycle()

    return FreecellSolver


def _has_real_command() -> bool:
    shims = os.environ.get("SIMPLE_SIMON_FC_SOLVE_SHIMS", "").split(os.pathsep)
    ours = {_FOLDER, *map(os.path.dirname, shims)}
    return any(shutil.which("fc-solve", path=f) for f in os.get_exec_path() if f not in ours)


def _take_the_place_of_the_module() -> None:
    words = getattr(sys, "orig_argv", sys.argv)[1:]
    in_pysol = "pysollib" in sys.modules or any(
        "pysol" in os.path.basename(word).lower() for word in words
    )
    if in_pysol and _has_real_command():
        raise ImportError("simple-simon wrap hides this module, so that fc-solve is run instead")
    path = sys.path[:]
    sys.path[:] = [folder for folder in path if os.path.abspath(folder) != _FOLDER]
    ours = sys.modules.pop(__name__)
    try:
        module: Any = importlib.import_module(__name__)
    except BaseException:
        sys.modules[__name__] = ours
        raise
    finally:
        sys.path[:] = path
    if hasattr(module, "FreecellSolver"):
        # Through the module, PySolFC would show a search that was cut off as a lost game.
        module.FreecellSolver = _with_our_answers(module.FreecellSolver, limited=not in_pysol)


if __name__ == "freecell_solver":
    _take_the_place_of_the_module()
