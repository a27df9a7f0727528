"""Reading each line of a board as a row across the table, so that the columns run down the page.

A row with fewer than ten cards must show where its gaps are: by marks or empty cells, which give
each card a place in order, or by alignment. If it is closed up, it has several readings.
"""

import re
from collections.abc import Callable, Iterator
from itertools import dropwhile, pairwise
from operator import attrgetter, not_
from typing import NamedTuple

from ..._deals import parse_deal
from ..._errors import ParseError
from ..._positions import COLUMNS, to_columns
from .lines import Kind, Layout, Layouts, Line, Page
from .words import Word

Places = list[list[int]]
"""For each row, the column of each of its cards."""

AS_DEALT = "rows of 10, 9, 8, 7, 6, 5, 4 and 3 cards, which are taken for a fresh deal"
_DEALT_ROWS = [10, 9, 8, 7, 6, 5, 4, 3]
_ADVICE = "Write - for each gap, so that every row has ten places"
_ASSUMPTION = (
    "these rows show no gaps, so it is an assumption that they are a fresh deal with its tallest "
    f"columns on the left. Some apps deal those on the right, which is another game. {_ADVICE}"
)
_TITLE = re.compile(r"\s*Deal (\S+) after [\d,]+ moves?\s*")


class _Slots(NamedTuple):
    """A row counted out in cells or in words."""

    cards: list[int]
    width: int
    is_whole: bool
    """Whether the row's own form shows that no gap was left out of it."""


def lay_out(page: Page, has_gap: bool) -> Layouts:
    if fault := _contradiction(page):
        return Layouts([], fault)
    rows = page.filled
    closed_left = tuple(tuple(x.cards[i] for x in rows if i < len(x.cards)) for i in range(COLUMNS))
    if page.sizes == _DEALT_ROWS and (not has_gap or _are_evenly_spaced(rows)):
        return Layouts([closed_left], "", AS_DEALT, "" if _shows_its_gaps(page) else _ASSUMPTION)
    found, fault, *_ = _by_form(page)
    if fault and closed_left in found and _is_our_table(closed_left, page):
        found, fault = [closed_left], ""
    return Layouts(found, fault, "rows across the table")


def _contradiction(page: Page) -> str | None:
    """Why the labels and the number lines cannot all be right about rows."""
    if column := next((line for line in page.filled if line.is_column), None):
        return (
            f"line {column.number}: this is marked as a column, but stands among rows. "
            "In a row, write - for a gap; above columns, leave out the numbers"
        )
    for line in (line for line in page.lines if line.kind is Kind.NEARLY_NUMBERS):
        order = [int(number) for number in re.findall(r"\d{1,9}", line.text)]
        if sorted(order) == list(range(1, COLUMNS + 1)) != order:
            return f"line {line.number}: the columns are not numbered in order"
    labels = [line.label for line in page.filled if line.label is not None]
    return (
        f"{page.place}: the lines are not numbered in order" if labels != sorted(labels) else None
    )


def _shows_its_gaps(page: Page) -> bool:
    """Whether every row is filled out to ten places, or is padded to stand under the numbers."""
    if "  " in page.filled[0].text.strip() and page.numbers and any(_by_alignment(page)):
        return True
    return all(_width(row, page) >= COLUMNS for row in page.filled)


def _is_our_table(layout: Layout, page: Page) -> bool:
    """Whether this is `show`'s table, which has lost its spacing as it does in a chat.

    `show` marks every gap that comes before a card, so its short rows start at the left. In case
    the marks were lost too, each card must lie on the one it was dealt on, or on the next rank.
    """
    title = next(filter(None, (_TITLE.fullmatch(line.text) for line in page.above)), None)
    try:
        columns = to_columns(parse_deal(title[1]).position()) if title else ()
    except ParseError:
        return False
    dealt = {pair for column in columns for pair in pairwise(column)}
    pairs = (pair for column in layout for pair in pairwise(word.card for word in column))
    return bool(dealt and page.numbers) and all(
        a and b and (a.rank == b.rank + 1 or (a, b) in dealt) for a, b in pairs
    )


def _by_form(page: Page) -> Layouts:
    """The layouts that the rows' alignment allows, and those that their marks or cells do."""
    rows, separator = page.filled, page.separator
    for row, below in pairwise(rows if separator else []):
        if COLUMNS - 1 <= below.text.count(separator) > row.text.count(separator):
            return Layouts([], f"line {row.number}: this row has fewer cells than one below it")
    is_punctuated = separator or any(re.search("[,;]", row.text.strip(" ,;")) for row in rows)
    options = [] if is_punctuated else list(_by_alignment(page))
    slots = _slots(page)
    for start in _starts(page):
        certain = _by_order(slots, start)
        options += [certain] if len(certain) == len(rows) else []

    stacked = [_stack(rows, places) for places in options]
    layouts = list({layout for layout in stacked if not isinstance(layout, str)})
    if len(layouts) == 1:
        if page.numbers or _is_wide(layouts[0], page) or not _is_staircase(layouts[0]):
            return Layouts(layouts)
        return _ambiguous(_slid(rows, []), rows)  # Nothing shows the empty columns.
    if stacked:
        return _ambiguous(layouts, rows) if layouts else Layouts([], str(stacked[0]))
    for row, (most, size) in zip(rows, pairwise([COLUMNS, *page.sizes]), strict=True):
        if size > most:
            return Layouts([], f"line {row.number}: this row has {size} cards, and room for {most}")
    return _ambiguous(_slid(rows, certain), rows)


