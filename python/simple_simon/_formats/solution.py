"""Solutions as we and Freecell Solver print them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .._core import Move
from .._errors import ParseError
from .._positions import Columns, to_columns
from . import _json, board
from ._text import check_size, decode

START = "-=-=-=-=-=-=-=-=-=-=-=-"
RULE = "===================="

_OURS = r"[0-9]+-(?:[0-9]+|F)(?:x[0-9]+)?"
_OUR_LINE = re.compile(rf"\s*[0-9]+\.\s+({_OURS})(\s.*)?", re.I)
_OUR_VERDICT = re.compile(
    r"(Deal \S+|This \w+|The verdict) is (winnable|unwinnable|unknown|already)"
)
_THEIR_VERDICT = re.compile(r"This game is solveable|I could not solve|Iterations count exceeded")
_SENTENCE = re.compile(r"Move (?:a|([0-9]{1,2})) cards? from stack ([0-9]) to stack ([0-9])")
_SENTENCE_UP = re.compile(r"Move the sequence on top of Stack ([0-9]) to the foundations")
_NOTATION = re.compile(r"(10|[1-9])(10|[1-9])(?:v([0-9a-f]))?|([0-9])h")


class Claim(NamedTuple):
    """A move that a solution makes. Freecell Solver's notations may leave the size out."""

    src: int
    dst: int | None
    size: int | None
    line: int | None


def read(data: bytes) -> list[Claim]:
    check_size(data)
    text = decode(data)
    if text.lstrip().startswith("{"):
        moves = _json.expect(_json.parse_object(text).get("moves"), list, '"moves"')
        return [_claim(_json.move(move, f"move {i}"), None) for i, move in enumerate(moves, 1)]
    lines = list(enumerate(text.splitlines(), 1))
    start = next((number for number, line in lines if line.strip() == START), None)
    if start is not None:
        return list(_fc_solve(lines[start:]))
    if _THEIR_VERDICT.search(text):
        return []
    if _OUR_VERDICT.match(text.lstrip()):
        found = ((number, _OUR_LINE.fullmatch(line)) for number, line in lines)
        return [_token(match[1], number) for number, match in found if match]
    if not text.strip():
        raise ParseError("the solution is empty")
    return list(_moves(lines))


def _claim(move: Move, line: int | None) -> Claim:
    return Claim(move.src, move.dst, move.count, line)


def _fc_solve(lines: list[tuple[int, str]]) -> Iterator[Claim]:
    end = next((i for i, (_, line) in enumerate(lines) if _THEIR_VERDICT.match(line)), len(lines))
    lines = lines[:end]
    if sentences := [(number, line) for number, line in lines if line.startswith("Move")]:
        return _moves(sentences)
    if any(re.search("[CDHS]-[0K]", line) for _, line in lines):
        return _differences(lines)
    return _moves(lines)


def _moves(lines: list[tuple[int, str]]) -> Iterator[Claim]:
    for number, line in lines:
        line = line.strip()
        if found := _SENTENCE.fullmatch(line):
            yield Claim(int(found[2]), int(found[3]), int(found[1] or 1), number)
        elif found := _SENTENCE_UP.fullmatch(line):
            yield Claim(int(found[1]), None, 13, number)
        elif found := _OUR_LINE.fullmatch(line):
            yield _token(found[1], number)
        elif line.startswith("Move "):
            raise ParseError(f"line {number}: {line[:60]!r} is not a move of Simple Simon")
        elif line != RULE:
            for token in line.removeprefix("Move:").replace(",", " ").split():
                yield _token(token, number)


def _token(token: str, line: int) -> Claim:
    if found := _NOTATION.fullmatch(token):
        if found[4]:  # Unlike the others, foundation moves count their columns from 0.
            return Claim(int(found[4]), None, 13, line)
        size = int(found[3], 16) if found[3] else None
        return Claim(int(found[1]) - 1, int(found[2]) - 1, size, line)
    try:
        return _claim(Move.parse(token), line)
    except ParseError as error:
        raise ParseError(f"line {line}: {error}") from None


def _differences(lines: list[tuple[int, str]]) -> Iterator[Claim]:
    """The moves between positions that are printed without them."""
    for (_, before), (number, after) in pairwise(_positions(lines)):
        changed = [i for i in range(len(before)) if before[i] != after[i]]
        changed.sort(key=lambda i: len(after[i]) - len(before[i]))
        if not changed:
            continue
        src, dst = changed[0], changed[1] if changed[1:] else None
        kept, moved = before[src][: len(after[src])], before[src][len(after[src]) :]
        if (
            changed[2:]
            or kept != after[src]
            or (dst is not None and after[dst] != before[dst] + moved)
        ):
            raise ParseError(f"line {number}: no one move makes this position of the one before")
        yield Claim(src, dst, len(moved), number)


def _positions(lines: list[tuple[int, str]]) -> Iterator[tuple[int, Columns]]:
    block: list[tuple[int, str]] = []
    for number, line in lines:
        if line.strip() != RULE:
            block += [(number, line)] if line.strip() else []
        elif block:
            try:
                yield block[0][0], to_columns(board.read(_as_board([x for _, x in block])).position)
            except ParseError as error:
                raise ParseError(f"in the position at line {block[0][0]}: {error}") from None
            block = []


def _as_board(lines: list[str]) -> str:
    """Freecell Solver's default display has columns four wide, under a row of dashes."""
    if not lines[1:] or "--" not in lines[1]:
        return "\n".join(lines)
    columns = (" ".join(row[at : at + 4] for row in lines[2:]) for at in range(0, 40, 4))
    return "\n".join([f"Founds: {lines[0]}", *(f": {column}" for column in columns)])
