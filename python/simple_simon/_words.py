"""The core's words, in the characters that a stream can hold."""

import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Any, Self, TextIO

from . import _core
from ._cards import BY_CODE, SYMBOLS, Card, face, with_suit_letters
from ._errors import IllegalMoveError

_DASH = "–"


class Role(StrEnum):
    """What a card is to the words beside it. The core's `Role` has the meanings."""

    STUCK = auto()
    BURIED = auto()
    NEEDED = auto()
    NAMED = auto()


class Text(str):
    """Words that know which cards to point at. A pickle keeps only the words."""

    roles: dict[Card, Role]

    def __new__(cls, words: str, roles: Iterable[tuple[int, str]] = ()) -> Self:
        text = super().__new__(cls, words)
        text.roles = {BY_CODE[code]: Role(role) for code, role in roles}
        return text

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def holds_symbols(stream: TextIO | None) -> bool:
    try:
        "".join([*SYMBOLS.values(), _DASH]).encode(getattr(stream, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def printable(text: str, stream: TextIO | None = None) -> str:
    """`text`, with suit letters and hyphens if `stream` (standard output) holds no symbols."""
    if holds_symbols(stream or sys.stdout):
        return str(text)
    return with_suit_letters(text).replace(_DASH, "-")


class Worded:
    """An answer whose `str` is its words, which is also how a notebook shows it."""

    def _words(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return printable(self._words())

    def _repr_html_(self) -> str:
        from html import escape

        return "".join(f"<p>{escape(line)}</p>" for line in self._words().splitlines())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def runs(cards: Sequence[Card]) -> list[list[Card]]:
    """`cards`, cut wherever they stop descending in one suit."""
    found: list[list[Card]] = []
    for card in cards:
        if found and (found[-1][-1].suit, found[-1][-1].rank) == (card.suit, card.rank + 1):
            found[-1].append(card)
        else:
            found.append([card])
    return found


def faces(cards: Sequence[Card]) -> str:
    """Cards that lie on one another, with each long run by its ends: ``K♥ Q♥ J♠–A♠``."""
    return _core.faces(bytes(card._code for card in cards))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def why_illegal(error: IllegalMoveError) -> str:
    """The reason alone, with the cards as a player reads them."""
    if error._reason is None:
        return str(error)
    return error._reason.format(*(face(BY_CODE[code]) for code in error._cards))
