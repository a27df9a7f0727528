"""A file of boards, one to a line. It is read a part at a time, so it can be of any size."""

from __future__ import annotations

import hashlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

from .. import _formats
from .._core import Record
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
    digest: bytes


class BoardFile:
    """A file whose every line has been checked. Its parts have `part_size` lines each."""

    def __init__(self, path: Path, part_size: int) -> None:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "a pipe or a device, which cannot be read again"
            raise SurveyError(f"{path}: the boards must be in a file, and this is {what}")
        self.path = path
        self.part_size = part_size
        self.stretches: dict[int, _Stretch] = {}
        """By the number of their first line."""
        whole, last_line = hashlib.sha256(), 0
        with self._open() as file:
            for first in itertools.count(1, part_size):
                offset, lines = file.tell(), dict(self._lines(file, first))
                if not lines:
                    break
                boards = _boards_among(lines)
                for number, line in boards.items():
                    self._check(number, line)
                    last_line = number
                whole.update(text := _numbered(boards))
                self.stretches[first] = _Stretch(offset, len(boards), hashlib.sha256(text).digest())
        if not last_line:
            raise ParseError(f"{path}: there is no board in this file")
        total = sum(stretch.boards for stretch in self.stretches.values())
        self.fingerprint = Fingerprint(path.name, total, last_line, whole.hexdigest())

    def count(self, part: range) -> int:
        return self.stretches[part.start].boards

    def read(self, part: range) -> dict[int, str]:
        """The boards of a part, by the numbers of their lines."""
        stretch = self.stretches[part.start]
        with self._open() as file:
            file.seek(stretch.offset)
            boards = _boards_among(dict(self._lines(file, part.start)))
        if hashlib.sha256(_numbered(boards)).digest() != stretch.digest:
            raise SurveyError(f"{self.path} changed during the survey; put it back as it was")
        return boards

    def _open(self) -> TextIO:
        with open(self.path, "rb") as file:
            start = _WHOLE_CHARACTERS.findall(file.read(4096))[0]
        try:
            return open(self.path, encoding=encoding_of(start), errors="replace")
        except ParseError as error:
            raise ParseError(f"{self.path}: {error}") from None

    def _lines(self, file: TextIO, first: int) -> Iterator[tuple[int, str]]:
        for number in range(first, first + self.part_size):
            line = file.readline(_LONGEST_LINE)
            if not line:
                return
            if len(line) == _LONGEST_LINE:
                raise ParseError(f"{self.path}: line {number}: this is too long for a board")
            yield number, (line if line.isascii() and "\x1a" not in line else as_seen(line)).strip()

    def _check(self, number: int, line: str) -> None:
        try:
            read_board(line)
        except ParseError:
            faults = _faults(line).replace("\n", "\n  ")
            raise ParseError(f"{self.path}: line {number}: {faults}") from None


def _faults(line: str) -> str:
    """What is wrong with a line, by column. The reader would speak of a board of many lines."""
    if "|" in line:
        try:
            to_position(line.split("|"))
        except ParseError as error:
            return str(error)
    return f"expected a board, as 10 columns with | between them, found {line[:40]!r}"


def _boards_among(lines: dict[int, str]) -> dict[int, str]:
    return {number: line for number, line in lines.items() if line and line[0] != "#"}


def _numbered(boards: dict[int, str]) -> bytes:
    return "".join(f"{number} {line}\n" for number, line in boards.items()).encode()


def read_board(line: str) -> Record:
    return (board.read(line) or _formats.read(line, is_columns=True)).record
