"""Moves and cards in a player's words, in the characters that a stream can hold."""

import sys
from collections.abc import Sequence
from typing import TextIO

from ._cards import BY_CODE, SYMBOLS, Card, face, with_suit_letters
from ._core import Move, Position
from ._errors import IllegalMoveError
from ._positions import Columns, to_columns

_DASH = "–"
_LONG_RUN = 4
"""A run of this many cards is written by its ends."""


def holds_symbols(stream: TextIO | None) -> bool:
    try:
        "".join([*SYMBOLS.values(), _DASH]).encode(getattr(stream, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def printable(text: str, stream: TextIO | None = None) -> str:
    """`text`, with suit letters and hyphens if `stream` (standard output) holds no symbols."""
    if holds_symbols(stream or sys.stdout):
        return text
    return with_suit_letters(text).replace(_DASH, "-")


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
    return " ".join(
        face(run[0]) + _DASH + face(run[-1]) if len(run) >= _LONG_RUN else " ".join(map(face, run))
        for run in runs(cards)
    )


def describe(columns: Columns, move: Move) -> str:
    """A legal move of a run or a pile, such as ``7♥ 6♥ onto 8♠``."""
    moved = faces(columns[move.src][-move.count :])
    if move.dst is None:
        return f"{moved} up to the foundation"
    if columns[move.dst]:
        return f"{moved} onto {face(columns[move.dst][-1])}"
    return f"{moved} into empty column {move.dst + 1}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def describe_turn(before: Position, turn: Sequence[Move]) -> str:
    """The moves of one turn: as the pile that they moved, or else one by one."""
    if pile := before.pile_of(turn):
        return describe(to_columns(before), pile)
    after, singles = before.copy(), []
    for move in turn:
        singles.append(describe(to_columns(after), move))
        after.play(move)
    return ", then ".join(singles)


def why_illegal(error: IllegalMoveError) -> str:
    """The reason alone, with the cards as a player reads them."""
    if error._reason is None:
        return str(error)
    return error._reason.format(*(face(BY_CODE[code]) for code in error._cards))


def as_html(text: str) -> str:
    """A paragraph for each line of `text`, for a notebook to show."""
    from html import escape

    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
