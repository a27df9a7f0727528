"""What `bench` compares and reports. How fast anything is belongs to the benchmarks."""

import itertools
import json
import platform
import re
import sys
import time
from types import SimpleNamespace

import pytest

import simple_simon as ss
from simple_simon import reference
from simple_simon_apps.bench import engines, timing
from simple_simon_apps.bench.peer import NoPeerError, peer_solver
from simple_simon_apps.bench.race import Attempt, decided, race, total
from support import TESTS

QUICK = ["bench", "--deals", 2, "--depth", 2, "--max-nodes", 0]


@pytest.fixture(autouse=True)
def short_work(monkeypatch):
    monkeypatch.setattr(engines, "REFERENCE_NODES", 200)
    monkeypatch.setattr(timing, "MOST_ROUNDS", 3)
    monkeypatch.setattr(timing, "SAMPLE_SECONDS", 0.001)


def scripted(*attempts):
    return lambda game: Attempt(*attempts[int(game.deal_id) - 1])


def test_only_the_deals_that_both_decide_are_compared():
    ours = scripted((1, "winnable"), (2, "unwinnable"), (6, "winnable"), (50, "winnable"))
    theirs = scripted((10, "winnable"), (40, "unwinnable"), (40, "winnable"), (900, "unknown"))
    result = race([ss.Game.deal(deal) for deal in range(1, 5)], ours, theirs)
    assert (result.total, result.median) == ((9, 90, (10, 10)), (2, 40, (20, 20)))
    assert (total(result.others)[:2], decided(result.others)) == ((50, 900), (1, 0))


def test_the_nodes_are_in_the_json_and_not_compared(cli):
    arguments = "bench", "--deals", 7, "--depth", 1
    solve = json.loads(cli(*arguments, "--json").out)["solve"]
    games = [ss.Game.deal(deal) for deal in range(1, 8)]
    both = [game for game in games if reference.solve(game.columns, 200)[0] != "unknown"]
    assert solve["rust_nodes"] == sum(ss.solve(game).nodes for game in both) > 0
    nodes = [engines.reference_solver(200)(game).nodes for game in both]
    assert solve["python_nodes"] == sum(nodes)
    hardest = both[nodes.index(max(nodes))]
    assert reference.solve(hardest.columns, max(nodes))[0] != "unknown"
    assert reference.solve(hardest.columns, max(nodes) - 1)[0] == "unknown"
    assert "node" not in cli(*arguments).out.split("Not compared")[0]


def test_the_readme_s_first_command_ends_on_one_screen(cli):
    readme = (TESTS.parent / "README.md").read_text("utf-8")
    shown = re.search(r"simple-simon solve 24 \| head -n (\d+) && simple-simon bench\n", readme)
    lines = cli("solve", 24).out.splitlines()[: int(shown[1])] + cli(*QUICK).out.splitlines()
    assert lines[0].startswith("Deal 24 is winnable")
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


def test_a_row_is_the_round_with_the_median_ratio():
    times = timing.middle([(1, 50), (4, 8), (2, 20)])
    assert (times, times.speedup, times.is_steady) == ((2, 20, (2, 50)), 10, False)
    assert timing.middle([(1, 10), (2, 22), (3, 36)]).is_steady


def test_the_sides_take_turns_and_a_quick_side_is_repeated(monkeypatch):
    monkeypatch.setattr(timing, "TURN_SECONDS", 2)
    monkeypatch.setattr(timing, "SAMPLE_SECONDS", 4)
    calls, spent = [], []
    monkeypatch.setattr(timing, "clock", lambda: sum(spent))

    def piece(name, seconds):
        return lambda: calls.append(name) or spent.append(seconds) or seconds

    found = timing.rounds([piece("a", 1), piece("b", 1)], [piece("A", 9), piece("B", 7)])
    assert found == [([1, 1], [9, 7])] * 3
    assert "".join(calls) == "abAabB" * 3


def test_a_clock_that_ticks_seldom():
    ticks = itertools.cycle([0, 0, 0, 0.016])
    assert timing.rounds([ticks.__next__], [lambda: 0.016])[0] == (
        [pytest.approx(0.004)],
        [pytest.approx(0.016)],
    )


def test_time_that_other_programs_take_is_not_counted():
    assert timing.clock is time.process_time


@pytest.mark.parametrize(("greatest", "doubted"), [(11, False), (30, True)])
def test_a_wide_spread_is_pointed_out(cli, monkeypatch, greatest, doubted):
    monkeypatch.setattr(engines, "compare", lambda *_: timing.Times(1, 10, (9, greatest)))
    out = cli(*QUICK).out
    assert re.search(rf"10x\?{{{int(doubted)}}} +9.0-{greatest}\n", out)
    assert ("too wide to trust" in out) == doubted


def test_the_json(cli):
    code, out, _ = cli("bench", "--deals", 7, "--depth", 2, "--json")
    document, games = json.loads(out), [ss.Game.deal(deal) for deal in range(1, 8)]
    assert code == 0
    assert list(document) == ["deals", "machine", "legal_moves", "play", "perft", "solve"]
    processor, python, release = document["machine"].values()
    assert (bool(processor), platform.python_version() in python) == (True, True)
    assert release == ss.__version__
    moves = sum(len(ss.solve(game).moves) for game in games)
    assert document["legal_moves"]["positions"] == document["play"]["moves"] == moves
    assert document["perft"]["sequences"] == sum(ss.perft(game, 2) for game in games)
    python = {g.deal_id for g in games if reference.solve(g.columns, 200)[0] != "unknown"}
    solve = document["solve"]
    assert (solve["rust_decided"], solve["python_decided"]) == (7, len(python))
    assert solve["both_decided"] == len(python) == 7 - solve["others"]["deals"]
    for row in document["legal_moves"], document["play"], document["perft"], solve, solve["median"]:
        assert row["speedup"] == row["python_seconds"] / row["rust_seconds"]
        assert row["spread"][0] <= row["speedup"] <= row["spread"][1]


def test_no_deal_that_both_decide(cli):
    solve = json.loads(cli(*QUICK, "--json").out)["solve"]
    assert (solve["speedup"], solve["median"]["speedup"], solve["rust_seconds"]) == (None, None, 0)
    assert "Not compared: 2 deals" in cli(*QUICK).out


@pytest.mark.parametrize(
    ("name", "wrong"), [("sequences", lambda *_: 0), ("decide", lambda *_: ("unwinnable", [], 1))]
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
