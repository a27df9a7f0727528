"""Leading another program to the stand-in: the files and the environment that do it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib import metadata, resources
from pathlib import Path

from .peer import PASSED_OVER

_LAUNCHERS = {"env", "nice", "ionice", "nohup", "setsid", "stdbuf", "time", "timeout", "xvfb-run"}
"""Programs that run the rest of their command line."""


def write_shims(folder: Path) -> dict[str, str]:
    """Fills `folder`, and returns what must come first in each of some environment variables."""
    library = resources.files(__package__).joinpath("library.py")
    (folder / "freecell_solver.py").write_bytes(library.read_bytes())
    return {"PATH": str(folder), "PYTHONPATH": str(folder), PASSED_OVER: str(_command(folder))}


def _command(folder: Path) -> Path:
    words = [sys.executable, "-P", "-m", "simple_simon", "fc-solve"]
    if os.name != "nt":
        # The program may set variables for its own Python, which must not reach ours.
        ours = [f"{name}={os.environ.get(name, '')}" for name in ("PYTHONHOME", "PYTHONPATH")]
        setup = shlex.join(["export", *ours])
        shim = folder / "fc-solve"
        shim.write_bytes(os.fsencode(f'#!/bin/sh\n{setup}\nexec {shlex.join(words)} "$@"\n'))
        shim.chmod(0o700)
        return shim
    if launcher := _launcher():
        return Path(shutil.copyfile(launcher, folder / "fc-solve.exe"))
    shim = folder / "fc-solve.cmd"  # Only a shell finds this.
    shim.write_text(f"@{subprocess.list2cmdline(words)} %*\n", "oem")
    return shim


def _launcher() -> str | None:
    """The ``simple-simon.exe`` that was made when the package was installed."""
    for distribution in metadata.distributions(name="simple-simon"):
        for file in distribution.files or ():
            if file.name == "simple-simon.exe" and os.path.isfile(path := str(file.locate())):
                return path
    return None


def put_first(first: Mapping[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    """The values of the variables in `first`, when they are put before those of `environment`."""
    old = {"PATH": os.defpath, **environment}
    return {
        name: os.pathsep.join(filter(None, [entry, old.get(name)])) for name, entry in first.items()
    }


def through_env(command: Sequence[str], first: Mapping[str, str]) -> list[str]:
    """`command`, with our entries put back wherever an ``env`` in it sets or clears them."""
    words = list(command)
    if os.path.basename(words[0]) in _LAUNCHERS:
        for at in reversed(range(len(words))):
            if os.path.basename(words[at]) == "env":
                end, changed = _read_env(words, at + 1, list(first))
                values = put_first(first, {name: v for name, v in changed.items() if v})
                if end < len(words):
                    words[end:end] = [f"{name}={values[name]}" for name in first if name in changed]
    return words


def _read_env(words: Sequence[str], at: int, names: Sequence[str]) -> tuple[int, dict[str, str]]:
    """Where the arguments of ``env`` end, and what they set. A cleared variable is empty."""
    changed: dict[str, str] = {}
    while at < len(words) and (words[at].startswith("-") or "=" in words[at]):
        word = words[at]
        if word in ("-u", "--unset", "-C", "--chdir"):
            at += 1
            word = ("-u" if "u" in word else "-C") + "".join(words[at : at + 1])
        if word in ("-", "-i", "--ignore-environment"):
            changed = dict.fromkeys(names, "")
        elif word.startswith(("-u", "--unset=")):
            changed[word.removeprefix("--unset=").removeprefix("-u")] = ""
        else:
            name, _, value = word.partition("=")
            changed[name] = value
        at += 1
    return at, changed


def obstacle(command: Sequence[str]) -> str | None:
    """Why the shims cannot reach the program that `command` starts, where that is known."""
    for word in " ".join(command).split() + list(command):
        path = Path(shutil.which(word) or word)
        name = path.name.lower()
        if re.search(r"[/\\]fc-solve(\.exe)?\W*$", word, re.IGNORECASE) and not path.is_dir():
            return f"{word} is a full path, and only a bare fc-solve is looked up on the PATH"
        if name == "flatpak" or "/flatpak/exports/" in path.as_posix():
            return "Flatpak gives a program a PATH of its own"
        bundles = os.path.exists(path.parent / "freecell-solver" / "bin" / "fc-solve.exe")
        frozen = "pysol" in name and path.parent.name.lower() not in ("scripts", "bin")
        if name.endswith(".exe") and (bundles or frozen):
            return "PySolFC from the Windows installer runs its own fc-solve.exe"
    return None
