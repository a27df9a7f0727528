"""The table as text, with its columns running down the page."""

import os
from collections.abc import Collection
from itertools import zip_longest
from typing import TextIO

from .._cards import RED, SYMBOLS, Card, face, with_suit_letters
from .._core import Record
from .._positions import foundations, to_columns


def wants_color(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    try:
        return stream is not None and stream.isatty()
    except (AttributeError, ValueError):
        return False


def draw(
    record: Record, *, color: bool = False, ascii: bool = False, marked: Collection[Card] = ()
) -> str:
    """The `marked` cards are in brackets."""

    def cell(card: Card | None) -> str:
        # The dot keeps a card in its column wherever the text's spacing is lost.
        name = face(card) if card else "."
        text = f"[{name}]".rjust(5) if card in marked else name.rjust(3)
        # Black suits keep the terminal's own colour, which suits light and dark alike.
        text = f"\x1b[31m{text}\x1b[0m" if color and card and card.suit in RED else text
        return text if card in marked else f" {text} "

    columns = to_columns(record.position)
    lines = [record.title()]
    if gone := foundations(record.position):
        lines.append("Foundations: " + " ".join(f"K{SYMBOLS[suit]}" for suit in sorted(gone)))
    rows = ["".join(f"{number:4} " for number in range(1, len(columns) + 1))]
    rows += ("".join(map(cell, row)) for row in zip_longest(*columns))
    lines += (row[0 if marked else 1 :].rstrip(". ") for row in rows)
    text = "\n".join(lines)
    return with_suit_letters(text) if ascii else text
