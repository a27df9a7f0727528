"""A survey beside `solve_many`."""

import statistics
import time

import pytest

import simple_simon as ss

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
