import copy
import io
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import simple_simon as ss
from simple_simon import Move, reference
from simple_simon_apps.games import shown
from support import PILE, after, game_of, names, random_game


def test_push_and_pop_walk_a_whole_game():
    game = ss.Game.deal(24)
    keys = []
    for move in ss.solve(game).moves:
        keys.append(game.key)
        game.push(move)
    assert game.is_won
    assert (game.foundations, game.legal_moves) == (frozenset("CDHS"), ())
    assert game.start == ss.Game.deal(24)
    assert game.start.deal_id == "24"
    for move in reversed(game.history):
        assert (game.pop(), game.key) == (move, keys.pop())
    with pytest.raises(IndexError, match="no move to take back"):
        game.pop()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move(0, 0, 1), "another column"),
        (Move(9, 0, 1), "column 10 is empty"),
        (Move(2, 9, 2), "column 3 has only 1 card"),
        (Move(0, 9, 2), "6S is not a descending run of one suit"),
        (Move(2, 3, 1), "7S cannot go on 6H"),
        (Move(1, None, 6), "only a whole suit"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, reason):
    game = game_of(PILE)
    with pytest.raises(ss.IllegalMoveError, match=reason):
        game.push(move)
    assert (game, game.history, game.turns) == (game_of(PILE), (), ())


@pytest.mark.parametrize("move", [Move(2, 5, 1), (2, 5, 1), [2, 5, 1], "3-6", " 3-6X1 "])
def test_a_move_may_be_a_tuple_or_a_text(move):
    game = ss.Game.deal(24)
    assert (game.describe(move), game.svg(move)) == ("8♦ onto 9♦", game.svg(Move(2, 5, 1)))
    game.push(move)
    assert game.history == (Move(2, 5, 1),)


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("3 to 6", ss.ParseError),
        ("1-2", ss.IllegalMoveError),
        ((2, 10, 1), ss.IllegalMoveError),
        ((2, 5.0, 1), TypeError),
        (b"3-6", TypeError),
    ],
)
@pytest.mark.parametrize("method", [ss.Game.push, ss.Game.describe, ss.Game.svg])
def test_a_bad_tuple_or_text(method, move, error):
    game = ss.Game.deal(24)
    with pytest.raises(error):
        method(game, move)
    assert game.history == ()


def test_a_game_takes_the_moves_and_columns_of_the_reference():
    game = game_of(PILE)
    columns = names(game)
    for move in reference.solve(columns)[1]:
        game.push(move)
        columns = reference.play(columns, move)
        assert ss.Game.from_columns(columns) == game
    assert game.is_won


def test_an_illegal_move_keeps_its_reason_and_cards_apart():
    with pytest.raises(ss.IllegalMoveError) as raised:
        game_of(PILE).push("3-4")
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert str(error) == "3-4 is illegal: 7S cannot go on 6H, which is not one rank higher"


def test_a_pile_is_one_turn_of_single_moves():
    game = game_of(PILE)
    assert game.describe(Move(0, 1, 3)) == "7♥ 6♠ 5♥ onto 8♥"
    game.push_pile(0, 1, 3)
    game.push(Move(2, 0, 1))
    assert names(game)[1][-4:] == ("8H", "7H", "6S", "5H")
    assert [len(turn) for turn in game.turns] == [5, 1]
    assert after(game.start, game.history) == game
    game.pop(), game.pop()
    assert [len(turn) for turn in game.turns] == [4]


@pytest.mark.parametrize("spare", range(4))
def test_a_pile_may_have_two_to_the_power_of_the_spare_columns_runs(spare):
    ranks = "KQJT98765432A"
    piles = [[rank + "SH"[(i + shift) % 2] for i, rank in enumerate(ranks)] for shift in (0, 1)]
    fillers = [[rank + "C"] for rank in ranks[: 6 - spare]] + [
        [rank + "C" for rank in ranks[6 - spare :]]
    ]
    game = ss.Game.from_columns([*piles, *fillers, *[[]] * (spare + 1)])
    with pytest.raises(ss.IllegalMoveError, match=f"needs {spare + 1} spare empty column"):
        game.push_pile(0, 9, 2**spare + 1)
    assert game.history == ()
    game.push_pile(0, 9, 2**spare)
    assert list(names(game)[9]) == piles[0][-(2**spare) :]


def test_descriptions():
    game = game_of("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS |||||||||")
    assert game.describe(Move(0, None, 13)) == "K♠–A♠ up to the foundation"
    assert game.describe(Move(0, 4, 3)) == "3♠ 2♠ A♠ into empty column 5"
    assert game.describe(Move(0, 4, 4)) == "4♠–A♠ into empty column 5"
    with pytest.raises(ss.IllegalMoveError):
        game.describe(Move(1, 2, 1))


