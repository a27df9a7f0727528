"""The words of a typed line: cards in every spelling, marks for gaps, and anything else."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._cards import RANK_LETTERS, Card, Rank, Suit, face, with_suit_letters

_RANKS = {
    name: rank for rank in Rank for name in (RANK_LETTERS[rank - 1].lower(), rank.name.lower())
} | {"10": Rank.TEN}
_SUITS = {
    name: suit
    for suit, symbols in zip(Suit, ["♣♧", "♦♢", "♥♡", "♠♤"], strict=True)
    for name in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], *symbols)
}
# Unicode's playing cards come in blocks of sixteen, with a knight between the jack and the queen.
GLYPHS = {
    chr(0x1F0A0 + 16 * block + rank + (rank > Rank.JACK)): Card(rank, suit)
    for block, suit in enumerate("SHDC")
    for rank in Rank
}
_COMMON = GLYPHS | {
    name: card
    for card in GLYPHS.values()
    for name in (str(card), face(card), with_suit_letters(face(card)))
}

_RANK = "(?:10|[2-9atjqk])"
_RANK_WORD = "(?:10|[2-9atjqk]|" + "|".join(rank.name.lower() for rank in Rank) + ")"
_SUIT_WORD = "(?:clubs?|diamonds?|hearts?|spades?)"
_SYMBOL = "[♠-♧]"
_GLYPH = "[\U0001f0a0-\U0001f0ff]"
_IN_WORD = r"""[^\s,;|:/"'“”‘’`\[\]()]"""
_WORD = re.compile(
    rf"""
      (?P<spelled> {_RANK_WORD} (?:[ _-]+of)? [ _-]* {_SUIT_WORD}\b
        | {_RANK_WORD} (?:\ of)? \ ? {_SYMBOL}
        | {_SYMBOL} \ ? {_RANK} | {_SUIT_WORD}\ {_RANK_WORD}\b )
    | {_GLYPH}
    | (?P<gap> \[\ ?\] | \(\ ?\) | : | [-.·–—_*•]+ | (?:empty|none|n/a)\b )
    | (?: (?![-.·–—_]|{_SYMBOL}) {_IN_WORD} )+ (?:\ ?{_SYMBOL})? | {_SYMBOL}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PART = re.compile(rf"{_SUIT_WORD}|[a-z]+?(?=of|{_SUIT_WORD}|[^a-z]|$)|10|.")
_RANK_FIRST = re.compile(f"{_RANK}[cdhs]", re.IGNORECASE | re.ASCII)
_SUIT_FIRST = re.compile(f"[cdhs]{_RANK}", re.IGNORECASE | re.ASCII)
_MISTYPED = re.compile(
    rf"[0-9]{{1,2}}[a-z]|[atjqk][a-z]|[a-z][cdhs]|[cdhs][0-9]{{1,2}}|\w{{1,2}} ?{_SYMBOL}|{_GLYPH}",
    re.IGNORECASE,
)


class Word(NamedTuple):
    text: str
    line: int
    start: int
    card: Card | None = None
    is_gap: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_like_a_card(self) -> bool:
        return self.card is not None or _MISTYPED.fullmatch(self.text) is not None


def split(text: str, line: int) -> Iterator[Word]:
    """The words of `text`, which is line number `line`."""
    for found in _WORD.finditer(text):
        word = Word(found[0], line, found.start(), _COMMON.get(found[0]))
        if word.card:
            yield word
        elif found["gap"]:
            yield word._replace(is_gap=True)
        elif word.text.lower() == "and":
            pass
        elif found["spelled"]:
            yield word._replace(card=_card(_PART.findall(word.text.lower())))
        else:
            yield from _letters(word)


def with_runs(words: list[Word]) -> list[Word]:
    """`words`, with the cards between the ends of each run, such as ``K♠–7♠``, for its dash."""
    found = words.copy()
    for i in reversed(range(1, len(words) - 1)):
        first, dash, last = words[i - 1 : i + 2]
        is_joined = dash.text in "-–—" and first.end == dash.start == last.start - 1
        if is_joined and (a := first.card) and (b := last.card) and a.suit == b.suit and a > b:
            cards = (Card(rank, a.suit) for rank in range(a.rank - 1, b.rank, -1))
            found[i : i + 1] = (Word(str(card), dash.line, dash.start, card) for card in cards)
    return found


def _card(parts: list[str]) -> Card | None:
    rank = next((_RANKS[part] for part in parts if part in _RANKS), None)
    suit = next((_SUITS[part] for part in parts if part in _SUITS), None)
    return Card(rank, suit) if rank and suit else None


def _letters(word: Word) -> Iterator[Word]:
    """The cards in ``4C``, ``C4`` or ``4CQH3C``. Most of a word must be cards for it to split."""
    ways = (list(pattern.finditer(word.text)) for pattern in (_RANK_FIRST, _SUIT_FIRST))
    cards = max(ways, key=len)
    rest = len(word.text) - sum(len(found[0]) for found in cards)
    if rest and (len(cards) < 3 or rest > len(cards)):
        yield word
        return
    at = 0
    for found in [*cards, None]:
        if skipped := word.text[at : found.start() if found else None]:
            yield Word(skipped, word.line, word.start + at)
        if found:
            name, at = found[0].lower(), found.end()
            card = _card([name[:-1], name[-1]]) or _card([name[0], name[1:]])
            yield Word(found[0], word.line, word.start + found.start(), card)
