"""Boards, as programs write them and as people type them.

The reader follows one rule: it works out each reading that the text allows, takes it if there is
exactly one, and otherwise names the readings and says how to settle it. `lines` sorts the lines
and `words` splits them. `columns` and `rows` each list the readings of their kind, and `rule`
weighs the two. `cards` checks that the cards make whole suits.
"""

from ..._cards import Rank
from ..._core import Record
from ..._errors import ParseError
from ..._positions import COLUMNS, all_of, foundations, to_columns, to_position
from . import cards, rule
from .lines import Kind, Line, Page, check_size, split

__all__ = ["check_size", "read", "read_columns", "write", "write_line"]

_MOST_WORDS = 400
"""A text with more words than this where its cards should be is not worth laying out."""


def write(record: Record) -> str:
    position = record.position
    lines = [" ".join(map(str, column)) or ":" for column in to_columns(position)]
    if gone := sorted(foundations(position)):
        lines.insert(0, "Founds: " + " ".join(f"{suit}-K" for suit in gone))
    return "\n".join(lines) + "\n"


def write_line(record: Record) -> str:
    return " | ".join(" ".join(map(str, column)) for column in to_columns(record.position))


def read(text: str) -> tuple[Record, str]:
    """The board in `text`, and how it was read, in words that follow "Read as"."""
    return _read(text, takes_rows=True)


def read_columns(text: str) -> Record:
    """The board in a text that is known to hold a column to a line, as Freecell Solver's does."""
    return _read(text, takes_rows=False)[0]


def _read(text: str, takes_rows: bool) -> tuple[Record, str]:
    lines = split(text)
    if not any(line.kind is Kind.CARDS for line in lines):
        return _without_cards(lines), "a game that is won"
    page = Page(lines)
    faults = cards.faults(page.marked, lines, passed_over=page.above + page.below)
    if sum(len(line.words) for line in page.marked) > _MOST_WORDS:
        raise all_of(faults or ["there are too many marks for a board"])
    layouts, fault, how = rule.readings(page, takes_rows)
    if faults or len(layouts) != 1:
        # Rows that lack a card are bound to be ambiguous, which would be no news.
        is_news = not (layouts and faults and sum(page.sizes) % len(Rank))
        raise all_of([*faults, fault] if fault and is_news else faults)
    (layout,) = layouts
    return Record(to_position([word.card for word in c if word.card] for c in layout)), how


def _without_cards(lines: list[Line]) -> Record:
    """A won game, if the text says that all four suits are finished or shows ten empty columns."""
    first = next((line for line in lines if line.text.strip()), None)
    if first is None:
        raise ParseError("the text is empty")
    is_bars = any("".join(line.text.split()) == "|" * (COLUMNS - 1) for line in lines)
    if faults := cards.faults([], lines, passed_over=[]):
        raise all_of(faults)
    if not is_bars and len(cards.finished(lines)) < 4:
        raise ParseError(
            f"line {first.number}: expected 10 columns of cards, found "
            f"{first.text.strip()[:40]!r}. A column is written like this: 4C QH 10D AS"
        )
    return Record(to_position([[]] * COLUMNS))
