"""Surveys on real Dask schedulers and workers, which these tests start on 127.0.0.1."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import simple_simon as ss
from support import COMMAND

pytest.importorskip("pyarrow")
distributed = pytest.importorskip("distributed")

SERVER = """
import asyncio, sys
from distributed import Scheduler, Worker

async def serve(address=None):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
    server = Worker(address, nthreads=1, **options) if address else Scheduler(port=0, **options)
    async with server:
        print(server.address, flush=True)
        await server.finished()

asyncio.run(serve(*sys.argv[1:]))
"""
WITHOUT_THE_PACKAGE = "import sys; sys.modules['simple_simon'] = None"
ANOTHER_DASK = """
import distributed.versions as versions
info = versions.get_package_info
versions.get_package_info = lambda names: info(names) | {"distributed": "2020.1.0"}
"""
HOLDING_ITS_BATCHES = """
import time
from simple_simon._survey.batches import Work
Work.solve = lambda *given: (print("holding", flush=True), time.sleep(600))
"""


@pytest.fixture
def start():
    """Starts a process that is killed when the test ends."""
    with ExitStack() as stack:

        def start(command, stderr=subprocess.DEVNULL):
            process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8"
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def serve(start):
    """Starts a scheduler or, given a scheduler's address, a worker. Returns once it listens."""

    def serve(*address, prelude=""):
        process = start([sys.executable, "-c", prelude + SERVER, *address])
        process.address = process.stdout.readline().strip()
        assert process.address
        return process

    return serve


def timeless(rows):
    return [row | {"seconds": 0} for row in rows]


def test_a_cluster_outlives_a_killed_worker(tmp_path, serve, small_parts, rows):
    address = serve().address
    with ThreadPoolExecutor() as pool:
        victim, *_ = pool.map(serve, [address] * 3)
    # Each worker has two tasks when the first comes back.
    options = {"scheduler": address, "progress": lambda counts: counts.done and victim.kill()}
    there = ss.survey("1-3000", tmp_path / "there", **options)
    assert (victim.wait(timeout=60) != 0, there) == (True, ss.survey("1-3000", tmp_path / "here"))
    assert timeless(rows(tmp_path / "there")) == timeless(rows(tmp_path / "here"))


def test_workers_that_run_out_of_time_send_what_they_have(tmp_path, serve, monkeypatch, rows):
    monkeypatch.setattr("simple_simon._survey.folder.PART_SIZE", 3)
    hurried = "import simple_simon._survey.batches as b; b._SECONDS_AT_MOST = 0"
    serve(address := serve().address, prelude=hurried)
    seen = []
    ss.survey("1-40", tmp_path / "there", scheduler=address, progress=seen.append)
    ss.survey("1-40", tmp_path / "here")
    assert [counts.done for counts in seen] == list(range(41))
    assert timeless(rows(tmp_path / "there")) == timeless(rows(tmp_path / "here"))


def test_a_cluster_resumes_and_retries(tmp_path, serve, small_parts, assert_each_deal_once):
    serve(address := serve().address)
    cancel = threading.Event()
    options = {"cancel": cancel, "progress": lambda counts: counts.done and cancel.set()}
    first = ss.survey("1-1000", tmp_path, scheduler=address, max_nodes=100, **options)
    assert 0 < first.unknown < first.done < 1000
    again = ss.survey("1-1000", tmp_path, scheduler=address)
    assert again == ss.SurveyCounts(1000, 944, 56, 0, 1000 - first.done + first.unknown)
    assert_each_deal_once(tmp_path, 1, 1000)


def test_a_survey_goes_on_after_another_client_restarts_the_cluster(
    tmp_path, serve, caplog, assert_each_deal_once
):
    address = serve().address
    holding = serve(address, prelude=HOLDING_ITS_BATCHES)

    def restart():
        holding.stdout.readline()
        holding.kill()
        with distributed.Client(address, set_as_default=False) as other:
            other.restart(wait_for_workers=False)
        serve(address)

    with ThreadPoolExecutor() as pool:
        restarted = pool.submit(restart)
        assert ss.survey("1-1000", tmp_path, scheduler=address).winnable == 944
        restarted.result()
    assert caplog.text.count("was restarted; the survey goes on") == 1
    assert_each_deal_once(tmp_path, 1, 1000)


@pytest.mark.parametrize("who", ["scheduler", "worker"])
def test_another_release_of_dask_is_named_with_ours(cli, tmp_path, serve, who):
    odd = scheduler = serve(prelude=ANOTHER_DASK if who == "scheduler" else "")
    if who == "worker":
        odd = serve(scheduler.address, prelude=ANOTHER_DASK)
    code, _, err = cli("survey", "1-100", "--out", tmp_path, "--scheduler", scheduler.address)
    assert (code, err.count("\n")) == (2, 1)
    assert f"the Dask {who} at {odd.address} has Dask 2020.1.0" in err
    assert f"this machine has Dask {distributed.__version__}" in err


def test_a_cluster_finds_the_par_grades_and_wins_of_boards(tmp_path, serve, rows):
    games = map(ss.Game.deal, range(1, 8))
    lines = (" | ".join(" ".join(map(str, column)) for column in game.columns) for game in games)
    (file := tmp_path / "boards.txt").write_text("\n".join(lines), "utf-8")
    serve(address := serve().address)
    options = {"shortest": True, "grade": True, "moves": True, "max_nodes": 1000}
    ss.survey(file, tmp_path / "there", scheduler=address, **options)
    ss.survey(file, tmp_path / "here", **options)
    there, here = (timeless(rows(tmp_path / at)) for at in ("there", "here"))
    assert (there, len(here)) == (here, 7)


def test_no_workers_and_a_lost_scheduler_take_a_line_each(tmp_path, start, serve):
    scheduler = serve()
    arguments = "survey", "1-100", "--out", tmp_path, "--scheduler", scheduler.address
    survey = start([*COMMAND, *arguments], stderr=subprocess.PIPE)
    assert "waiting for workers" in survey.stderr.readline()
    scheduler.kill()
    assert survey.wait(timeout=120) == 2
    [line] = survey.stderr.readlines()
    assert f"lost the Dask scheduler at {scheduler.address}" in line
    assert "run the same command again" in line


def test_a_scheduler_without_the_package_is_named(cli, tmp_path, serve):
    address = serve(prelude=WITHOUT_THE_PACKAGE).address
    code, _, err = cli("survey", "1-100", "--out", tmp_path, "--scheduler", address)
    assert (code, err.count("\n")) == (2, 1)
    assert f"the Dask scheduler at {address} lacks the package simple-simon" in err


def test_a_worker_of_another_release_is_named(cli, tmp_path, serve):
    address = serve().address
    worker = serve(address, prelude="import simple_simon; simple_simon._core.VERSION = '0.0.1'")
    code, _, err = cli("survey", "1-100", "--out", tmp_path, "--scheduler", address)
    assert (code, err.count("\n")) == (2, 1)
    assert f"the Dask worker at {worker.address} lacks" in err
    assert "it has 0.0.1" in err
