"""The Rust engine against the reference."""

import random
from contextlib import suppress
from itertools import pairwise, product

from hypothesis import example, given, settings
from hypothesis import strategies as st

import simple_simon as ss
from simple_simon import reference
from simple_simon.reference._search import search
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


@settings(max_examples=30)
@given(games)
def test_the_reference_plays_exactly_the_moves_that_it_lists(game):
    columns, accepted = names(game), set()
    for move in product(range(-1, 11), [None, *range(-1, 11)], range(-1, 15)):
        with suppress(ValueError):
            reference.play(columns, move)
            accepted.add(move)
    assert accepted == set(reference.legal_moves(columns))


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


def test_counting_agrees_with_the_reference_s_unpruned_search():
    lost = [reference.deal(int(row[0])) for row in data_rows("verdicts.tsv")[:56]]
    verdicts = [search(columns, 1000)[0] for columns in lost]
    assert "winnable" not in verdicts
    assert verdicts.count("unwinnable") >= 35


@settings(max_examples=150)
@given(st.permutations([rank + "S" for rank in "A23456789TJQK"]), st.data())
def test_the_reference_s_verdict_is_that_of_every_line_of_play(cards, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, 13), max_size=3)))
    start = tuple(tuple(cards[a:b]) for a, b in pairwise([0, *cuts, 13]))
    seen, stack = {start}, [start]
    while stack and any(stack[-1]):
        columns = stack.pop()
        new = {reference.play(columns, move) for move in reference.legal_moves(columns)} - seen
        seen |= new
        stack += sorted(new, key=lambda it: -sum(map(len, it)))
    assert reference.solve(start, None)[0] == ("winnable" if stack else "unwinnable")


def test_the_reference_decides_most_deals():
    verdicts = [reference.solve(reference.deal(n), 5_000)[0] for n in range(810_000, 810_020)]
    assert verdicts.count("unknown") <= 4
