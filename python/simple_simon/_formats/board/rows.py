"""Reading each line of a board as a row across the table, so that the columns run down the page.

A row with fewer than ten cards must show where its gaps are: by marks or empty cells, which give
each card a place in order, or by alignment. If it is closed up, it has several readings.
"""

import re
from collections.abc import Callable, Iterator
from itertools import dropwhile, pairwise
from operator import attrgetter, not_
from typing import NamedTuple

from ..._positions import COLUMNS
from .lines import Line
from .readings import Layout, Readings
from .words import Word

Places = list[list[int]]
"""For each row, the column of each of its cards."""

_ADVICE = "Write - for each gap, so that every row has ten places"


class _Slots(NamedTuple):
    """A row counted out in cells or in words."""

    cards: list[int]
    width: int
    is_whole: bool
    """Whether the row's own form shows that no gap was left out of it."""


def readings(rows: list[Line], numbers: Line | None) -> Readings:
    """`numbers` is the line above `rows` that numbers the columns, if there is one."""
    separator = _separator(rows)
    if separator and (row := _lacking_a_cell(rows, separator)):
        return Readings.of(fault=f"line {row.number}: this row has fewer cells than one below it")
    is_punctuated = separator or any(re.search("[,;]", row.text.strip(" ,;")) for row in rows)
    options = [] if is_punctuated else list(_by_alignment(rows, numbers))
    slots = _slots(rows, separator)
    closed_up = None
    for start in _starts(rows, numbers, separator, slots):
        places, closed_up = _by_order(slots, start)
        options += [places] if closed_up is None else []

    stacked = [_stack(rows, places) for places in options]
    layouts = {layout for layout in stacked if not isinstance(layout, str)}
    if len(layouts) == 1:
        (layout,) = layouts
        if numbers or _is_wide(layout, rows) or not _is_staircase(layout):
            return Readings.of(layouts)
        return _ambiguous(set(_slid(rows, [])), rows)  # Nothing shows the empty columns.
    if layouts:
        return _ambiguous(layouts, rows)
    if stacked:
        return Readings.of(fault=str(stacked[0]))
    for above, row in zip([None, *rows], rows, strict=False):
        if len(row.cards) > (most := len(above.cards) if above else COLUMNS):
            return Readings.of(
                fault=f"line {row.number}: this row has {len(row.cards)} cards, and room for {most}"
            )
    return _ambiguous(set(_slid(rows, places[: closed_up or 0])), rows)


def is_unmistakable(found: Readings, rows: list[Line]) -> bool:
    """Whether there is one reading, with gaps that are no slip in typing columns.

    They are none if the table is ten wide, or if more than one row has a gap between cards, and
    not between every two.
    """
    if len(found.layouts) != 1 or _is_staircase(layout := next(iter(found.layouts))):
        return False
    shapes = ("".join(" x"[depth < len(c)] for c in layout) for depth in range(len(rows)))
    has_holes = sum(" " in shape.strip() for shape in shapes) > 1
    return _is_wide(layout, rows) or (has_holes and any(a and b for a, b in pairwise(layout)))


def _is_wide(layout: Layout, rows: list[Line]) -> bool:
    separator = _separator(rows)
    cells = rows[0].text.count(separator) + 1 if separator else len(rows[0].words)
    return bool(layout[-1]) or cells >= COLUMNS


def _is_staircase(layout: Layout) -> bool:
    """Whether no column is taller than the one before, after any empty ones on the left."""
    return all(len(a) >= len(b) for a, b in pairwise(dropwhile(not_, layout)))


def closed_left(rows: list[Line]) -> Layout:
    """The layout if each row starts in the first column and has no gap."""
    return tuple(tuple(x.cards[i] for x in rows if i < len(x.cards)) for i in range(COLUMNS))


def shows_a_gap(rows: list[Line]) -> bool:
    """Whether a mark, an empty cell or a space that could hold a card comes before some card."""
    has_room = 2 * len(rows[0].cards) <= COLUMNS  # For a gap between every two cards.
    if not has_room and not rows[0].cards[0].start and are_evenly_spaced(rows):
        return False
    if any(row.marks_a_gap for row in rows):
        return True
    if separator := _separator(rows):
        slots = [slot.cards for slot in _slots(rows, separator)]
        first = min(slots[0][0], separator == "|" or rows[0].label is not None)
        return any(cards != list(range(first, first + len(cards))) for cards in slots)
    cards = [row.cards for row in rows]
    if any(re.search(r"([\t,;|]) *\1", row.text[: row.cards[-1].start]) for row in rows):
        return True
    steps = [b.start - a.end for row in cards for a, b in pairwise(row)]
    room = min(len(word.text) for row in cards for word in row) + 1
    indents = [row[0].start for row in cards]
    if (
        max(steps, default=1) > 1
        and rows[0].label is None
        and min(indents) >= min(steps) + room - 1
    ):
        indents.append(0)  # In a padded table, a margin may be an empty column.
    if has_room and max(steps, default=1) >= room + 2:
        return True
    return any(spaces and max(spaces) - min(spaces) >= room for spaces in (steps, indents))


