"""From a file's bytes to text, within the size limit."""

import re
from typing import IO

from .._errors import ParseError

MAX_BYTES = 16_000_000
MAX_DEPTH = 32
"""How deeply JSON, XML and pickles may nest."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Those that the manual names. Given a free choice, the library misreads card glyphs."""
_NO_TEXT = (
    "this is a binary file of no format that simple-simon reads, or a text in an encoding that "
    "cannot be told. Save a text as UTF-8"
)
_COLOUR = re.compile(r"\x1b(?:\[[0-9;]*+[mK]|\(B)")
_UNSEEN = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\x1a]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_BREAK = re.compile("[\v\f\x85\u2028\u2029]")
_SOME_LINES = re.compile(r".{1,65536}[^\n]*+\n?", re.DOTALL)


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
    text = data if isinstance(data, str) else data.decode(encoding_of(data))
    if "\0" in text:
        raise ParseError(_NO_TEXT)
    return text.lstrip("\ufeff")


def as_seen(text: str) -> str:
    """`text` as it looks: with plain spaces and line breaks, and no colours or unseen marks."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for pattern, plain in (_UNSEEN, ""), (_SPACE, " "), (_BREAK, "\n"), (_COLOUR, ""):
        text = replace(pattern, plain, text)
    return text


def replace(pattern: re.Pattern[str], plain: str, text: str) -> str:
    """`pattern.sub`, some lines at a time, as it would hold an object for each match."""
    if not pattern.search(text):
        return text
    return "".join(pattern.sub(plain, lines[0]) for lines in _SOME_LINES.finditer(text))


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise ParseError(_NO_TEXT)
    return match.encoding
