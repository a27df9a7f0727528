"""Surveys on real Dask schedulers and workers, which these tests start on 127.0.0.1."""

import subprocess
import sys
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


def test_a_cluster_outlives_a_killed_worker(tmp_path, serve, small_parts, assert_each_deal_once):
    address = serve().address
    victim, _ = serve(address), serve(address)
    # Eight of the 20 batches are out when the first comes back.
    counts = ss.survey(
        "1-2000", tmp_path, scheduler=address, progress=lambda c: c.done and victim.kill()
    )
    assert (victim.wait(timeout=60) != 0, counts.unknown) == (True, 0)
    assert_each_deal_once(tmp_path, 1, 2000)


def test_a_cluster_finds_the_par_and_grades_of_boards(tmp_path, serve, rows):
    games = map(ss.Game.deal, range(1, 8))
    lines = (" | ".join(" ".join(map(str, column)) for column in game.columns) for game in games)
    (file := tmp_path / "boards.txt").write_text("\n".join(lines), "utf-8")
    serve(address := serve().address)
    options = {"shortest": True, "grade": True, "max_nodes": 1000}
    ss.survey(file, tmp_path / "there", scheduler=address, **options)
    ss.survey(file, tmp_path / "here", **options)
    there, here = ([r | {"seconds": 0} for r in rows(tmp_path / at)] for at in ("there", "here"))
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
    worker = serve(address, prelude="import simple_simon; simple_simon.__version__ = '0.0.1'")
    code, _, err = cli("survey", "1-100", "--out", tmp_path, "--scheduler", address)
    assert (code, err.count("\n")) == (2, 1)
    assert f"the Dask worker at {worker.address} lacks" in err
    assert "it has 0.0.1" in err
