"""Surveys with `shortest` and `grade`. Node limits are small, to keep them cheap."""

import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

import simple_simon as ss
from simple_simon._survey import job

pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

GOLDEN = Path(__file__).parents[1] / "golden"
FEW = 1000
"""Nodes: enough to win most deals, and too few to prove most pars."""
KINDS = [{}, {"shortest": True}, {"grade": True}, {"shortest": True, "grade": True}]


def is_unproved(row):
    return row["verdict"] == "winnable" and row["lower_bound"] < row["length"]


@pytest.mark.parametrize("kind", KINDS[1:], ids="+".join)
def test_rows_equal_the_results_of_the_functions(tmp_path, rows, kind):
    assert ss.survey("ms31995-32006", tmp_path, max_nodes=FEW, **kind).winnable
    for row in rows(tmp_path):
        game = ss.Game.deal(row["deal"])
        result = ss.solve(game, shortest="shortest" in kind, max_nodes=FEW)
        is_won = result.verdict == "winnable"
        expected = {
            "deal": game.deal_id,
            "verdict": result.verdict,
            "length": len(result.moves) or None,
            "nodes": result.nodes,
            "seconds": row["seconds"],
            "limit": result.limit,
            "limit_value": result.limit and FEW,
        }
        if "shortest" in kind:
            expected["lower_bound"] = result.lower_bound if is_won else None
        if "grade" in kind:
            expected["difficulty"] = str(ss.difficulty(game)) if is_won else None
            expected["win_rate"] = ss.win_rate(game) if is_won else None
        assert row == expected
    assert ss.survey("ms31995-32006", tmp_path, max_nodes=FEW, **kind).solved_now == 0


def test_a_higher_limit_retries_each_par_that_is_not_proved(cli, tmp_path, rows):
    command = "survey", "1-6", "--shortest", "--out", tmp_path, "--max-nodes"
    out = cli(*command, FEW).out
    before = rows(tmp_path)
    assert f"{sum(map(is_unproved, before))} deals stayed without a proved par" in out
    assert json.loads(cli(*command, FEW - 1, "--json").out)["solved_now"] == 0
    code, out, _ = cli(*command, 100 * FEW, "--json")
    assert (code, json.loads(out)["solved_now"]) == (0, sum(bool(r["limit"]) for r in before))
    after = rows(tmp_path)
    assert all(row in after for row in before if not row["limit"])
    assert sum(map(is_unproved, after)) < sum(map(is_unproved, before))


@pytest.mark.parametrize("limits", [{"timeout": 0}, {"timeout": 1e-4}, {"max_memory": 0}])
def test_a_retry_that_does_worse_spoils_no_row(tmp_path, rows, limits):
    first = ss.survey("1-6", tmp_path, shortest=True, grade=True, max_nodes=10 * FEW)
    before = rows(tmp_path)
    again = ss.survey("1-6", tmp_path, shortest=True, grade=True, **limits)
    assert (again.solved_now > 0, again.winnable) == (True, first.winnable)
    for old, new in zip(before, rows(tmp_path), strict=True):
        if old["length"]:
            assert old["lower_bound"] <= new["lower_bound"] <= new["length"] <= old["length"]
            assert (new["win_rate"], new["nodes"] >= old["nodes"]) == (old["win_rate"], True)
    assert ss.survey("1-6", tmp_path, shortest=True, grade=True, **limits).solved_now == 0


def test_no_limit_stands_for_the_nodes_that_solve_allows(tmp_path, rows, monkeypatch):
    assert f"{job.SHORTEST_NODES // 10**6} million nodes" in ss.solve.__doc__
    runner = job.Job(None, 0, None, job.Kind(shortest=True)).runner
    monkeypatch.setattr(job.Job, "runner", lambda _, threads: runner(threads))
    retried = [
        ss.survey("1-3", tmp_path, shortest=True, max_nodes=nodes).solved_now
        for nodes in (None, None, job.SHORTEST_NODES, job.SHORTEST_NODES + 1, None)
    ]
    assert retried == [3, 0, 0, 3, 0]


def test_a_folder_refuses_a_run_of_another_kind(tmp_path, snapshot):
    for number, kind in enumerate(KINDS):
        folder = tmp_path / str(number)
        ss.survey("1-2", folder, max_nodes=0, **kind)
        before = snapshot(folder)
        for other in KINDS[:number] + KINDS[number + 1 :]:
            with pytest.raises(ss.SurveyError, match=r"holds a survey of .*, not of"):
                ss.survey("1-2", folder, **other)
        assert snapshot(folder) == before


