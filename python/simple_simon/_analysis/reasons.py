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
    >>> str(reason.card), sorted(map(str, reason.buried))
    ('2D', ['3C', '3D', '3H', '3S'])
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
    buried = loss.never_open.intersection(loss.parents(card))
    return Reason(card, buried, f"The {placed(card, loss)} {unmet_need(card, loss)}.")


def unmet_need(card: Card, loss: Loss) -> str:
    """What a blocker needs, and why it never gets it: ``needs a 3, but …``."""
    if card.rank is Rank.KING:
        return f"needs an empty column, but {_king(card, loss)}"
    parents = loss.parents(card)
    buried = [parent for parent in parents if parent in loss.never_open]
    if is_covered(card, loss):
        why = _stays_covered(card, loss)
    elif buried == parents:
        why = f"{_all(len(buried))} {_buried(buried, card, loss)}"
    else:
        why = _wrong_time([c for c in parents if c not in buried], buried, card, loss)
    return f"needs {_a_rank(card.rank + 1)}, but {why}"


def is_covered(card: Card, loss: Loss) -> bool:
    """Whether a blocker never heads a run, though a card that it needs can be opened."""
    return card in loss.never_heading and not loss.never_open.issuperset(loss.parents(card))


def _stays_covered(card: Card, loss: Loss) -> str:
    """Why `card` never heads a run."""
    cover = loss.cover(card)
    return f"stays covered, as the {face(cover)} never finds another {_rank(cover.rank + 1)}"


def placed(card: Card, table: Table) -> str:
    return f"{face(card)} in column {table.column_number(card)}"


def faces(cards: Sequence[Card]) -> str:
    return listed([face(card) for card in cards])


def _rank(rank: int) -> str:
    return Rank(rank).name.lower() if rank > Rank.TEN else str(rank)


def _a_rank(rank: int) -> str:
    """``an 8``, ``a queen``."""
    return f"{'an' if rank == Rank.EIGHT else 'a'} {_rank(rank)}"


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
    subject = f"the {faces(opened)} {'is' if len(opened) == 1 else 'are'} open"
    late = f"{subject} only while the {face(card)} is covered"
    if not buried:
        return late
    return f"{late}, and the other {NUMBERS[len(buried)]} {_buried(buried, card, table)}"


def _king(king: Card, loss: Loss) -> str:
    """A king could also go up with its suit. That is ruled out aloud only if it looks possible."""
    if king in loss.never_heading and not loss.never_empty:
        return _stays_covered(king, loss)
    why = "there is never one" if loss.never_empty else "is covered whenever there is one"
    trapped = {card for blocker in loss.blockers for card in (blocker, *loss.behind(blocker))}
    if any(card.suit is king.suit for card in trapped - {king}):
        return why
    return f"{why}, and the {king.suit.name.lower()} can never be finished"
