"""Certificates: every loss has one, and the checker accepts nothing that is not closed."""

import gzip
import random
import re
import shutil
import subprocess
import sys
from itertools import islice, pairwise, product

import pytest

import simple_simon as ss
from simple_simon import reference
from simple_simon.reference import _proof
from support import LOST_DEAL, TESTS, after, game_of, names, thrown_away

RANKS, SUITS = "A23456789TJQK", "CDHS"
LOST = ss.Game.deal(LOST_DEAL)
MISSED_BY_BOXES = 30001040
LOST_AFTER_A_SUIT_GOES_UP = game_of(
    "3D 8D KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS | KD QD KH 7C 6D | 9H JC 2H 8H | QH 7H AC 3C "
    "| 6C 2C 5H 6H | KC 4C 8C AH | TD 3H TC JH | AD 5C 4H TH | 2D 9D QC 4D | 7D 9C 5D JD "
)
ONE_COLUMN = game_of(" ".join(card for column in names(LOST) for card in column) + "|" * 9)


def lines_of(game):
    return gzip.decompress(ss.prove(game)).decode().splitlines()


def packed(lines):
    return gzip.compress("".join(line + "\n" for line in lines).encode(), 1)


def is_accepted(game, lines):
    try:
        return reference.check_proof(game.columns, packed(lines))
    except ValueError:
        return False


def describe(columns):
    """A position's suits, pinned cards and labels, as the format's page defines them."""
    parent, pinned = {}, set()
    for column in columns:
        for below, card in pairwise(column):
            if RANKS.index(below[0]) == RANKS.index(card[0]) + 1:
                parent[card] = below[1]
            else:
                pinned.add(card)
    labels = ["".join(parent.get(rank + suit, ".") for suit in SUITS) for rank in reversed(RANKS)]
    return {card[1] for column in columns for card in column}, pinned, labels


def holder(lines):
    """A function that says whether one of a certificate's sets holds a position."""
    nodes, sets = {}, []
    for kind, number, *rest in map(str.split, lines[1:]):
        if kind == "set":
            sets.append((number, set(rest[0]), set(rest[1:])))
        else:
            groups = (group.split(":") for group in rest)
            nodes[number] = {label: to for to, labels in groups for label in labels.split(",")}

    def holds(columns):
        suits, pinned, labels = describe(columns)
        ends = [node for node, *stage in sets if stage == [suits, pinned]]
        for label in labels:
            ends = [nodes[node][label] for node in ends if label in nodes[node]]
        return bool(ends)

    return holds


def reachable(game):
    found, seen = [names(game)], {frozenset(names(game))}
    for columns in found:
        yield columns
        for child in (reference.play(columns, move) for move in reference.legal_moves(columns)):
            if frozenset(child) not in seen:
                seen.add(frozenset(child))
                found.append(child)


def damaged(lines, generator):
    """`lines` with one set, edge, label or pinned card taken away, or a label altered or added."""
    at = generator.randrange(1, len(lines))
    line = lines[at]
    if line.startswith("set"):
        change = generator.choice([[], [line.rsplit(" ", 1)[0]]])
    else:
        label = "".join(generator.choices("CDHS....", k=4))
        pattern, new = generator.choice(
            [(r",[CDHS.]{4}", ""), (r" \d+:\S+", ""), (r"[CDHS.]", label[0]), (":", f":{label},")]
        )
        spans = [found.span() for found in re.finditer(pattern, line)] or [(0, 0)]
        start, end = generator.choice(spans)
        change = [line[:start] + new + line[end:]]
    return lines[:at] + change + lines[at + 1 :]


def test_every_loss_has_a_certificate_and_no_win_has():
    for game in map(ss.Game.deal, [*range(1, 200), MISSED_BY_BOXES]):
        proof = ss.prove(game)
        if ss.solve(game).verdict is ss.Verdict.WINNABLE:
            assert proof is None
        else:
            assert reference.check_proof(game.columns, proof) is True


def test_a_won_game_has_none():
    assert ss.prove(game_of("|||||||||")) is None


def test_it_holds_for_any_order_of_the_columns_and_for_names():
    assert reference.check_proof(names(LOST)[::-1], ss.prove(LOST))


def test_a_limit_leaves_it_undecided():
    with pytest.raises(ss.UndecidedError, match="node limit"):
        ss.prove(ss.Game.deal(MISSED_BY_BOXES), max_nodes=50)


def test_a_version_1_certificate_holds():
    proof = (TESTS / "golden" / "proof-1.gz").read_bytes()
    assert reference.check_proof(ss.Game.deal(MISSED_BY_BOXES).columns, proof)


