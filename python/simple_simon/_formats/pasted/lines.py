"""A typed board's lines: cleaned, split into words and sorted by what they are."""

import re
import unicodedata
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ..._positions import COLUMNS
from . import words
from .words import Word

_LABEL = re.compile(
    r"""[\s"'|]*(?:
        (?P<name>col|column|stack|pile|row)\.?\s*(?P<named>\d\d?)\b(?!\ ?[♠-♧])[.:)]?
      | (?P<number>\d\d?)(?:[:.)]|(?=["']?\ *[\t,;|])|(?=\ +(?:10|[2-9ATJQK])[CDHS♠-♧]))
    )|[\s"']*(?P<colon>:)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"""\s*["']?(founds|foundations?|freecells|fc)\s*:""", re.IGNORECASE)
_SUITS_ALONE = re.compile(r"\s*(?:[CDHS♠-♧]-\w\w?\s*){4}")
_SOLVITAIRE = re.compile(r"\s*--- *(Foundations|Tableau Piles) *-+\s*")
_DASHES = re.compile(r"\s*(?:--\s+){9}--\s*")
_RULE = re.compile(r"[\s|+:]*[-=_*~─-╿]{3}[-=_*~─-╿\s|+:]*|\s*```\w*\s*")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//).*")
_NUMBERINGS = [[str(n + first) for n in range(COLUMNS)] for first in (0, 1)]


class Kind(Enum):
    BLANK = auto()
    CARDS = auto()
    """Cards, or a mark such as ``:`` that stands for an empty column."""
    FOUNDATIONS = auto()
    FREECELLS = auto()
    NUMBERS = auto()
    """What stands above rows: the ten columns' numbers, or another program's heading."""
    NEARLY_NUMBERS = auto()
    """Perhaps those numbers mistyped, and perhaps a spreadsheet's heading for something else."""
    COMMENT = auto()
    """A comment or a ruled line, which may stand anywhere."""
    TEXT = auto()
    """A title or a footer, which may not stand among the cards."""


class Line(NamedTuple):
    number: int
    text: str
    """The line, with spaces in place of its label."""
    kind: Kind
    words: list[Word]
    label: int | None = None
    claims: str = ""
    """``column`` or ``row``, if its label says which it is."""
    has_run: bool = False

    @property
    def is_column(self) -> bool:
        return self.claims == "column" or self.has_run

    @property
    def cards(self) -> list[Word]:
        """The words that stand where cards do, whether or not they are cards."""
        return [word for word in self.words if not word.is_gap]

    @property
    def marks_a_gap(self) -> bool:
        """Whether a mark such as ``-`` comes before one of its cards."""
        return any(a.is_gap and not b.is_gap for a, b in pairwise(self.words))


class Page:
    """The lines of a text that has cards, or marks for empty columns."""

    def __init__(self, lines: list[Line]) -> None:
        used = [i for i, line in enumerate(lines) if line.kind is Kind.CARDS]
        self.lines, self.above, self.below = lines, lines[: used[0]], lines[used[-1] + 1 :]
        self.body = [
            line._replace(kind=Kind.CARDS) if line.kind is Kind.TEXT else line
            for line in lines[used[0] : used[-1] + 1]
            if line.kind in (Kind.CARDS, Kind.BLANK, Kind.TEXT)
        ]
        """From the first card to the last. Text here is taken for cards, and so is reported."""
        self.marked = [line for line in self.body if line.kind is Kind.CARDS]
        """The lines of the body that are not blank."""
        self.filled = [line for line in self.marked if line.cards]
        self.empties = [line for line in self.marked if not line.cards and not line.words[1:]]
        """The lines with just a mark for an empty column."""
        self.sizes = [len(line.cards) for line in self.filled]
        self.numbers = next((x for x in reversed(self.above) if x.kind is Kind.NUMBERS), None)
        self.may_be_numbered = any(x.kind in (Kind.NUMBERS, Kind.NEARLY_NUMBERS) for x in lines)
        first, last = self.body[0].number, self.body[-1].number
        self.place = f"line {first}" if first == last else f"lines {first}-{last}"
        self.separator = next((mark for mark in "|;,\t" if self._separates(mark)), "")
        """The character that gives each card a cell of its own, if one does."""

    def _separates(self, mark: str) -> bool:
        between = (x.text[a.end : b.start] for x in self.filled for a, b in pairwise(x.words))
        return any(mark in x.text for x in self.filled) and all(mark in text for text in between)


Layout = tuple[tuple[Word, ...], ...]
"""Ten columns of words, deepest first."""


class Layouts(NamedTuple):
    """What a page may mean when it is taken one way. `how` and `assumption` go to the `Reading`."""

    found: list[Layout]
    fault: str = ""
    """Why there is not exactly one layout, with the place and how to settle it."""
    how: str = ""
    assumption: str = ""


def split(text: str) -> list[Line]:
    text = re.sub("[│┃║]", "|", unicodedata.normalize("NFKC", text))
    text = re.sub(r"(?m)^>[> ]*+", lambda quote: " " * len(quote[0]), text)
    lines: list[Line] = []
    kings_follow = False
    for number, content in enumerate(text.splitlines(), 1):
        line = _sort(number, content)
        if kings_follow and line.kind is Kind.CARDS:
            line = line._replace(kind=Kind.FOUNDATIONS)
        if line.kind is not Kind.BLANK:
            kings_follow = line.kind is Kind.NUMBERS and "Foundations" in content
        lines.append(line)
    return _with_runs(_with_titles(lines))


def _with_titles(lines: list[Line]) -> list[Line]:
    """Among cards that are written short, a line such as "Queen of Hearts" may be a title."""
    short = {w.card for x in lines if x.kind is Kind.CARDS for w in x.cards if len(w.text) <= 4}

    def is_title(line: Line) -> bool:
        named = [word for word in line.cards if word.card and line.kind is Kind.CARDS]
        return bool(named) and all(len(word.text) > 4 and word.card in short for word in named)

    return [line._replace(kind=Kind.TEXT) if is_title(line) else line for line in lines]


def _with_runs(lines: list[Line]) -> list[Line]:
    """``KS-7S`` may have a gap in it. Dashes make runs if most cards that they supply are new."""
    written = {word.card for x in lines if x.kind is Kind.CARDS for word in x.words}
    runs = {x.number: words.with_runs(x.words) for x in lines if x.kind is Kind.CARDS}
    supplied = [w.card for x in lines for w in set(runs.get(x.number, [])) - set(x.words)]
    if 2 * len(set(supplied) - written) <= len(supplied):
        return lines
    return [
        x._replace(words=new, has_run=True)
        if (new := runs.get(x.number, x.words)) != x.words
        else x
        for x in lines
    ]


def _sort(number: int, text: str) -> Line:
    def found(pattern: str, start: int = 0) -> list[Word]:
        return [Word(x[0], number, x.start()) for x in re.compile(pattern).finditer(text, start)]

    if not text.strip():
        return Line(number, text, Kind.BLANK, [])
    if (heading := _HEADING.match(text)) or _SUITS_ALONE.fullmatch(text):
        is_cells = heading and not heading[1].lower().startswith("fo")
        kind = Kind.FREECELLS if is_cells else Kind.FOUNDATIONS
        start, end = heading.end() if heading else 0, len(_COMMENT.sub("", text))
        entries = found(r"""(?:\w (?=[♠-♧]))?[^\s,;|:"'“”‘’\[\]]+""", start)
        return Line(number, text, kind, [word for word in entries if word.start < end])
    if _SOLVITAIRE.fullmatch(text):
        return Line(number, text, Kind.NUMBERS, [])
    if _DASHES.fullmatch(text):
        return Line(number, text, Kind.NUMBERS, found("--"))
    numbers = found(r"(?<!\d)\d\d?(?![\d♠-♧CDHScdhs]| ?[♠-♧]| (?i:of|club|diamond|heart|spade))")
    counts_cards = re.search("(?i)card|depth", text)  # As in a spreadsheet of columns.
    if [word.text for word in numbers] in _NUMBERINGS and not counts_cards:
        return Line(number, text, Kind.NUMBERS, numbers)
    if _RULE.fullmatch(text) or _COMMENT.match(text.lstrip()):
        return Line(number, text, Kind.COMMENT, [])

    line = _with_label(number, _COMMENT.sub("", text))
    cards = line.cards
    has_cards = sum(word.card is not None for word in cards) > 1
    if not (has_cards or counts_cards) and _is_nearly_numbers(text):
        return line._replace(text=text, kind=Kind.NEARLY_NUMBERS)
    if not cards:
        is_marked = line.words or line.claims or line.label is not None
        return line if is_marked else line._replace(kind=Kind.BLANK)
    # A mistyped column must be reported, not passed over as a title.
    is_cards = line.claims == "column" and line.label is None
    is_cards = is_cards or 2 * sum(word.is_like_a_card for word in cards) >= len(cards)
    return line if is_cards else line._replace(text=text, kind=Kind.TEXT)


def _with_label(number: int, text: str) -> Line:
    label, claims = None, ""
    if found := _LABEL.match(text):
        digits, name = found["named"] or found["number"], (found["name"] or "").lower()
        label = int(digits) if digits else None
        claims = "row" if name == "row" else "column" if name or found["colon"] else ""
        text = re.sub(r"[^\s|]", " ", found[0]) + text[found.end() :]
    return Line(number, text, Kind.CARDS, list(words.split(text, number)), label, claims)


def _is_nearly_numbers(text: str) -> bool:
    """Whether `text` mostly counts to nine or ten, in numbers or in a spreadsheet's letters."""
    names = re.findall(r"(?<!\d)(?:10|\d)(?!\d)|\b[A-J]\b", text)
    values = [int(name) if name.isdecimal() else ord(name) - ord("A") + 1 for name in names]
    counts = sum(abs(a - b) == 1 for a, b in pairwise(values)) >= 4
    counts = counts and re.search(r"9|10|\b[IJ]\b", text) is not None
    return counts or re.search(r"(?<!\d)0?1234567(?:8?9?1?0?)(?!\d)", text) is not None
