"""A grid of characters on which later writing covers earlier."""

from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip


class Canvas:
    def __init__(self, size: Size, style: str) -> None:
        self._width = size.width
        self._rows = [[(" ", style)] * size.width for _ in range(size.height)]

    def write(self, x: int, y: int, text: str, style: str) -> None:
        """Whatever falls outside is cut off. Each character must be one cell wide."""
        if 0 <= y < len(self._rows):
            start = max(0, x)
            text = text[start - x : max(0, self._width - x)]
            self._rows[y][start : start + len(text)] = [(character, style) for character in text]

    def strips(self) -> list[Strip]:
        return [Strip(_segments(row), self._width) for row in self._rows]


def _segments(row: list[tuple[str, str]]) -> list[Segment]:
    return [
        Segment("".join(map(itemgetter(0), cells)), Style.parse(style))
        for style, cells in groupby(row, itemgetter(1))
    ]
