"""KPat's saved games (``.kpat``), in today's format and in the older ``<dealer>`` one."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from xml.parsers import expat

from .._cards import SUITS, Card, Rank, Suit
from .._core import Deal, Move, Position, Record
from .._errors import IllegalMoveError, ParseError
from .._positions import COLUMNS, refuse_other_games, to_columns, to_position
from ._text import MAX_DEPTH, too_deep

_PILES = {f"store{i}": i for i in range(COLUMNS)} | {f"target{i}": COLUMNS + i for i in range(4)}
_CARDS = {
    (rank.name.lower(), suit.name.lower()): Card(rank, suit) for rank in Rank for suit in Suit
}
_OLD_GAME = "9"
_OLD_PILES = {str(i + 5): i for i in range(COLUMNS)} | {str(i + 1): COLUMNS + i for i in range(4)}
_OLD_CARDS = {
    (str(int(rank)), str(i)): Card(rank, suit) for rank in Rank for i, suit in enumerate(SUITS)
}
_MOST_DETOURS = 2_000
"""How many positions between states are searched in one file, for moves that share a state."""

Places = dict[Card, tuple[int, int]]
"""The pile and the depth of cards. The four piles after the columns are the foundations."""


def read(text: str) -> Record:
    parser = expat.ParserCreate("utf-8")
    reader = _Reader(parser)
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.EntityDeclHandler = reader.refuse_entity
    document = text.lstrip()  # XML allows nothing before its declaration.
    above = text.count("\n", 0, len(text) - len(document))
    try:
        parser.Parse(document.encode(errors="replace"), False)
        try:
            parser.Parse(b"", True)
        except expat.ExpatError:
            raise ParseError("the XML is cut off") from None
    except expat.ExpatError as error:
        raise ParseError(
            f"line {above + error.lineno}: damaged XML: {expat.ErrorString(error.code)}"
        ) from None
    except ParseError as error:
        line = reader.duplicate_line or parser.CurrentLineNumber
        raise ParseError(f"line {above + line}: {error}") from None
    if reader.record is None or not reader.finished:
        raise ParseError("the save is damaged: none of its states is marked as current")
    return reader.record


class _Reader:
    """Plays each state as the parser passes it, up to the current one.

    A state says where some cards now lie. The whole of a ``<dealer>`` is one state.
    """

    def __init__(self, parser: expat.XMLParserType) -> None:
        self.parser = parser
        self.path: list[str] = []
        self.deal: Deal | None = None
        self.record: Record | None = None
        self.places: Places = {}
        self.changes: Places = {}
        self.dealt: list[Card] = []
        self.duplicate_line = 0
        self.pile = self.depth = self.first_depth = 0
        self.is_current = self.finished = False
        self.detours = 0

    def refuse_entity(self, *declaration: object) -> None:
        raise ParseError("XML entity declarations are refused")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def value(name: str) -> str:
            return attributes.get(name, "")[:40]

        self.path.append(tag)
        if len(self.path) > MAX_DEPTH:
            raise too_deep("the XML")
        match self.path:
            case ["kpat-game"]:
                if (game := value("game-type")) != "simplesimon":
                    name = {"freecell": "FreeCell"}.get(game, game.capitalize())
                    raise ParseError(f"this is a KPat save of {name!r}, not of Simple Simon")
                self.deal = _deal(value("deal-number"))
            case ["dealer"]:
                if (game := value("id")) != _OLD_GAME:
                    name = "FreeCell" if game == "3" else f"its game number {game!r}"
                    raise ParseError(f"this is a KPat save of {name}, not of Simple Simon")
                self.deal, self.is_current = _deal(value("number")), True
            case [_]:
                raise ParseError(f"this XML is not a KPat save: it starts with {tag[:40]!r}")
            case ["kpat-game", "state"]:
                self.is_current = value("current") == "true"
                if self.is_current and self.finished:
                    raise ParseError("the save is damaged: two states are marked as current")
            case _ if self.finished:
                pass
            case ["kpat-game", "state", "move"]:
                self.open_pile(_PILES, value("pile"), value("position"))
            case ["dealer", "pile"]:
                self.open_pile(_OLD_PILES, value("index"), "0")
            case ["kpat-game", "state", "move", "card"]:
                self.place(_CARDS, value("rank"), value("suit"))
            case ["dealer", "pile", "card"]:
                self.place(_OLD_CARDS, value("value"), value("suit"))
            case _ if self.path[1] == "state" or tag in ("move", "card"):
                raise ParseError(f"the save is damaged: {tag[:40]!r} has no place here")

    def open_pile(self, piles: dict[str, int], pile: str, depth: str) -> None:
        if pile not in piles or not re.fullmatch("[0-9]{1,2}", depth):
            raise ParseError(f"unknown pile {pile!r} or position {depth!r}")
        self.pile = piles[pile]
        self.depth = self.first_depth = int(depth)

    def place(self, cards: dict[tuple[str, str], Card], rank: str, suit: str) -> None:
        if (card := cards.get((rank, suit))) is None:
            raise ParseError(f"unknown card {rank!r} of {suit!r}")
        if self.record is None:
            self.dealt.append(card)
            if card in self.changes:  # The rest of the state shows whether this is another game.
                self.duplicate_line = self.duplicate_line or self.parser.CurrentLineNumber
        self.changes[card] = self.pile, self.depth
        self.depth += 1

    def end(self, tag: str) -> None:
        match self.path:
            case _ if self.finished:
                pass
            case ["kpat-game", "state", "move"] if self.depth == self.first_depth:
                raise ParseError("the save is damaged: a move has no cards")
            case ["kpat-game", "state"] | ["dealer"]:
                self.places |= self.changes
                if self.record is None:
                    _refuse_duplicates(self.dealt)
                    self.record = _start(_position(self.places, "its first state"), self.deal)
                else:
                    self.play(self.record)
                self.changes, self.finished = {}, self.is_current
        self.path.pop()

    def play(self, record: Record) -> None:
        """Plays the fewest piles that lead to this state, as one turn, which is how KPat counts.

        It takes a search, because quick moves share a state and are not listed in order of time.
        """
        goal = _position(self.places, "this state").key()
        queue: deque[tuple[Position, tuple[Move, ...]]] = deque([(record.position.copy(), ())])
        seen = {queue[0][0].key()}
        if goal in seen:
            return
        while queue and self.detours < _MOST_DETOURS:
            position, line = queue.popleft()
            self.detours += bool(line)
            for moves in _piles(position, self.changes):
                after = position.copy()
                for move in moves:
                    after.play(move)
                if after.key() == goal:
                    record.play_turn(line + moves)
                    return
                if after.key() not in seen:
                    seen.add(after.key())
                    queue.append((after, line + moves))
        raise ParseError(f"move {len(record.turns()) + 1}: no legal move leads to this state")


def _deal(number: str) -> Deal | None:
    if not re.fullmatch("-?[0-9]{1,10}", number):
        raise ParseError(f"{number!r} is not a deal number")
    return Deal("ms", int(number)) if 0 < int(number) < 1 << 33 else None


def _refuse_duplicates(cards: list[Card]) -> None:
    refuse_other_games(cards)
    if repeated := next((card for card, count in Counter(cards).items() if count > 1), None):
        raise ParseError(f"the save is damaged: duplicate card {repeated}")


def _start(position: Position, deal: Deal | None) -> Record:
    """An older save has no history, and KPat keeps its deal number when it saves it again."""
    is_dealt = deal is not None and deal.position().key() == position.key()
    return Record(position, str(deal) if is_dealt else None)


def _position(places: Places, what: str) -> Position:
    if absent := [str(card) for card in _CARDS.values() if card not in places]:
        raise ParseError(f"the save is damaged: {what} lacks {' '.join(absent)}")
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for card, (pile, depth) in sorted(places.items(), key=lambda item: item[1]):
        if pile < COLUMNS:
            if depth != len(columns[pile]):
                raise ParseError(f"the save is damaged: {what} does not fit the position")
            columns[pile].append(card)
    try:
        return to_position(columns)
    except ParseError:
        raise ParseError(f"the save is damaged: {what} has only part of a suit gone up") from None


def _piles(position: Position, changes: Places) -> Iterator[tuple[Move, ...]]:
    """The single moves of each pile of `changes` that can move, to the named piles first."""
    named = (min(pile, COLUMNS) for pile, _ in changes.values())
    columns = to_columns(position)
    for dst in dict.fromkeys([*named, *range(COLUMNS)]):
        for src, column in enumerate(columns):
            for size, card in enumerate(reversed(column), 1):
                if card not in changes:
                    break
                with suppress(IllegalMoveError):
                    yield position.expand_pile(Move(src, None if dst == COLUMNS else dst, size))