def test_whatever_is_accepted_after_damage_is_still_closed():
    generator, refused, accepted = random.Random(1), 0, 0
    for game in [LOST, LOST_AFTER_A_SUIT_GOES_UP, *(thrown_away(n)[0] for n in range(20, 45))]:
        positions, lines = list(islice(reachable(game), 400)), lines_of(game)
        assert all(map(holder(lines), positions))
        for _ in range(25 if len(lines) < 300 else 0):
            broken = damaged(lines, generator)
            if is_accepted(game, broken):
                assert all(map(holder(broken), positions))
                accepted += broken != lines
            else:
                refused += 1
    assert refused > 200
    assert accepted > 0, "harmless damage, such as a label added, is to be accepted"


def test_the_foundation_move_must_be_covered():
    lines = lines_of(LOST_AFTER_A_SUIT_GOES_UP)
    without = [line for line in lines if not re.match(r"set \d+ CDH\b", line)]
    with pytest.raises(ValueError, match="taking up suit S leads out"):
        reference.check_proof(LOST_AFTER_A_SUIT_GOES_UP.columns, packed(without))


def only(game):
    """A certificate whose one set holds the position of `game` alone."""
    suits, pinned, labels = describe(names(game))
    nodes = [f"node {n} {n - 1}:{label}" for n, label in enumerate(reversed(labels), 1)]
    return ["simple-simon proof 1", *nodes, " ".join(["set 13", "".join(suits), *pinned])]


def test_a_lone_finished_suit_is_not_lost():
    columns = [[rank + "S" for rank in reversed(RANKS)]]
    with pytest.raises(ValueError, match="taking up suit S"):
        reference.check_proof(columns, packed(only(ss.Game.from_columns(columns + [[]] * 9))))


def test_a_set_of_one_position_is_closed_exactly_when_it_has_no_move():
    games = [thrown_away(deal)[0] for deal in range(100, 140)]
    games += [after(game.start, game.history[:-1]) for game in games]
    verdicts = [is_accepted(game, only(game)) for game in games]
    assert verdicts == [not game.legal_moves for game in games]
    assert any(verdicts)


def test_a_winnable_neighbour_is_refused():
    """The position before the losing move, also with its own position added to the sets."""
    for deal in range(50, 62):
        game, losing = thrown_away(deal)
        won = after(game.start, game.history[:losing])
        lines = lines_of(after(won, [game.history[losing]]))
        known = sum(line.startswith("node") for line in lines)
        added = [
            re.sub(r"(?<= )[1-9]\d*\b", lambda n, known=known: str(int(n[0]) + known), line)
            for line in only(won)[1:]
        ]
        with pytest.raises(ValueError, match=r"no set holds the start|not a stage"):
            reference.check_proof(won.columns, packed(lines))
        with pytest.raises(ValueError, match="leads out"):
            reference.check_proof(won.columns, packed(lines + added))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda lines: ["simple-simon proof 2", *lines[1:]], "line 1: expected"),
        (lambda lines: lines[:1], "no set holds the start"),
        (lambda lines: [*lines[:2], *lines[1:]], "line 3: expected node 2"),
        (lambda lines: [lines[0], "node 1 0:....,...."], "line 2: a label is repeated"),
        (lambda lines: [lines[0], "node 1 1:...."], "line 2: children not earlier"),
        (lambda lines: [*lines[:2], "node 2 0:.... 1:C..."], "line 3: .* not of one rank"),
        (lambda lines: [*lines[:14], "node 14 13:...."], "line 15: children"),
        (lambda lines: [*lines[:13], "set 12 CDHS"], "line 14: not a node of kings"),
        (lambda lines: [*lines[:14], "set 13 "], "line 15: expected a node or a set"),
        (lambda lines: [*lines[:14], "set 13 CDHS XX"], "line 15: not a stage"),
        (lambda lines: [*lines[:2], ""], "line 3: expected a node or a set"),
        (lambda lines: [lines[0], "node 1 0:..♠."], "line 2: expected a node or a set"),
    ],
)
def test_a_malformed_text_is_refused(change, fault):
    with pytest.raises(ValueError, match=fault):
        reference.check_proof(LOST.columns, packed(change(lines_of(LOST))))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda proof: b"", "cut short"),
        (lambda proof: proof[:-1], "cut short"),
        (lambda proof: proof + proof, "added to"),
        (lambda proof: gzip.decompress(proof), "is unpacked; gzip it"),
        (lambda proof: b"PK" + proof, "not gzip"),
        (lambda proof: proof[:-5] + bytes([proof[-5] ^ 1]) + proof[-4:], "damaged"),
        (lambda proof: gzip.compress(bytes(20_000_000), 1), "may not unpack"),
        (lambda proof: bytes(16_000_001), "has over 16,000,000 bytes"),
    ],
)
def test_a_malformed_file_is_refused(change, fault):
    with pytest.raises(ValueError, match=fault):
        reference.check_proof(LOST.columns, change(ss.prove(LOST)))


