"""A position as SVG. The suits are drawn as paths, so that no font can turn them into emoji."""

from collections.abc import Container, Iterator, Sequence
from html import escape
from itertools import accumulate

from . import _core
from ._cards import Card, Suit
from ._core import Move

_WIDTH, _HEIGHT, _MARGIN, _PITCH, _TOP = 64, 88, 6, 68, 130
_FAN, _TIGHT_FAN, _EDGE = 36, 31, 6
"""How much shows of a covered card: usually, at the least that shows its name, and within a run."""
_ROOM = 480
"""A column that is longer than this closes up."""
_PAPER = 'fill="#fffdf8" stroke="#7d8a83"'
_MARKED_PAPER = 'class="marked" fill="#ffe27a" stroke="#8a6d00" stroke-width="2"'

_SHAPES = {
    Suit.CLUBS: "M0-10a4.7 4.7 0 0 0-3.6 7.7A4.8 4.8 0 1 0-1 4Q-1.2 8-4 10h8Q1.2 8 1 4"
    "a4.8 4.8 0 1 0 2.6-6.3A4.7 4.7 0 0 0 0-10z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5 9-2 9 2.5C9 7 3 8 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4C-3 8-9 7-9 2.5"
    "C-9-2-3-5 0-10z",
}

Point = tuple[int, int]
Columns = Sequence[Sequence[Card]]


def draw(
    columns: Columns, title: str, mark: Move | None = None, cards: Container[Card] = ()
) -> str:
    """The picture, with a legal move or some cards marked. Each element is on a line of its own."""
    width = 2 * _MARGIN + (len(columns) - 1) * _PITCH + _WIDTH
    height = _TOP + max(_depths(column)[-1] for column in columns) + _HEIGHT + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#1d6b4a"/>',
        f'<text x="{2 * _MARGIN}" y="32" font-size="18" fill="#fff">{escape(title)}</text>',
        *_table(columns, cards),
        *(_marks(columns, mark) if mark else ()),
        "</svg>",
    ]
    return "\n".join(parts)


def _depths(column: Sequence[Card]) -> list[int]:
    """How far each card lies below the first. Those within a run give way first."""
    fan = max(_TIGHT_FAN, min(_FAN, _ROOM // max(1, len(column) - 1)))
    within = {card for run in _core.runs(column) for card in run[1:-1]}
    closed = (_ROOM - fan * (len(column) - 1 - len(within))) // max(1, len(within))
    closed = min(fan, max(_EDGE, closed))
    return [0, *accumulate(closed if card in within else fan for card in column[:-1])]


def _place(column: int, depth: int) -> Point:
    return _MARGIN + column * _PITCH, _TOP + depth


def _foundation(suit: Suit) -> Point:
    return _MARGIN + (6 + list(Suit).index(suit)) * _PITCH, _MARGIN


def _table(columns: Columns, marked: Container[Card]) -> Iterator[str]:
    """The foundations, the numbered columns, and all 52 cards as they cover each other."""
    hollow, places = 'fill="#17573c"', dict[Card, Point]()
    for suit in Suit:
        x, y = _foundation(suit)
        yield _outline((x, y), hollow)
        yield _pip(suit, x + _WIDTH / 2, y + _HEIGHT / 2, 1.6, ' fill="#2f8561"')
    for i, column in enumerate(columns):
        x, y = _place(i, 0)
        yield _outline((x, y), hollow)
        yield (
            f'<text x="{x + _WIDTH // 2}" y="{y - 8}" font-size="14" fill="#cfe8db" '
            f'text-anchor="middle">{i + 1}</text>'
        )
        places |= {card: _place(i, at) for card, at in zip(column, _depths(column), strict=False)}
    gone = (card for card in map(Card.from_int, range(52)) if card not in places)
    yield "<g>"
    yield from (_card(card, _foundation(card.suit), card in marked) for card in gone)
    yield from (_card(card, at, card in marked) for card, at in places.items())
    yield "</g>"


def _marks(columns: Columns, move: Move) -> Iterator[str]:
    """A solid frame round the cards that move, and a dashed one where they land."""
    frame = 'fill="none" stroke="#ffd23f" stroke-width="4"'
    depths = _depths(columns[move.src])[-move.count :]
    if move.dst is None:
        end = _foundation(columns[move.src][-1].suit)
    else:
        end = _place(move.dst, _depths(columns[move.dst])[-1])
    start, height = _place(move.src, depths[0]), depths[-1] - depths[0] + _HEIGHT
    yield _outline(start, f'class="from" {frame}', height)
    yield _outline(end, f'class="to" {frame} stroke-dasharray="9 6"')


def _outline(at: Point, style: str, height: int = _HEIGHT) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{_WIDTH}" height="{height}" rx="6" {style}/>'


def _pip(suit: Suit, x: float, y: float, scale: float, style: str = "") -> str:
    return f'<path d="{_SHAPES[suit]}" transform="translate({x:g} {y:g}) scale({scale})"{style}/>'


def _card(card: Card, at: Point, is_marked: bool) -> str:
    colour = "#c8102e" if card.suit in "DH" else "#1a1a1a"
    paper = _outline((0, 0), _MARKED_PAPER if is_marked else _PAPER)
    return (
        f'<g data-card="{card}" transform="translate({at[0]} {at[1]})" fill="{colour}">{paper}'
        f'<text x="6" y="20" font-size="19" font-weight="bold">{_core.faces([card])[:-1]}</text>'
        f"{_pip(card.suit, _WIDTH - 14, 13, 0.85)}{_pip(card.suit, _WIDTH / 2, 56, 1.9)}</g>"
    )
