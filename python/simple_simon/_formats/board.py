"""The two boards that we write, read exactly: Freecell Solver's, and ten columns on one line."""

from functools import lru_cache
from typing import NamedTuple

from .._cards import Card
from .._core import Position, Record
from .._errors import ParseError
from .._positions import COLUMNS, foundations, to_columns

IN_LINES = "a column to a line"
ON_ONE_LINE = "ten columns on one line"

_LONGEST = 1000


class Reading(NamedTuple):
    """A game, and what its user should know of how it was read."""

    record: Record
    how: str = ""
    """For a board, the way that its lines were taken, in words that follow "Read as"."""
    assumption: str = ""
    """What the reader assumed, if the text could stand for another game too."""


def write(record: Record) -> str:
    position = record.position
    lines = [" ".join(map(str, column)) or ":" for column in to_columns(position)]
    if gone := sorted(foundations(position)):
        lines.insert(0, "Founds: " + " ".join(f"{suit}-K" for suit in gone))
    return "\n".join(lines) + "\n"


def write_line(record: Record) -> str:
    return " | ".join(" ".join(map(str, column)) for column in to_columns(record.position))


def read(text: str) -> Reading | None:
    """The board, if `text` is one line of cards and bars, or is just what `write` gives."""
    if len(text) > _LONGEST:
        return None
    lines = text.splitlines()
    columns = text.split("|") if len(lines) == 1 else [x.strip(":") for x in lines[-COLUMNS:]]
    try:
        record = Record(Position([bytes(map(_code, column.split())) for column in columns]))
    except ParseError:
        return None
    if len(lines) == 1:
        return Reading(record, ON_ONE_LINE)
    return Reading(record, IN_LINES) if write(record).splitlines() == lines else None


@lru_cache(maxsize=1024)
def _code(name: str) -> int:
    return Card.parse(name)._code
