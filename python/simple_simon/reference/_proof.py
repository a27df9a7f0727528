"""Checks a certificate that a game of Simple Simon is lost. `docs/certificates.md` has the format.

This file needs only the standard library, and runs alone:  python _proof.py BOARD CERTIFICATE

A certificate lists sets of positions. If one holds the start, none holds the win, and every legal
move from a set leads into a set, then no line of play wins.
"""

import re
import sys
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

RANKS, SUITS = "A23456789TJQK", "CDHS"
MOST_BYTES, MOST_TEXT, MOST_RATIO = 16_000_000, 128_000_000, 64
NEVER = 1_000_000  # More than any count of cards or columns.

Cards = frozenset[str]
Nodes = list[tuple[int, dict[str, int]]]  # A rank, and each label's child. Node 0 ends every path.
Sets = dict[tuple[Cards, Cards], dict[int, int]]  # By cards on the table and pinned: root -> line.


def check_proof(columns: Iterable[Iterable[object]], proof: bytes) -> bool:
    """`True` if `proof` shows that the position is lost. It holds for any order of the columns.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names.
        proof: A certificate, as `prove` returns it.

    Raises:
        ValueError: It names the first fault in the cards or the certificate.

    >>> import simple_simon as ss
    >>> game = ss.Game.deal(6)
    >>> ss.reference.check_proof(game.columns, ss.prove(game))
    True
    """
    start = [[str(card) for card in column] for column in columns]
    cards = [card for column in start for card in column]
    for card in cards:
        require(re.fullmatch(f"[{RANKS}][{SUITS}]", card), f"unknown card {card[:20]!r}")
        require(cards.count(card) == 1, f"duplicate card {card}")
    under = {card: below for column in start for below, card in pairwise(column)}
    pins = {c: below for c, below in under.items() if rank_of(below) != rank_of(c) + 1}
    parents = {card: below[1] for card, below in under.items() if card not in pins}
    nodes, sets = read(unpack(proof), cards, set(pins))

    def holds_start(node: int) -> bool:
        for rank in reversed(RANKS):
            label = "".join(parents.get(rank + suit, ".") for suit in SUITS)
            node = nodes[node][1].get(label, -1) if node >= 0 else -1
        return node == 0

    first = sets.get((frozenset(cards), frozenset(pins)), {})
    require(any(map(holds_start, first)), "no set holds the start of this game")
    for (table, pinned), roots in sets.items():
        free = table - {pins[card] for card in pinned}
        # Each kind of move: its name, the cards that make it, and the stage that it leads to.
        moves = [("a reversible move", free - pinned, (table, pinned))]
        for card in sorted(pinned & free):
            moves.append((f"a move of {card}", frozenset([card]), (table, pinned - {card})))
        for suit in SUITS:
            if (whole := frozenset(rank + suit for rank in RANKS)) <= free:
                moves.append((f"taking up suit {suit}", whole, (table - whole, pinned - whole)))
        most_dots = len(start) + len(pinned) + 52 - len(table)  # On the ground, pinned or gone.
        for name, movers, stage in moves:
            escape = escapes(nodes, free, movers, goes_up=stage[0] != table)
            for root, line in roots.items():
                targets = [root] if stage == (table, pinned) else [*sets.get(stage, ()), -1]
                is_kept = any(escape(root, target, "?") > most_dots for target in targets)
                require(is_kept, f"line {line}: {name} leads out of the certificate's sets")
    return True


