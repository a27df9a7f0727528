"""What the JSON formats share: bounded parsing, and checks that name the place."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from .._core import Move, Position
from .._errors import IllegalMoveError, ParseError
from .._positions import to_position
from ._text import MAX_DEPTH, too_deep

T = TypeVar("T")

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
_KINDS = {list: "a list", dict: "an object", str: "a text", int: "a whole number"}


def parse_object(text: str) -> dict[str, Any]:
    value, end = parse_at(text, len(text) - len(text.lstrip()))
    if text[end:].strip():
        raise ParseError(f"line {_line(text, end)}: damaged JSON: there is more after its end")
    return expect(value, dict, "the JSON")


def parse_at(text: str, start: int) -> tuple[object, int]:
    """The value that starts at `start`, and where it ends."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        depth += (token.lastindex == 1) - (token.lastindex == 2)
        if depth > MAX_DEPTH:
            raise too_deep(f"line {_line(text, token.start())}")
        if depth <= 0:
            break
    try:
        return json.JSONDecoder(object_pairs_hook=_object).raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut_off = depth > 0 and not text.rstrip().endswith("}")
        fault = "the JSON is cut off" if cut_off else f"damaged JSON: {error.msg}"
        raise ParseError(f"line {error.lineno}: {fault}") from None
    except ParseError:
        raise
    except ValueError:
        raise ParseError("damaged JSON: a number has too many digits") from None


def _line(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result = dict(pairs)
    for key, value in pairs if len(result) < len(pairs) else ():
        if value != result[key]:
            raise ParseError(f"damaged JSON: {key[:40]!r} has two values")
    return result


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


def position(value: object, place: str, respell: Callable[[str], str] = str) -> Position:
    """The position in a list of lists of card names, which `respell` turns into ours."""
    columns = [
        [respell(expect(x, str, f"a card of {place}")) for x in expect(item, list, f"{place}[{i}]")]
        for i, item in enumerate(expect(value, list, place))
    ]
    try:
        return to_position(columns)
    except ParseError as error:
        raise ParseError(f"{place}: {error}") from None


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
