"""Solutions as we and Freecell Solver print them, read a move at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from simple_simon import Move, ParseError, _core

from ..fc_solve.output import RULE, START
from ..games import Columns

_OURS = r"[0-9]+-(?:[0-9]+|F)(?:x[0-9]+)?"
_OURS_IN_PROSE = r"(?<![\w-])\d\d?-(?:\d\d?|F)(?![\d-])"
_NUMBER = re.compile(r"\s*+[0-9]+\.\s")
_NUMBERED = rf"\d\.\s++{_OURS_IN_PROSE}"
_OUR_LINE = re.compile(rf"[0-9]+\.\s+({_OURS})(?!.*{_NUMBERED})(\s.*)?", re.I)
_LIKE_OUR_LINE = re.compile(
    rf"{_NUMBER.pattern}|(?:\W*+\d++\W)??\W*+{_OURS_IN_PROSE}|.*{_NUMBERED}", re.I
)
_OUR_HEADING = re.compile(
    r"Step [0-9]+: (?:Empty column [0-9]+|(?:Finish|Join|Free) (?:all )?the [\w ,♠-♧–-]{2,60})"
)
_OUR_VERDICT = re.compile(
    r"(?:Deal \S{1,70}|This \w{1,20}|The verdict) is (?:winnable|unwinnable|unknown|already)"
)
_THEIR_WIN = "This game is solveable"
_THEIR_VERDICTS = _THEIR_WIN, "I could not solve", "Iterations count exceeded"
_SENTENCE = re.compile(r"Move (?:a|([0-9]{1,2})) cards? from stack (10|[0-9]) to stack (10|[0-9])")
_SENTENCE_UP = re.compile(r"Move the sequence on top of Stack (10|[0-9]) to the foundations")
_NOTATION = re.compile(r"(10|[1-9])(10|[1-9])(?:v([0-9a-f]))?|([0-9])h")
_FOUNDATION = re.compile("[CDHS♠-♧]-[0K]")
_TITLE = re.compile(rf"(?!Move[ :])(?!.*{_OURS_IN_PROSE}).*[^\W\d]{{3}}", re.I)
_LIKE_A_MOVE = re.compile(r"\s*+Move|.{0,200}\bstack \d", re.I)
_COMMENT_OR_FENCE = re.compile(r"#|//|(?:```|~~~)\w*+\s*+$")
_LINE = re.compile(r"[^\s>][^\n]*")
_MOST_LINES_IN_A_POSITION = _MOST_LINES_IN_A_TITLE = 100

Lines = Iterable[tuple[int, str]]
"""Lines that hold something, with their numbers."""


class Claim(NamedTuple):
    """A move that a solution makes. Freecell Solver's notations may leave the size out."""

    src: int
    dst: int | None
    size: int | None
    line: int | None


class Numbering(NamedTuple):
    """The number of the first stack, in a move between stacks and in one to the foundation."""

    between: int = 0
    up: int = 0


def read(data: bytes) -> list[Iterator[Claim]]:
    """The moves in `data`, in each numbering that it allows. A fault is raised as they are read."""
    text = _core.decode(data)
    if '"moves"' in text or text.lstrip().startswith("{"):
        return [_json(text)]
    if START in text or _THEIR_WIN in text or _SENTENCE.search(text):
        return _fc_solve(text)
    return [_ours(text)]


def _json(text: str) -> Iterator[Claim]:
    try:
        document = json.JSONDecoder().raw_decode(text, max(0, text.find("{")))[0]
    except (ValueError, RecursionError) as error:
        raise ParseError(f"damaged JSON: {error}") from None
    if not isinstance(document, dict) or not isinstance(document.get("moves"), list):
        raise ParseError('"moves" should be a list')
    for number, given in enumerate(document["moves"], 1):
        try:
            src, dst, count = _core.as_move(given)
        except (TypeError, ValueError) as error:
            raise ParseError(f"move {number}: {error}") from None
        yield Claim(src, dst, count, None)


def _ours(text: str) -> Iterator[Claim]:
    if any(verdict in text for verdict in _THEIR_VERDICTS):
        return iter(())
    if _OUR_VERDICT.search(text):
        # In a win, a move that has lost its place is kept, so that it is reported. The best try
        # that follows any other verdict is no solution.
        is_wanted = _LIKE_OUR_LINE.match if " is winnable" in text else _NUMBER.match
        if " is winnable" not in text:
            text = text.partition("The best try")[0]
        return _moves(line for line in _lines(text) if is_wanted(line[1]))
    return _moves(_below_titles(_lines(text)))


