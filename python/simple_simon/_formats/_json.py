"""What the JSON formats share: bounded parsing, and checks that name the place."""

import json
import re
from typing import Any, TypeVar

from .._core import Move, Position
from .._errors import IllegalMoveError, ParseError
from .._positions import to_position
from ._text import MAX_DEPTH, too_deep

T = TypeVar("T")

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
_KINDS = {list: "a list", dict: "an object", str: "a text", int: "a whole number"}


def parse_object(text: str) -> dict[str, Any]:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token.lastindex == 1) - (token.lastindex == 2)
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise too_deep(f"line {line}")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        cut_off = depth > 0 and not text.rstrip().endswith("}")
        fault = "the JSON is cut off" if cut_off else f"damaged JSON: {error.msg}"
        raise ParseError(f"line {error.lineno}: {fault}") from None
    except ValueError:
        raise ParseError("damaged JSON: a number has too many digits") from None
    return expect(document, dict, "the JSON")


def expect(value: object, kind: type[T], place: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        found = "missing" if value is None else f"{value!r:.40}"
        raise ParseError(f"{place} should be {_KINDS[kind]}, but is {found}")
    return value


def check_version(document: dict[str, Any], known: int) -> None:
    version = expect(document.get("version"), int, '"version"')
    if version != known:
        advice = "; it needs a newer simple-simon" if version > known else ""
        raise ParseError(f"this has format version {version}, not {known}{advice}")


def position(value: object, key: str) -> Position:
    """The position in a list of lists of card names."""
    columns = [
        [expect(name, str, f'a card of "{key}"') for name in expect(column, list, f'"{key}"[{i}]')]
        for i, column in enumerate(expect(value, list, f'"{key}"'))
    ]
    try:
        return to_position(columns)
    except ParseError as error:
        raise ParseError(f'"{key}": {error}') from None


def move(value: object, place: str) -> Move:
    """The move in ``[src, dst, count]`` or in an object with those keys."""
    if isinstance(value, dict) and "dst" in value:
        value = [value.get("src"), value["dst"], value.get("count")]
    if not isinstance(value, list) or len(value) != 3:
        raise ParseError(f"{place} should have a src, a dst and a count, but is {value!r:.40}")
    src, dst, count = value
    try:
        return Move(
            expect(src, int, f"the src of {place}"),
            None if dst is None else expect(dst, int, f"the dst of {place}"),
            expect(count, int, f"the count of {place}"),
        )
    except IllegalMoveError as error:
        raise ParseError(f"{place}: {error}") from None
