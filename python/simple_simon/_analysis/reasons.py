"""Why one card can never move."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .._cards import Card, Rank, face
from .._words import listed, printable
from .loss import Loss, Table

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@dataclass(frozen=True)
class Reason:
    """Why a card blocks its column for good. `str` gives it in a player's words.

    Attributes:
        card: The stuck card that is nearest the open end of its column.
        buried: The cards one rank above it that are on the table, and that no line of play opens.

    >>> reason = ss.explain(ss.Game.deal(6)).reasons[0]
    >>> reason.card, len(reason.buried)
    (Card.parse('...'), ...)
    """

    __module__ = "simple_simon"

    card: Card
    """The stuck card that is nearest the open end of its column."""
    buried: frozenset[Card]
    """The cards one rank above it that are on the table, and that no line of play opens."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return printable(self._text)


def reason_for(card: Card, loss: Loss) -> Reason:
    """The reason of one of the blockers of `loss`."""
    parents = loss.parents(card)
    buried = [parent for parent in parents if parent in loss.never_open]
    if parents and buried == parents:
        why = f"{_all(len(buried))} {_buried(buried, card, loss)}"
    elif card in loss.never_heading:
        why = f"itself stays covered by the {face(loss.cover(card))}, which can never move"
    elif card.rank is Rank.KING:
        why = _king(card, loss)
    else:
        why = _wrong_time([c for c in parents if c not in buried], buried, card, loss)
    need = a_rank(card.rank + 1) if parents else "an empty column or its whole suit"
    return Reason(card, frozenset(buried), f"The {placed(card, loss)} needs {need}, but {why}.")


def placed(card: Card, table: Table) -> str:
    return f"{face(card)} in column {table.column_number(card)}"


def faces(cards: Sequence[Card]) -> str:
    return listed([face(card) for card in cards])


def a_rank(rank: int) -> str:
    """``an 8``, ``a queen``."""
    name = Rank(rank).name.lower() if rank > Rank.TEN else rank
    return f"{'an' if rank == Rank.EIGHT else 'a'} {name}"


def _all(number: int) -> str:
    return {1: "the only one left", 2: "both"}.get(number, f"all {NUMBERS[number]}")


def _buried(cards: list[Card], blocker: Card, table: Table) -> str:
    """``are buried, in columns 2 and 4``."""
    elsewhere = [card for card in cards if card not in table.behind(blocker)]
    numbers = [str(number) for number in sorted(set(map(table.column_number, elsewhere)))]
    buried = f"{'is' if len(cards) == 1 else 'are'} buried"
    if not numbers:
        return f"{buried} behind it"
    columns = f"in column{'s' * (len(numbers) > 1)} {listed(numbers)}"
    return f"{buried}, {'' if elsewhere == cards else 'behind it and '}{columns}"


def _wrong_time(opened: list[Card], buried: list[Card], card: Card, table: Table) -> str:
    subject = f"the {faces(opened)} {'opens' if len(opened) == 1 else 'open'}"
    late = f"{subject} only while the {face(card)} is covered"
    if not buried:
        return late
    others = "the other" if len(buried) == 1 else f"the other {NUMBERS[len(buried)]}"
    return f"{late}, and {others} {_buried(buried, card, table)}"


def _king(king: Card, loss: Loss) -> str:
    column = "no column empties" if loss.never_empty else "it is covered whenever a column is empty"
    trapped = {card for blocker in loss.blockers for card in (blocker, *loss.behind(blocker))}
    astray = [c for c in trapped - {king} if c.suit is king.suit and not loss.is_joined(c)]
    if not astray:
        return f"{column}, and the {king.suit.name.lower()} never come together"
    card = max(astray)
    where = "behind it" if card in loss.behind(king) else f"in column {loss.column_number(card)}"
    return f"{column}, and the {face(card)} is trapped {where}"
