"""The game's colours, and its characters where a terminal has only ASCII."""

import re

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from simple_simon import Suit
from simple_simon._core import in_ascii

FELT, DARK, PANEL = "#17573c", "#0c2219", "#143527"
FAINT, LINE = "#a9cdbb", "#4f8f72"
PAPER, SHADED = "#fffdf8", "#cfd3cc"
GOLD, MINT, ROSE, SKY, LILAC = "#ffd23f", "#9ff0c0", "#ffb3a7", "#a8d8ff", "#e2c8ff"

THEME = Theme(
    "felt",
    primary=GOLD,
    accent=GOLD,
    success=MINT,
    error=ROSE,
    foreground="#f2f7f4",
    background=DARK,
    surface=PANEL,
    panel=PANEL,
    variables={"felt": FELT, "faint": FAINT, "line": LINE, "scrollbar": LINE},
)

_TWO_MORE_INKS = {Suit.CLUBS: "#087a18", Suit.DIAMONDS: "#1247c4"}
"""With 16 colours, a darker or bluer green is rounded to grey."""


def ink(suit: Suit, four_colors: bool) -> str:
    if four_colors and suit in _TWO_MORE_INKS:
        return _TWO_MORE_INKS[suit]
    return "#b80d28" if suit in "DH" else "#141414"


_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘",
    "#": "┏┓┗┛┃",
    "-": "─╌–—·",
    "=": "━",
    "|": "│",
    ":": "╎",
    "<": "◀←",
    ">": "▶→",
    "^": "▲↑",
    "v": "▼↓",
    "*": "●★",
    "o": "○",
    "x": "✗",
    ".": "…",
}
_TO_ASCII = {ord(sign): plain for plain, signs in _STAND_INS.items() for sign in signs}


class AsciiOnly(LineFilter):
    """Puts one ASCII character for each other, so that everything stays in its place."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_plain(text), style, control) for text, style, control in segments]


def _plain(text: str) -> str:
    return re.sub(r"[^\0-\x7f]", " ", in_ascii(text).translate(_TO_ASCII))
