"""Deal ids and ranges of them, as people write them."""

import operator
import re
from typing import SupportsIndex, TypeAlias

from ._core import Deal
from ._errors import ParseError

DealId: TypeAlias = SupportsIndex | str
"""A deal's number, or a text such as ``"24"``, ``"ms40000"`` or ``"solvitaire:24"``."""

_PREFIX = r"(ms|solvitaire:|)"
_NUMBER = r"([0-9]{1,60})"


def match_deal(text: str) -> tuple[str, int] | None:
    """The numbering's prefix and the number, if `text` has the form of a deal id."""
    text = text.strip().lower()
    if text.startswith("#"):
        # Only here are separators ignored, so that -5, 1.5 and 1-1000 are never deals.
        text = re.sub(r"(?<=[0-9])[-.,_ ](?=[0-9])", "", text[1:].lstrip())
    found = re.fullmatch(_PREFIX + _NUMBER, text)
    return (found[1], int(found[2])) if found else None


def parse_deal(deal_id: DealId) -> Deal:
    if isinstance(deal_id, str):
        found = match_deal(deal_id)
        if found is None:
            raise ParseError(
                f"{deal_id[:70]!r} is not a deal id such as 24, ms40000 or solvitaire:24"
            )
        return Deal(*found)
    if isinstance(deal_id, bool) or not hasattr(deal_id, "__index__"):
        raise TypeError(f"a deal id is an int or a str, not {type(deal_id).__name__}")
    return Deal("", operator.index(deal_id))


def parse_range(text: str | range) -> tuple[str, range]:
    """The numbering's prefix and the numbers of a range such as ``ms1-1000`` or ``range(1, 9)``."""
    if isinstance(text, range):
        if text.step != 1 or not text:
            raise ParseError(f"a range of deals must have step 1 and hold a deal, unlike {text}")
        Deal("", text.start)
        text = f"{text.start}-{text.stop - 1}"
    if not isinstance(text, str):
        raise TypeError(f"a range of deals is a str or a range, not {type(text).__name__}")
    found = re.fullmatch(f"{_PREFIX}{_NUMBER}-{_NUMBER}", text.strip().lower())
    if found is None:
        raise ParseError(
            f"{text[:70]!r} is not a range of deals such as 1-1000, ms1-1000 or solvitaire:0-999"
        )
    prefix, first, last = found[1], int(found[2]), int(found[3])
    if first > last:
        raise ParseError(f"the range {text.strip()} ends before it starts")
    for end in first, last:
        Deal(prefix, end)
    return prefix, range(first, last + 1)
