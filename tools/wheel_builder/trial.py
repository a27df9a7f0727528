"""Installing a wheel as a user would, and trying it."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from .systems import System
from .toolchain import ROOT, Failure, Toolchain, Word, environment, run

_HANGS_UNDER_WINE = "tests/survey/test_cluster.py"
"""These tests start Dask."""


def answers(toolchain: Toolchain, system: System, wheel: Path) -> list[str]:
    """What the wheel answers, in a fresh environment with nothing on the PATH."""
    with tempfile.TemporaryDirectory() as scratch:
        _install(toolchain, system, Path(scratch), wheel)
        env = {**system.env, "PYTHONPATH": scratch, "PATH": scratch}
        questions = shutil.copy(Path(__file__).with_name("answers.py"), scratch)
        run(*system.python, "-m", "simple_simon", "solve", "24", env=env, cwd=Path(scratch))
        return run(*system.python, questions, env=env, cwd=Path(scratch)).splitlines()


def _install(toolchain: Toolchain, system: System, folder: Path, *what: Word) -> None:
    """uv runs natively, but takes only wheels whose tags suit `system`."""
    python = system.python[0] if len(system.python) == 1 else toolchain.python()
    if "musl" in system.platform:  # uv cannot inspect a Python that has not been installed.
        python = toolchain.python()
    flags = f"--python-platform {system.platform} --python-version {system.version}"
    words = ["pip", "install", *flags.split()]
    toolchain.tool("uv", *words, "--python", python, "--target", folder, *what)


def compare(answered: Mapping[str, Sequence[str]]) -> None:
    """Raises `Failure` at the first answer on which two wheels differ."""
    (first, expected), *others = answered.items()
    for name, lines in others:
        if len(lines) != len(expected):
            raise Failure(f"{first} gave {len(expected)} answers, but {name} {len(lines)}")
        for ours, theirs in zip(expected, lines, strict=True):
            if ours != theirs:
                raise Failure(f"the wheels disagree:\n  {first}: {ours}\n  {name}: {theirs}")


def test_under_wine(
    toolchain: Toolchain, system: System, wheel: Path, arguments: Sequence[str]
) -> None:
    """Runs the checkout's Python tests on the Windows wheel, with every extra."""
    packages = Path(system.python[-1]).parent / "Lib" / "site-packages"
    extras = f"{wheel}[play,survey,cluster,rl]"
    _install(toolchain, system, packages, "pip", "--group", "test", extras)
    # Only an installer that runs on Windows makes simple-simon.exe.
    again = ["--force-reinstall", "--no-deps", "--no-index", "--no-compile"]
    run(*system.python, "-m", "pip", "install", *again, f"Z:{wheel}", env=system.env)
    pytest = ["-m", "pytest", "-p", "no:cacheprovider", "--ignore", _HANGS_UNDER_WINE, *arguments]
    # Under Wine, Python cannot start with a file for a standard stream.
    with subprocess.Popen(
        [*system.python, *pytest],
        env=environment(system.env),
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        raise Failure("the tests failed under Wine")
