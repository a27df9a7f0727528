"""Reading each line of a board as a column."""

import re
from itertools import pairwise

from ..._positions import COLUMNS
from ..._words import listed
from ..board import IN_LINES, ON_ONE_LINE
from .lines import Kind, Layout, Layouts, Line, Page
from .words import Word

_HEADINGS = Kind.FOUNDATIONS, Kind.FREECELLS
_ADVICE = "Write ':' for an empty column"
_EXPORTED = re.compile(r"(?:\w{2,3}(?: |$))*", re.ASCII)

Places = tuple[int, ...]
"""The column of each line that is not blank."""


def lay_out(page: Page, is_known: bool) -> Layouts:
    """If `page` `is_known` to be a program's, it may mix marks and blank lines for columns."""
    body, marked, where = page.body, page.marked, page.place
    if gapped := _with_an_inner_gap(marked):
        return Layouts([], f"line {gapped.number}: a column cannot have a gap in it")

    before, after = _blanks(page.above[::-1]), _blanks(page.below)
    if any(line.claims or not line.cards for line in marked) and not is_known:
        has_spare_lines = before + len(body) + after > COLUMNS
        if page.empties and len(marked) < COLUMNS <= len(body) and has_spare_lines:
            fault = "some empty columns are marked, and others would have to be blank"
            return Layouts(
                [], f"{where}: the blank lines are ambiguous: {fault}. Write ':' for each"
            )
        before = after = 0  # Whoever marks columns does not also leave them to spare lines.
    options = _places([i for i, x in enumerate(body) if x.kind is Kind.CARDS], before, after)
    if not options:
        found = len(marked) if len(marked) > COLUMNS else before + len(body) + after
        advice = f". {_ADVICE}" if found < COLUMNS else ""
        return Layouts([], f"{where}: expected 10 columns, one to a line, found {found}{advice}")
    layouts = [
        _layout(places, marked) for places in sorted(options) if _fits_labels(places, marked)
    ]
    if len(layouts) > 1:
        ways = ", or ".join(map(_empty_columns, layouts[:2]))
        return Layouts(
            layouts, f"{where}: the blank lines can be read in two ways: {ways}. {_ADVICE}"
        )
    return Layouts(
        layouts, "" if layouts else f"{where}: the columns are not numbered in order", IN_LINES
    )


def on_one_line(line: Line) -> Layouts:
    """The ten columns of a line that has ``|`` between them."""
    bars = line.text.count("|")
    cells: list[list[Word]] = [[] for _ in range(bars + 1)]
    for word in line.cards:
        cells[line.text.count("|", 0, word.start)].append(word)
    if len(cells) == COLUMNS + 2 and not cells[0] and not cells[-1]:
        cells = cells[1:-1]  # A border.
    if len(cells) != COLUMNS:
        found = f"expected 10 columns with | between them, found {len(cells)}"
        return Layouts([], f"line {line.number}: {found}")
    return Layouts([tuple(map(tuple, cells))], how=ON_ONE_LINE)


def is_an_export(page: Page) -> bool:
    """Whether these are just ten lines as PySolFC writes them, and no blank sets off a title."""
    count = len(page.body)
    for outside in page.above[::-1], page.below:
        count += (blanks := _blanks(outside))
        if 0 < blanks < len(outside) and outside[blanks].kind not in _HEADINGS:
            return False
    return count == COLUMNS and all(_EXPORTED.fullmatch(line.text.strip()) for line in page.body)


def _blanks(lines: list[Line]) -> int:
    return next((i for i, line in enumerate(lines) if line.kind is not Kind.BLANK), len(lines))


def _with_an_inner_gap(lines: list[Line]) -> Line | None:
    """The first line with a mark between cards, unless all have one, as in ``4C - QH - 3C``."""
    orders = [[i for i, word in enumerate(line.words) if not word.is_gap] for line in lines]
    steps = [{b - a for a, b in pairwise(order)} for order in orders]
    if set().union(*steps) == {2} and not any(order[0] for order in orders if order):
        return None
    return next((line for line, own in zip(lines, steps, strict=True) if own - {1}), None)


def _places(filled: list[int], before: int, after: int) -> set[Places]:
    """The columns are ten lines in a row, among which a blank line is an empty column.

    `filled` holds the offsets of the other lines, and `before` and `after` count the blank lines
    around those. Where that leaves too many blank lines, some of them mean nothing.
    """
    if len(filled) >= COLUMNS:
        return {tuple(range(COLUMNS))} if len(filled) == COLUMNS else set()
    spacings = [(filled, before, after)]
    if before + filled[-1] + 1 + after > COLUMNS and not any(i % 2 for i in filled):
        spacings.append(([i // 2 for i in filled], before // 2, after // 2))  # Double spacing.
    options = {
        tuple(shift + offset for offset in offsets)
        for offsets, most_before, most_after in spacings
        for shift in range(min(most_before, COLUMNS) + 1)
        if 0 <= COLUMNS - (shift + offsets[-1] + 1) <= most_after
    }
    if options or filled[-1] < COLUMNS:
        return options
    gaps = [b - a - 1 for a, b in pairwise(filled)]
    from_the_end = [COLUMNS - 1 - place for place in reversed(_spread(gaps[::-1]))]
    return {tuple(_spread(gaps)), tuple(from_the_end)}


def _spread(gaps: list[int]) -> list[int]:
    """The places of lines with `gaps` between them, if the first blank lines are the columns."""
    places, spare = [0], COLUMNS - len(gaps) - 1
    for gap in gaps:
        places.append(places[-1] + 1 + min(gap, spare))
        spare -= min(gap, spare)
    return places


def _fits_labels(places: Places, lines: list[Line]) -> bool:
    """Numbers in front of the lines must count them, unless they repeat, as a list's may."""
    labelled = [(x.label, at) for x, at in zip(lines, places, strict=True) if x.label is not None]
    if len({label for label, _ in labelled}) == 1:
        return True
    return len({(label - place) % COLUMNS for label, place in labelled}) <= 1


def _layout(places: Places, lines: list[Line]) -> Layout:
    cards = {place: tuple(line.cards) for place, line in zip(places, lines, strict=True)}
    return tuple(cards.get(i, ()) for i in range(COLUMNS))


def _empty_columns(layout: Layout) -> str:
    empty = [str(number) for number, column in enumerate(layout, 1) if not column]
    return f"columns {listed(empty)} are empty" if empty[1:] else f"column {empty[0]} is empty"
