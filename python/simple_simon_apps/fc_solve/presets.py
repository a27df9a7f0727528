"""The flags that Freecell Solver takes from files: presets, and ``--read-from-file``."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from simple_simon import ParseError, _core

from . import peer

_FOR_SIMPLE_SIMON = ("tlm", "the-last-mohican")
"""Of the presets that come with Freecell Solver, only this one, by either name, sets a game."""


def find(name: str) -> tuple[list[str], str]:
    """A preset's flags and the folder of its files. A preset that no list names has no flags."""
    for path in _lists():
        try:
            lines = _read(path).splitlines()
        except OSError:
            continue
        folder, named = "", False
        for key, _, value in (line.partition("=") for line in lines):
            if key == "dir":
                folder = value.replace("${EXE_DIRNAME}", os.path.dirname(peer.find() or ""))
            elif key == "name":
                named |= value == name
            elif key == "command" and named:
                return _split(value, path), folder
    return ["-g", "simple_simon"] if name in _FOR_SIMPLE_SIMON else [], ""


def _lists() -> Iterator[str]:
    """The ``presetrc`` files, in the order in which the real program reads them."""
    if path := os.environ.get("FREECELL_SOLVER_PRESETRC"):
        yield path
    if home := os.environ.get("HOME"):
        yield os.path.join(home, ".freecell-solver", "presetrc")
    if program := peer.find():
        yield str(Path(program).resolve().parent.parent / "share/freecell-solver/presetrc")


def read_flags(argument: str, folder: str) -> list[str]:
    """The flags in a file, which is looked for in `folder` first. ``4,FILE`` skips four words."""
    counted = re.fullmatch("([0-9]{0,9}),(.*)", argument, re.DOTALL)
    skipped, name = (int(counted[1] or 0), counted[2]) if counted else (0, argument)
    path = folder + name if os.path.exists(folder + name) else name
    try:
        text = _read(path)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise ParseError(f'--read-from-file "{path}": {reason}') from None
    return _split(text, path)[skipped:]


def _read(path: str) -> str:
    with open(path, "rb") as file:
        return file.read(_core.MOST_BYTES).decode(errors="surrogateescape").replace("\r\n", "\n")


def _split(text: str, place: str) -> list[str]:
    """A shell's words, with comments and continued lines, but with double quotes only."""
    words = shlex.shlex(re.sub(r"^[ \t]*#.*|\\\n", "", text, flags=re.MULTILINE), posix=True)
    words.whitespace_split, words.quotes = True, '"'
    try:
        return list(words)
    except ValueError as error:
        raise ParseError(f"{place}: {str(error).lower()}") from None