@pytest.mark.parametrize(
    "clone", [ss.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copies_are_whole_and_independent(clone):
    game = random_game(1)
    twin = clone(game)
    assert (twin, twin.turns, twin.deal_id, twin.start) == (
        game,
        game.turns,
        game.deal_id,
        game.start,
    )
    twin.pop()
    assert len(twin.history) == len(game.history) - 1
    assert twin != game


def test_equality_minds_column_order_and_games_are_not_hashable():
    game = ss.Game.deal(24)
    assert game == ss.Game.from_columns(game.columns) != ss.Game.from_columns(game.columns[::-1])
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([[]] * 9, "expected 10 columns, found 9"),
        ([["AS"], ["AS"]] + [[]] * 8, "duplicate card AS, in column 1 and again in column 2"),
        ([[rank + "S" for rank in "A23456789TJ"]] + [[]] * 9, "missing cards QS KS"),
        ([[], ["ZZ"]] + [[]] * 8, "column 2: unknown card 'ZZ'"),
    ],
)
def test_bad_columns(columns, message):
    with pytest.raises(ss.ParseError, match=message):
        ss.Game.from_columns(columns)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: ss.Game(24),
        lambda: ss.Game.deal(1).push(83),
        lambda: ss.Game.deal(1).push((7, 2)),
        lambda: ss.solve(2.4),
        lambda: ss.Game.from_columns("AS"),
        lambda: ss.Game.parse(None),
    ],
)
def test_a_wrong_type_is_told_what_to_use(misuse):
    with pytest.raises(TypeError, match=r"Game\.|Move\.parse|load"):
        misuse()


def test_the_table_suits_standard_output(monkeypatch):
    game = ss.Game.deal(24)
    assert game.table().splitlines()[:3] == [
        "Deal 24",
        "  1    2    3    4    5    6    7    8    9   10",
        " 4♣   5♥   Q♣   5♦   2♦   7♥   A♥   7♠   2♣   A♠",
    ]
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    assert str(game).isascii()
    assert game.describe(Move(2, 5, 1)) == "8D onto 9D"

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    stream.isatty = lambda: True
    assert "\x1b" not in str(game)
    assert "\x1b" in shown(game, stream)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shown(game, stream)
    assert "\x1b[31m 5♥\x1b[0m" in game.table(color=True)


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size, which Windows lacks")
def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "game.json"
    ss.Game.deal(1).save(path)
    code = f"""import resource, simple_simon as ss
resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
ss.Game.deal(2).save({str(path)!r})"""
    ran = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)
    assert ran.stderr.endswith(f"File too large: {str(path)!r}\n")
    assert (ss.load(path).deal_id, list(tmp_path.iterdir())) == ("1", [path])


@pytest.mark.parametrize("depth", [-1, 10**30])
def test_a_depth_out_of_range(depth):
    with pytest.raises(ValueError, match="depth must be from 0"):
        ss.perft(ss.Game.deal(1), depth)


def test_each_long_run_of_a_pile_is_written_by_its_ends():
    game = game_of(
        "KS QS JS TS 9S 8S 7S 6H 5H | KH QH JH TH 9H 8H 7H | 6S 5S 4S 3S 2S AS | 4H 3H 2H AH ||||||"
    )
    assert game.describe("1-5x7") == "J♠–7♠ 6♥ 5♥ into empty column 5"


@pytest.mark.skipif(os.name == "nt", reason="needs the permissions of POSIX, which Windows lacks")
def test_a_read_only_file_is_not_replaced():
    with tempfile.TemporaryDirectory() as folder:
        path, user = Path(folder, "game.json"), os.geteuid()
        ss.Game.deal(1).save(path)
        os.chmod(folder, 0o777), path.chmod(0o444)
        os.seteuid(user or 65534)  # Nothing is refused to root.
        try:
            with pytest.raises(PermissionError, match=r"game\.json"):
                ss.Game.deal(2).save(path)
        finally:
            os.seteuid(user)
        assert (ss.load(path).deal_id, os.listdir(folder)) == ("1", ["game.json"])


def test_cards_as_ints_and_a_move_as_an_array():
    np, game = pytest.importorskip("numpy"), ss.Game.deal(24)
    columns = [np.array(list(map(int, column))) for column in game.columns]
    deck = [ss.Card.from_int(n) for n in range(52)]
    assert ss.Game.from_columns(columns) == game
    assert (
        ss.Game.from_deck(np.arange(52)) == ss.Game.from_deck(range(52)) == ss.Game.from_deck(deck)
    )
    assert (game.is_legal(np.array([2, 5, 1])), np.array([2, 5, 1]) in game.legal_moves) == (1, 1)
    game.push(np.array([2, 5, 1]))
    assert game.history == ((2, 5, 1),)
    with pytest.raises(ss.ParseError, match="place 52: unknown card '52'"):
        ss.Game.from_deck(range(1, 53))
    for wrong in [True] * 52, np.arange(52.0):
        with pytest.raises(TypeError, match="place 1: a card is"):
            ss.Game.from_deck(wrong)
