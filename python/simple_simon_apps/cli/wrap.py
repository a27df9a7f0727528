"""``wrap``: run one program with our fc-solve first on its PATH."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from ..fc_solve import shims


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def wrap(command: Sequence[str]) -> int:
    """Run a program, such as pysolfc, with our fc-solve first on its PATH.

    The program then gets our answers for Simple Simon, and Freecell Solver's for other games.
    This cannot reach a program that runs fc-solve by its full path, a Flatpak, or PySolFC from
    the Windows installer, and refuses those that it recognises. There, save the game and give the
    file to solve, hint or review.

    \b
    Example:
      simple-simon wrap pysolfc
    """
    if obstacle := shims.obstacle(command):
        raise click.ClickException(
            f"wrap cannot take effect: {obstacle}. For our answers, save the game and run: "
            "simple-simon solve SAVED-GAME"
        )
    with tempfile.TemporaryDirectory(prefix="simple-simon-", ignore_cleanup_errors=True) as folder:
        first = shims.write_shims(Path(folder))
        environment = {**os.environ, **shims.put_first(first, os.environ)}
        return _run(shims.through_env(command, first), environment)


def _run(command: list[str], environment: dict[str, str]) -> int:
    if os.name == "nt":  # Windows would search our PATH, and only for an .exe.
        command[0] = shutil.which(command[0], path=environment["PATH"]) or command[0]
    try:
        process = subprocess.Popen(command, env=environment)
    except OSError as error:
        raise OSError(error.errno, error.strerror, command[0]) from None
    with process:
        # We must outlive the program to clean up, so the signals that would end us go to it.
        if sys.platform != "win32":
            for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
                signal.signal(number, lambda number, _: process.send_signal(number))
        if os.name == "nt" or (sys.stdin and sys.stdin.isatty()):
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # The terminal tells the program itself.
        status = process.wait()
    return status if status >= 0 else 128 - status
