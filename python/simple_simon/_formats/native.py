"""Our own saved game: versioned JSON with the start, the turns and the deal id."""

import json
from typing import Any

from .._core import Record
from .._deals import parse_deal
from .._errors import IllegalMoveError, ParseError
from .._positions import to_columns
from . import _json

FORMAT = "simple-simon"
VERSION = 1


def to_document(record: Record) -> dict[str, object]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "deal": record.deal_id,
        "start": [[str(card) for card in column] for column in to_columns(record.start)],
        "turns": [[list(move) for move in turn] for turn in record.turns()],
    }


def write(record: Record) -> str:
    """The document, with a line for each column and each turn."""

    def value(item: object) -> str:
        if isinstance(item, list) and item:
            return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in item) + "\n ]"
        return json.dumps(item)

    fields = (f' "{key}": {value(item)}' for key, item in to_document(record).items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def from_document(document: dict[str, Any]) -> Record:
    if document.get("format") != FORMAT:
        raise ParseError(
            f'this JSON is neither a saved game ("format": "{FORMAT}") '
            'nor a Solvitaire deal ("tableau piles")'
        )
    _json.check_version(document, VERSION)

    start, deal_id = _json.position(document.get("start"), '"start"'), None
    if document.get("deal") is not None:
        deal = parse_deal(_json.expect(document["deal"], str, '"deal"'))
        if deal.position().key() != start.key():
            raise ParseError(f'"start" is not the layout of deal {deal}')
        deal_id = str(deal)

    record = Record(start, deal_id)
    for number, turn in enumerate(_json.expect(document.get("turns"), list, '"turns"'), 1):
        place = f"move {number}"
        if not _json.expect(turn, list, place):
            raise ParseError(f"{place} is empty")
        try:
            record.play_turn(_json.move(move, place) for move in turn)
        except IllegalMoveError as error:
            raise ParseError(f"{place}: {error}") from None
    return record
