"""Solving beside Freecell Solver, in one process and on one thread."""

import os
import statistics
import time

import pytest

import simple_simon as ss
from support import names

pytestmark = pytest.mark.benchmark(group="experiments")
ROUNDS = 3


@pytest.fixture(scope="module")
def peer():
    os.environ["FREECELL_SOLVER_QUIET"] = "1"
    try:
        from freecell_solver import FreecellSolver

        solver = FreecellSolver()
    except (ImportError, OSError):
        pytest.skip("needs the package freecell-solver and Freecell Solver's library")
    solver.input_cmd_line(["-g", "simple_simon", "-l", "tlm"])
    return solver


def time_ours(games):
    """Each deal's seconds, nodes and whether it was won. The time includes reading the line."""
    for game in games:
        started = time.perf_counter()
        result = ss.solve(game)
        moves = result.moves
        yield time.perf_counter() - started, result.nodes, bool(moves)


def time_theirs(peer, games, cap):
    for board in ["".join(" ".join(column) + "\n" for column in names(game)) for game in games]:
        started = time.perf_counter()
        peer.recycle()
        peer.limit_iterations(cap)
        status = peer.solve_board(board)
        yield time.perf_counter() - started, peer.get_num_times(), status == 0


def digest(rows):
    seconds, nodes, won = zip(*rows, strict=True)
    return (
        sum(seconds),
        statistics.median(seconds),
        statistics.mean(nodes),
        statistics.median(nodes),
        sum(won),
    )


def words(total, median, mean_nodes, median_nodes, won):
    return (
        f"{won:,} won, total {total:.4f} s, median {median * 1e6:.1f} us, "
        f"nodes mean {mean_nodes:,.0f} median {median_nodes:,.0f}"
    )


def test_a_thousand_deals(peer, once, figure):
    games = [ss.Game.deal(deal) for deal in range(1, 1001)]
    solvers = {
        "simple-simon": lambda: time_ours(games),
        "peer at 100,000": lambda: time_theirs(peer, games, 100_000),
        "peer at 10,000": lambda: time_theirs(peer, games, 10_000),
    }
    rounds = once(lambda: [[digest(run()) for run in solvers.values()] for _ in range(ROUNDS)])
    medians = [
        [statistics.median(values) for values in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    for name, row in zip(solvers, medians, strict=True):
        ratios = f"total {row[0] / medians[0][0]:.0f}x, median {row[1] / medians[0][1]:.1f}x"
        figure(f"deals 1-1000, {name}", f"{words(*row)} ({ratios})")
    assert medians[0][-1] == 944


def test_a_million_deals(long, peer, once, figure):
    """The peer takes every 200th deal, in turns with ours."""
    ours, theirs = [], []

    def experiment():
        for first in range(1_000_001, 2_000_001, 10_000):
            games = [ss.Game.deal(deal) for deal in range(first, first + 10_000)]
            ours.extend(time_ours(games))
            theirs.extend(time_theirs(peer, games[::200], 100_000))

    once(experiment)
    for name, rows in ("simple-simon", ours), ("peer at 100,000, 5,000 of them", theirs):
        mean = digest(rows)[0] / len(rows)
        figure(f"a million deals, {name}", f"{words(*digest(rows))}, mean {mean * 1e6:.1f} us")
    slowest = 1_000_001 + ours.index(max(ours))
    figure("the slowest of them", f"deal {slowest}, {max(ours)[0]:.2f} s")
    not_won = (1_000_001 + i for i, row in enumerate(ours) if not row[2])
    assert {result.verdict for result in ss.solve_many(not_won)} == {"unwinnable"}
