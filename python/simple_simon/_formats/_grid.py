"""Boards whose columns run down the page under their numbers, as `show` prints them."""

import re

from ._lines import Kind, Line, Word

Placed = list[list[tuple[Line, Word]]]
"""Each column's cards, with the lines that they stand on."""


def columns_under(numbers: Line, rows: list[Line]) -> Placed:
    columns: Placed = [[] for _ in numbers.words]
    for depth, row in enumerate(row for row in rows if row.kind is not Kind.BLANK):
        for index, word in zip(_indices(numbers, row), row.words, strict=True):
            if word.is_placeholder:
                continue
            card = row.card(word)
            if not 0 <= index < len(columns):
                raise row.error(f"{card} stands outside the 10 columns")
            if len(columns[index]) != depth:
                fault = "has a gap above it" if len(columns[index]) < depth else "is one too many"
                raise row.error(f"{card} {fault} in column {index + 1}")
            columns[index].append((row, word))
    return columns


def _indices(numbers: Line, row: Line) -> list[int]:
    """The column of each word: by its cell, else by its order, else by its place on the page."""
    first = numbers.words[0].offset
    for separator in "\t,;|":
        if separator in numbers.text[first:] and separator in row.text:
            before = numbers.text.count(separator, 0, first)
            return [row.text.count(separator, 0, word.offset) - before for word in row.words]
    if any(word.is_placeholder for word in row.words) or not re.search("  ", row.text.rstrip()):
        return list(range(len(row.words)))

    def distance(a: Word, b: Word) -> int:
        return abs(2 * (a.offset - b.offset) + len(a.text) - len(b.text))

    places = range(len(numbers.words))
    if len(row.words) == len(places):
        return list(places)
    return [min(places, key=lambda i: distance(numbers.words[i], word)) for word in row.words]
