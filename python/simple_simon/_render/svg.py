"""A position as SVG. The suits are drawn as paths, so that no font can turn them into emoji."""

from collections.abc import Iterator
from html import escape

from .._cards import RED, SUITS, Card, Rank, Suit, face
from .._core import Move
from .._positions import Columns

_WIDTH, _HEIGHT = 64, 88
_PITCH, _FAN, _MARGIN = 72, 25, 16
_TABLE_TOP = 140
_MARK = "#ffd23f"

_SHAPES = {
    Suit.CLUBS: "M0-10a4.7 4.7 0 0 0-3.6 7.7A4.8 4.8 0 1 0-1 4Q-1.2 8-4 10h8Q1.2 8 1 4"
    "a4.8 4.8 0 1 0 2.6-6.3A4.7 4.7 0 0 0 0-10z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5 9-2 9 2.5C9 7 3 8 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4C-3 8-9 7-9 2.5"
    "C-9-2-3-5 0-10z",
}

Point = tuple[int, int]


def _place(column: int, depth: int) -> Point:
    return _MARGIN + column * _PITCH, _TABLE_TOP + depth * _FAN


def _foundation(suit: Suit) -> Point:
    return _MARGIN + (6 + SUITS.index(suit)) * _PITCH, _MARGIN


def places(columns: Columns) -> dict[Card, Point]:
    """Where each of the 52 cards is drawn, in the order in which they cover each other."""
    on_table = {
        card: _place(i, depth)
        for i, column in enumerate(columns)
        for depth, card in enumerate(column)
    }
    deck = (Card(rank, suit) for suit in Suit for rank in Rank)
    return {card: _foundation(card.suit) for card in deck if card not in on_table} | on_table


def draw(columns: Columns, title: str, mark: Move | None = None, *, rows: int = 0) -> str:
    """The picture, with room for at least `rows` cards in a column, and a legal move marked."""
    rows = max(rows, 1, *map(len, columns))
    width, height = _place(len(columns), rows - 1)
    width, height = width + _MARGIN - (_PITCH - _WIDTH), height + _HEIGHT + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#1d6b4a"/>',
        f'<text x="{_MARGIN}" y="38" font-size="18" fill="#fff">{escape(title)}</text>',
        *_empty_table(len(columns)),
        "<g>",
        *(_card(card, at) for card, at in places(columns).items()),
        "</g>",
        *(marks(columns, mark) if mark else ()),
        "</svg>",
    ]
    return "\n".join(parts)


def _outline(at: Point, style: str, height: int = _HEIGHT) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{_WIDTH}" height="{height}" rx="6" {style}/>'


def _pip(suit: Suit, x: float, y: float, scale: float, style: str = "") -> str:
    return f'<path d="{_SHAPES[suit]}" transform="translate({x:g} {y:g}) scale({scale})"{style}/>'


def _empty_table(columns: int) -> Iterator[str]:
    hollow = 'fill="#17573c"'
    for suit in Suit:
        x, y = _foundation(suit)
        yield _outline((x, y), hollow)
        yield _pip(suit, x + _WIDTH / 2, y + _HEIGHT / 2, 1.6, ' fill="#2f8561"')
    for i in range(columns):
        x, y = _place(i, 0)
        yield _outline((x, y), hollow)
        yield (
            f'<text x="{x + _WIDTH // 2}" y="{y - 8}" font-size="14" fill="#cfe8db" '
            f'text-anchor="middle">{i + 1}</text>'
        )


def _card(card: Card, at: Point) -> str:
    colour = "#c8102e" if card.suit in RED else "#1a1a1a"
    paper = _outline((0, 0), 'fill="#fffdf8" stroke="#7d8a83"')
    return (
        f'<g data-card="{card}" transform="translate({at[0]} {at[1]})" fill="{colour}">{paper}'
        f'<text x="6" y="20" font-size="19" font-weight="bold">{face(card)[:-1]}</text>'
        f"{_pip(card.suit, _WIDTH - 14, 13, 0.85)}{_pip(card.suit, _WIDTH / 2, 56, 1.9)}</g>"
    )


def marks(columns: Columns, move: Move) -> Iterator[str]:
    """A solid frame round the cards that move, and a dashed one where they land."""
    frame = f'fill="none" stroke="{_MARK}" stroke-width="4"'
    source = columns[move.src]
    start = _place(move.src, len(source) - move.count)
    if move.dst is None:
        end = _foundation(source[-1].suit)
    else:
        end = _place(move.dst, max(0, len(columns[move.dst]) - 1))
    yield _outline(start, f'class="from" {frame}', _HEIGHT + (move.count - 1) * _FAN)
    yield _outline(end, f'class="to" {frame} stroke-dasharray="9 6"')
