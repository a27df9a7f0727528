"""A survey beside `solve_many`, and the rows that its one writing process can take."""

import statistics
import time

import pytest

import simple_simon as ss
from simple_simon._survey.job import Job, Kind, Work

DEALS = range(100_001, 200_001)
ROUNDS = 3


@pytest.mark.benchmark(group="experiments")
def test_rates(long, once, figure, tmp_path_factory):
    pytest.importorskip("pyarrow")

    def survey(threads):
        span = f"{DEALS[0]}-{DEALS[-1]}"
        return ss.survey(span, tmp_path_factory.mktemp("rows"), threads=threads).done

    def solve_many(threads):
        return sum(1 for _ in ss.solve_many(DEALS, threads=threads))

    def rate(run, threads):
        started = time.perf_counter()
        assert run(threads) == len(DEALS)
        return len(DEALS) / (time.perf_counter() - started)

    cases = [(run, threads) for threads in (1, 2) for run in (solve_many, survey)]
    rounds = once(lambda: [[rate(*case) for case in cases] for _ in range(ROUNDS)])
    for (run, threads), rates in zip(cases, zip(*rounds, strict=True), strict=True):
        figure(f"{run.__name__}, {threads} threads", f"{statistics.median(rates):,.0f} deals/s")


KINDS = {"verdicts": Kind(), "par and grades": Kind(shortest=True, grade=True)}


def capacity(rows, writer_seconds, seconds_a_deal):
    rate = rows / writer_seconds
    return f"{rate:,.0f} rows/s, which keeps {rate * seconds_a_deal:,.0f} cores busy"


def sample(kind, deals):
    """Real rows, and the CPU seconds that one takes to make."""
    job, started = Job(None, None, None, kind), time.process_time()
    rows = []
    while len(rows) < deals:
        rows += job.solve(Work("", DEALS[len(rows) : deals]))
    return rows, (time.process_time() - started) / deals


@pytest.mark.benchmark(group="experiments")
@pytest.mark.parametrize(
    ("name", "solved", "written"),
    [("verdicts", 50_000, 1_000_000), ("par and grades", 200, 50_000)],
)
def test_the_writer_alone(long, once, figure, tmp_path, monkeypatch, name, solved, written):
    """Each batch is answered at once, with rows that were solved before. Sizes are as ever."""
    pytest.importorskip("pyarrow")
    ss.survey("1-1", tmp_path / "imports")
    real, seconds_a_deal = sample(KINDS[name], solved)
    rows = [real[at % solved]._replace(deal=str(at + 1)) for at in range(written)]
    monkeypatch.setattr(Job, "solve", lambda job, work, stop: [rows[n - 1] for n in work.numbers])

    def experiment():
        started = time.perf_counter()
        counts = ss.survey(f"1-{written}", tmp_path / "rows", threads=1, **KINDS[name]._asdict())
        assert counts.done == written
        return time.perf_counter() - started

    figure(f"the writer alone, {name}", capacity(written, once(experiment), seconds_a_deal))


@pytest.mark.benchmark(group="experiments")
def test_the_writer_of_a_cluster(long, once, figure, tmp_path):
    """The CPU time of this process, in which Dask's client also runs. The scheduler has its own.

    The worker answers at once, so that little of that time is spent on waiting.
    """
    pytest.importorskip("pyarrow")
    distributed = pytest.importorskip("distributed")
    ss.survey("1-1", tmp_path / "imports")
    real, seconds_a_deal = sample(Kind(), 50_000)

    def answer_at_once():
        Job.solve = lambda job, work: [
            real[number % len(real)]._replace(deal=str(number)) for number in work.numbers
        ]

    def experiment():
        started = time.process_time()
        counts = ss.survey(range(1, 1_000_001), tmp_path / "rows", scheduler=address)
        return counts.done, time.process_time() - started

    with distributed.SubprocessCluster(
        host="127.0.0.1", n_workers=1, threads_per_worker=1, dashboard_address="127.0.0.1:0"
    ) as cluster:
        address = cluster.scheduler_address
        with distributed.Client(address) as client:
            client.wait_for_workers(1)
            client.run(answer_at_once)
        figure("the writer of a cluster, verdicts", capacity(*once(experiment), seconds_a_deal))
