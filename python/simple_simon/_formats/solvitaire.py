"""Solvitaire's JSON deals."""

import json
from typing import Any

from .._cards import Card, Rank, face, with_suit_letters
from .._errors import ParseError
from .._positions import foundations, to_columns
from .._record import Record
from . import _json

PILES = "tableau piles"
FOUNDATIONS = "foundations"


def from_document(document: dict[str, Any]) -> Record:
    for key in "stock", "waste", "cells", "reserve", "hole", "sequences", "accordion":
        if document.get(key):
            raise ParseError(f'this Solvitaire deal has "{key}", so it is not of Simple Simon')
    position = _json.position(document[PILES], PILES)
    gone = foundations(position)
    for name in _json.expect(document.get(FOUNDATIONS, []), list, f'"{FOUNDATIONS}"'):
        if _json.expect(name, str, f'a card of "{FOUNDATIONS}"'):
            card = Card.parse(name)
            if card.suit not in gone:
                raise ParseError(f'duplicate card {card}, in "{FOUNDATIONS}" and in "{PILES}"')
    return Record(position)


def write(record: Record) -> str:
    def name(card: Card) -> str:
        return with_suit_letters(face(card))

    document: dict[str, object] = {
        PILES: [list(map(name, column)) for column in to_columns(record.position)]
    }
    if gone := sorted(foundations(record.position)):
        document[FOUNDATIONS] = [name(Card(rank, suit)) for suit in gone for rank in Rank]
    return json.dumps(document, indent=2) + "\n"
