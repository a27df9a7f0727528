"""What is wrong with a board's cards, wherever they lie."""

import re

from ..._cards import Card, Suit, with_suit_letters
from ..._positions import absent, missing, refuse_other_games, spelling
from .lines import Kind, Line, Page
from .words import GLYPHS, Word

_SUIT = re.compile(r"([CDHS])-?[0K]|K ?([CDHS])")
_NOTHING = re.compile(r"[-.·–—_]{1,2}|\(?(?:empty|none)\)?", re.IGNORECASE)


def of_cards(page: Page) -> list[str]:
    """Every fault of the cards, and of what the headings say about them."""
    words = [word for line in page.marked for word in line.cards]
    refuse_other_games(word.card for word in words if word.card)
    found, unknown = [], []
    seen: dict[Card, Word] = {}
    for word in words:
        if word.card is None:
            unknown.append(word.text)
            found.append(f"line {word.line}: unknown card {word.text[:20]!r}")
        elif (first := seen.setdefault(word.card, word)) is not word:
            place = f"is also on line {first.line}"
            found.append(f"line {word.line}: duplicate card {word.text[:30]}, which {place}")

    if lacking := absent(seen):
        texts = (line for line in page.above + page.below if line.kind is Kind.TEXT)
        text = next((x for x in texts if any(word.is_like_a_card for word in x.words)), None)
        note = f" (line {text.number}, {text.text.strip()[:40]!r}, is not cards)" if text else ""
        found.append(f"{page.place}: {missing(lacking)}{note}")
    found += of_headings(page.lines, on_the_table={card.suit for card in seen})
    return found + ([spelling(unknown)] if unknown else [])


def finished(lines: list[Line]) -> set[Suit]:
    """The suits that a line such as ``Founds: H-K`` calls finished."""
    entries = (_suit(word) for x in lines if x.kind is Kind.FOUNDATIONS for word in x.words)
    return {suit for suit, is_finished in filter(None, entries) if is_finished}


def of_headings(lines: list[Line], on_the_table: set[Suit]) -> list[str]:
    found = []
    for line in (line for line in lines if line.kind in (Kind.FOUNDATIONS, Kind.FREECELLS)):
        for word in (word for word in line.cards if not _NOTHING.fullmatch(word.text)):
            if line.kind is Kind.FREECELLS:
                fault = "Simple Simon has no free cells"
            elif (entry := _suit(word)) is None:
                fault = (
                    f"{word.text[:20]!r} is neither a finished suit (H-K) nor none (H-0); "
                    "only whole suits go to the foundation"
                )
            elif entry[1] == (entry[0] in on_the_table):
                state = (
                    "finished, but their cards are on the table" if entry[1] else "missing cards"
                )
                fault = f"the {entry[0].name.lower()} are {state}"
            else:
                continue
            found.append(f"line {line.number}: {fault}")
    return list(dict.fromkeys(found))


def _suit(word: Word) -> tuple[Suit, bool] | None:
    """The suit that an entry such as ``H-K`` names, and whether it is finished."""
    name = str(GLYPHS.get(word.text, word.text))
    found = _SUIT.fullmatch(with_suit_letters(name).upper())
    return (Suit(found[1] or found[2]), "K" in found[0]) if found else None
