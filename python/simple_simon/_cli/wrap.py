"""``wrap``: run one program with our fc-solve first on its PATH."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from .fc_solve import PASSED_OVER


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def wrap(command: Sequence[str]) -> int:
    """Run a program, such as pysolfc, with our fc-solve first on its PATH."""
    with tempfile.TemporaryDirectory(prefix="simple-simon-") as folder:
        first = {"PATH": folder, PASSED_OVER: str(_write_shim(Path(folder)))}
        if any("pysol" in os.path.basename(word).lower() for word in command[:2]):
            # PySolFC runs fc-solve only when it cannot import this module.
            Path(folder, "freecell_solver.py").write_text("raise ImportError(__name__)\n")
            first["PYTHONPATH"] = folder
        environment = dict(os.environ)
        environment.setdefault("PATH", os.defpath)
        for name, entry in first.items():
            environment[name] = os.pathsep.join(filter(None, [entry, environment.get(name)]))
        return _run(command, environment)


def _write_shim(folder: Path) -> Path:
    words = [sys.executable, "-P", "-m", "simple_simon", "fc-solve"]
    if os.name == "nt":
        shim, script = folder / "fc-solve.cmd", f"@{subprocess.list2cmdline(words)} %*\n"
    else:
        shim, script = folder / "fc-solve", f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'
    shim.write_text(script)
    shim.chmod(0o700)
    return shim


def _run(command: Sequence[str], environment: dict[str, str]) -> int:
    """Passes on the signals that would end us, so that we outlive the program and can clean up."""
    with subprocess.Popen(command, env=environment) as process:
        for name in "SIGINT", "SIGTERM", "SIGHUP":
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: process.send_signal(number))
        if sys.stdin and sys.stdin.isatty():
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # The terminal tells the program itself.
        status = process.wait()
    return status if status >= 0 else 128 - status
