"""Reading each line of a board as a column."""

import re
from itertools import pairwise

from ..._positions import COLUMNS
from ..._words import listed
from .lines import Kind, Line, Page
from .readings import Layout, Readings
from .words import Word

_HEADINGS = Kind.FOUNDATIONS, Kind.FREECELLS
_EXPORTED = re.compile(r"(?:\w{2,3}(?: |$))*", re.ASCII)

Places = tuple[int, ...]
"""The column of each line that is not blank."""


def readings(page: Page, is_known: bool) -> Readings:
    """If `page` `is_known` to be a program's, it may mix marks and blank lines for columns."""
    body, filled, where = page.body, page.marked, page.place
    if gapped := _with_an_inner_gap(filled):
        return Readings.of(fault=f"line {gapped.number}: a column cannot have a gap in it")

    before, after = _blanks(page.above[::-1]), _blanks(page.below)
    if any(line.claims or not line.cards for line in filled) and not is_known:
        if (
            page.empties
            and len(filled) < COLUMNS <= len(body)
            and before + len(body) + after > COLUMNS
        ):
            return Readings.of(
                fault=f"{where}: the blank lines are ambiguous: some empty columns are marked, and "
                "others would have to be blank. Write ':' for each"
            )
        before = after = 0  # Whoever marks columns does not also leave them to spare lines.
    options = _places([i for i, x in enumerate(body) if x.kind is Kind.CARDS], before, after)
    if not options:
        found = len(filled) if len(filled) > COLUMNS else before + len(body) + after
        advice = ". Write ':' for an empty column" if found < COLUMNS else ""
        return Readings.of(
            fault=f"{where}: expected 10 columns, one to a line, found {found}{advice}"
        )
    options = {places for places in options if _fits_labels(places, filled)}
    if not options:
        return Readings.of(fault=f"{where}: the columns are not numbered in order")

    layouts = [_layout(places, filled) for places in sorted(options)]
    if len(layouts) == 1:
        return Readings.of(layouts, how="a column to a line")
    first, second = map(_empty_columns, layouts[:2])
    return Readings.of(
        layouts,
        f"{where}: the blank lines can be read in two ways: {first}, or {second}. "
        "Write ':' for an empty column",
    )


def on_one_line(line: Line) -> Readings:
    """The ten columns of a line that has ``|`` between them."""
    bars = line.text.count("|")
    cells: list[list[Word]] = [[] for _ in range(bars + 1)]
    for word in line.cards:
        cells[line.text.count("|", 0, word.start)].append(word)
    if len(cells) == COLUMNS + 2 and not cells[0] and not cells[-1]:
        cells = cells[1:-1]  # A border.
    if len(cells) != COLUMNS:
        found = f"expected 10 columns with | between them, found {len(cells)}"
        return Readings.of(fault=f"line {line.number}: {found}")
    return Readings.of([tuple(map(tuple, cells))], how="ten columns on one line")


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
