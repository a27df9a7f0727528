"""Running, stopping and resuming a survey on this machine."""

import json
import os
import signal
import statistics
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import simple_simon as ss

pytest.importorskip("pyarrow")

HELD_AFTER_ONE_PART = """
import time
from simple_simon_apps.cli import main
from simple_simon._survey import folder
from simple_simon._survey.batches import Work

folder.PART_SIZE = 100
solve, write = Work.solve, folder.Folder.write

def held(work, runner, seconds):
    while work.first > 100 and runner.rows("", 1, bytes(2), None, 1)[0]:  # Until it is cancelled.
        time.sleep(0.01)
    return solve(work, runner, seconds)

Work.solve = held
folder.Folder.write = lambda *arguments: (write(*arguments), print("stored", flush=True))
main()
"""
"""The command, changed so that it stores one part, says so, and then waits to be stopped."""


@pytest.mark.parametrize(
    "span",
    ["1-300", "ms31900-32199", "solvitaire:0-299", "99999999999999999700-99999999999999999999"],
)
def test_rows_equal_the_results_of_solve(tmp_path, rows, span):
    counts = ss.survey(span, tmp_path)
    table = rows(tmp_path)
    assert (counts.done, counts.total, len({row["deal"] for row in table})) == (300, 300, 300)
    for row in table:
        result = ss.solve(ss.Game.deal(row["deal"]))
        assert (row["verdict"], row["length"], row["nodes"], row["limit"]) == (
            result.verdict,
            len(result.moves) or None,
            result.nodes,
            None,
        )
    assert ss.survey(span, tmp_path) == replace(counts, solved_now=0)


def test_a_range_is_as_good_as_its_text(tmp_path):
    counts = ss.survey(range(1, 21), tmp_path)
    expected = {"total": 20, "done": 20, "winnable": 18, "unwinnable": 2, "unknown": 0}
    assert counts.to_dict() == {**expected, "solved_now": 20}
    assert ss.survey("1-20", tmp_path).solved_now == 0
    for bad in range(1, 21, 2), range(5, 5), range(20), range(-3, 5):
        with pytest.raises(ss.ParseError):
            ss.survey(bad, tmp_path)


def test_pandas_and_duckdb_read_one_table(tmp_path):
    pandas, duckdb = pytest.importorskip("pandas"), pytest.importorskip("duckdb")
    ss.survey("40001-52000", tmp_path, max_nodes=0)
    (tmp_path / "deals-50001.parquet").write_bytes(b"This will be set aside.")
    assert ss.survey("40001-52000", tmp_path, max_nodes=0).solved_now == 2000
    assert pandas.read_parquet(tmp_path)["deal"].nunique() == 12_000
    assert duckdb.sql(f"select count(*) from '{tmp_path}/*.parquet'").fetchall() == [(12_000,)]


def test_higher_limits_retry_only_the_unknown_deals(tmp_path, rows, assert_each_deal_once):
    median = statistics.median_low(result.nodes for result in ss.solve_many(range(1, 1001)))
    first = ss.survey("1-1000", tmp_path, max_nodes=median)
    decided = [row for row in rows(tmp_path) if row["limit"] is None]
    assert first.unknown == 1000 - len(decided) > 0
    assert ss.survey("1-1000", tmp_path, max_nodes=median).solved_now == 0
    again = ss.survey("1-1000", tmp_path)
    assert (again.solved_now, again.winnable, again.unknown) == (first.unknown, 944, 0)
    now = rows(tmp_path)
    assert all(row in now for row in decided)
    assert_each_deal_once(tmp_path, 1, 1000)
    manifest = json.loads((tmp_path / "_survey.json").read_text("utf-8"))
    assert [run["max_nodes"] for run in manifest["runs"]] == [median, None]


