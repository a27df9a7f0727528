"""A file of boards, one to a line. It is read a part at a time, so it can be of any size."""

from __future__ import annotations

import functools
import hashlib
import itertools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

from .. import _formats
from .._core import Boards, Record
from .._errors import ParseError, SurveyError
from .._formats import board
from .._formats._text import as_seen, encoding_of
from .._positions import to_position

_LONGEST_LINE = 10_000
_WHOLE_CHARACTERS = re.compile(rb"(?:....)*..[\0-\x7f]{2}|", re.DOTALL)
"""As much of a file's start as cuts no character in two, in any of our encodings."""


@dataclass(frozen=True)
class Fingerprint:
    """What a folder records of its file of boards."""

    name: str
    count: int
    last_line: int
    """The number of the last line that holds a board."""
    sha256: str


class _Stretch(NamedTuple):
    """The lines of one part."""

    offset: int
    boards: int
    checksum: int


class BoardFile:
    """A file whose every line has been checked. Its parts have `part_size` lines each."""

    def __init__(self, path: Path, part_size: int) -> None:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "a pipe or a device, which cannot be read again"
            raise SurveyError(f"{path}: the boards must be in a file, and this is {what}")
        self.path = path
        self.encoding = _encoding(path)
        self.part_size = part_size
        self.stretches: dict[int, _Stretch] = {}
        """By the number of their first line."""
        whole, last_line = hashlib.sha256(), 0
        with self._open() as file:
            for first in itertools.count(1, part_size):
                offset, lines = file.tell(), self._lines(file, first)
                if not lines:
                    break
                numbers = list(itertools.compress(itertools.count(first), lines))
                boards = list(filter(None, lines))
                Boards(boards, functools.partial(self._read_other, numbers, boards))
                whole.update("".join(map("{} {}\n".format, numbers, boards)).encode())
                self.stretches[first] = _Stretch(offset, len(boards), _checksum(lines))
                last_line = numbers[-1] if numbers else last_line
        if not last_line:
            raise ParseError(f"{path}: there is no board in this file")
        total = sum(stretch.boards for stretch in self.stretches.values())
        self.fingerprint = Fingerprint(path.name, total, last_line, whole.hexdigest())

    def count(self, part: range) -> int:
        return self.stretches[part.start].boards

    def read(self, part: range) -> list[str]:
        """The lines of a part. One that holds no board is empty."""
        stretch = self.stretches[part.start]
        with self._open() as file:
            file.seek(stretch.offset)
            lines = self._lines(file, part.start)
        if _checksum(lines) != stretch.checksum:
            raise SurveyError(f"{self.path} changed during the survey; put it back as it was")
        return lines[: len(part)]

    def _open(self) -> TextIO:
        return open(self.path, encoding=self.encoding, errors="replace")

    def _lines(self, file: TextIO, first: int) -> list[str]:
        lines: list[str] = []
        for line in iter(functools.partial(file.readline, _LONGEST_LINE), ""):
            if len(line) == _LONGEST_LINE:
                number = first + len(lines)
                raise ParseError(f"{self.path}: line {number}: this is too long for a board")
            line = (line if line.isascii() and "\x1a" not in line else as_seen(line)).strip()
            lines.append("" if line[:1] == "#" else line)
            if len(lines) == self.part_size:
                break
        return lines

    def _read_other(self, numbers: list[int], boards: list[str], at: int) -> Record:
        try:
            return read_board(boards[at])
        except ParseError:
            faults = _faults(boards[at]).replace("\n", "\n  ")
            raise ParseError(f"{self.path}: line {numbers[at]}: {faults}") from None


def _encoding(path: Path) -> str:
    with open(path, "rb") as file:
        start = _WHOLE_CHARACTERS.findall(file.read(4096))[0]
    try:
        return encoding_of(start)
    except ParseError as error:
        raise ParseError(f"{path}: {error}") from None


def _faults(line: str) -> str:
    """What is wrong with a line, by column. The reader would speak of a board of many lines."""
    if "|" in line:
        try:
            to_position(line.split("|"))
        except ParseError as error:
            return str(error)
    return f"expected a board, as 10 columns with | between them, found {line[:40]!r}"


def _checksum(lines: list[str]) -> int:
    """To notice a change within one run."""
    return hash("\n".join(lines).rstrip())


def read_board(line: str) -> Record:
    return (board.read(line) or _formats.read(line, is_columns=True)).record
