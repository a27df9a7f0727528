"""Solvitaire's JSON deals."""

import json
import re
from typing import Any

from .._cards import RANK_LETTERS, Card, Rank, face, with_suit_letters
from .._core import Record
from .._errors import ParseError
from .._positions import foundations, to_columns
from . import _json

PILES = "tableau piles"
FOUNDATIONS = "foundations"


def from_document(document: dict[str, Any]) -> Record:
    for key in "stock", "waste", "cells", "reserve", "hole", "sequences", "accordion":
        if document.get(key):
            raise ParseError(f'this Solvitaire deal has "{key}", so it is not of Simple Simon')
    position = _json.position(document[PILES], f'"{PILES}"', _respell)
    gone = foundations(position)
    for name in _json.expect(document.get(FOUNDATIONS, []), list, f'"{FOUNDATIONS}"'):
        if _json.expect(name, str, f'a card of "{FOUNDATIONS}"'):
            card = Card.parse(_respell(name))
            if card.suit not in gone:
                raise ParseError(f'duplicate card {card}, in "{FOUNDATIONS}" and in "{PILES}"')
    return Record(position)


def _respell(name: str) -> str:
    """Solvitaire also writes ranks as numbers, from ``1D`` to ``13D``."""
    found = re.fullmatch("(1[1-3]?)([CDHScdhs])", name)
    return RANK_LETTERS[int(found[1]) - 1] + found[2] if found else name


def write(record: Record) -> str:
    def name(card: Card) -> str:
        return with_suit_letters(face(card))

    document: dict[str, object] = {
        PILES: [list(map(name, column)) for column in to_columns(record.position)]
    }
    if gone := sorted(foundations(record.position)):
        document[FOUNDATIONS] = [name(Card(rank, suit)) for suit in gone for rank in Rank]
    return json.dumps(document, indent=2) + "\n"
