"""Between the extension's positions and columns of `Card`s, and what is wrong if they differ."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain

from ._cards import BY_CODE, SUITS, Card, Suit
from ._core import Position
from ._errors import ParseError

Columns = tuple[tuple[Card, ...], ...]

COLUMNS = 10

_MOST_FAULTS = 20


def to_position(columns: Iterable[Iterable[Card | str]]) -> Position:
    """The position with these columns. An error lists every fault, each with its column."""
    if isinstance(columns, str):
        raise TypeError("expected ten columns, not one text; Game.parse reads a text")
    cards, faults, advice = _read(
        (column.split() if isinstance(column, str) else column for column in columns), "column"
    )
    if not faults:
        with suppress(ParseError):  # It names only the first fault.
            return Position([bytes(card._code for card in column) for column in cards])
    refuse_other_games(chain(*cards))
    if len(cards) != 10:
        faults.append(f"expected 10 columns, found {len(cards)}")
    faults += _duplicates(cards, "column")
    lacking = absent(set(chain(*cards)))
    raise all_of(faults + ([missing(lacking)] if lacking else []) + advice)


def deal_out(deck: Iterable[Card | str]) -> Position:
    """The position that `deck` deals. An error lists every fault, each with its place from 1."""
    names = deck.split() if isinstance(deck, str) else deck
    places, faults, advice = _read(([name] for name in names), "place")
    cards = list(chain(*places))
    if not faults:
        with suppress(ParseError):
            return Position.from_deck(bytes(card._code for card in cards))
    refuse_other_games(cards)
    if len(places) != len(BY_CODE):
        faults.append(f"expected {len(BY_CODE)} cards, found {len(places)}")
    faults += _duplicates(places, "place")
    lacking = [card for card in BY_CODE.values() if card not in cards]
    raise all_of(faults + ([missing(lacking)] if lacking else []) + advice)


def _read(
    groups: Iterable[Iterable[Card | str]], noun: str
) -> tuple[list[list[Card]], list[str], list[str]]:
    """The cards of each group, a fault for each unknown name, and any advice on spelling."""
    cards: list[list[Card]] = []
    faults: list[str] = []
    unknown = []
    for number, group in enumerate(groups, 1):
        cards.append([])
        for name in group:
            try:
                cards[-1].append(name if isinstance(name, Card) else Card.parse(name))
            except TypeError as error:
                raise TypeError(f"{noun} {number}: {error}") from None
            except ParseError as error:
                if len(faults) <= _MOST_FAULTS:
                    faults.append(f"{noun} {number}: {error}")
                    unknown.append(str(name))
    return cards, faults, [spelling(unknown)] if unknown else []


def _duplicates(groups: list[list[Card]], noun: str) -> list[str]:
    faults: list[str] = []
    seen: dict[Card, int] = {}
    for number, group in enumerate(groups, 1):
        for card in group:
            if card not in seen:
                seen[card] = number
            elif len(faults) <= _MOST_FAULTS:
                places = f"in {noun} {seen[card]} and again in {noun} {number}"
                faults.append(f"duplicate card {card}, {places}")
    return faults


def refuse_other_games(cards: Iterable[Card]) -> None:
    """A suit that is there twice over, give or take a slip, is no fault in typing our game."""
    counts = Counter(cards)
    repeated = Counter(card.suit for card, count in counts.items() if count > 1)
    if max(repeated.values(), default=0) >= 12:
        suits = Counter(card.suit for card in counts.elements())
        names = {1: "one suit", 2: "two suits"}
        game = names.get(sum(size > 2 for size in suits.values()), "two packs")
        raise ParseError(
            f"this is a game with {game}, which simple-simon does not play: "
            "it plays one pack of 52 different cards"
        )


def absent(cards: Collection[Card]) -> list[Card]:
    """The other cards of the suits of `cards`. A suit with no card on the table is finished."""
    suits = {card.suit for card in cards}
    return [card for card in BY_CODE.values() if card.suit in suits and card not in cards]


def missing(cards: Sequence[Card]) -> str:
    if len(cards) == 1:
        return f"missing card {cards[0]}, the only one that is missing"
    return "missing cards " + " ".join(map(str, cards))


def spelling(unknown: Iterable[str]) -> str:
    """How to write a card, for someone who wrote the `unknown` words."""
    advice = "A card is its rank and its suit (C, D, H or S), such as 7C, 10H or A♠"
    if any(re.match(r"\W*(?:[b-ilmnopr-z]|1[1-3]|1\D)", word.lower()) for word in unknown):
        return f"{advice}. The ace is A, the jack J, the queen Q and the king K, as in Q♥"
    return advice


def all_of(faults: Sequence[str]) -> ParseError:
    """One error for `faults`, a line each. The last lines sum up, so the middle gives way."""
    if len(faults) > _MOST_FAULTS:
        faults = [*faults[: _MOST_FAULTS - 5], "and more of the same", *faults[-4:]]
    return ParseError("\n".join(faults))


def to_columns(position: Position) -> Columns:
    return tuple(tuple(map(BY_CODE.__getitem__, column)) for column in position.columns())


def foundations(position: Position) -> frozenset[Suit]:
    return frozenset(SUITS[suit] for suit in position.foundations())
