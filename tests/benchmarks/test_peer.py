"""Solving beside Freecell Solver, in one process and on one thread."""

import random
import statistics

import pytest

import simple_simon as ss
from simple_simon_apps.bench.peer import NoPeerError, peer_solver
from simple_simon_apps.bench.race import our_solver, race
from simple_simon_apps.bench.timing import duration

pytestmark = pytest.mark.benchmark(group="experiments")
OURS = our_solver()


@pytest.fixture(scope="module")
def peer():
    try:
        return peer_solver()
    except NoPeerError as error:
        pytest.skip(str(error))


def digest(rows):
    seconds, verdicts, nodes = zip(*rows, strict=True)
    return (
        sum(seconds),
        statistics.median(seconds),
        statistics.mean(nodes),
        statistics.median(nodes),
        verdicts.count("winnable"),
    )


def words(total, median, mean_nodes, median_nodes, won):
    return (
        f"{won:,} won, total {total:.4f} s, median {median * 1e6:.1f} us, "
        f"nodes mean {mean_nodes:,.0f} median {median_nodes:,.0f}"
    )


def test_a_thousand_deals(peer, once, figure):
    games = [ss.Game.deal(deal) for deal in range(1, 1001)]
    solvers = {"simple-simon": OURS, "peer at 100,000": peer, "peer at 10,000": peer_solver(10_000)}
    rounds = once(lambda: [[digest(map(run, games)) for run in solvers.values()] for _ in range(3)])
    medians = [
        [statistics.median(values) for values in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    for name, row in zip(solvers, medians, strict=True):
        ratios = f"total {row[0] / medians[0][0]:.0f}x, median {row[1] / medians[0][1]:.1f}x"
        figure(f"deals 1-1000, {name}", f"{words(*row)} ({ratios})")
    assert medians[0][-1] == 944


def test_the_deals_that_both_win(peer, once, figure):
    """What ``bench --peer`` and the README's chart report: neither side's giving up is counted."""
    games = [ss.Game.deal(deal) for deal in range(1, 1001)]
    result = once(lambda: race(games, OURS, peer))
    for name, times in ("total", result.total), ("median", result.median):
        figure(
            f"the {len(result.both)} of deals 1-1000 that both win, {name}",
            f"{duration(times.ours)} against {duration(times.theirs)} ({times.speedup:.1f}x)",
        )
    assert all(ours.verdict != "unknown" for ours, _ in result.others)


def test_ten_thousand_fresh_deals(long, peer, once, figure):
    """Both solvers take every deal, in turns of a hundred. No weight was fitted on these."""
    ours, theirs = [], []

    def experiment():
        for first in range(700_000_001, 700_010_001, 100):
            games = [ss.Game.deal(deal) for deal in range(first, first + 100)]
            ours.extend(map(OURS, games))
            theirs.extend(map(peer, games))

    once(experiment)
    us, them = digest(ours), digest(theirs)
    ratios = f"total {them[0] / us[0]:.0f}x, median {them[1] / us[1]:.1f}x"
    figure("10,000 fresh deals, simple-simon", words(*us))
    figure("10,000 fresh deals, peer at 100,000", f"{words(*them)} ({ratios})")
    assert all(row.verdict != "unknown" for row in ours)


def test_a_million_deals(long, peer, once, figure):
    """The peer takes every 200th deal, in turns with ours."""
    ours, theirs = [], []

    def experiment():
        for first in range(1_000_001, 2_000_001, 10_000):
            games = [ss.Game.deal(deal) for deal in range(first, first + 10_000)]
            ours.extend(map(OURS, games))
            theirs.extend(map(peer, games[::200]))

    once(experiment)
    for name, rows in ("simple-simon", ours), ("peer at 100,000, 5,000 of them", theirs):
        mean = digest(rows)[0] / len(rows)
        figure(f"a million deals, {name}", f"{words(*digest(rows))}, mean {mean * 1e6:.1f} us")
    slowest = 1_000_001 + ours.index(max(ours))
    figure("the slowest of them", f"deal {slowest}, {max(ours)[0]:.2f} s")
    lengths = (len(result.moves) for result in ss.solve_many(range(1_000_001, 2_000_001)))
    figure("their longest win", f"{max(lengths)} moves")
    not_won = (1_000_001 + i for i, row in enumerate(ours) if row.verdict != "winnable")
    assert {result.verdict for result in ss.solve_many(not_won)} == {"unwinnable"}


def test_with_cold_caches(peer, once, figure):
    """Between calls, each solver's tables are pushed out of the caches by other work."""
    other_work = random.Random(1).randbytes(4_000_000)

    def cold(solver, game):
        other_work.count(0)
        return solver(game)

    games = [ss.Game.deal(deal) for deal in range(1_000_001, 1_001_001)]
    rows = once(lambda: [(cold(OURS, game), cold(peer, game)) for game in games])
    ours, theirs = (digest(side)[1] for side in zip(*rows, strict=True))
    figure("median with cold caches", f"{duration(ours)} against {duration(theirs)}")
    assert all(row.verdict != "unknown" for row, _ in rows)
