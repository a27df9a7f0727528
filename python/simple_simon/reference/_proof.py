"""Checks a certificate that a game of Simple Simon is lost.

`docs/internals/certificates.md` has the format.

This file needs only the standard library, and runs alone:  python _proof.py BOARD CERTIFICATE

A certificate lists sets of positions. If one holds the start, none holds the win, and every legal
move from a set leads into a set, then no line of play wins.
"""

import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

RANKS, SUITS, HEADER = "A23456789TJQK", "CDHS", "simple-simon proof 1"
MOST_BYTES, MOST_TEXT, MOST_RATIO, MOST_SETS = 16_000_000, 128_000_000, 64, 20_000
FREE_STEPS, STEPS_PER_BYTE = 200_000, 100  # A step is about one edge followed.
STEPS_PER_CACHE = 8_000_000
NO_ESCAPE = 1_000_000, ""  # More dots than any position has.

Stage = tuple[str, str]  # The suits on the table and the pinned cards, sorted: ("HS", "3HAHKS").
Path = tuple[int, str]  # A count of dots, and labels from the top down, each followed by a space.

# A move is written as a rule for each rank, from the top down. It holds only what bears on the
# move, so that stages share their cached work. "= = S>CD S+ S-" is a move of the JS:
#   =        The label stays as it is. That is also so for the ranks after the last rule.
#   S>CD     The spade moves to the ground, or to the club or the diamond of the rank above.
#   S+ S-    The spade above is moving. This rank's is free, so may go with it, or is not free.
#   S>K S>^  The spade goes up, as the king or from the spade above.


def check_proof(columns: Iterable[Iterable[object]], proof: bytes) -> bool:
    """`True` if `proof` shows that the position is lost. It holds for any order of the columns.

    Args:
        columns: The cards of each column, deepest first: ``game.columns``, or names. Give the empty
            columns too, since the answer is for a table with just as many as are given.
        proof: A certificate, as `prove` returns it.

    Raises:
        ValueError: It names the first fault in the cards or the certificate.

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
    labels = "".join("".join(parents.get(r + s, ".") for s in SUITS) + " " for r in RANKS[::-1])

    diagram = Diagram(FREE_STEPS + STEPS_PER_BYTE * len(proof))
    diagram.read(unpack(proof), cards, set(pins))
    first = joined(card[1] for card in cards), joined(pins)
    require(diagram.holders(first, labels), "no set holds the start of this game")
    for (suits, pinned), sets in diagram.sets.items():
        table = {card for card in cards if card[1] in suits}
        free = table - {below for card, below in pins.items() if card in pinned}
        moves = list(moves_from(suits, pinned, free))
        most_dots = len(start) + len(pinned) // 2 + 52 - len(table)  # Grounded, pinned or gone.
        for root, line in sets:
            levels = diagram.levels(root)
            for name, rank, move, stage in moves:
                stays = stage == (suits, pinned)
                dots, path = diagram.escape_from(levels[rank], move, itself=stays)
                if dots <= most_dots:
                    move = "= " * (13 - rank) + move
                    is_kept = not stays and diagram.covers(stage, root, move, path, most_dots)
                    require(is_kept, f"line {line}: {name} leads out of the certificate's sets")
    diagram.forget()
    return True


def moves_from(suits: str, pinned: str, free: set[str]) -> Iterator[tuple[str, int, str, Stage]]:
    """Each move's name, its highest rank, its rules from there, and the stage that it leads to."""
    seats = ["".join([suit for suit in SUITS if rank + suit in free]) for rank in RANKS] + [""]
    for suit in suits:
        run = 0  # How many free cards of the suit come just below this one.
        for rank, letter in enumerate(RANKS, 1):
            if (card := letter + suit) in free:
                move = f"{suit}>{seats[rank]} " + f"{suit}+ " * run + f"{suit}-"
                name = f"a move of {card}" if card in pinned else "a reversible move"
                yield name, rank, move, (suits, pinned.replace(card, ""))
            run = run + 1 if card in free else 0
        if run == 13:
            stage = suits.replace(suit, ""), re.sub("." + suit, "", pinned)
            yield f"taking up suit {suit}", 13, f"{suit}>K" + f" {suit}>^" * 12, stage


