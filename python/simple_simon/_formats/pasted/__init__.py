"""The forgiving reader, for a board that was typed or pasted and is in no exact format.

It works out each reading that the text allows, takes it if there is exactly one, and otherwise
names the readings and says how to settle it. The text flows one way: `lines` sorts its lines and
has `words` split them, `faults` checks that the cards make whole suits, `columns` and `rows` each
lay the cards out, and this module chooses between the two.
"""

from itertools import pairwise

from ..._cards import Rank
from ..._core import Record
from ..._errors import ParseError
from ..._positions import COLUMNS, all_of, to_position
from ..board import Reading
from . import columns, faults, rows
from .lines import Kind, Layouts, Line, Page, split

_MOST_CHARACTERS = 100_000
_MOST_WORDS = 400
"""A text with more words than this where its cards should be is not worth laying out."""

_DEALT_COLUMNS = [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]
_EITHER = (
    "this is ambiguous: each line may be a column, or a row across the table. For columns, start "
    "each line with ':', and write ':' alone for an empty one. For rows, write the numbers 1 to 10 "
    "above them, and - for each gap"
)


def read(text: str, is_columns: bool) -> Reading:
    """If `text` `is_columns`, as Freecell Solver's is, only a number line can make rows of it."""
    if len(text) > _MOST_CHARACTERS:
        raise ParseError(f"too large for a board: the limit is {_MOST_CHARACTERS:,} characters")
    lines = split(text)
    if not any(line.kind is Kind.CARDS for line in lines):
        return _won(lines)
    page = Page(lines)
    found = faults.of_cards(page)
    if sum(len(line.words) for line in page.marked) > _MOST_WORDS:
        raise all_of(found or ["there are too many marks for a board"])
    layouts, fault, how, assumption = _choose(page, is_columns)
    if found or len(layouts) != 1:
        # Rows that lack a card are bound to be ambiguous, which would be no news.
        is_news = not (layouts and found and sum(page.sizes) % len(Rank))
        raise all_of(found + fault.splitlines() if is_news else found)
    position = to_position([word.card for word in column if word.card] for column in layouts[0])
    return Reading(Record(position), how, assumption)


def _won(lines: list[Line]) -> Reading:
    """A text without cards must say that all four suits are finished, or show ten empty columns."""
    first = next((line for line in lines if line.text.strip()), None)
    if first is None:
        raise ParseError("the text is empty")
    if found := faults.of_headings(lines, on_the_table=set()):
        raise all_of(found)
    is_bars = any("".join(line.text.split()) == "|" * (COLUMNS - 1) for line in lines)
    if not is_bars and len(faults.finished(lines)) < 4:
        raise ParseError(
            f"line {first.number}: expected 10 columns of cards, found "
            f"{first.text.strip()[:40]!r}. A column is written like this: 4C QH 10D AS"
        )
    return Reading(Record(to_position([[]] * COLUMNS)), "a game that is won")


def _choose(page: Page, is_columns: bool) -> Layouts:
    """Columns or rows: by what the text says of itself, then by convention, then by its shape."""
    if len(page.marked) == 1 and "|" in page.marked[0].text:
        return columns.on_one_line(page.marked[0])
    as_columns = columns.lay_out(page, is_columns)
    if not page.filled:
        return as_columns
    has_gap = rows.shows_a_gap(page)
    if page.numbers or any(line.claims == "row" for line in page.marked):
        return rows.lay_out(page, has_gap)
    hints_at_rows = has_gap or page.may_be_numbered
    if is_columns or any(x.is_column for x in (page.filled if hints_at_rows else page.marked)):
        return as_columns

    if len(page.marked) == len(page.filled + page.empties) == COLUMNS and not hints_at_rows:
        return as_columns
    as_rows = rows.lay_out(page, has_gap)
    if as_rows.how == rows.AS_DEALT:
        return as_rows

    # A column has no gaps, and rows have no empty lines among them.
    has_empty_lines = len(as_columns.found) == 1 and len(page.body) - len(page.filled) > 1
    if rows.are_unmistakable(as_rows, page) and not has_empty_lines:
        return as_rows
    # Lines that never grow may be rows, if only rows with a fault in them.
    may_be_rows = all(a >= b for a, b in pairwise([COLUMNS, *page.sizes]))
    is_like_rows = hints_at_rows or page.sizes[0] == COLUMNS or len(as_rows.found) == 1
    if as_columns.found:
        is_export = columns.is_an_export(page) and not is_like_rows
        is_dealt = page.sizes == _DEALT_COLUMNS and not page.may_be_numbered
        if not may_be_rows or is_export or is_dealt:
            return as_columns
        return Layouts([], f"{as_columns.fault}\n{page.place}: {_EITHER}".lstrip())
    if is_like_rows and not page.empties and (may_be_rows or len(page.marked) != COLUMNS):
        return as_rows
    advice = ". If the lines are rows, write - for each gap in them" if may_be_rows else ""
    return Layouts([], as_columns.fault + advice)
