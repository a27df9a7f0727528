"""A typed board's lines: cleaned, split into words and sorted by what they are."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from .._cards import Card, with_suit_letters
from .._errors import ParseError

MAX_CHARACTERS = 100_000

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\u200b-\u200f\u2060\ufeff\x1a]")
_SPACED_SYMBOL = re.compile(r"(?<=[0-9AJQKTajqkt]) (?=[♠-♧])")
_WORD = re.compile(r"[^\s,;|:\"'“”‘’\[\]]+")
_LABEL = re.compile(r"""\s*["']?(?:(?:col|column|stack|pile)\s*\d\d?\b[.)]?|\d\d?[:.)])""", re.I)
_CARD = re.compile(r"(10|[2-9ATJQK])[CDHS]", re.I)
_MISTYPED_CARD = re.compile(r"[0-9]{1,2}[A-Z]|[ATJQK][A-Z]|[A-Z][CDHS]|[CDHS][0-9]{1,2}", re.I)
_HEADING = re.compile(r"""\s*["']?(founds|foundations?|freecells|fc)\s*:""", re.I)
_NOTHING = re.compile(r"[-.·–—_]{1,2}|\(?empty\)?", re.I)
_NUMBERINGS = [[str(n + first) for n in range(10)] for first in (0, 1)]


class Kind(Enum):
    BLANK = auto()
    CARDS = auto()
    """Cards, or a mark such as ``:`` that stands for an empty column."""
    FOUNDATIONS = auto()
    FREECELLS = auto()
    NUMBERS = auto()
    """The numbers of ten columns that run down the page."""
    TEXT = auto()


class Word(NamedTuple):
    text: str
    offset: int

    @property
    def is_placeholder(self) -> bool:
        return _NOTHING.fullmatch(self.text) is not None


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind
    words: list[Word]

    def error(self, message: object) -> ParseError:
        return ParseError(f"line {self.number}: {message}")

    def card(self, word: Word) -> Card:
        try:
            return Card.parse(word.text)
        except ParseError as error:
            raise self.error(error) from None


def split_lines(text: str) -> list[Line]:
    if len(text) > MAX_CHARACTERS:
        raise ParseError(f"too large for a board: the limit is {MAX_CHARACTERS:,} characters")
    text = _SPACED_SYMBOL.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))
    lines = with_suit_letters(re.sub(r"(?<=[♠-♧])(?=\w)", " ", text)).replace("\r\r\n", "\n")
    return [_sort(number, line) for number, line in enumerate(lines.splitlines(), 1)]


def _sort(number: int, text: str) -> Line:
    def line(kind: Kind, start: int = 0) -> Line:
        words = [Word(found[0], found.start()) for found in _WORD.finditer(text, start)]
        return Line(number, text, kind, words)

    if heading := _HEADING.match(text):
        is_foundations = heading[1].lower().startswith("fo")
        return line(Kind.FOUNDATIONS if is_foundations else Kind.FREECELLS, heading.end())
    numbers = [word for word in line(Kind.NUMBERS).words if word.text.isdigit()]
    if [word.text for word in numbers] in _NUMBERINGS:
        return Line(number, text, Kind.NUMBERS, numbers)
    if text.lstrip().startswith("#"):
        return line(Kind.TEXT)

    label = _LABEL.match(text)
    column = line(Kind.CARDS, label.end() if label else 0)
    words = [word.text for word in column.words if not word.is_placeholder]
    if not words:
        is_marked = label or column.words or ":" in text
        return column if is_marked else line(Kind.BLANK)
    # A mistyped column must be reported, not passed over as a title.
    cards = sum(1 for word in words if _CARD.fullmatch(word) or _MISTYPED_CARD.fullmatch(word))
    return column if 2 * cards >= len(words) else line(Kind.TEXT)