def are_unmistakable(layouts: Layouts, page: Page) -> bool:
    """Whether there is one layout, with gaps that are no slip in typing columns.

    They are none if the table is ten wide, or if more than one row has a gap between cards, and
    not between every two.
    """
    if len(layouts.found) != 1 or _is_staircase(layout := layouts.found[0]):
        return False
    shapes = ("".join(" x"[depth < len(c)] for c in layout) for depth in range(len(page.filled)))
    has_holes = sum(" " in shape.strip() for shape in shapes) > 1
    return _is_wide(layout, page) or (has_holes and any(a and b for a, b in pairwise(layout)))


def _is_wide(layout: Layout, page: Page) -> bool:
    return bool(layout[-1]) or _width(page.filled[0], page) >= COLUMNS


def _width(row: Line, page: Page) -> int:
    return row.text.count(page.separator) + 1 if page.separator else len(row.words)


def _is_staircase(layout: Layout) -> bool:
    """Whether no column is taller than the one before, after any empty ones on the left."""
    return all(len(a) >= len(b) for a, b in pairwise(dropwhile(not_, layout)))


def shows_a_gap(page: Page) -> bool:
    """Whether a mark, an empty cell or a space that could hold a card comes before some card."""
    rows, separator = page.filled, page.separator
    has_room = 2 * len(rows[0].cards) <= COLUMNS  # For a gap between every two cards.
    if not has_room and not rows[0].cards[0].start and _are_evenly_spaced(rows):
        return False
    if any(row.marks_a_gap for row in rows):
        return True
    if separator:
        slots = [slot.cards for slot in _slots(page)]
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


def _are_evenly_spaced(rows: list[Line]) -> bool:
    """Whether the same text comes before each row, and the same between every two cards."""
    between = {row.text[a.end : b.start] for row in rows for a, b in pairwise(row.cards)}
    return len(between) == len({row.text[: row.cards[0].start] for row in rows}) == 1


def _slots(page: Page) -> list[_Slots]:
    """Someone who marks a gap below the first row marks them all, and may stop at the last card."""
    rows, separator = page.filled, page.separator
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


def _starts(page: Page) -> list[int]:
    """The slots that may be the first column's. A table may have a border, labels or a margin."""
    top, numbers, separator = page.filled[0], page.numbers, page.separator
    if not separator:
        return [0]
    if numbers and numbers.words and separator in numbers.text[numbers.words[0].start :]:
        return [numbers.text.count(separator, 0, numbers.words[0].start)]
    first, last = (top.text.count(separator, 0, top.words[i].start) for i in (0, -1))
    width = top.text.count(separator) + 1
    if separator == "|" and width >= COLUMNS + 2 and first and last < width - 1:
        return [width - COLUMNS - 1]
    return [*range(max(0, last + 1 - COLUMNS), min(first, width - COLUMNS) + 1)] or [0]


def _by_order(slots: list[_Slots], start: int) -> Places:
    """The places of the rows, as far down as they are certain."""
    places: Places = []
    for cards, width, is_whole in slots:
        above = places[-1] if places else list(range(COLUMNS))
        if is_whole or not above or width - start > above[-1]:
            places.append([slot - start for slot in cards])
        elif len(cards) == len(above):
            places.append(above)
        else:
            break
    return places


def _by_alignment(page: Page) -> Iterator[Places]:
    """The places if the cards stand under those of the first row, flush left or flush right."""
    rows, numbers = page.filled, page.numbers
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
    is_even = len(steps) == 1 and min(steps) > 3
    return is_even and len(numbers.words[0].text) < len(numbers.words[-1].text)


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
    if len(top.words) != COLUMNS and (places := _under_numbers(top, numbers)):
        yield places
    elif len(top.words) == COLUMNS or len(top.words) > len(top.cards):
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
    spans = [(number.start, number.end) for number in numbers.words]
    over = [[i for i, (a, b) in enumerate(spans) if a < x.end and x.start < b] for x in top.cards]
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


def _slid(rows: list[Line], certain: Places) -> list[Layout]:
    """Two layouts of closed-up rows: with their cards furthest left, and furthest right."""
    layouts = set()
    for leftmost in True, False:
        places = certain.copy()
        for row in rows[len(certain) :]:
            above, count = places[-1] if places else list(range(COLUMNS)), len(row.cards)
            places.append(above[:count] if leftmost else above[len(above) - count :])
        layouts.add(_stack(rows, places))
    return [layout for layout in layouts if not isinstance(layout, str)]


def _ambiguous(layouts: list[Layout], rows: list[Line]) -> Layouts:
    places = [{word: i + 1 for i, c in enumerate(layout) for word in c} for layout in layouts]
    for word in (word for row in rows for word in reversed(row.cards)):
        if len(columns := sorted({place[word] for place in places})) > 1:
            fault = f"{word.text[:20]} may be in column {columns[0]} or in column {columns[-1]}"
            return Layouts(
                layouts, f"line {word.line}: the short rows are ambiguous: {fault}. {_ADVICE}"
            )
    return Layouts([], f"line {rows[0].number}: these rows do not line up. {_ADVICE}")
