"""A position as SVG. The suits are drawn as paths, so that no font can turn them into emoji."""

from collections.abc import Iterator, Sequence
from html import escape

from .._cards import BY_CODE, RED, SUITS, Card, Suit, face
from .._core import Move
from .._positions import COLUMNS, Columns

_WIDTH, _HEIGHT = 64, 88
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


class Layout:
    """Where everything lies on the table."""

    margin = 16
    pitch = 72
    top = 140
    fan = 25
    """How much shows of a covered card."""

    def depths(self, column: Sequence[Card]) -> Sequence[int]:
        """How far each card lies below the first. An empty column has the place for one."""
        return [self.fan * depth for depth in range(max(1, len(column)))]

    def size(self, tables: Sequence[Columns]) -> Point:
        """The width and height that hold any of `tables`."""
        deepest = max(self.depths(column)[-1] for columns in tables for column in columns)
        right, bottom = self._place(COLUMNS - 1, deepest)
        return right + _WIDTH + self.margin, bottom + _HEIGHT + self.margin

    def places(self, columns: Columns) -> dict[Card, Point]:
        """Where each of the 52 cards is drawn, in the order in which they cover each other."""
        on_table = {
            card: self._place(i, depth)
            for i, column in enumerate(columns)
            for card, depth in zip(column, self.depths(column), strict=False)
        }
        gone = (card for card in BY_CODE.values() if card not in on_table)
        return {card: self._foundation(card.suit) for card in gone} | on_table

    def table(self, columns: Columns) -> Iterator[str]:
        """The foundations, the columns with their numbers, and the cards."""
        hollow = 'fill="#17573c"'
        for suit in Suit:
            x, y = self._foundation(suit)
            yield _outline((x, y), hollow)
            yield _pip(suit, x + _WIDTH / 2, y + _HEIGHT / 2, 1.6, ' fill="#2f8561"')
        for i in range(COLUMNS):
            x, y = self._place(i, 0)
            yield _outline((x, y), hollow)
            yield (
                f'<text x="{x + _WIDTH // 2}" y="{y - 8}" font-size="14" fill="#cfe8db" '
                f'text-anchor="middle">{i + 1}</text>'
            )
        yield "<g>"
        yield from (_card(card, at) for card, at in self.places(columns).items())
        yield "</g>"

    def marks(self, columns: Columns, move: Move) -> Iterator[str]:
        """A solid frame round the cards that move, and a dashed one where they land."""
        frame = f'fill="none" stroke="{_MARK}" stroke-width="4"'
        depths = self.depths(columns[move.src])[-move.count :]
        if move.dst is None:
            end = self._foundation(columns[move.src][-1].suit)
        else:
            end = self._place(move.dst, self.depths(columns[move.dst])[-1])
        start, height = self._place(move.src, depths[0]), depths[-1] - depths[0] + _HEIGHT
        yield _outline(start, f'class="from" {frame}', height)
        yield _outline(end, f'class="to" {frame} stroke-dasharray="9 6"')

    def _place(self, column: int, depth: int) -> Point:
        return self.margin + column * self.pitch, self.top + depth

    def _foundation(self, suit: Suit) -> Point:
        return self.margin + (6 + SUITS.index(suit)) * self.pitch, self.margin


def draw(columns: Columns, title: str, mark: Move | None = None) -> str:
    """The picture, with a legal move marked."""
    layout = Layout()
    width, height = layout.size([columns])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica,Arial,sans-serif" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#1d6b4a"/>',
        f'<text x="{layout.margin}" y="38" font-size="18" fill="#fff">{escape(title)}</text>',
        *layout.table(columns),
        *(layout.marks(columns, mark) if mark else ()),
        "</svg>",
    ]
    return "\n".join(parts)


def _outline(at: Point, style: str, height: int = _HEIGHT) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{_WIDTH}" height="{height}" rx="6" {style}/>'


def _pip(suit: Suit, x: float, y: float, scale: float, style: str = "") -> str:
    return f'<path d="{_SHAPES[suit]}" transform="translate({x:g} {y:g}) scale({scale})"{style}/>'


def _card(card: Card, at: Point) -> str:
    colour = "#c8102e" if card.suit in RED else "#1a1a1a"
    paper = _outline((0, 0), 'fill="#fffdf8" stroke="#7d8a83"')
    return (
        f'<g data-card="{card}" transform="translate({at[0]} {at[1]})" fill="{colour}">{paper}'
        f'<text x="6" y="20" font-size="19" font-weight="bold">{face(card)[:-1]}</text>'
        f"{_pip(card.suit, _WIDTH - 14, 13, 0.85)}{_pip(card.suit, _WIDTH / 2, 56, 1.9)}</g>"
    )
