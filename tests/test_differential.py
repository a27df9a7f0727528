"""The Rust engine against the reference."""

import random
from itertools import pairwise, product

from hypothesis import example, given, settings
from hypothesis import strategies as st

import simple_simon as ss
from simple_simon import reference
from support import PILE, after, assert_wins, data_rows, deals, game_of, layouts, names, random_game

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
        columns = reference.play(columns, move)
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
    assert ss.perft(game, depth) == reference.perft(game.columns, depth)


def every_sequence(columns, depth):
    """Perft with none of the shortcuts that both engines take."""
    moves = reference.legal_moves(columns)
    if depth == 1:
        return len(moves)
    return sum(every_sequence(reference.play(columns, move), depth - 1) for move in moves)


@settings(max_examples=50)
@given(games)
@example(game_of(PILE))
def test_perfts_shortcuts_change_no_count(game):
    depth = 3 if len(game.legal_moves) < 15 else 2
    assert reference.perft(game.columns, depth) == every_sequence(game.columns, depth)


def scattered(seed):
    """Two to four suits, shuffled into ten columns of random heights."""
    generator = random.Random(seed)
    cards = [rank + suit for suit in "CDHS"[: 2 + seed % 3] for rank in "A23456789TJQK"]
    generator.shuffle(cards)
    cuts = [0, *sorted(generator.sample(range(len(cards)), 9)), len(cards)]
    return ss.Game.from_columns(cards[a:b] for a, b in pairwise(cuts))


def confirmed_verdict(game):
    """The verdict, once the reference has replayed the win or proved the loss itself."""
    result = ss.solve(game)
    if result.verdict is ss.Verdict.WINNABLE:
        assert_wins(game, result.moves)
        assert not reference.lost_by_counting(game.columns), game
    elif not reference.lost_by_counting(game.columns):
        assert reference.solve(game.columns, max_nodes=20_000)[0] == "unwinnable", game
    return result.verdict


def test_verdicts():
    """The sample is fixed, because the reference cannot prove the rare hard loss."""
    lost = [int(row[0]) for row in data_rows("verdicts.tsv")[:56]]
    for deal in {*range(1, 101), *lost}:
        expected = "unwinnable" if deal in lost else "winnable"
        assert confirmed_verdict(ss.Game.deal(deal)) == expected, deal
    assert {confirmed_verdict(scattered(seed)) for seed in range(150)} == {"winnable", "unwinnable"}


@settings(max_examples=150)
@given(layouts() | layouts(suits=(4, 4)))
def test_the_reference_search_never_contradicts_the_solver(game):
    result = ss.solve(game)
    verdict, moves = reference.solve(game.columns, max_nodes=300)
    assert result.verdict != "unknown"
    assert verdict in (result.verdict, "unknown")
    if verdict == "winnable":
        assert after(game, moves).is_won
    if result.verdict is ss.Verdict.WINNABLE:
        assert_wins(game, result.moves)
        assert not reference.lost_by_counting(game.columns)


def test_the_reference_search_proves_most_lost_deals():
    lost = [ss.Game.deal(row[0]) for row in data_rows("verdicts.tsv")[:56]]
    verdicts = [reference.solve(game.columns, max_nodes=1000)[0] for game in lost]
    assert "winnable" not in verdicts
    assert verdicts.count("unwinnable") >= 35