def outcomes(label: str, rule: str) -> Iterator[tuple[str, bool, bool]]:
    """Each label that `rule` makes of `label`, if it takes a column, and if the move goes on."""
    if rule in ("", "="):
        yield label, False, True
        return
    suit, kind, where, i = rule[0], rule[1], rule[2:], SUITS.index(rule[0])
    if where in ("K", "^"):
        if where == "K" or label[i] == suit:
            yield label[:i] + "." + label[i + 1 :], False, True
    elif kind == ">":
        for to in ".", *(seat for seat in where if seat not in label):
            yield label[:i] + to + label[i + 1 :], to == ".", True
    elif suit not in label:
        yield label, False, False
    elif label[i] == suit and kind == "+":
        yield label, False, True


class Diagram:
    """A certificate's nodes and sets, and walks over them. All work is counted, in steps."""

    def __init__(self, most_steps: int) -> None:
        # A node is its rank, shape and children. Its shape, which many nodes share, gives each
        # label the index of its child. Node -1 is the empty set, and every node's last child.
        self.nodes: dict[int, tuple[int, int, tuple[int, ...]]] = {-1: (0, 0, (-1,)), 0: (0, 0, ())}
        self.shapes: list[dict[str, int]] = [{}]
        self.sets: dict[Stage, list[tuple[int, int]]] = {}  # Each set's root and line.
        self.most_steps, self.steps, self.forgotten = most_steps, 0, 0
        self.ways, self.escape = cache(self._ways), cache(self._escape)
        self.holders = cache(self._holders)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.most_steps:
            raise ValueError(f"a file of this size may not take over {self.most_steps:,} steps")
        if self.steps > self.forgotten + STEPS_PER_CACHE:
            self.forget()

    def forget(self) -> None:
        self.forgotten = self.steps
        for cached in self.ways, self.escape, self.holders:
            cached.cache_clear()

    def _ways(self, old: int, new: int, rule: str) -> list[tuple[int, str, int, int, bool]]:
        """Each pair of children that `rule` joins in two shapes, after its cheapest outcome."""
        cheapest: dict[tuple[int, int, bool], Path] = {}
        self.spend(5 + len(self.shapes[old]) * (2 + len(rule) // 2))
        for label, i in self.shapes[old].items():
            for moved, columns, goes_on in outcomes(label, rule):
                way, dots = (
                    (i, self.shapes[new].get(moved, -1), goes_on),
                    label.count(".") + columns,
                )
                if dots < cheapest.get(way, NO_ESCAPE)[0]:
                    cheapest[way] = dots, moved + " "
        return [path + way for way, path in cheapest.items()]

    def _escape(self, before: int, after: int, move: str) -> Path:
        """Of the moves that start in `before` and miss `after`, where the cheapest one ends."""
        rank, old, children = self.nodes[before]
        if not rank:
            return NO_ESCAPE if after == 0 else (0, "")
        _, new, targets = self.nodes[after]
        rule, _, rest = move.partition(" ")
        ways, changes_below = self.ways(old, new, rule), ">" in rest
        self.spend(3 + len(ways))
        fewest, escape = NO_ESCAPE, self.escape
        for dots, label, i, j, goes_on in ways:
            if changes_below or children[i] != targets[j]:
                below, path = escape(children[i], targets[j], rest if goes_on else "")
                if dots + below < fewest[0]:
                    fewest = dots + below, label + path
        return fewest

    def levels(self, root: int) -> dict[int, dict[int, Path]]:
        """A set's nodes by rank, each with the cheapest path down to it."""
        levels = {13: {root: (0, "")}}
        for rank in range(12, 0, -1):
            level = levels[rank] = {}
            for node, (above, path) in levels[rank + 1].items():
                _, shape, children = self.nodes[node]
                self.spend(len(children))
                for dots, label, i, _, _ in self.ways(shape, 0, ""):
                    if above + dots < level.get(children[i], NO_ESCAPE)[0]:
                        level[children[i]] = above + dots, path + label
        return levels

    def escape_from(self, level: dict[int, Path], move: str, itself: bool) -> Path:
        """`escape` from the set `itself`, or else from the empty set, begun at the move's rank."""
        self.spend(2 + len(level))
        fewest = NO_ESCAPE
        for node, (above, path) in level.items():
            below, rest = self.escape(node, node if itself else -1, move)
            if above + below < fewest[0]:
                fewest = above + below, path + rest
        return fewest

    def covers(self, stage: Stage, root: int, move: str, path: str, most_dots: int) -> bool:
        """Whether one set of `stage` holds all the results of `move`, of which `path` is one.

        A path that escapes one set rules out all that lack it, so few are ever tried.
        """
        untried = -1
        while untried := untried & self.holders(stage, path).get(0, 0):
            last = untried.bit_length() - 1
            untried ^= 1 << last
            self.spend(3 + last // 1000)
            dots, path = self.escape(root, self.sets[stage][last][0], move)
            if dots > most_dots:
                return True
        return False

    def _holders(self, stage: Stage, path: str) -> dict[int, int]:
        """The nodes that `path` reaches from a stage's roots, with a bit for each root."""
        sets, ends = self.sets.get(stage, []), dict[int, int]()
        above = self.holders(stage, path[:-5]) if path else {}
        self.spend(3 + len(above if path else sets) * (1 + len(sets) // 500))
        if not path:
            return {root: 1 << i for i, (root, _) in enumerate(sets)}
        for node, bits in above.items():
            _, shape, children = self.nodes[node]
            if (child := children[self.shapes[shape].get(path[-5:-1], -1)]) >= 0:
                ends[child] = ends.get(child, 0) | bits
        return ends

    def read(self, text: str, cards: list[str], pins: set[str]) -> None:
        """No set can hold the win, since each must have a card on the table."""
        require(text.startswith(HEADER + "\n"), f"line 1: expected {HEADER!r}")
        nodes, shapes = self.nodes, dict[str, int]()
        number, label = "[0-9]{1,9}", f"[{SUITS}.]{{4}}"
        group = f" {number}:{label}(?:,{label}){{0,208}}"
        node_line = re.compile(f"node ({number})((?:{group}){{1,209}})")
        set_line = re.compile(f"set ({number}) ([{SUITS}]{{1,4}})((?: ..){{0,52}})")
        dealt = {card[1] for card in cards}
        for n, line in enumerate((found[1] for found in re.finditer("\n(?!\\Z)(.*)", text)), 2):
            self.spend(8 + len(line) // 5)
            if found := node_line.fullmatch(line):
                words, new = found[2].replace(":", " ").split(), len(nodes) - 1
                require(int(found[1]) == new, f"line {n}: expected node {new}")
                groups = sorted(zip(words[1::2], words[::2], strict=True))
                shape = " ".join([labels for labels, _ in groups])
                if shape not in shapes:
                    self.spend(4 * len(shape))
                    edges = [
                        (sys.intern(x), i) for i, g in enumerate(groups) for x in g[0].split(",")
                    ]
                    require(len(dict(edges)) == len(edges), f"line {n}: a label is repeated")
                    shapes[shape] = len(self.shapes)
                    self.shapes.append(dict(edges))
                children = [int(child) for _, child in groups]
                rank, *more = {nodes[child][0] if child < new else 13 for child in children}
                require(
                    rank < 13 and not more, f"line {n}: children not earlier, or not of one rank"
                )
                nodes[new] = rank + 1, shapes[shape], (*children, -1)
            elif found := set_line.fullmatch(line):
                root, suits = int(found[1]), joined(dealt & set(found[2]))
                pinned = found[3].split()
                is_stage = suits and all(card in pins and card[1] in suits for card in pinned)
                require(root in nodes and nodes[root][0] == 13, f"line {n}: not a node of kings")
                require(is_stage, f"line {n}: not a stage of this game")
                sets = self.sets.setdefault((suits, joined(pinned)), [])
                require(len(sets) < MOST_SETS, f"line {n}: over {MOST_SETS:,} sets in one stage")
                sets.append((root, n))
            else:
                raise ValueError(f"line {n}: expected a node or a set")


def unpack(proof: bytes) -> str:
    require(len(proof) <= MOST_BYTES, f"the certificate has over {MOST_BYTES:,} bytes")
    require(not proof.startswith(b"simple-simon"), "the certificate is unpacked; gzip it again")
    stream, most = zlib.decompressobj(wbits=31), min(MOST_TEXT, MOST_RATIO * len(proof) + 100_000)
    try:
        text = stream.decompress(proof, most)
    except zlib.error as error:
        raise ValueError(f"the certificate is damaged, or not gzip: {error}") from None
    require(len(text) < most, f"the certificate may not unpack to {most:,} bytes or more")
    require(stream.eof and not stream.unused_data, "the certificate is cut short or added to")
    return text.decode("ascii", "replace")


def joined(names: Iterable[str]) -> str:
    return "".join(sorted(set(names)))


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
    except MemoryError:
        sys.exit("there is not enough memory to check the certificate")
    print("The certificate holds: this game is lost.")
