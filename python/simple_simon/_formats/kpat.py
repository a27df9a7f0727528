"""KPat's saved games (``.kpat``)."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from .._cards import Card, Rank, Suit
from .._core import Deal, Move
from .._errors import IllegalMoveError, ParseError
from .._positions import Columns, to_columns, to_position
from .._record import Record
from ._text import MAX_DEPTH, too_deep

_GAME = "simplesimon"
_PILES: dict[str, int | None] = {f"store{i}": i for i in range(10)}
_PILES.update({f"target{i}": None for i in range(4)})
_CARDS = {
    (rank.name.lower(), suit.name.lower()): Card(rank, suit) for rank in Rank for suit in Suit
}


class _Arrival(NamedTuple):
    """Cards that came to lie in a column, or with `None` on the foundation, from some depth on."""

    column: int | None
    depth: int
    cards: list[Card]


def read(text: str) -> Record:
    reader = _Reader()
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.EntityDeclHandler = reader.refuse_entity
    try:
        parser.Parse(text.encode(errors="replace").lstrip(), False)
        try:
            parser.Parse(b"", True)
        except expat.ExpatError:
            raise ParseError("the XML is cut off") from None
    except expat.ExpatError as error:
        raise ParseError(
            f"line {error.lineno}: damaged XML: {expat.ErrorString(error.code)}"
        ) from None
    except ParseError as error:
        raise ParseError(f"line {parser.CurrentLineNumber}: {error}") from None
    if reader.record is None or not reader.finished:
        raise ParseError("the save is damaged: none of its states is marked as current")
    return reader.record


class _Reader:
    """Plays each state as the parser passes it, up to the current one."""

    def __init__(self) -> None:
        self.path: list[str] = []
        self.deal: Deal | None = None
        self.record: Record | None = None
        self.arrivals: list[_Arrival] = []
        self.is_current = self.finished = False

    def refuse_entity(self, *declaration: object) -> None:
        raise ParseError("XML entity declarations are refused")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.path.append(tag)
        if len(self.path) > MAX_DEPTH:
            raise too_deep("the XML")
        if len(self.path) == 1:
            self.deal = _deal(tag, attributes)
        elif self.finished:
            pass
        elif self.path[1:] == ["state"]:
            self.is_current = attributes.get("current") == "true"
        elif self.path[1:] == ["state", "move"]:
            pile, depth = attributes.get("pile", ""), attributes.get("position", "")
            if pile not in _PILES or not re.fullmatch("[0-9]{1,2}", depth):
                raise ParseError(f"unknown pile {pile[:20]!r} or position {depth[:20]!r}")
            self.arrivals.append(_Arrival(_PILES[pile], int(depth), []))
        elif self.path[1:] == ["state", "move", "card"]:
            rank, suit = attributes.get("rank", "")[:20], attributes.get("suit", "")[:20]
            if (rank, suit) not in _CARDS:
                raise ParseError(f"unknown card {rank!r} of {suit!r}")
            self.arrivals[-1].cards.append(_CARDS[rank, suit])

    def end(self, tag: str) -> None:
        if self.path[1:] == ["state"] and not self.finished:
            if self.record is None:
                self.record = _start(self.arrivals, self.deal)
            else:
                _play(self.record, self.arrivals)
            self.arrivals, self.finished = [], self.is_current
        self.path.pop()


def _deal(tag: str, attributes: dict[str, str]) -> Deal:
    if tag == "dealer":
        raise ParseError("this is KPat's older <dealer> format; save it again in a newer KPat")
    if tag != "kpat-game":
        raise ParseError(f"this XML is not a KPat save: it starts with {tag[:40]!r}")
    if (game := attributes.get("game-type", "")) != _GAME:
        name = {"freecell": "FreeCell"}.get(game, game[:40].capitalize())
        raise ParseError(f"this is a KPat save of {name!r}, not of Simple Simon")
    number = attributes.get("deal-number", "")
    if not re.fullmatch("[0-9]{1,10}", number):
        raise ParseError(f"{number[:20]!r} is not a deal number")
    return Deal("ms", int(number))


def _start(arrivals: list[_Arrival], deal: Deal | None) -> Record:
    columns: list[list[Card]] = [[] for _ in range(10)]
    for column, depth, cards in arrivals:
        if column is not None:
            columns[column][depth:] = cards
    if deal is None or to_position(columns).key() != deal.position().key():
        raise ParseError(f"the save is damaged: its first state is not deal {deal}")
    return Record.of_deal(deal)


def _news(arrivals: list[_Arrival], columns: Columns) -> Iterator[_Arrival]:
    """After an undo, KPat also lists cards that stay where they are."""
    for dst, depth, cards in arrivals:
        while dst is not None and cards and columns[dst][depth : depth + 1] == (cards[0],):
            depth, cards = depth + 1, cards[1:]
        if cards:
            yield _Arrival(dst, depth, cards)


def _play(record: Record, arrivals: list[_Arrival]) -> None:
    place = f"move {len(record.turn_starts) + 1}"
    for i, (dst, depth, cards) in enumerate(_news(arrivals, to_columns(record.position))):
        columns = to_columns(record.position)
        sources = (n for n, column in enumerate(columns) if column[-len(cards) :] == tuple(cards))
        src = next(sources, None)
        if src is None or depth != (0 if dst is None else len(columns[dst])):
            raise ParseError(f"the save is damaged: {place} does not fit the position")
        try:
            record.play_pile(Move(src, dst, len(cards)), continues_turn=i > 0)
        except IllegalMoveError as error:
            raise ParseError(f"{place}: {error}") from None
