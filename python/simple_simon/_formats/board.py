"""Freecell Solver's boards, a column to a line, as programs write them and as people type them."""

import re
from itertools import pairwise

from .._cards import Card, Suit
from .._errors import ParseError
from .._positions import foundations, to_columns, to_position
from .._record import Record
from .._words import listed
from ._grid import Placed, columns_under
from ._lines import Kind, Line, split_lines

_COLUMNS = 10


def write(record: Record) -> str:
    lines = [" ".join(map(str, column)) or ":" for column in to_columns(record.position)]
    if gone := sorted(foundations(record.position)):
        lines.insert(0, "Founds: " + " ".join(f"{suit}-K" for suit in gone))
    return "\n".join(lines) + "\n"


def read(text: str) -> Record:
    lines = split_lines(text)
    if all(line.kind is Kind.BLANK for line in lines):
        raise ParseError("the text is empty")
    declared = _declared_foundations(lines)
    placed = _columns(lines, all_gone=sum(gone for gone, _ in declared.values()) == len(Suit))
    columns = _cards(placed)
    try:
        position = to_position(columns)
    except ParseError as error:
        first, last = (pick(line.number for c in placed for line, _ in c) for pick in (min, max))
        raise ParseError(f"lines {first}-{last}: {error}{_passed_over(lines)}") from None
    for suit, (gone, line) in declared.items():
        if gone != (suit in foundations(position)):
            fault = "finished, but their cards are on the table" if gone else "missing cards"
            raise line.error(f"the {suit.name.lower()} are {fault}")
    return Record(position)


def read_columns(text: str) -> Record:
    """The board in a text that is known to hold a column to a line, as Freecell Solver's does."""
    return read(text)


def _declared_foundations(lines: list[Line]) -> dict[Suit, tuple[bool, Line]]:
    """For each suit that a ``Founds:`` line names, whether it is finished."""
    declared = {}
    for line in lines:
        for word in (word for word in line.words if not word.is_placeholder):
            if line.kind is Kind.FREECELLS:
                raise line.error("Simple Simon has no free cells")
            if line.kind is Kind.FOUNDATIONS:
                found = re.fullmatch(r"([CDHS])-?[0K]|K([CDHS])", word.text.upper())
                if not found:
                    raise line.error(
                        f"{word.text[:20]!r} is neither a finished suit (H-K) nor none (H-0); "
                        "only whole suits go to the foundation"
                    )
                declared[Suit(found[1] or found[2])] = "K" in found[0], line
    return declared


def _columns(lines: list[Line], all_gone: bool) -> Placed:
    used = [i for i, line in enumerate(lines) if line.kind is Kind.CARDS]
    if not used:
        if all_gone:
            return [[] for _ in range(_COLUMNS)]
        first = next(line for line in lines if line.kind is not Kind.BLANK)
        raise first.error(f"expected 10 columns of cards, found {first.text.strip()[:40]!r}")
    body = [line for line in lines[used[0] : used[-1] + 1] if not line.text.startswith("#")]
    for line in body:
        if line.kind not in (Kind.CARDS, Kind.BLANK):
            for word in line.words:
                line.card(word)
    for line in lines[: used[0]]:
        if line.kind is Kind.NUMBERS:
            return columns_under(line, body)

    def blanks(outside: list[Line]) -> int:
        return next((i for i, x in enumerate(outside) if x.kind is not Kind.BLANK), len(outside))

    body = [line for line in body if line.kind in (Kind.CARDS, Kind.BLANK)]
    rows = _rows(body, blanks(lines[: used[0]][::-1]), blanks(lines[used[-1] + 1 :]), lines)
    return [
        [(row, word) for word in row.words if not word.is_placeholder] if row else []
        for row in rows
    ]


def _rows(body: list[Line], above: int, below: int, lines: list[Line]) -> list[Line | None]:
    """Each column's line. A blank line may be an empty column or mean nothing: only the count
    tells. `above` and `below` are the numbers of blank lines next to `body`."""
    filled = [i for i, line in enumerate(body) if line.kind is Kind.CARDS]
    if len(filled) == _COLUMNS:
        return [body[i] for i in filled]
    layouts = [(filled, above, below)]
    if above + len(body) + below > _COLUMNS and not any(i % 2 for i in filled):
        layouts.append(([i // 2 for i in filled], above // 2, below // 2))  # Double spacing.
    readings = {
        tuple(shift + place for place in places)
        for places, before, after in layouts
        for shift in range(min(before, _COLUMNS) + 1)
        if 0 <= _COLUMNS - (shift + places[-1] + 1) <= after
    }
    if not readings and len(filled) < _COLUMNS < len(body):
        readings = _spread(filled)
    where = f"lines {body[0].number}-{body[-1].number}"
    if len(readings) > 1:
        first, second = (_empty_columns(reading) for reading in sorted(readings)[:2])
        raise ParseError(
            f"{where}: the blank lines can be read in two ways: {first}, or {second}. "
            "Write ':' for an empty column"
        )
    if not readings:
        found = len(filled) if len(filled) > _COLUMNS else above + len(body) + below
        advice = ""
        if len(body[0].words) == _COLUMNS:
            advice = ". If the columns run down the page, number them 1 to 10 in a line above"
        elif found < _COLUMNS:
            advice = ". Write ':' for an empty column"
        raise ParseError(
            f"{where}: expected 10 columns, one to a line, found {found}"
            f"{_passed_over(lines)}{advice}"
        )
    line_at = dict(zip(readings.pop(), filled, strict=True))
    return [body[line_at[i]] if i in line_at else None for i in range(_COLUMNS)]


def _spread(filled: list[int]) -> set[tuple[int, ...]]:
    """With too many blank lines between the columns: the first or the last of them are empty."""

    def places(gaps: list[int]) -> list[int]:
        result, spare = [0], _COLUMNS - len(filled)
        for gap in gaps:
            result.append(result[-1] + 1 + min(gap, spare))
            spare -= min(gap, spare)
        return result

    gaps = [b - a - 1 for a, b in pairwise(filled)]
    from_the_end = [_COLUMNS - 1 - place for place in reversed(places(gaps[::-1]))]
    return {tuple(places(gaps)), tuple(from_the_end)}


def _empty_columns(reading: tuple[int, ...]) -> str:
    empty = [str(i + 1) for i in range(_COLUMNS) if i not in reading]
    return (
        f"column {empty[0]} is empty" if len(empty) == 1 else f"columns {listed(empty)} are empty"
    )


def _passed_over(lines: list[Line]) -> str:
    text = next((line for line in lines if line.kind is Kind.TEXT), None)
    return f" (line {text.number}, {text.text.strip()[:40]!r}, is not cards)" if text else ""


def _cards(placed: Placed) -> list[list[Card]]:
    first_seen: dict[Card, int] = {}

    def new(card: Card, line: Line) -> Card:
        if card in first_seen:
            raise line.error(f"duplicate card {card}, which is also on line {first_seen[card]}")
        first_seen[card] = line.number
        return card

    return [[new(line.card(word), line) for line, word in column] for column in placed]