def test_real_certificates_are_far_within_the_limit_on_work(monkeypatch):
    monkeypatch.setattr(_proof, "STEPS_PER_BYTE", _proof.STEPS_PER_BYTE // 4)
    monkeypatch.setattr(_proof, "FREE_STEPS", _proof.FREE_STEPS // 10)
    for game in ss.Game.deal(MISSED_BY_BOXES), LOST_AFTER_A_SUIT_GOES_UP, ONE_COLUMN:
        assert reference.check_proof(game.columns, ss.prove(game))


def test_forgetting_cached_work_changes_no_answer(monkeypatch):
    monkeypatch.setattr(_proof, "STEPS_PER_CACHE", 300)
    assert is_accepted(LOST, lines_of(LOST))
    assert not is_accepted(LOST, lines_of(LOST)[:-1])


def test_the_sets_of_a_stage_are_not_tried_in_pairs(monkeypatch):
    monkeypatch.setattr(_proof, "FREE_STEPS", 2001**2 // 2)
    monkeypatch.setattr(_proof, "STEPS_PER_BYTE", 0)
    proof = (TESTS / "fixtures" / "faults" / "many-sets.proof").read_bytes()
    with pytest.raises(ValueError, match="leads out"):
        reference.check_proof(LOST.columns, proof)


def test_a_stage_has_a_limited_number_of_sets(monkeypatch):
    monkeypatch.setattr(_proof, "MOST_SETS", 3)
    lines = only(LOST)
    with pytest.raises(ValueError, match="line 18: over 3 sets in one stage"):
        reference.check_proof(LOST.columns, packed(lines + lines[-1:] * 3))


def wide(width):
    """A set of every position without aces, spread at random over `width` equal nodes a rank."""
    generator, lines = random.Random(1), ["simple-simon proof 1"]
    labels = ["".join(label) for label in product("CDHS.", repeat=4)]
    labels = [label for label in labels if all(label.count(suit) < 2 for suit in SUITS)]
    for rank, _ in product(range(13), range(width)):
        children = [rank and rank * width - generator.randrange(width) for _ in range(width)]
        groups = [f"{to}:{','.join(labels[i::width])}" for i, to in enumerate(children)]
        lines.append(" ".join([f"node {len(lines)}", *groups]))
    return packed([*lines, f"set {13 * width} CDHS"])


def test_a_wide_diagram_is_refused_at_the_limit_on_work(monkeypatch):
    monkeypatch.setattr(_proof, "STEPS_PER_BYTE", 10)
    columns = [[rank + suit for rank in RANKS[:0:-1]] for suit in SUITS]
    assert reference.check_proof(columns, wide(1))
    with pytest.raises(ValueError, match="may not take over"):
        reference.check_proof(columns, wide(16))


@pytest.mark.parametrize(
    ("cards", "fault"), [(["1X"], "unknown card"), (["AS", "AS"], "duplicate")]
)
def test_bad_cards_are_named(cards, fault):
    with pytest.raises(ValueError, match=fault):
        reference.check_proof([cards], ss.prove(LOST))


def test_the_checker_runs_alone(cli, tmp_path):
    script = shutil.copy(_proof.__file__, tmp_path)
    (tmp_path / "proof").write_bytes(ss.prove(LOST))

    def check(deal):
        (tmp_path / "board").write_text(cli("show", deal, "--format", "fc-solve").out, "utf-8")
        command = [sys.executable, "-I", "-S", script, "board", "proof"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert check(LOST_DEAL).stdout == "The certificate holds: this game is lost.\n"
    refusal = check(24)
    assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)


def test_the_commands_write_and_check_one(cli, tmp_path):
    path = tmp_path / "proof"
    assert cli("solve", LOST_DEAL, "--proof", path).code == 3
    assert path.read_bytes() == ss.prove(LOST)
    holds = cli("verify", LOST_DEAL, path)
    assert (holds.code, holds.out) == (0, "The certificate holds: this game cannot be won.\n")
    assert cli("verify", LOST_DEAL, "-", "--json", stdin=path.read_bytes()).code == 0
    assert cli("verify", 24, path).code == 3
    assert cli("verify", LOST_DEAL, "-", stdin=path.read_bytes()[:-9]).code == 3


def test_no_certificate_is_written_for_a_win(cli, tmp_path):
    finished = cli("solve", 24, "--proof", tmp_path / "proof")
    assert (finished.code, "was not written" in finished.err) == (0, True)
    assert list(tmp_path.iterdir()) == []
