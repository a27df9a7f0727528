"""Random games, and every form in which people and programs write them down."""

import json
import pickle
from functools import partial
from itertools import zip_longest

import simple_simon as ss

SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
TITLES = ["My game", "# from my phone", "Simple Simon, Friday 25 December", "Deal 24", "// copy"]


def random_position(random):
    """A game in play, or any layout. Shapes that could pass for their own transpose are common."""
    if random.random() < 0.4:
        return random_history(random)
    suits = random.sample("CDHS", random.choice([1, 2, 3, 4, 4, 4]))
    cards = [rank + suit for suit in suits for rank in "A23456789TJQK"]
    random.shuffle(cards)
    depth = random.choice([8, 9, 10, 10, 10, 11, 20])
    columns = [[cards.pop() for _ in range(depth if depth < 20 else 1)]]
    columns += [[] for _ in range(random.choice([9, 9, 9, 8, 7, 6]))]
    for card in cards:
        random.choice([column for column in columns if len(column) < depth]).append(card)
    columns += [[] for _ in range(10 - len(columns))]
    random.shuffle(columns)
    if random.random() < 0.25:
        columns.sort(key=len, reverse=random.random() < 0.8)
    return ss.Game.from_columns(columns)


def random_history(random):
    game = ss.Game.deal(random.randrange(1, 32000))
    for _ in range(random.choice([0, 1, 2, 5, 15, 40])):
        if moves := game.legal_moves:
            game.push(random.choice(moves))
    return game


def played(random):
    """A game that is mostly young. One in three was dealt with its tall columns on the right."""
    game = ss.Game.deal(random.randrange(1, 10**9))
    if random.random() < 1 / 3:
        game = ss.Game.from_columns(game.columns[::-1])
    is_well_played = random.random() < 0.1 and (result := ss.solve(game)).winnable
    if is_well_played:
        for move in result.moves[: random.randrange(len(result.moves))]:
            game.push(move)
    for _ in range(random.choice([0, 1, 2, 3, 4, 6, 10, 20, 40])):
        if moves := [move for move in game.legal_moves if move.dst is not None]:
            game.push(random.choice(moves))
    return game


def glyph(card):
    return chr(0x1F0A0 + 16 * "SHDC".index(card.suit) + card.rank + (card.rank > 11))


SPELLINGS = {
    "letters": str,
    "tens": lambda card: str(card).replace("T", "10"),
    "lower": lambda card: str(card).lower(),
    "symbols": lambda card: str(card).replace("T", "10").translate(SYMBOLS),
    "suit first": lambda card: card.suit + str(card)[0].replace("T", "10"),
    "glyphs": glyph,
    "words": lambda card: f"{card.rank.name} of {card.suit.name}".lower(),
}


def _columns(game, spell):
    return [[spell(card) for card in column] for column in game.columns]


def _rows(game, spell, gap=""):
    return [list(row) for row in zip_longest(*_columns(game, spell), fillvalue=gap)]


def columns(game, spell, separator=" ", empty=":", label="", width=0):
    return [
        label.format(number) + (separator.join(x.rjust(width) for x in column) or empty)
        for number, column in enumerate(_columns(game, spell), 1)
    ]


def padded_columns(game, spell, separator):
    return [separator.join(column) for column in zip(*_rows(game, spell), strict=True)]


def freecell_solver(game, spell):
    suits = " ".join(f"{suit}-{'K' if suit in game.foundations else 0}" for suit in "HCDS")
    return [f"Foundations: {suits} ", "Freecells:", *columns(game, spell, empty="", label=": ")]


def rows(game, spell, numbers, separator=" ", gap="", trim=False, align=None, border=""):
    table = [[str(n) for n in range(1, 11)]] * numbers + _rows(game, spell, gap)
    width = max(len(cell) for row in table for cell in row)
    lines = []
    for row in table:
        while trim and row[-1] == gap:
            row.pop()
        cells = [align(cell, max(width, 2)) if align else cell for cell in row]
        lines.append(border + separator.join(cells) + border)
    return lines


def closed_up(game, spell, numbers, separator):
    table = [[str(n) for n in range(1, 11)]] * numbers + _rows(game, spell)
    return [separator.join(filter(None, row)) for row in table]


def spreadsheet(game, spell, lines, header):
    """A CSV whose `lines` are rows or columns, under our numbers or as pandas writes it."""
    table = _rows(game, spell)
    table = table if lines == "rows" else [list(column) for column in zip(*table, strict=True)]
    first = int(header == "ours")
    table = [[str(first + n) for n in range(len(table[0]))], *table]
    if header == "pandas' with its index":
        table = [[str(n) if n >= 0 else "", *cells] for n, cells in enumerate(table, -1)]
    return [",".join(cells) for cells in table]


def solvitaire_print(game, spell):
    kings = "".join(f"K{suit}\t" if suit in game.foundations else "[]\t" for suit in "CHSD")
    top, *rest = _rows(game, spell)
    lines = ("".join(f"{cell}\t" for cell in row) for row in [[x or "[]" for x in top], *rest])
    return ["--- Foundations ---------", kings, "--- Tableau Piles -------", *lines, "=" * 35]


def written(game, spell, format):
    return game.to_text(format).splitlines()


