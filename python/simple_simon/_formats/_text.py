"""From a file's bytes to text, within the size limit."""

import codecs
from typing import IO

from .._errors import ParseError

MAX_BYTES = 16_000_000
MAX_DEPTH = 32
"""How deeply JSON, XML and pickles may nest."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_bounded(file: IO[bytes]) -> bytes:
    """All of `file`, or just enough of it for `check_size` to refuse."""
    return file.read(MAX_BYTES + 1)


def check_size(data: str | bytes) -> None:
    if len(data) > MAX_BYTES:
        raise ParseError(f"too large: the limit is {MAX_BYTES // 10**6} MB")


def too_deep(place: str) -> ParseError:
    return ParseError(f"{place}: nested too deeply: the limit is {MAX_DEPTH} levels")


def decode(data: str | bytes) -> str:
    """The text of `data`, without a byte-order mark."""
    text = data if isinstance(data, str) else _from_bytes(data)
    if "\0" in text:
        raise ParseError("this is a binary file of no format that simple-simon reads")
    return text.lstrip("\ufeff")


def _from_bytes(data: bytes) -> str:
    encoding = _marked_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise ParseError(f"byte {error.start}: damaged {encoding.upper()} text") from None
        return data.decode("cp1252", errors="replace")


def _marked_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows itself by a zero in every other byte.
    head = data[:64]
    for zeros, encoding in (head[1::2], "utf-16-le"), (head[::2], "utf-16-be"):
        if 2 * zeros.count(0) > len(zeros) and head.count(0) == zeros.count(0):
            return encoding
    return None
