"""A file of boards, one to a line. It is read a part at a time, so it can be of any size."""

import functools
import hashlib
import itertools
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

import msgspec

from .. import _core
from .._errors import ParseError, SurveyError

_LONGEST_LINE = 10_000


class Fingerprint(msgspec.Struct, frozen=True):
    """What a folder records of its file of boards."""

    name: str
    count: Annotated[int, msgspec.Meta(ge=1)]
    last_line: int
    """The number of the last line that holds a board."""
    sha256: str


class _Stretch(NamedTuple):
    """The lines of one part."""

    offset: int
    boards: int
    checksum: int


class BoardFile:
    """A file whose every line has been checked. Its parts have `part_size` lines each.

    A line of only bars is an empty row, unless `bars_are_won`, as surveys before 0.4 had it.
    """

    def __init__(self, path: Path, part_size: int, *, bars_are_won: bool = False) -> None:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "a pipe or a device, which cannot be read again"
            raise SurveyError(f"{path}: the boards must be in a file, and this is {what}")
        self.path = path
        with open(path, "rb") as start:
            self.encoding = _core.encoding_of(start.read(1 << 16))
        self.bars_are_won = bars_are_won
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
            lines.append(_core.as_seen(line).strip())
            if len(lines) == self.part_size:
                break
        try:
            has_board = _core.check_boards(lines, first)
        except ParseError as error:
            raise ParseError(f"{self.path}: {error}".replace("\n", "\n  ")) from None
        return [
            line if is_board or (self.bars_are_won and line.startswith("|")) else ""
            for line, is_board in zip(lines, has_board, strict=True)
        ]


def _checksum(lines: list[str]) -> int:
    """To notice a change within one run."""
    return hash("\n".join(lines).rstrip())
