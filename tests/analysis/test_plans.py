"""A plan is what following hints makes, and each claim in its words is true."""

import json
import pickle
import random
import threading

import pytest

import simple_simon as ss
from analysis.routes import check_route, check_trap
from support import LOST_DEAL, TESTS, after, data_rows, game_of, random_game

LAST_SUIT = " ".join(rank + "S" for rank in "KQJT98765432A") + "|" * 9


def room(game):
    return game.columns.count(())


def check_plan(game):
    """Gives the kind of its trap."""
    plan, end = ss.plan(game, max_nodes=10**9), game.copy()
    for number, move in enumerate(plan.moves, 1):
        assert move == ss.hint(end)
        end.push(move)
        is_milestone = move.dst is None or room(end) > room(game)
        assert (is_milestone or number == 12) == (number == len(plan.moves))
    losing = {move for move in game.legal_moves if not ss.solve(after(game, [move])).winnable}
    assert sorted(plan.losing_moves) == sorted(losing)

    text = plan.to_dict()["text"]
    sentences = text.removesuffix(".").split(". ")
    assert len(text.split()) <= 45
    assert max(len(sentence.split()) for sentence in sentences) <= 28
    kind = check_trap(sentences.pop(), game, losing) if losing else None
    check_route(sentences, game, plan.moves)
    return kind


def test_plans_early_in_a_game():
    kinds = {check_plan(ss.Game.deal(576))}
    for deal in range(1, 140):
        game = after(ss.Game.deal(deal), ss.solve(deal).moves[: random.Random(deal).randrange(9)])
        if "unwinnable" in ss.analyze(game).values() and ss.solve(game).winnable:
            kinds.add(check_plan(game))
    assert kinds == {"all others", "cards", "most tempting", "one move"}


@pytest.mark.parametrize("seed", range(4))
def test_plans_to_the_end_of_a_game(seed):
    game = random_game(seed)
    while plan := ss.plan(game):
        check_plan(game)
        game = after(game, plan.moves)
    assert game.is_won or not ss.solve(game).winnable


def test_plans_for_positions_that_catch_mistakes():
    games = [game_of(row[2]) for row in data_rows("positions.tsv") if row[1] == "winnable"]
    assert any([check_plan(game) for game in games if not game.is_won])  # noqa: C419


def test_a_plan_in_words():
    assert str(ss.plan(1)).endswith(" Avoid 2♥ onto 3♦ for now: it loses.")
    assert "lose" not in str(ss.plan(24))
    last = game_of(LAST_SUIT)
    assert str(ss.plan(last)) == "Move K♠–A♠ up to the foundation, which wins the game."
    assert ss.plan(LOST_DEAL) is ss.plan(after(last, ["1-F"])) is None


def test_a_plan_is_a_plain_value():
    plan = ss.plan(1)
    again = pickle.loads(pickle.dumps(plan))
    assert (again, hash(again), str(again)) == (plan, hash(plan), str(plan))
    assert json.loads(json.dumps(plan.to_dict())) == {
        "moves": [move.to_dict() for move in plan.moves],
        "losing_moves": [move.to_dict() for move in plan.losing_moves],
        "text": str(plan),
    }
    assert plan._repr_html_() == f"<p>{plan}</p>"


def test_a_limit_gives_the_whole_plan_or_none():
    whole, found = ss.plan(1), set()
    for power in range(16):
        try:
            found.add(ss.plan(1, max_nodes=3**power))
        except ss.UndecidedError as error:
            found.add(error.limit)
    assert found == {whole, "nodes"}
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(ss.UndecidedError):
        ss.plan(1, cancel=cancel)


def test_the_command_prints_the_plan(cli):
    plan, printed = ss.plan(1).to_dict(), json.loads(cli("hint", 1, "--json").out)
    assert cli("hint", 1) == (0, plan["text"] + "\n", "")
    assert [printed[key] for key in ("plan", "losing_moves", "text")] == list(plan.values())
    assert (printed["move"], printed["winning_moves"]) == (plan["moves"][0], 3)


def test_the_command_gives_a_move_whenever_hint_does_and_says_what_a_limit_left_open(cli):
    complaints = set()
    for nodes in (int(1.5**power) for power in range(38)):
        code, out, err = cli("hint", 1, "--json", "--max-nodes", nodes)
        printed = json.loads(out)
        try:
            assert (code, printed["move"]) == (0, ss.hint(1, max_nodes=nodes).to_dict())
        except ss.UndecidedError:
            assert (code, printed["move"], printed["plan"]) == (4, None, None)
        assert printed["winning_moves"] in (3, None)
        assert (printed["losing_moves"] is None) == (code == 4 or "may be traps" in err)
        complaints.add(err.partition(", but ")[2].partition(":")[0])
    assert complaints == {"there may be traps", ""}


def test_with_no_limit_a_hard_plan_is_left_open_and_its_words_claim_no_trap(cli):
    path = TESTS / "fixtures/faults/slow-hint.txt"
    game, printed = ss.load(path), json.loads(cli("hint", path, "--json").out)
    plan = ss.plan(game)
    assert (printed["losing_moves"], printed["winning_moves"]) == (None, None)
    assert (plan.losing_moves, plan.to_dict()["losing_moves"]) == (None, None)
    assert (plan.moves[0], printed["text"], printed["limit"]) == (ss.hint(game), str(plan), "nodes")
    check_route(str(plan).removesuffix(".").split(". "), game, plan.moves)
