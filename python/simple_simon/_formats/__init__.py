"""The file formats, a module each. A module is imported when its format is first met."""

from __future__ import annotations

from importlib import import_module

from .._core import Record
from .._errors import ParseError
from . import board
from ._text import MAX_BYTES, as_seen, check_size, decode, read_bounded
from .board import Reading

__all__ = ["WRITERS", "Reading", "read", "read_bounded", "write"]

WRITERS = {
    "fc-solve": ("board", "write"),
    "json": ("native", "write"),
    "solvitaire": ("solvitaire", "write"),
    "line": ("board", "write_line"),
}
"""The module and the function that write each format."""


def read(data: str | bytes, *, is_columns: bool = False) -> Reading:
    """The game in `data`. The exact formats are tried first, and the forgiving reader last.

    With `is_columns`, a board's lines are columns unless a line of numbers stands above them.
    """
    if not isinstance(data, str | bytes):
        raise TypeError(f"expected a text, not {type(data).__name__}; load reads a file")
    check_size(data)
    if isinstance(data, bytes) and (data.startswith(b"\x80") or b"PySol" in data[:12]):
        from . import pysol

        if pysol.recognises(data):
            return Reading(pysol.read(data))
    text = as_seen(decode(data))
    if text.startswith("\x80"):
        raise ParseError("this is a binary file read as text; pass its bytes, or use load")
    if exact := board.read(text):
        return exact

    from . import _wrapping

    if document := _wrapping.xml(text):
        from . import kpat

        return Reading(kpat.read(document))
    if found := _wrapping.json(text):
        from . import _json

        value, end = _json.parse_at(*found)
        _wrapping.check_around(*found, end)
        return Reading(_from_json(value))
    _wrapping.refuse_solution(text)

    from . import pasted

    return pasted.read(text, is_columns)


def _from_json(value: object) -> Record:
    from . import _json, native, solvitaire

    if isinstance(value, list):
        columns = [item.split() if isinstance(item, str) else item for item in value]
        return Record(_json.position(columns, "the list"))
    document = _json.expect(value, dict, "the JSON")
    if solvitaire.PILES in document:
        return solvitaire.from_document(document)
    return native.from_document(document)


def write(record: Record, format: str) -> str:
    """`record` in one of `WRITERS`. All but a line end in a line break."""
    module, function = WRITERS[format]
    text: str = getattr(import_module(f"{__name__}.{module}"), function)(record)
    if len(text) > MAX_BYTES:
        raise ValueError(f"{len(record.moves):,} moves make a save too large to be opened again")
    return text
