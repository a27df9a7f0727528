"""Printing a solution as Freecell Solver would."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from simple_simon import Card, Game, Move

START = "-=-=-=-=-=-=-=-=-=-=-=-"
RULE = "===================="


class Style(NamedTuple):
    positions: bool = True
    moves: bool = False
    parseable: bool = False
    ten_as_t: bool = False
    notation: bool = False
    notation_counts: bool = False


def solution_lines(start: Game, moves: Sequence[Move], style: Style) -> Iterator[str]:
    yield from (START, "")
    position, words = start.copy(), []
    if style.positions:
        yield from (*_position(position, style), "", "", RULE, "")
    for move in moves:
        words.append(_move(position, move, style))
        position.push(move)
        if style.moves and (style.positions or not style.notation):
            yield from (f"Move: {words[-1]} " if style.notation else words[-1], "")
        if style.positions:
            yield from (*_position(position, style), "", "")
        if style.positions or not style.notation:
            yield from (RULE, "")
    if style.notation and not style.positions:
        yield from (" ".join(words[at : at + 10]) + " " for at in range(0, len(words), 10))
        yield ""


def _move(before: Game, move: Move, style: Style) -> str:
    if not style.notation:
        if move.dst is None:
            return f"Move the sequence on top of Stack {move.src} to the foundations"
        return f"Move {move.count} cards from stack {move.src} to stack {move.dst}"
    if move.dst is None:
        return f"{move.src}h"
    counted = style.notation_counts and move.count > 1 and not before.columns[move.dst]
    return f"{move.src + 1}{move.dst + 1}" + (f"v{move.count:x}" if counted else "")


def _position(position: Game, style: Style) -> Iterator[str]:
    def name(card: Card | None) -> str:
        return str(card or "") if style.ten_as_t else str(card or "").replace("T", "10")

    gone, columns = position.foundations, position.columns
    suits = " ".join(f"{suit}-{'K' if suit in gone else 0}" for suit in "HCDS")
    if style.parseable:
        yield from (f"Foundations: {suits} ", "Freecells:")
        yield from (": " + " ".join(map(name, column)) for column in columns)
    else:
        yield from (" " * 24 + suits, "", "", " -- " * len(columns))
        yield from ("".join(f"{name(card):>3} " for card in row) for row in zip_longest(*columns))
