"""The heart of a loss in a player's words. `docs/explanations.md` says what each claim means."""

from .._cards import Card, Rank, face
from .._core import Move
from .._words import listed
from .loss import Loss, Table
from .reasons import NUMBERS, a_rank, faces, placed

_NO_MOVE = "There is no legal move."


def heart(loss: Loss) -> str:
    """Whether a column can be emptied, how far the best play gets, and what then is in the way."""
    if loss.blockers:
        sentences = [_how_far(loss), _blocked_columns(loss)]
    elif loss.rivals:
        sentences = [_how_far(loss), f"The {_rivalry(loss)}.", _landings(loss)]
    else:
        sentences = [_no_room(loss), _capital(_unfinished(loss)) + "."]
    return " ".join(sentences if loss.has_moves else [_NO_MOVE, *sentences])


def in_brief(table: Table, stuck: frozenset[Card], all_lift_in_one_line: bool) -> str:
    """What can be said of a loss with no more search than finds its stuck cards."""
    if blockers := table.outermost(stuck):
        them = "it" if len(blockers) == 1 else "them"
        text = f"The {faces(blockers)} can never move, nor can the cards behind {them}."
    elif all_lift_in_one_line:
        text = "Once no card lies on a wrong rank, there is never room to sort them into suits."
    else:
        text = "Each card that lies on a wrong rank can move, but no one line moves them all."
    return text if table.has_moves else f"{_NO_MOVE} {text}"


def blocked(loss: Loss, move: Move, number: int) -> str:
    """What `move`, which led to `loss` in the turn of that `number`, has blocked for good."""
    if not loss.blockers:
        what = f"the {_rivalry(loss)}" if loss.rivals else _unfinished(loss)
        return f"After move {number}, {what}."
    landing = () if move.dst is None else loss.columns[move.dst][: -move.count]
    wanting = [c for c in loss.blockers if landing and c.rank + 1 == landing[-1].rank]
    deed = None
    if wanting and landing[-1] in loss.never_open:
        deed = f"covered the {face(landing[-1])}"
    elif move.dst is not None and not landing and loss.never_empty:
        deed = "filled the last empty column"
    lead = f"Move {number} {deed} for good, and now" if deed else f"After move {number},"
    if not wanting:
        return f"{lead} the {_named(loss.blockers, loss)} can never move."
    need = f"which need{'s' * (len(wanting) == 1)} {a_rank(landing[-1].rank)}"
    return f"{lead} the {_named(wanting, loss)}, {need}, can never move."


def _named(cards: list[Card], table: Table) -> str:
    """The cards, with their columns if they are few."""
    if len(cards) > 2:
        return faces(cards)
    return " and the ".join(placed(card, table) for card in cards)


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _pinned(number: int) -> str:
    return (
        f"the {'one card that lies' if number == 1 else f'{number} cards that lie'} on a wrong rank"
    )


def _room(loss: Loss) -> str:
    if loss.never_empty:
        return "No column can ever be emptied"
    empty = [str(number) for number, column in enumerate(loss.columns, 1) if not column]
    if not empty:
        return "A column can be emptied"
    return (
        f"Column {empty[0]} is empty" if len(empty) == 1 else f"Columns {listed(empty)} are empty"
    )


def _how_far(loss: Loss) -> str:
    pinned = _pinned(len(loss.pinned))
    if loss.most_lifts:
        best = f"the best play moves only {loss.most_lifts} of {pinned}"
    else:
        best = f"no play moves {'any of ' * (len(loss.pinned) > 1)}{pinned}"
    return f"{_room(loss)}, {'and' if loss.never_empty else 'but'} {best}."


def _blocked_columns(loss: Loss) -> str:
    number = len(loss.blockers)
    where = f"In {NUMBERS[number]} column{'s' * (number > 1)}"
    room = "" if loss.never_empty else " is covered whenever a column is empty. It"
    return f"{where} a card{room} can never move, and traps the cards behind it."


def _rivalry(loss: Loss) -> str:
    cards = listed([f"the {placed(card, loss)}" for card in loss.rivals]).removeprefix("the ")
    every = "both" if len(loss.rivals) == 2 else "them all"
    return f"{cards} can each move, but no line moves {every}"


def _landings(loss: Loss) -> str:
    """Where each of the rivals can go."""
    groups: dict[str, list[Card]] = {}
    for card in loss.rivals:
        onto = [face(c) for c in loss.parents(card) if card not in loss.never_onto[c.suit]]
        ways = [f"onto the {' or '.join(onto)}"] * bool(onto)
        ways += ["into an empty column"] * (card not in loss.never_to_ground)
        ways += ["up with its suit"] * (card.rank is Rank.KING and card.suit not in loss.never_gone)
        groups.setdefault(" or ".join(ways), []).append(card)
    (way, cards), *others = groups.items()
    if not others:
        return f"Each can go only {way}."
    rest = "".join(f"; the {faces(cards)} only {way}" for way, cards in others)
    return f"The {faces(cards)} can go only {way}{rest}."


def _no_room(loss: Loss) -> str:
    """With no card pinned one empty column wins, so this loss has none once all are lifted."""
    if not loss.pinned:
        return "No card lies on a wrong rank, but no column can ever be emptied."
    best = f"The best play moves {'all of ' * (len(loss.pinned) > 1)}{_pinned(len(loss.pinned))}"
    if loss.never_empty:
        return f"{best}, but no column can ever be emptied."
    return f"{_room(loss)}, but never again once {_pinned(len(loss.pinned))} moved."


def _unfinished(loss: Loss) -> str:
    """Which suits can never be finished, and what stops one of them."""
    suits = loss.never_gone
    if not suits:
        return "each suit can be finished, but no line finishes them all"
    if len(suits) == len({card.suit for card in loss.cards}) > 1:
        never = "no suit can ever be finished"
    else:
        never = f"the {listed([suit.name.lower() for suit in suits])} can never be finished"
    if not loss.never_joined:
        return f"{never}: each card can get onto the next of its suit, but never all at once"
    card = min(loss.never_joined)
    parent = Card(card.rank + 1, card.suit)
    if parent in loss.never_open:
        why = f"the {face(loss.in_front(parent)[0])} never leaves it"
    elif card in loss.never_heading:
        why = f"it stays covered by the {face(loss.cover(card))}"
    else:
        why = f"that opens only while the {face(card)} is covered"
    return f"{never}: the {placed(card, loss)} never gets onto the {placed(parent, loss)}, as {why}"
