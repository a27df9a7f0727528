"""Grades and seeded draws never change. The first release wrote the golden files."""

import json
import threading
from itertools import islice

import pytest

import simple_simon as ss
from support import LOST_DEAL, TESTS, after

DRAWS = json.loads((TESTS / "golden" / "deals-1.json").read_text("utf-8"))


def test_grades_and_win_rates_are_those_of_the_first_release():
    lines = (TESTS / "golden" / "grades-1.tsv").read_text("utf-8").splitlines()[1:]
    for deal, wins, grade in map(str.split, lines):
        game, rate = ss.Game.deal(deal), int(wins) / 200 if wins.isdigit() else None
        assert (str(ss.difficulty(game) or "-"), ss.win_rate(game)) == (grade, rate), deal


def test_more_games_begin_with_the_same_ones():
    game = ss.Game.deal(24)
    wins = [round(games * ss.win_rate(game, games=games)) for games in range(1, 41)]
    assert {later - earlier for earlier, later in zip([0, *wins], wins, strict=False)} == {0, 1}
    assert ss.win_rate(game, games=3000) == pytest.approx(ss.win_rate(game), abs=0.1)


def test_the_win_rate_at_its_edges():
    game = ss.Game.deal(24)
    assert ss.win_rate(ss.Game.deal(LOST_DEAL)) is None
    assert ss.win_rate(after(game, ss.solve(game).moves), games=10**18) == 1
    with pytest.raises(ValueError, match="games must be 1 or more, not 0"):
        ss.win_rate(game, games=0)
    with pytest.raises(ss.UndecidedError, match="node limit"):
        ss.win_rate(game, games=10**18, max_nodes=50_000)


@pytest.mark.parametrize("arguments", DRAWS)
def test_seeded_draws_are_those_of_the_first_release(cli, arguments):
    assert cli("deals", *arguments.split()).out == DRAWS[arguments]


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        ("--seed 0", {"seed": 0}),
        ("--seed 2026 --difficulty expert --count 4", {"seed": 2026, "difficulty": "expert"}),
        ("solvitaire:0-11 --seed 5", {"span": "solvitaire:0-11", "seed": 5}),
    ],
)
def test_the_function_draws_what_the_command_does(arguments, keywords):
    found = islice(ss.find_deals(**keywords), DRAWS[arguments].count("\n"))
    assert "".join(f"{deal}\t{grade}\n" for deal, grade in found) == DRAWS[arguments]


@pytest.mark.parametrize(
    ("span", "seed", "first"),
    [
        ("1-99999999999999999999", 20261225, "38550137988247268255"),
        ("ms1-4294967296", 4294967296, "ms485306840"),
        ("solvitaire:0-1023", -1000000000000000000000000000000, "solvitaire:1001"),
    ],
)
def test_long_seeds_and_spans_draw_what_the_first_release_did(span, seed, first):
    assert next(ss.find_deals(span, seed=seed))[0] == first


def test_without_a_seed_the_winnable_deals_come_in_order():
    expected = [(str(n), ss.difficulty(ss.Game.deal(n))) for n in range(1, 11) if n != LOST_DEAL]
    assert list(ss.find_deals("1-10")) == list(ss.find_deals(range(1, 11))) == expected
    assert list(islice(ss.find_deals(), 9)) == expected
    hard = [pair for pair in expected if pair[1] is ss.Difficulty.HARD]
    assert list(ss.find_deals("1-10", difficulty=ss.Difficulty.HARD)) == hard != []


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"span": "10-1"}, ss.ParseError, "ends before it starts"),
        ({"span": range(1, 9, 2)}, ss.ParseError, "must have step 1"),
        ({"span": range(-1, 9)}, ss.ParseError, "deal -1 is out of range"),
        ({"span": 24}, TypeError, "a str or a range, not int"),
        ({"difficulty": "tough"}, ValueError, "'hard', 'expert', not 'tough'"),
        ({"difficulty": True}, TypeError, "difficulty must be a Difficulty"),
        ({"seed": "2026-12-25"}, TypeError, "seed must be an int or None, not str"),
        ({"timeout": -1}, ValueError, "timeout must be zero or more"),
    ],
)
def test_a_bad_argument_is_refused_before_any_deal_is_read(keywords, error, message):
    with pytest.raises(error, match=message):
        ss.find_deals(**keywords)


def test_a_limit_ends_the_search_for_deals():
    cancel = threading.Event()
    found = ss.find_deals(cancel=cancel)
    assert next(found)[0] == "1"
    cancel.set()
    for stopped in found, ss.find_deals(max_nodes=0):
        with pytest.raises(ss.UndecidedError):
            next(stopped)
