"""What `bench` compares and reports. How fast anything is belongs to the benchmarks."""

import json
import re
import sys
from types import SimpleNamespace

import pytest

import simple_simon as ss
from simple_simon import reference
from simple_simon._apps.bench import engines
from simple_simon._apps.bench.peer import NoPeerError, peer_solver
from simple_simon._apps.bench.race import Attempt, decided, race, total
from support import TESTS

QUICK = ["bench", "--deals", 2, "--depth", 2, "--max-nodes", 0]


@pytest.fixture(autouse=True)
def a_reference_that_soon_gives_up(monkeypatch):
    monkeypatch.setattr(engines, "REFERENCE_NODES", 500)


def scripted(*attempts):
    return lambda game: Attempt(*attempts[int(game.deal_id) - 1])


def test_only_the_deals_that_both_decide_are_compared():
    ours = scripted((1, "winnable"), (2, "unwinnable"), (6, "winnable"), (50, "winnable"))
    theirs = scripted((10, "winnable"), (40, "unwinnable"), (40, "winnable"), (900, "unknown"))
    result = race([ss.Game.deal(deal) for deal in range(1, 5)], ours, theirs)
    assert (result.total, result.total.speedup, result.median) == ((9, 90), 10, (2, 40))
    assert (total(result.others), decided(result.others)) == ((50, 900), (1, 0))


def test_the_speed_up_splits_into_nodes_and_the_time_of_each():
    ours = scripted((1, "winnable", 10), (2, "winnable", 20), (9, "winnable", 99))
    theirs = scripted((20, "winnable", 50), (40, "winnable", 70), (9, "unknown", 99))
    result = race([ss.Game.deal(deal) for deal in range(1, 4)], ours, theirs)
    assert (result.total.speedup, result.nodes, result.per_node) == (20, (30, 120), (0.1, 0.5))


def test_each_search_s_nodes_are_shown(cli):
    arguments = "bench", "--deals", 7, "--depth", 1
    solve = json.loads(cli(*arguments, "--json").out)["solve"]
    games = [ss.Game.deal(deal) for deal in range(1, 8)]
    both = [game for game in games if reference.solve(game.columns, 500)[0] != "unknown"]
    assert solve["rust_nodes"] == sum(ss.solve(game).nodes for game in both) > 0
    nodes = [engines.reference_solver(500)(game).nodes for game in both]
    assert solve["python_nodes"] == sum(nodes)
    assert reference.solve(both[0].columns, nodes[0])[0] != "unknown"
    assert reference.solve(both[0].columns, nodes[0] - 1)[0] == "unknown"
    row = rf"nodes searched: the method +{solve['rust_nodes']:,} +{solve['python_nodes']:,} "
    assert re.search(row, cli(*arguments).out)


def test_the_readme_s_first_command_ends_on_one_screen(cli):
    readme = (TESTS.parent / "README.md").read_text("utf-8")
    shown = re.search(r"simple-simon solve 24 \| head -n (\d+) && simple-simon bench\n", readme)
    lines = cli("solve", 24).out.splitlines()[: int(shown[1])] + cli(*QUICK).out.splitlines()
    assert lines[0].startswith("Deal 24 is winnable")
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


def test_a_time_is_the_median_of_its_rounds():
    seconds = iter([0.5, 0.1, 0.2])
    result = race(
        [ss.Game.deal(1)], lambda _: Attempt(next(seconds), "winnable"), scripted((0.4, "winnable"))
    )
    assert result.total == (0.2, 0.4)


def test_the_json(cli):
    code, out, _ = cli("bench", "--deals", 7, "--depth", 2, "--json")
    document, games = json.loads(out), [ss.Game.deal(deal) for deal in range(1, 8)]
    assert (code, list(document)) == (0, ["deals", "legal_moves", "play", "perft", "solve"])
    moves = sum(len(ss.solve(game).moves) for game in games)
    assert document["legal_moves"]["positions"] == document["play"]["moves"] == moves
    assert document["perft"]["sequences"] == sum(ss.perft(game, 2) for game in games)
    python = {g.deal_id for g in games if reference.solve(g.columns, 500)[0] != "unknown"}
    solve = document["solve"]
    assert (solve["rust_decided"], solve["python_decided"]) == (7, len(python))
    assert solve["both_decided"] == len(python) == 7 - solve["others"]["deals"]
    for row in document["legal_moves"], document["play"], document["perft"], solve, solve["median"]:
        assert row["speedup"] == row["python_seconds"] / row["rust_seconds"]


def test_no_deal_that_both_decide(cli):
    solve = json.loads(cli(*QUICK, "--json").out)["solve"]
    assert (solve["speedup"], solve["median"]["speedup"], solve["rust_seconds"]) == (None, None, 0)
    assert "Not compared: 2 deals" in cli(*QUICK).out


@pytest.mark.parametrize(
    ("name", "wrong"), [("sequences", lambda *_: 0), ("search", lambda *_: ("unwinnable", [], 1))]
)
def test_a_disagreement_gives_no_figures(cli, monkeypatch, name, wrong):
    monkeypatch.setattr(engines, name, wrong)
    code, out, err = cli("bench", "--deals", 1, "--depth", 1)
    assert (code, out, "the engines disagree" in err) == (2, "", True)


def no_library():
    raise OSError("cannot load library")


def no_presets():
    return SimpleNamespace(input_cmd_line=lambda arguments: {"last_arg": 3})


@pytest.mark.parametrize(
    ("solver", "part"), [(None, "Python module"), (no_library, "library"), (no_presets, "presets")]
)
def test_a_missing_peer_is_explained(cli, monkeypatch, solver, part):
    module = solver and SimpleNamespace(FreecellSolver=solver)
    monkeypatch.setitem(sys.modules, "freecell_solver", module)
    code, out, err = cli(*QUICK, "--peer", "--json")
    assert (code, json.loads(out)["peer"]) == (0, None)
    assert f"for want of its {part}" in err
    assert "pip install freecell-solver" in err


def test_the_peer(cli):
    try:
        peer_solver()
    except NoPeerError as error:
        pytest.skip(str(error))
    arguments = ["bench", "--deals", 2, "--depth", 1, "--peer"]
    peer = json.loads(cli(*arguments, "--json").out)["peer"]
    assert (peer["rust_decided"], peer["peer_decided"], peer["both_decided"]) == (2, 2, 2)
    assert peer["speedup"] == peer["peer_seconds"] / peer["rust_seconds"]
    assert "Beside Freecell Solver" in cli(*arguments).out
