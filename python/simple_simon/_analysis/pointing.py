"""Which cards to point at while a loss is shown on a table."""

import re

from .._cards import Card
from .._game import Game
from .._words import count


def named_cards(text: str) -> list[Card]:
    """The cards in a text that writes suits as symbols."""
    return [Card.parse(name) for name in re.findall(r"\w+[♣♦♥♠]", text)]


def end_of_best_try(game: Game) -> str:
    """What to say of the position that the best try leads to, whose pinned cards are marked."""
    if left := game.pinned:
        return f"This leaves {count(len(left), 'card')} on a wrong rank, and no line leaves fewer."
    return "No card is left on a wrong rank, but there is no room to sort them into suits."
