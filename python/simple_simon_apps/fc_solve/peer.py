"""The real `fc-solve`, to which other games are passed on."""

import os
import shutil
import subprocess
from collections.abc import Sequence

PASSED_OVER = "SIMPLE_SIMON_FC_SOLVE_SHIMS"
"""An environment variable: programs called fc-solve that may only lead back to this one."""


def _passed_over() -> list[str]:
    return [path for path in os.environ.get(PASSED_OVER, "").split(os.pathsep) if path]


def find() -> str | None:
    """The first `fc-solve` on the PATH that has not been passed over."""
    passed_over = set(map(os.path.normcase, _passed_over()))
    for folder in os.get_exec_path():
        program = shutil.which("fc-solve", path=folder)
        if program and os.path.normcase(program) not in passed_over:
            return program
    return None


def run(program: str, arguments: Sequence[str]) -> int:
    """Hands this process, or on Windows its streams, over to `program`."""
    environment = {**os.environ, PASSED_OVER: os.pathsep.join([*_passed_over(), program])}
    if os.name == "posix":
        os.execve(program, [program, *arguments], environment)
    return subprocess.call([program, *arguments], env=environment)
