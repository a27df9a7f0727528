"""A survey beside `solve_many`, and how many cores its command and its scheduler can keep busy."""

import functools
import math
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

import simple_simon as ss
from simple_simon._survey.job import Job, Kind
from support import COMMAND

pytest.importorskip("pyarrow")

pytestmark = pytest.mark.benchmark(group="experiments")

DEALS = range(100_001, 200_001)
PART = 10_000
ROUNDS = 3


@pytest.fixture
def survey(tmp_path_factory):
    ss.survey("1-1", tmp_path_factory.mktemp("imports"))
    return lambda deals, **options: (
        ss.survey(deals, tmp_path_factory.mktemp("rows"), **options).done
    )


def spent(run, *clocks):
    """The seconds that pass on each clock during `run`."""
    before = [clock() for clock in clocks]
    run()
    return [clock() - start for clock, start in zip(clocks, before, strict=True)]


def test_rates(long, once, figure, survey):
    runs = {
        "solve_many": lambda threads: sum(1 for _ in ss.solve_many(DEALS, threads=threads)),
        "survey": lambda threads: survey(DEALS, threads=threads),
    }

    def rate(name, threads):
        return len(DEALS) / spent(lambda: runs[name](threads), time.perf_counter)[0]

    cases = [(name, threads) for threads in (1, 2) for name in runs]
    rounds = once(lambda: [[rate(*case) for case in cases] for _ in range(ROUNDS)])
    for (name, threads), rates in zip(cases, zip(*rounds, strict=True), strict=True):
        figure(f"{name}, {threads} threads", f"{statistics.median(rates):,.0f} deals/s")


def places(count):
    return b"".join(place.to_bytes(2, "little") for place in range(count))


@pytest.fixture(scope="module")
def real():
    """A real part's columns, and the processor time that solving a deal takes."""
    runner = Job(None, None, None, Kind()).runner(1)
    started = time.process_time()
    parts = [
        runner.rows("", first, places(PART), None, math.inf) for first in DEALS[: 5 * PART : PART]
    ]
    return parts[0][1], (time.process_time() - started) / (5 * PART)


def answering_at_once(columns):
    """Stands in for `Job.runner`, so that parts come as fast as from many cores."""
    runner = SimpleNamespace(
        rows=lambda prefix, first, wanted, *_: (len(wanted) // 2, columns), cancel=lambda: None
    )
    return lambda job, threads: runner


def capacity(rows, seconds, seconds_a_deal):
    return (
        f"{rows / seconds:,.0f} rows/s, or {1000 * seconds * PART / rows:.1f} ms a part, "
        f"which keeps {rows * seconds_a_deal / seconds:,.0f} cores busy"
    )


AT_ONCE = pytest.mark.parametrize(
    ("how", "rows"), [("answered at once", 10_000_000), ("solved", 1_000_000)]
)


@AT_ONCE
def test_the_command_on_threads(long, once, figure, survey, real, monkeypatch, how, rows):
    """The processor time of the thread that hands out the deals and stores the files.

    When nothing is solved, the rest of the process's time is that of encoding them.
    """
    if how == "answered at once":
        monkeypatch.setattr(Job, "runner", answering_at_once(real[0]))

    def run():
        assert survey(range(1, 1 + rows), threads=2) == rows

    own, whole = once(lambda: spent(run, time.thread_time, time.process_time))
    figure(f"the command on threads, {how}", capacity(rows, own, real[1]))
    if how == "answered at once":
        figure("the same, with all its threads", capacity(rows, whole, real[1]))


def test_the_command_with_par_and_grades(long, once, figure, survey, monkeypatch):
    """Each batch is answered at once, but claims the time of real deals, and so has their size."""
    from simple_simon._survey import batches, part_file, rows

    job, deals = Job(None, None, None, Kind(shortest=True, grade=True)), 100
    started = time.process_time()
    columns = job.runner(1).rows("", DEALS[0], places(deals), None, math.inf)
    seconds_a_deal = (time.process_time() - started) / deals
    table = rows.from_columns(*columns, job)

    @functools.cache
    def answer(count):
        some = table.take([at % deals for at in range(count)])
        seconds = count * seconds_a_deal
        return batches.Answer(count, part_file.encode(some), rows.tally_of(some), seconds)

    monkeypatch.setattr(batches.Work, "solve", lambda work, *_: answer(len(work.places) // 2))

    def run():
        assert survey(DEALS[:20_000], threads=1, shortest=True, grade=True) == 20_000

    [own] = once(lambda: spent(run, time.thread_time))
    figure("the command on threads, par and grades", capacity(20_000, own, seconds_a_deal))


@contextmanager
def cluster():
    """A client of a scheduler with two workers, each in a process of its own."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 40}
    with (
        distributed.SubprocessCluster(n_workers=2, threads_per_worker=1, **options) as running,
        distributed.Client(running.scheduler_address) as client,
    ):
        client.wait_for_workers(2)
        yield client


@AT_ONCE
def test_the_command_on_a_cluster(long, once, figure, survey, real, how, rows):
    """The processor time of this process, in which Dask's client runs, and of the scheduler.

    When two workers really solve the deals, much of that goes on heartbeats while they wait.
    """
    with cluster() as client:
        address = client.scheduler.address
        if how == "answered at once":
            stand_in = answering_at_once(real[0])
            client.run(lambda: setattr(Job, "runner", stand_in))
        survey("1-10000", scheduler=address)  # The workers load their libraries.

        def run():
            assert survey(range(1, 1 + rows), scheduler=address) == rows

        clocks = time.process_time, lambda: client.run_on_scheduler(lambda: time.process_time())
        own, scheduling = once(lambda: spent(run, *clocks))
    figure(f"the command on Dask, {how}", capacity(rows, own, real[1]))
    figure(f"the scheduler, {how}", capacity(rows, scheduling, real[1]))


def test_boards_against_deals(long, once, figure, survey, tmp_path):
    lines = (ss.Game.deal(number).to_text() for number in DEALS)
    (file := tmp_path / "boards.txt").write_text("\n".join(lines), "utf-8")

    def seconds(deals):
        return spent(lambda: survey(deals, threads=1), time.process_time)[0]

    ratios = once(lambda: [seconds(file) / seconds(DEALS) for _ in range(5)])
    figure("boards against the same deals", f"{statistics.median(ratios):.2f} times as long")


PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs the peak in kilobytes")
@pytest.mark.parametrize("rows", [100_000, 2_000_000])
def test_the_commands_memory(long, once, figure, tmp_path, rows):
    def peak(name, *options):
        survey = "survey", f"1-{rows}", "--out", tmp_path / name, *options
        kilobytes = subprocess.check_output([sys.executable, "-c", PEAK, *COMMAND, *survey])
        figure(f"the command's memory on {name}, {rows:,} deals", f"{int(kilobytes) / 1000:.0f} MB")

    with cluster() as client:
        once(lambda: (peak("threads"), peak("Dask", "--scheduler", client.scheduler.address)))
