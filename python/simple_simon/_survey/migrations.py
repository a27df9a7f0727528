"""Surveys that earlier releases stored. Their manifests only lack keys, which have defaults."""

from contextlib import suppress
from pathlib import Path

from .._errors import ParseError, SurveyError
from . import folder
from .boards import BoardFile


def board_file(path: Path, out: Path) -> BoardFile:
    """The file of boards as the survey in `out` read it, which may be with its bars as games."""
    with suppress(ParseError, SurveyError):
        stored, _ = folder.Folder.open(out)
        if stored.subject.file:
            boards = BoardFile(path, folder.PART_SIZE, bars_are_won=True)
            if boards.fingerprint.sha256 == stored.subject.file.sha256:
                return boards
    return BoardFile(path, folder.PART_SIZE)
