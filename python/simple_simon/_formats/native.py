"""Our own saved game. The core reads and writes its JSON."""

import json
from typing import Any

from .._core import Record
from .._errors import ParseError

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
    try:
        text = json.dumps(document, skipkeys=True)
    except (TypeError, ValueError, RecursionError) as error:
        raise ParseError(f"a saved game is plain data: {error}") from None
    return Record.from_json(text)
