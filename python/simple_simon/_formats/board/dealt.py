"""Knowing `show`'s own table after it has lost its spacing, as it does in a web page or a chat."""

import re
from itertools import pairwise

from ..._deals import parse_deal
from ..._errors import ParseError
from ..._positions import to_columns
from .lines import Page
from .readings import Layout

_TITLE = re.compile(r"\s*Deal (\S+) after [\d,]+ moves?\s*")


def is_our_table(layout: Layout, page: Page) -> bool:
    """Whether `show`'s title is on `page`, and `layout` could have come of the deal that it names.

    `show` marks every gap that comes before a card, so its short rows start at the left. In case
    the marks were lost too, each card must lie on the one it was dealt on, or on the next rank.
    """
    title = next(filter(None, (_TITLE.fullmatch(line.text) for line in page.above)), None)
    try:
        columns = to_columns(parse_deal(title[1]).position()) if title else ()
    except ParseError:
        return False
    dealt = {pair for column in columns for pair in pairwise(column)}
    pairs = (pair for column in layout for pair in pairwise(word.card for word in column))
    return bool(dealt and page.numbers) and all(
        a and b and (a.rank == b.rank + 1 or (a, b) in dealt) for a, b in pairs
    )
