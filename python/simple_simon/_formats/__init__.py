"""The file formats, a module each. A module is imported when its format is first met."""

from __future__ import annotations

import re
from importlib import import_module

from .._errors import ParseError
from .._record import Record
from ._text import MAX_BYTES, check_size, decode, read_bounded

__all__ = ["WRITERS", "read", "read_bounded", "write"]

WRITERS = {"fc-solve": "board", "json": "native", "solvitaire": "solvitaire"}
"""The module that writes each format."""

_FENCE_OR_COMMENT = re.compile(r"^(```|//).*", re.MULTILINE)
"""What JSON picks up when it is pasted or edited by hand."""


def read(data: str | bytes) -> Record:
    """The game in `data`, whose format is recognised by its content."""
    if not isinstance(data, str | bytes):
        raise TypeError(f"expected a text, not {type(data).__name__}; load reads a file")
    check_size(data)
    if isinstance(data, bytes) and (data.startswith(b"\x80") or b"PySol" in data[:12]):
        from . import pysol

        if pysol.recognises(data):
            return pysol.read(data)
    text = decode(data)
    if text.startswith("\x80"):
        raise ParseError("this is a binary file read as text; pass its bytes, or use load")
    if re.match(r"\s*<(\?xml|!DOCTYPE|kpat-game|dealer)", text):
        from . import kpat

        return kpat.read(text)
    unwrapped = _FENCE_OR_COMMENT.sub("", text)
    if re.match(r'\s*(\{|\[\s*[\["{])', unwrapped):
        from . import _json, native, solvitaire

        document = _json.parse_object(unwrapped)
        if solvitaire.PILES in document:
            return solvitaire.from_document(document)
        return native.from_document(document)
    from . import board

    return board.read(text)


def write(record: Record, format: str) -> str:
    """`record` in one of `WRITERS`."""
    text: str = import_module(f"{__name__}.{WRITERS[format]}").write(record)
    if len(text) > MAX_BYTES:
        raise ValueError(f"{len(record.moves):,} moves make a save too large to be opened again")
    return text
