import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

import simple_simon as ss
from support import COMMAND

pq = pytest.importorskip("pyarrow.parquet")

from simple_simon._survey.summary import wilson  # noqa: E402


def rows(folder):
    return pq.read_table(folder).to_pylist()


def assert_each_deal_once(folder, first, last):
    assert [row["deal"] for row in rows(folder)] == [str(n) for n in range(first, last + 1)]


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "span",
    ["1-300", "ms31900-32199", "solvitaire:0-299", "99999999999999999700-99999999999999999999"],
)
def test_rows_equal_the_results_of_solve(tmp_path, span):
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


def test_pandas_and_duckdb_read_one_table(tmp_path):
    pandas, duckdb = pytest.importorskip("pandas"), pytest.importorskip("duckdb")
    ss.survey("40001-52000", tmp_path)
    assert pandas.read_parquet(tmp_path)["deal"].nunique() == 12_000
    assert duckdb.sql(f"select count(*) from '{tmp_path}/*.parquet'").fetchall() == [(12_000,)]


def test_higher_limits_retry_only_the_unknown_deals(tmp_path):
    first = ss.survey("1-1000", tmp_path, max_nodes=200)
    decided = [row for row in rows(tmp_path) if row["limit"] is None]
    assert first.unknown == 1000 - len(decided) > 0
    assert ss.survey("1-1000", tmp_path, max_nodes=200).solved_now == 0
    again = ss.survey("1-1000", tmp_path)
    assert (again.solved_now, again.winnable, again.unknown) == (first.unknown, 944, 0)
    assert all(row in rows(tmp_path) for row in decided[:20])
    assert_each_deal_once(tmp_path, 1, 1000)
    assert [
        run["max_nodes"] for run in json.loads((tmp_path / "_survey.json").read_text())["runs"]
    ] == [200, None]


def test_a_deal_squeezed_out_of_memory_is_retried_alone(tmp_path):
    assert ss.survey("4160-4170", tmp_path, threads=16, max_memory=30_000_000).unknown == 0


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_survey_resumes(cli, tmp_path, name, code):
    arguments = ["survey", "100001-160000", "--out", str(tmp_path)]
    with subprocess.Popen(
        [*COMMAND, *arguments, "--threads", "1"], stderr=subprocess.PIPE
    ) as process:
        while not list(tmp_path.glob("*.parquet")):
            assert process.poll() is None
            time.sleep(0.01)
        assert "another survey is writing" in cli(*arguments).err
        process.send_signal(getattr(signal, name))
        process.communicate(timeout=10)
    assert process.returncode == code
    assert "incomplete" in cli("report", tmp_path).out
    assert json.loads(cli(*arguments, "--json").out)["solved_now"] <= 50_000
    assert_each_deal_once(tmp_path, 100_001, 160_000)


def test_cancel_keeps_the_rows_so_far(tmp_path):
    cancel = threading.Event()
    stopped = ss.survey(
        "1-9000", tmp_path, cancel=cancel, progress=lambda c: c.done and cancel.set()
    )
    assert 0 < stopped.done == len(rows(tmp_path)) < 9000
    assert ss.survey("1-9000", tmp_path).solved_now == 9000 - stopped.done
    assert_each_deal_once(tmp_path, 1, 9000)


def test_a_full_disk_loses_nothing(cli, tmp_path, monkeypatch):
    sync = os.fsync

    def fill_up(descriptor):
        if list(tmp_path.glob("*.parquet")):
            raise OSError(28, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        code, _, err = cli("survey", "40001-65000", "--out", tmp_path)
    assert (code, "No space left" in err, len(rows(tmp_path))) == (2, True, 10_000)
    assert ss.survey("40001-65000", tmp_path).solved_now == 15_000
    assert_each_deal_once(tmp_path, 40_001, 65_000)


def test_other_folders_are_refused_and_left_alone(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "it holds notes.txt" in cli("survey", "1-9", "--out", tmp_path).err
    assert snapshot(tmp_path) == {"notes.txt": b"mine"}
    assert "is not a survey" in cli("report", tmp_path).err
    ss.survey("1-9", tmp_path / "rows")
    assert (
        "holds a survey of 1-9, not of ms1-9"
        in cli("survey", "ms1-9", "--out", tmp_path / "rows").err
    )
    next((tmp_path / "rows").glob("*.parquet")).write_bytes(b"PAR1")
    assert "is damaged; delete it" in cli("report", tmp_path / "rows").err


def test_the_wilson_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_report(cli, tmp_path):
    counts = ss.survey("1-1000", tmp_path / "rows", max_nodes=1000)
    before, table = snapshot(tmp_path / "rows"), rows(tmp_path / "rows")
    code, out, _ = cli("report", tmp_path / "rows", "--json", "--plot", tmp_path / "plot.png")
    summary = json.loads(out)
    assert (code, summary["complete"], summary["unknown"]) == (0, True, counts.unknown)
    assert summary["interval"] == [
        wilson(counts.winnable, 1000)[0],
        wilson(1000 - counts.unwinnable, 1000)[1],
    ]
    lengths = sorted(row["length"] for row in table if row["length"])
    assert (summary["length"]["median"], summary["length"]["max"]) == (
        lengths[len(lengths) // 2],
        lengths[-1],
    )
    assert summary["hardest"][0]["nodes"] == 1000
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert "95% interval" in cli("report", tmp_path / "rows").out
    assert snapshot(tmp_path / "rows") == before


def test_a_cluster_outlives_a_killed_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {
        "n_workers": 0,
        "host": "127.0.0.1",
        "dashboard_address": None,
        "processes": False,
        "protocol": "tcp",
    }
    with distributed.LocalCluster(**options) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with distributed.Client(cluster) as client:
                client.wait_for_workers(2, timeout=60)
            counts = ss.survey(
                "100001-140000",
                tmp_path,
                scheduler=cluster.scheduler_address,
                progress=lambda counts: counts.done and workers[0].kill(),
            )
            assert (workers[0].poll() is not None, counts.unknown) == (True, 0)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert_each_deal_once(tmp_path, 100_001, 140_000)
