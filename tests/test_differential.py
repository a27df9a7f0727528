"""The Rust engine against the reference."""

import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simple_simon as ss
from simple_simon import reference
from support import assert_wins, deals, layouts, names, random_game

games = deals | layouts() | st.integers(0, 10**6).map(random_game)


@given(games, st.randoms())
def test_legal_moves_and_their_results(game, generator):
    columns = names(game)
    for _ in range(40):
        moves = game.legal_moves
        assert sorted(map(tuple, moves), key=str) == sorted(reference.legal_moves(columns), key=str)
        if not moves:
            break
        move = generator.choice(moves)
        game.push(move)
        columns = reference.play(columns, tuple(move))
        assert names(game) == columns


@settings(max_examples=30)
@given(games)
def test_push_accepts_exactly_the_legal_moves(game):
    accepted = set()
    for move in product(range(10), [None, *range(10)], range(1, 15)):
        try:
            game.push(ss.Move(*move))
        except ss.IllegalMoveError:
            continue
        accepted.add(tuple(game.pop()))
    assert accepted == set(reference.legal_moves(names(game)))


@given(games, st.integers(0, 3))
def test_perft(game, depth):
    assert ss.perft(game, depth) == reference.perft(names(game), depth)


@settings(max_examples=300)
@given(deals | layouts() | layouts(suits=(4, 4)))
def test_verdicts(game):
    result = ss.solve(game)
    verdict, moves = reference.solve(names(game), max_nodes=300)
    assert verdict in (result.verdict, "unknown")
    if verdict == "winnable":
        assert_wins(game, moves)
    if result.verdict is ss.Verdict.WINNABLE:
        assert_wins(game, result.moves)
        assert not reference.lost_by_counting(names(game))


def test_the_reference_confirms_most_lost_deals():
    lost = [n for n, r in enumerate(ss.solve_many(range(1, 1001)), 1) if r.verdict == "unwinnable"]
    boards = [names(ss.Game.deal(number)) for number in lost]
    assert len(lost) == 56
    assert sum(map(reference.lost_by_counting, boards)) >= 45
    verdicts = [reference.solve(board, max_nodes=1000)[0] for board in boards]
    assert "winnable" not in verdicts
    assert verdicts.count("unwinnable") >= 35


def test_the_reference_refuses_an_illegal_move():
    with pytest.raises(ValueError, match="illegal move"):
        reference.play(names(ss.Game.deal(24)), (0, 1, 1))


def test_the_reference_stands_without_the_extension():
    folder = reference.__path__[0] + "/.."
    code = f"import sys; sys.path.append({folder!r}); import reference; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "reference" in modules
    assert not any(name.startswith("simple_simon") for name in modules)