@pytest.mark.parametrize(
    "changes",
    [
        {"lower_bound": None},
        {"lower_bound": 1999},
        {"limit": None, "limit_value": None},
        {"difficulty": None},
        {"difficulty": "\x1b[2J"},
        {"win_rate": None},
        {"win_rate": 1.5},
        {"win_rate": float("nan")},
    ],
    ids=repr,
)
def test_an_impossible_par_or_grade_is_damage(cli, tmp_path, changes):
    file = shutil.copytree(GOLDEN / "survey-2", tmp_path / "rows") / "deals-01.parquet"
    table = pq.read_table(file)
    rows = table.to_pylist()
    next(filter(is_unproved, rows)).update(changes)
    pq.write_table(pa.Table.from_pylist(rows, table.schema), file)
    assert f"a row's {next(iter(changes))} is impossible" in cli("report", file.parent).err


def test_a_version_2_survey_is_reported_and_resumed(cli, tmp_path, rows):
    folder = shutil.copytree(GOLDEN / "survey-2", tmp_path / "rows")
    stored = rows(folder)
    assert f"incomplete: {len(stored)} of 20" in cli("report", folder).out
    counts = ss.survey("1-20", folder, shortest=True, grade=True, max_nodes=FEW)
    assert (counts.done, counts.solved_now) == (20, 20 - len(stored))
    assert all(row in rows(folder) for row in stored)


def test_the_report_of_par_and_grades(cli, tmp_path, rows, monkeypatch):
    monkeypatch.setattr("simple_simon._survey.folder.PART_SIZE", 15)
    folder = tmp_path / "rows"
    ss.survey("1-40", folder, shortest=True, grade=True, max_nodes=200_000)
    wins = [row for row in rows(folder) if row["length"]]
    summary = json.loads(cli("report", folder, "--json", "--plot", tmp_path / "plot.svg").out)
    assert summary["par"]["unproved"] == sum(map(is_unproved, wins))
    proved = [row for row in wins if not is_unproved(row)]
    assert 0 < len(proved) < len(wins)
    assert summary["length"]["mean"] == pytest.approx(statistics.mean(r["length"] for r in proved))
    assert summary["par"]["best_found"]["max"] == max(r["length"] for r in wins if is_unproved(r))
    longest = sorted(proved, key=lambda row: -row["length"])[:10]
    assert [row["deal"] for row in summary["par"]["longest"]] == [row["deal"] for row in longest]
    for name, grade in summary["grades"].items():
        pars = [row["length"] for row in proved if row["difficulty"] == name]
        assert grade["deals"] == sum(row["difficulty"] == name for row in wins)
        assert grade["par"].get("max") == max(pars, default=None)
    lengths, rates = ([row[name] for row in proved] for name in ("length", "win_rate"))
    assert summary["win_rate"]["median"] == statistics.median_low(row["win_rate"] for row in wins)
    assert summary["correlation"] == pytest.approx(statistics.correlation(lengths, rates))
    plot = (tmp_path / "plot.svg").read_text("utf-8")
    assert ("Correlation" in plot, "Best found, not proved" in plot) == (True, True)
    assert "Best win found, not proved" in cli("report", folder).out
    assert "The correlation of par and win rate is" in cli("report", folder).out


@pytest.mark.parametrize("kind", KINDS[2:], ids="+".join)
def test_the_report_of_a_survey_without_a_win(cli, tmp_path, kind):
    ss.survey("6-6", tmp_path / "rows", **kind)
    code, out, _ = cli("report", tmp_path / "rows", "--plot", tmp_path / "plot.svg")
    assert (code, "1 unwinnable" in out) == (0, True)


HELD_AT_THE_FIFTH_DEAL = """
import time
from simple_simon_apps.cli import main
from simple_simon._survey import batches, folder, run

run._SECONDS_BETWEEN_STORES = batches._SECONDS_AT_MOST = 0
batches.Batches.take = lambda self, *_: [self.waiting.popleft()]
solve, write = batches.Work.solve, folder.Folder.write
batches.Work.solve = lambda work, *on: time.sleep(600) if work.places[0] == 4 else solve(work, *on)
say = lambda out, part, _: print(len(out.read(part).places), flush=True)
folder.Folder.write = lambda *given: (write(*given), say(*given))
main()
"""
"""The command, with all its deals in one batch. It says how many rows it has stored."""


def test_a_kill_loses_no_row_that_waits_for_a_slow_deal(cli, tmp_path, assert_each_deal_once):
    arguments = ["survey", "1-8", "--shortest", "--max-nodes", str(FEW), "--out", str(tmp_path)]
    command = [sys.executable, "-c", HELD_AT_THE_FIFTH_DEAL, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert 4 in map(int, process.stdout)
        finally:
            process.kill()
    assert json.loads(cli(*arguments, "--json").out)["solved_now"] == 4
    assert_each_deal_once(tmp_path, 1, 8)


def test_a_report_in_which_no_par_is_proved(cli, tmp_path):
    ss.survey("1-5", tmp_path / "rows", shortest=True, grade=True, max_nodes=7500)
    code, out, _ = cli("report", tmp_path / "rows", "--plot", tmp_path / "plot.png")
    assert (code, "proved for 0 of 5" in out, "\nPar  " in out) == (0, True, False)
