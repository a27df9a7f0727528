"""Which readings a board has: as columns, as rows, or as both, in which case it is refused."""

import re
from itertools import pairwise

from ..._positions import COLUMNS
from . import columns, dealt, rows
from .lines import Kind, Page
from .readings import Readings

_DEALT_COLUMNS = [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]
_DEALT_ROWS = [10, 9, 8, 7, 6, 5, 4, 3]
_AS_DEALT = "rows of 10, 9, 8, 7, 6, 5, 4 and 3 cards, which are taken for a fresh deal"
_EITHER = (
    "this is ambiguous: each line may be a column, or a row across the table. For columns, start "
    "each line with ':', and write ':' alone for an empty one. For rows, write the numbers 1 to 10 "
    "above them, and - for each gap"
)


def readings(page: Page, takes_rows: bool) -> Readings:
    """Unless the caller `takes_rows`, only a number line can make rows of `page`."""
    if len(page.marked) == 1 and "|" in page.marked[0].text:
        return columns.on_one_line(page.marked[0])
    as_columns = columns.readings(page, is_known=not takes_rows)
    if not page.filled:
        return as_columns
    has_gap = rows.shows_a_gap(page.filled)

    # What the text says of itself, by a number line or by labels.
    if page.numbers or any(line.claims == "row" for line in page.marked):
        return _as_rows(page, has_gap)
    labelled = page.filled if has_gap or page.may_be_numbered else page.marked
    if not takes_rows or any(line.claims == "column" for line in labelled):
        return as_columns

    # The conventions.
    is_ten_lines = len(page.marked) == len(page.filled + page.empties) == COLUMNS
    if is_ten_lines and not has_gap and not page.may_be_numbered:
        return as_columns
    as_rows = _as_rows(page, has_gap)
    if as_rows.how == _AS_DEALT:
        return as_rows
    return _weigh(page, as_columns, as_rows, has_gap)


def _weigh(page: Page, as_columns: Readings, as_rows: Readings, has_gap: bool) -> Readings:
    """The rule, for a text that does not say which way it runs."""
    # A column has no gaps, and rows have no empty lines among them.
    has_empty_lines = len(as_columns.layouts) == 1 and len(page.body) - len(page.filled) > 1
    if rows.is_unmistakable(as_rows, page.filled) and not has_empty_lines:
        return as_rows

    # Lines that never grow may be rows, if only rows with a fault in them.
    sizes = page.sizes
    may_be_rows = sizes[0] <= COLUMNS and all(a >= b for a, b in pairwise(sizes))
    is_like_rows = (
        has_gap or page.may_be_numbered or sizes[0] == COLUMNS or len(as_rows.layouts) == 1
    )
    if as_columns.layouts:
        is_export = columns.is_an_export(page) and not is_like_rows
        is_dealt = sizes == _DEALT_COLUMNS and not page.may_be_numbered
        if not may_be_rows or is_export or is_dealt:
            return as_columns
        faults = [as_columns.fault, f"{page.place}: {_EITHER}"]
        return Readings.of(fault="\n".join(filter(None, faults)))

    if is_like_rows and not page.empties and (may_be_rows or len(page.marked) != COLUMNS):
        return as_rows
    advice = ". If the lines are rows, write - for each gap in them" if may_be_rows else ""
    return Readings.of(fault=as_columns.fault + advice)


def _as_rows(page: Page, has_gap: bool) -> Readings:
    if fault := _contradiction(page):
        return Readings.of(fault=fault)
    closed_left = rows.closed_left(page.filled)
    if page.sizes == _DEALT_ROWS and (not has_gap or rows.are_evenly_spaced(page.filled)):
        return Readings.of([closed_left], how=_AS_DEALT)
    found = rows.readings(page.filled, page.numbers)
    if closed_left in found.layouts and found.fault and dealt.is_our_table(closed_left, page):
        found = Readings.of([closed_left])
    return found._replace(how="rows across the table")


def _contradiction(page: Page) -> str | None:
    """Why the labels and the number lines cannot all be right about rows."""
    if column := next((line for line in page.filled if line.claims == "column"), None):
        return (
            f"line {column.number}: this is marked as a column, but stands among rows. "
            "In a row, write - for a gap; above columns, leave out the numbers"
        )
    for line in (line for line in page.lines if line.kind is Kind.NEARLY_NUMBERS):
        order = [int(number) for number in re.findall(r"\d{1,9}", line.text)]
        if sorted(order) == list(range(1, COLUMNS + 1)) != order:
            return f"line {line.number}: the columns are not numbered in order"
    labels = [line.label for line in page.filled if line.label is not None]
    if any(a > b for a, b in pairwise(labels)):
        return f"{page.place}: the lines are not numbered in order"
    return None
