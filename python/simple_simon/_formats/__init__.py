"""The file formats, a module each. A module is imported when its format is first met."""

from __future__ import annotations

from importlib import import_module

from .._core import Record
from .._errors import ParseError
from ._text import MAX_BYTES, as_seen, check_size, decode, read_bounded

__all__ = ["WRITERS", "read", "read_and_tell", "read_bounded", "write"]

WRITERS = {
    "fc-solve": ("board", "write"),
    "json": ("native", "write"),
    "solvitaire": ("solvitaire", "write"),
    "line": ("board", "write_line"),
}
"""The module and the function that write each format."""


def read(data: str | bytes) -> Record:
    """The game in `data`, whose format is recognised by its content."""
    return read_and_tell(data)[0]


def read_and_tell(data: str | bytes) -> tuple[Record, str | None]:
    """The game in `data` and, if that is a typed board, how it was read."""
    if not isinstance(data, str | bytes):
        raise TypeError(f"expected a text, not {type(data).__name__}; load reads a file")
    check_size(data)
    if isinstance(data, bytes) and (data.startswith(b"\x80") or b"PySol" in data[:12]):
        from . import pysol

        if pysol.recognises(data):
            return pysol.read(data), None
    text = as_seen(decode(data))
    if text.startswith("\x80"):
        raise ParseError("this is a binary file read as text; pass its bytes, or use load")

    from . import _wrapping

    if document := _wrapping.xml(text):
        from . import kpat

        return kpat.read(document), None
    if found := _wrapping.json(text):
        from . import _json

        value, end = _json.parse_at(*found)
        _wrapping.check_around(*found, end)
        return _from_json(value), None

    from . import board

    board.check_size(text)
    _wrapping.refuse_solution(text)
    return board.read(text)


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