@pytest.mark.parametrize("kind", [{}, {"grade": True}], ids=["verdicts", "grades"])
def test_no_row_depends_on_a_threads_share_of_the_memory(tmp_path, rows, kind):
    def survey(name, **options):
        counts = ss.survey("1-20", folder := tmp_path / name, **options, **kind)
        return counts.unknown, counts.solved_now, [row | {"seconds": 0} for row in rows(folder)]

    enough = next(2**n for n in range(10, 40) if not survey(str(n), threads=1, max_memory=2**n)[0])
    assert survey("shared", threads=16, max_memory=enough) == survey("alone", threads=1)


def test_the_manifest_is_plain_json_whatever_the_limits(tmp_path):
    ss.survey("1-5", tmp_path, timeout=float("inf"), max_nodes=10**30, max_memory=1e9)
    json.loads((tmp_path / "_survey.json").read_text("utf-8"), parse_constant=pytest.fail)
    assert ss.survey("1-5", tmp_path).solved_now == 0


@pytest.mark.parametrize("option", ["--timeout", "--max-nodes", "--max-memory"])
def test_an_unknown_names_the_option_that_raises_its_limit(cli, tmp_path, option):
    survey = "survey", "1-20", "--out", tmp_path, option, 0
    for command, code in (survey, 4), (survey, 4), (("report", tmp_path), 0):
        text, data = cli(*command), cli(*command, "--json")
        advice = text.out.splitlines()[-1]
        assert (text.code, text.out.count("--"), data.err) == (code, 1, advice + "\n")
        assert advice.startswith(f"{json.loads(data.out)['unknown']} deals stayed unknown")
        assert advice.endswith(f"a higher {option}.")
    assert "--" not in cli("survey", "1-20", "--out", tmp_path).out + cli("report", tmp_path).out


@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_a_stopped_survey_resumes(cli, tmp_path, small_parts, assert_each_deal_once, how):
    if how == "interrupt" and os.name != "posix":
        pytest.skip("needs signals")
    arguments = ["survey", "1-300", "--out", str(tmp_path)]
    command = [sys.executable, "-c", HELD_AFTER_ONE_PART, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"stored"
            assert "another survey is writing" in cli(*arguments).err
            if how == "interrupt":
                process.send_signal(signal.SIGINT)
                assert process.wait(timeout=60) == 130
        finally:
            process.kill()
    assert "incomplete: 100 of 300" in cli("report", tmp_path).out
    assert json.loads(cli(*arguments, "--json").out)["solved_now"] == 200
    assert_each_deal_once(tmp_path, 1, 300)


def test_cancel_keeps_the_rows_so_far(tmp_path, rows, assert_each_deal_once):
    cancel = threading.Event()
    # One thread has two batches of 500 deals when the first comes back.
    stopped = ss.survey(
        "1-2500", tmp_path, threads=1, cancel=cancel, progress=lambda c: c.done and cancel.set()
    )
    assert 0 < stopped.done == len(rows(tmp_path)) < 2500
    assert ss.survey("1-2500", tmp_path).solved_now == 2500 - stopped.done
    assert_each_deal_once(tmp_path, 1, 2500)


def test_a_full_disk_loses_nothing(cli, tmp_path, monkeypatch, small_parts, assert_each_deal_once):
    write = ss._core.write_file

    def fill_up(path, data):
        if list(tmp_path.glob("*.parquet")):
            raise OSError(28, "No space left on device")
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(ss._core, "write_file", fill_up)
        code, _, err = cli("survey", "1-300", "--out", tmp_path)
    assert (code, "No space left" in err) == (2, True)
    assert ss.survey("1-300", tmp_path).solved_now == 200
    assert_each_deal_once(tmp_path, 1, 300)


def test_rows_that_a_cancelled_survey_cannot_store_are_an_error(tmp_path, monkeypatch):
    cancel = threading.Event()

    def fill_up(path, data):
        raise OSError(28, "No space left on device")

    def stop(counts):
        if counts.done:
            monkeypatch.setattr(ss._core, "write_file", fill_up)
            cancel.set()

    with pytest.raises(OSError, match="No space left"):
        ss.survey("1-2500", tmp_path, threads=1, cancel=cancel, progress=stop)