def are_evenly_spaced(rows: list[Line]) -> bool:
    """Whether the same text comes before each row, and the same between every two cards."""
    between = {row.text[a.end : b.start] for row in rows for a, b in pairwise(row.cards)}
    return len(between) == len({row.text[: row.cards[0].start] for row in rows}) == 1


def _separator(rows: list[Line]) -> str:
    """The character that gives each card a cell of its own, if one does."""
    for separator in "|;,\t":
        if any(separator in row.text for row in rows) and all(
            separator in row.text[a.end : b.start] for row in rows for a, b in pairwise(row.words)
        ):
            return separator
    return ""


def _lacking_a_cell(rows: list[Line], separator: str) -> Line | None:
    """A row that lost a separator, in a table that is padded to its full width."""
    for row, below in pairwise(rows):
        width = below.text.count(separator) + 1
        if width >= COLUMNS and row.text.count(separator) + 1 < width:
            return row
    return None


def _slots(rows: list[Line], separator: str) -> list[_Slots]:
    """Someone who marks a gap below the first row marks them all, and may stop at the last card."""
    is_marked = any(row.marks_a_gap for row in rows[1:])
    if not separator:
        return [
            _Slots([i for i, x in enumerate(row.words) if not x.is_gap], len(row.words), is_marked)
            for row in rows
        ]

    cells = [[row.text.count(separator, 0, word.start) for word in row.cards] for row in rows]
    first = min(row[0] for row in cells)
    has_gaps = any(row != list(range(first, first + len(row))) for row in cells)
    # Empty cells are invisible, so they vanish when spacing is squeezed, or leave one behind.
    ends_empty = [row.text.rstrip(" \"'").endswith(separator) for row in rows]
    widths = [row.text.count(separator) + 1 for row in rows]
    is_even = min(widths) >= COLUMNS
    slots = []
    for row, cards, width, is_padded in zip(rows, cells, widths, ends_empty, strict=True):
        has_empty = re.search(rf"\{separator}[ \"']*\{separator}", row.text) is not None
        is_whole = is_marked or is_even or (has_gaps and (has_empty or not any(ends_empty)))
        slots.append(_Slots(cards, width - (is_padded and not has_empty), is_whole))
    return slots


def _starts(
    rows: list[Line], numbers: Line | None, separator: str, slots: list[_Slots]
) -> list[int]:
    """The slots that may be the first column's. A table may have a border, labels or a margin."""
    if not separator:
        return [0]
    if numbers and numbers.words and separator in numbers.text[numbers.words[0].start :]:
        return [numbers.text.count(separator, 0, numbers.words[0].start)]
    top = rows[0]
    first, last = (top.text.count(separator, 0, top.words[i].start) for i in (0, -1))
    width = top.text.count(separator) + 1
    if separator == "|" and width >= COLUMNS + 2 and first and last < width - 1:
        return [width - COLUMNS - 1]
    return [*range(max(0, last + 1 - COLUMNS), min(first, width - COLUMNS) + 1)] or [0]


def _by_order(slots: list[_Slots], start: int) -> tuple[Places, int | None]:
    """The places as far as they are certain, and the index of the row at which they cease to be."""
    places: Places = []
    for cards, width, is_whole in slots:
        above = places[-1] if places else list(range(COLUMNS))
        if is_whole or not above or width - start > above[-1]:
            places.append([slot - start for slot in cards])
        elif len(cards) == len(above):
            places.append(above)
        else:
            return places, len(places)
    return places, None


def _by_alignment(rows: list[Line], numbers: Line | None) -> Iterator[Places]:
    """The places if the cards stand under those of the first row, flush left or flush right."""
    margin = min(row.words[0].start for row in rows)
    lines = [*rows, numbers] if numbers else rows
    is_indented = any(line.text[:1].isspace() for line in lines)
    is_padded = any("  " in row.text[margin:].rstrip() for row in rows)
    if not is_padded and not _under_numbers(rows[0], numbers):
        return  # With a space between cards, any closed-up rows would pass for aligned.
    if not is_indented and numbers and _is_flush_right(numbers):
        return  # The spaces at the start of the lines were lost.
    widest = max(len(word.text) for row in rows for word in row.cards)
    edges: list[Callable[[Word], int]] = [attrgetter("start"), attrgetter("end")]
    for edge in edges:
        if edge is edges[1] and rows[0].cards[0].end < widest:
            continue  # Flush right, the first column would have a margin.
        for top in _first_row(rows[0], numbers, edge):
            columns = dict(zip(map(edge, rows[0].cards), top, strict=True))
            if places := _under(rows, columns, edge, sloppy=False):
                yield places
            elif is_indented and (places := _under(rows, columns, edge, sloppy=True)):
                yield from [places] if any(row != top[: len(row)] for row in places) else []