def escapes(nodes: Nodes, free: Cards, movers: Cards, goes_up: bool) -> Callable[..., int]:
    """A test for one kind of move. `free` are the cards on the table under no pinned card."""
    lowest = min(map(rank_of, movers), default=NEVER)

    @cache
    def escape(before: int, after: int, run: str) -> int:
        """The fewest dots that a move needs, of those that start in `before` and miss `after`.

        `after` is -1 if the ranks above have missed it already. `run` is "?" while the moving card
        is still to come, then its suit for as long as its run goes on, and then empty.
        """
        rank, edges = nodes[before]
        if rank < lowest if run == "?" else before == after and not (goes_up and rank):
            return NEVER
        here, above = RANKS[rank - 1], RANKS[rank : rank + 1]
        children = nodes[after][1] if after >= 0 else {}
        moving = [(i, suit) for i, suit in enumerate(SUITS) if here + suit in movers]
        seats = [suit for suit in SUITS if above + suit in free]
        fewest = NEVER if rank else 0
        for label, child in edges.items():
            ways = []  # Each is the label afterwards, the run below it, and the columns it takes.
            if goes_up:
                i, suit = moving[0]
                if rank == 13 or label[i] == suit:
                    ways.append((label[:i] + "." + label[i + 1 :], suit, 0))
            elif run == "?":
                ways.append((label, run, 0))
                for i, suit in moving:
                    for to in ".", *(seat for seat in seats if seat not in label):
                        ways.append((label[:i] + to + label[i + 1 :], suit, to == "."))
            elif not run or run not in label:
                ways.append((label, "", 0))
            elif label[SUITS.index(run)] == run and here + run in free:
                ways.append((label, run, 0))
            for moved, rest, columns in ways:
                below = escape(child, children.get(moved, -1), rest)
                fewest = min(fewest, label.count(".") + columns + below)
        return fewest

    return escape


def unpack(proof: bytes) -> str:
    require(len(proof) <= MOST_BYTES, f"the certificate has over {MOST_BYTES:,} bytes")
    stream, most = zlib.decompressobj(wbits=31), min(MOST_TEXT, MOST_RATIO * len(proof) + 100_000)
    try:
        text = stream.decompress(proof, most)
    except zlib.error as error:
        raise ValueError(f"the certificate is damaged, or not gzip: {error}") from None
    require(len(text) < most, f"the certificate may not unpack to {most:,} bytes or more")
    require(stream.eof and not stream.unused_data, "the certificate is cut short or added to")
    return text.decode("ascii", "replace")


def read(text: str, cards: list[str], pins: set[str]) -> tuple[Nodes, Sets]:
    """No set can hold the win, since each must have a card on the table."""
    require(text.startswith("simple-simon proof 1\n"), "line 1: expected 'simple-simon proof 1'")
    nodes: Nodes = [(0, {})]
    sets: Sets = {}
    number, label = "[0-9]{1,9}", f"[{SUITS}.]{{4}}"
    node_line = re.compile(f"node ({number})((?: {number}:{label}(?:,{label}){{0,208}}){{1,209}})")
    set_line = re.compile(f"set ({number}) ([{SUITS}]{{1,4}})((?: ..){{0,52}})")
    lines = (found[1] for found in re.finditer("\n(?!\\Z)(.*)", text))
    for n, line in enumerate(lines, 2):
        if found := node_line.fullmatch(line):
            groups = [group.split(":") for group in found[2].split()]
            edges = [(label, int(to)) for to, labels in groups for label in labels.split(",")]
            require(int(found[1]) == len(nodes), f"line {n}: expected node {len(nodes)}")
            require(len(dict(edges)) == len(edges), f"line {n}: a label is repeated")
            rank, *others = {nodes[int(to)][0] if int(to) < len(nodes) else 13 for to, _ in groups}
            require(rank < 13 and not others, f"line {n}: children not earlier, or not of one rank")
            nodes.append((rank + 1, dict(edges)))
        elif found := set_line.fullmatch(line):
            root, pinned = int(found[1]), frozenset(found[3].split())
            table = frozenset(card for card in cards if card[1] in found[2])
            require(root < len(nodes) and nodes[root][0] == 13, f"line {n}: not a node of kings")
            require(table and pinned <= table & pins, f"line {n}: not a stage of this game")
            sets.setdefault((table, pinned), {})[root] = n
        else:
            raise ValueError(f"line {n}: expected a node or a set")
    return nodes, sets


def rank_of(card: str) -> int:
    return RANKS.index(card[0]) + 1


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 3, "usage: python _proof.py BOARD CERTIFICATE")
        with open(sys.argv[1], encoding="utf-8") as board, open(sys.argv[2], "rb") as file:
            rows = [row.lstrip(":").split() for row in board if not row.startswith("Founds:")]
            require(len(rows) == 10, f"a board has ten lines, one for each column, not {len(rows)}")
            check_proof(rows, file.read(MOST_BYTES + 1))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print("The certificate holds: this game is lost.")
