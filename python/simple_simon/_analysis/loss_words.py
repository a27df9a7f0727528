"""The heart of a loss in a player's words. `docs/explanations.md` says what each claim means."""

from .._cards import Card, Rank, face
from .._words import listed
from .loss import Loss, Table
from .reasons import NUMBERS, faces, is_covered, placed, unmet_need

_COVERED = "covered whenever a column is empty"


def heart(loss: Loss) -> str:
    """Whether a column can be emptied, how far the best play gets, and what then is in the way."""
    if loss.blockers:
        return f"{_how_far(loss)} {_blocked_columns(loss)}"
    if loss.rivals:
        return f"{_how_far(loss)} The {_rivalry(loss)}. {_landings(loss)}"
    return f"{_no_room(loss)} {_capital(_unfinished(loss))}."


def in_brief(table: Table, stuck: frozenset[Card]) -> str:
    """What can be said of a loss with no more search than finds its stuck cards."""
    if blockers := table.outermost(stuck):
        them = "it" if len(blockers) == 1 else "them"
        text = f"The {faces(blockers)} can never move, nor can the cards behind {them}."
    else:
        text = "No card is stuck on a wrong rank, but no line sorts the cards into suits."
    return text if table.has_moves else f"There is no legal move. {text}"


def blocked(
    loss: Loss, number: int, landing: Card | None, fills_column: bool, first_stuck: Card | None
) -> str:
    """What the turn of that `number`, which led to `loss`, has blocked for good.

    Its losing move went onto `landing`, or it `fills_column`, or it sent a suit up. Of the blockers
    this speaks of one that needs the card it has covered, or else of `first_stuck`.
    """
    blocker = first_stuck
    if landing is not None and landing in loss.never_open:
        lead = f"Move {number} covered the {face(landing)} for good. From then on"
        wanting = [card for card in loss.blockers if card.rank + 1 == landing.rank]
        if wanting and blocker not in wanting:
            blocker = wanting[0]
    elif not loss.never_empty:
        lead = f"After move {number},"
    elif fills_column:
        lead = f"Move {number} filled the last empty column for good. From then on"
    else:
        lead = f"After move {number}, no column can ever be emptied, and"
    if blocker is None:
        return f"{lead} {f'the {_rivalry(loss)}' if loss.rivals else _unfinished(loss)}."
    text = f"{lead} the {placed(blocker, loss)} can never move: it {unmet_need(blocker, loss)}."
    rules_out_a_column = loss.never_empty or blocker.rank is Rank.KING or is_covered(blocker, loss)
    return text if rules_out_a_column else f"{text} It is also {_COVERED}."


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _pinned(table: Table, both: str, every: str) -> str:
    """The pinned cards, after the word `both` if they are two and `every` if they are more."""
    number = len(table.pinned)
    if number == 1:
        return "the one card that lies on a wrong rank"
    some = f"{both} of the two" if number == 2 else f"{every} of the {number}"
    return f"{some} cards that lie on a wrong rank"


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
    if not loss.has_moves:
        return "There is no legal move, so no column can ever be emptied."
    if lifts := loss.most_lifts:
        best = f"the best play moves only {_pinned(loss, 'one', str(lifts))}"
    else:
        best = f"no play moves {_pinned(loss, 'either', 'any')}"
    return f"{_room(loss)}, {'and' if loss.never_empty else 'but'} {best}."


def _blocked_columns(loss: Loss) -> str:
    number = len(loss.blockers)
    columns = "One column is" if number == 1 else f"{_capital(NUMBERS[number])} columns are"
    cause = "" if loss.never_empty else f", {'each ' * (number > 1)}by a card that is {_COVERED}"
    return f"{columns} blocked for good{cause}."


def _rivalry(loss: Loss) -> str:
    cards = listed([f"the {placed(card, loss)}" for card in loss.rivals]).removeprefix("the ")
    every = "both" if len(loss.rivals) == 2 else "them all"
    return f"{cards} can each move, but no line moves {every}"


def _landings(loss: Loss) -> str:
    """Where each of the rivals can go."""
    groups: dict[str, list[Card]] = {}
    for card in loss.rivals:
        onto = [face(c) for c in loss.parents(card) if card not in loss.never_onto[c.suit]]
        ways = [f"onto the {listed(onto).replace(' and ', ' or ')}"] if onto else []
        ways += ["into an empty column"] * (card not in loss.never_to_ground)
        ways += ["up with its suit"] * (card.rank is Rank.KING and card.suit not in loss.never_gone)
        groups.setdefault(", or ".join(ways), []).append(card)
    (way, cards), *others = groups.items()
    if not others:
        return f"Each can go only {way}."
    rest = "".join(f"; the {faces(cards)} only {way}" for way, cards in others)
    return f"The {faces(cards)} can go only {way}{rest}."


def _no_room(loss: Loss) -> str:
    """With no card pinned one empty column wins, so this loss has none once all are lifted."""
    if not loss.pinned:
        why = "" if loss.has_moves else "there is no legal move, so "
        return f"No card lies on a wrong rank, but {why}no column can ever be emptied."
    best = f"The best play moves {_pinned(loss, 'both', 'all')}"
    if loss.never_empty:
        return f"{best}, but no column can ever be emptied."
    return f"{_room(loss)}. {best}, but then no column can ever be emptied."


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
    # The lowest of them heads a run at times: a card that stayed on it would be lower.
    card = min(loss.never_joined)
    parent = Card(card.rank + 1, card.suit)
    if parent in loss.never_open:
        why = f"which the {face(loss.in_front(parent)[0])} never leaves"
    else:
        why = f"which is open only while the {face(card)} is covered"
    return f"{never}: the {placed(card, loss)} needs the {placed(parent, loss)}, {why}"