def kpat(game, spell):
    def move(pile, depth, cards):
        yield f'<move pile="{pile}" position="{depth}">'
        yield from (f'<card suit="{x.suit.name}" rank="{x.rank.name}"/>'.lower() for x in cards)
        yield "</move>"

    replay = game.start
    states = [[line for i, c in enumerate(replay.columns) for line in move(f"store{i}", 0, c)]]
    for src, dst, count in game.history:
        pile, depth = ("target0", 0) if dst is None else (f"store{dst}", len(replay.columns[dst]))
        states.append(list(move(pile, depth, replay.columns[src][-count:])))
        replay.push(ss.Move(src, dst, count))
    lines = ['<?xml version="1.0"?>']
    lines.append(f'<kpat-game game-type="simplesimon" deal-number="{game.deal_id}">')
    for state in states:
        lines += [
            '<state current="true">' if state is states[-1] else "<state>",
            *state,
            "</state>",
        ]
    return [*lines, "</kpat-game>"]


def old_kpat(game, spell):
    gone = [[ss.Card(rank, suit) for rank in ss.Rank] for suit in sorted(game.foundations)]
    lines = ['<?xml version="1.0"?>', "<!DOCTYPE kpat>", '<dealer id="9" number="1">']
    for index, pile in [*enumerate(gone, 1), *enumerate(game.columns, 5)]:
        cards = (f'<card suit="{"CDHS".index(x.suit)}" value="{x.rank:d}"/>' for x in pile)
        lines += [f'<pile index="{index}">', *cards, "</pile>"]
    return [*lines, "</dealer>"]


def pysol(game, seed):
    """A PySolFC save of `game`, which has no suit gone up, as bytes."""

    def instance(name, **fields):
        return b"(c" + name + b"\no" + pickle.dumps(fields, 2)[2:-1] + b"b"

    def move(src, dst, count):
        fields = {"from_stack_id": src + 5, "to_stack_id": dst + 5, "ncards": count}
        return b"]" + instance(b"pysollib.move\nAMoveMove", **fields) + b"aa"

    values = ["PySolFC", "3.0", (3, 0, 0), 0, 1, 50, seed, 0, 15, 0, 0, 0, 0, 0]
    for column in game.columns:
        values.append(len(column))
        values += [x for card in column for x in (13 * "CSHD".index(card.suit) + card.rank - 1, 1)]
    history = b"U\x07history]" + b"".join(move(*each) for each in game.history) + b"s"
    moves = instance(b"pysollib.mfxutil\nStruct", index=len(game.history))[:-1] + history + b"b."
    return b"".join(pickle.dumps(value, 2) for value in values) + moves + pickle.dumps("EOF", 2)


COLUMN_FORMS = {
    "columns": columns,
    "columns, blank if empty": partial(columns, empty=""),
    "columns, dash if empty": partial(columns, empty="-"),
    "columns with commas": partial(columns, separator=", "),
    "columns with tabs": partial(columns, separator="\t"),
    "columns run together": partial(columns, separator=""),
    "columns, aligned": partial(columns, width=3),
    "columns, numbered": partial(columns, empty="", label="{}: "),
    "columns, named": partial(columns, empty="(empty)", label="Column {}: "),
    "columns in a spreadsheet": partial(padded_columns, separator=","),
    "Freecell Solver": freecell_solver,
    "fc-solve": partial(written, format="fc-solve"),
    "line": partial(written, format="line"),
}
_ROW_STYLES = {
    "marked": {"gap": "-"},
    "marked, trimmed": {"gap": ".", "trim": True},
    "marked, aligned": {"gap": ".", "trim": True, "align": str.rjust, "separator": "  "},
    "flush right": {"align": str.rjust, "separator": "  ", "trim": True},
    "flush right, narrow": {"align": str.rjust},
    "flush left": {"align": str.ljust, "trim": True},
    "centred": {"align": str.center, "separator": "   "},
    "with commas": {"separator": ","},
    "with semicolons, trimmed": {"separator": ";", "trim": True},
    "with tabs": {"separator": "\t"},
    "with tabs, trimmed": {"separator": "\t", "trim": True},
    "with bars": {"separator": " | ", "border": "|", "align": str.ljust},
}
ROW_FORMS = {
    f"rows {name}{', numbered' * numbers}": partial(rows, numbers=numbers, **style)
    for name, style in _ROW_STYLES.items()
    for numbers in (0, 1)
} | {
    "table": lambda game, spell: game.table().splitlines(),
    "Solvitaire's print": solvitaire_print,
}
CLOSED_FORMS = {
    f"rows closed up by {separator!r}{', numbered' * numbers}": partial(
        closed_up, numbers=numbers, separator=separator
    )
    for separator in (" ", ",", ", ", "\t")
    for numbers in (0, 1)
}
SPREADSHEET_FORMS = {
    f"{lines} with commas under {header}": partial(spreadsheet, lines=lines, header=header)
    for lines in ("rows", "columns")
    for header in ("ours", "pandas'", "pandas' with its index")
}
JSON_FORMS = {
    "solvitaire": partial(written, format="solvitaire"),
    "list": lambda game, _: json.dumps(_columns(game, str)).replace("], ", "],\n").splitlines(),
    "old KPat": old_kpat,
}
SAVE_FORMS = {"json": partial(written, format="json"), "KPat": kpat}
BOARD_FORMS = COLUMN_FORMS | ROW_FORMS | CLOSED_FORMS | SPREADSHEET_FORMS
FORMS = BOARD_FORMS | JSON_FORMS | SAVE_FORMS