def _lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Leaves out blank lines, comments, code fences and the marks of a quotation."""
    number, counted = 1, 0
    for found in _LINE.finditer(text, start):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        if not _COMMENT_OR_FENCE.match(found[0]):
            margin = text[text.rfind("\n", 0, counted) + 1 : counted]
            yield number, " " * len(margin) + found[0].rstrip()


def _below_titles(lines: Iterator[tuple[int, str]]) -> Lines:
    title = None
    for line in islice(lines, _MOST_LINES_IN_A_TITLE):
        if not _TITLE.match(line[1][:200].strip()):
            return chain([line], lines)
        title = title or line
    if title is None:
        raise ParseError("the solution is empty")
    return [title]


def _fc_solve(text: str) -> list[Iterator[Claim]]:
    start = text.find(START) + len(START) if START in text else 0

    def lines() -> Lines:
        found = _lines(text, start) if start else _below_titles(_lines(text))
        return takewhile(lambda line: not line[1].lstrip().startswith(_THEIR_VERDICTS), found)

    has_positions = _FOUNDATION.search(text, start)
    is_bare = not (start or has_positions)
    if re.compile(r"Move[ :]").search(text, start):
        # A sentence that is mistyped is kept, so that it is reported.
        return [
            _moves((x for x in lines() if is_bare or _LIKE_A_MOVE.match(x[1])), numbering)
            for numbering in _numberings(text, lines() if has_positions else [])
        ]
    return [_differences(lines()) if has_positions else _moves(lines())]


def _numberings(text: str, lines: Lines) -> list[Numbering]:
    """Freecell Solver counts from 0. Its web page counts from 1, but not in a foundation move.

    The positions on either side of a move settle it. Without them, only a stack 0 or 10 does.
    """
    zero, one = [Numbering(0, 0)], [Numbering(1, 0), Numbering(1, 1)]
    if " Stack 0" in text or " Stack 10" in text:
        one = [Numbering(1, int(" Stack 0" not in text))]
    with suppress(ParseError):
        for (_, _, before), (number, sentence, after) in islice(pairwise(_positions(lines)), 9):
            said, made = _SENTENCE.fullmatch(sentence), _difference(before, after, number)
            for first in 0, 1:
                if said and made and (int(said[2]) - first, int(said[3]) - first) == made[:2]:
                    return one if first else zero
    return zero if " stack 0" in text else one if " stack 10" in text.lower() else zero + one


def _stack(name: str, first: int, line: tuple[int, str]) -> int:
    if not first <= int(name) <= first + 9:
        raise ParseError(
            f"line {line[0]}: this solution's stacks run from {first} to {first + 9}, "
            f"so {line[1]!r} is not a move"
        )
    return int(name) - first


def _moves(lines: Lines, first: Numbering = Numbering()) -> Iterator[Claim]:  # noqa: B008
    for number, line in lines:
        line = line.strip()
        if found := _SENTENCE.fullmatch(line):
            src, dst = (_stack(found[at], first.between, (number, line)) for at in (2, 3))
            yield Claim(src, dst, int(found[1] or 1), number)
        elif found := _SENTENCE_UP.fullmatch(line):
            yield Claim(_stack(found[1], first.up, (number, line)), None, 13, number)
        elif found := _OUR_LINE.fullmatch(line):
            yield _token(found[1], number)
        elif line.startswith("Move "):
            raise ParseError(f"line {number}: {line[:60]!r} is not a move of Simple Simon")
        elif line != RULE and not (_OUR_HEADING.fullmatch(line) and _TITLE.match(line)):
            for token in re.finditer(r"[^\s,;`]+", re.sub("^Moves?:", "", line)):
                yield _token(token[0], number)


def _token(token: str, line: int) -> Claim:
    try:
        return Claim(*_parse(token[:100]), line)
    except ParseError as error:
        raise ParseError(f"line {line}: {error}") from None


@lru_cache(maxsize=4096)
def _parse(token: str) -> tuple[int, int | None, int | None]:
    if found := _NOTATION.fullmatch(token):
        if found[4]:  # Unlike the others, foundation moves count their columns from 0.
            return int(found[4]), None, 13
        return int(found[1]) - 1, int(found[2]) - 1, int(found[3], 16) if found[3] else None
    move = Move.parse(token)
    return move.src, move.dst, move.count


def _differences(lines: Lines) -> Iterator[Claim]:
    """The moves between positions that are printed without them."""
    for (_, _, before), (number, _, after) in pairwise(_positions(lines)):
        if claim := _difference(before, after, number):
            yield claim


def _difference(before: Columns, after: Columns, line: int) -> Claim | None:
    changed = [i for i in range(len(before)) if before[i] != after[i]]
    changed.sort(key=lambda i: len(after[i]) - len(before[i]))
    if not changed:
        return None
    src, dst = changed[0], changed[1] if changed[1:] else None
    kept, moved = before[src][: len(after[src])], before[src][len(after[src]) :]
    if changed[2:] or kept != after[src] or (dst is not None and after[dst] != before[dst] + moved):
        raise ParseError(f"line {line}: no one move makes this position of the one before")
    return Claim(src, dst, len(moved), line)


def _positions(lines: Lines) -> Iterator[tuple[int, str, Columns]]:
    """Each position's first line, the sentence above it if any, and its columns."""
    block: list[tuple[int, str]] = []
    sentence = ""
    for number, line in chain(lines, [(0, RULE)]):
        if line.lstrip().startswith("Move"):
            sentence = line.strip()
        elif line.strip() != RULE:
            block.append((number, line))
            if len(block) > _MOST_LINES_IN_A_POSITION:
                raise ParseError(f"the position at line {block[0][0]} does not end")
        elif block:
            try:
                record = _core.read("\n".join(line for _, line in block), is_columns=True)[0]
            except ParseError as error:
                raise ParseError(f"in the position at line {block[0][0]}: {error}") from None
            yield block[0][0], sentence, record.columns()
            block, sentence = [], ""