def _is_flush_right(numbers: Line) -> bool:
    """Whether the numbers are set flush right in cells that would give the first one a margin."""
    steps = {b.end - a.end for a, b in pairwise(numbers.words)}
    return (
        len(steps) == 1
        and min(steps) > 3
        and len(numbers.words[0].text) < len(numbers.words[-1].text)
    )


def _under(
    rows: list[Line], columns: dict[int, int], edge: Callable[[Word], int], sloppy: bool
) -> Places | None:
    """`columns` maps edges to columns. If `sloppy`, a card after padding may be one place out."""
    pitch = min(
        ((b - a) // (columns[b] - columns[a] or 1) for a, b in pairwise(columns)), default=0
    )
    places = []
    for row in rows:
        places.append(found := list[int]())
        for word in row.cards:
            padding = word.start - len(row.text[: word.start].rstrip())
            slack = (0, -1, 1) if sloppy and padding > 1 else (0,)
            near = [columns[edge(word) + by] for by in slack if edge(word) + by in columns]
            if len(near) != 1 or (
                sloppy and found and near[0] > found[-1] + 1 and padding <= pitch
            ):
                return None
            found += near
    return places


def _first_row(top: Line, numbers: Line | None, edge: Callable[[Word], int]) -> Iterator[list[int]]:
    """The columns that the first row's cards may be in."""
    if len(top.words) == COLUMNS:
        yield [i for i, word in enumerate(top.words) if not word.is_gap]
    elif places := _under_numbers(top, numbers):
        yield places
    elif len(top.words) > len(top.cards):
        yield [i for i, word in enumerate(top.words) if not word.is_gap]
    else:
        # Any even spacing may be the table's, and the margin may hold empty columns or not.
        offsets = [edge(word) - edge(top.cards[0]) for word in top.cards]
        narrowest = min(len(word.text) for word in top.cards) + 1
        widest = min((b - a for a, b in pairwise(offsets)), default=narrowest)
        pitches = {b.start - a.start for a, b in pairwise(numbers.words if numbers else [])}
        for step in range(narrowest, min(widest, 40) + 1):
            if not any(offset % step for offset in offsets) and (not pitches or step in pitches):
                spare = min(COLUMNS - 1 - offsets[-1] // step, top.cards[0].start // step)
                for shift in range(spare + 1):
                    yield [shift + offset // step for offset in offsets]


def _under_numbers(top: Line, numbers: Line | None) -> list[int] | None:
    """The columns of the first row's cards, if each stands under a number of its own."""
    if numbers is None or any(b.end - a.end < 3 for a, b in pairwise(numbers.words[:-1])):
        return None
    over = [
        [
            i
            for i, number in enumerate(numbers.words)
            if number.start < x.end and x.start < number.end
        ]
        for x in top.cards
    ]
    return [found[0] for found in over] if all(len(found) == 1 for found in over) else None


def _stack(rows: list[Line], places: Places) -> Layout | str:
    """The layout, or why the cards cannot lie so."""
    columns: list[list[Word]] = [[] for _ in range(COLUMNS)]
    for depth, (row, indices) in enumerate(zip(rows, places, strict=True)):
        for word, index in zip(row.cards, indices, strict=True):
            name = f"line {row.number}: {word.text[:20]}"
            if not 0 <= index < COLUMNS:
                return f"{name} stands outside the 10 columns"
            if len(columns[index]) != depth:
                fault = "has a gap above it" if len(columns[index]) < depth else "is one too many"
                return f"{name} {fault} in column {index + 1}"
            columns[index].append(word)
    return tuple(map(tuple, columns))


def _slid(rows: list[Line], certain: Places) -> Iterator[Layout]:
    """Two readings of closed-up rows: with their cards furthest left, and furthest right."""
    for leftmost in True, False:
        places = certain.copy()
        for row in rows[len(certain) :]:
            above, count = places[-1] if places else list(range(COLUMNS)), len(row.cards)
            places.append(above[:count] if leftmost else above[len(above) - count :])
        if not isinstance(layout := _stack(rows, places), str):
            yield layout


def _ambiguous(layouts: set[Layout], rows: list[Line]) -> Readings:
    places = [{word: i + 1 for i, c in enumerate(layout) for word in c} for layout in layouts]
    for row in rows:
        for word in reversed(row.cards):
            if len(columns := sorted({place[word] for place in places})) > 1:
                return Readings.of(
                    layouts,
                    f"line {row.number}: the short rows are ambiguous: {word.text[:20]} may be in "
                    f"column {columns[0]} or in column {columns[-1]}. {_ADVICE}",
                )
    return Readings.of(fault=f"line {rows[0].number}: these rows do not line up. {_ADVICE}")
