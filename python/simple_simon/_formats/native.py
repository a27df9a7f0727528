"""Our own saved game. The core reads and writes its JSON."""

import json
from typing import Any

from .._core import Record
from .._deals import parse_deal
from .._errors import ParseError
from .._positions import to_columns
from . import _json

FORMAT = "simple-simon"

write = Record.to_json


def to_document(record: Record) -> dict[str, object]:
    return dict(json.loads(record.to_json()))


def from_document(document: dict[str, Any]) -> Record:
    if document.get("format") != FORMAT:
        raise ParseError(
            f'this JSON is neither a saved game ("format": "{FORMAT}") '
            'nor a Solvitaire deal ("tableau piles")'
        )
    if document.get("version") == 1:
        # The core reads only its own spelling, and a save that was edited may have any other.
        start = _json.position(document.get("start"), '"start"')
        document = document | {"start": [list(map(str, cards)) for cards in to_columns(start)]}
        if isinstance(document.get("deal"), str):
            document["deal"] = str(parse_deal(document["deal"]))
    try:
        text = json.dumps(document, skipkeys=True)
    except (TypeError, ValueError, RecursionError) as error:
        raise ParseError(f"a saved game is plain data: {error}") from None
    return Record.from_json(text)
