"""Limits, interrupts, threads and processes. The clock is read only with wide slack."""

import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest

import simple_simon as ss
from simple_simon._core import Limits, short_win
from support import HARD_LOST_DEAL, SLOW_DEAL, assert_wins, thrown_away

SLACK = 2.0
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def already_set():
    event = threading.Event()
    event.set()
    return event


ZERO_LIMITS = [
    ({"timeout": 0}, "time"),
    ({"max_nodes": 0}, "nodes"),
    ({"max_memory": 0}, "memory"),
    ({"cancel": already_set()}, "cancelled"),
]
SEARCHES = [ss.solve, ss.hint, ss.analyze, ss.review, ss.explain, ss.prove, ss.difficulty]


@pytest.mark.parametrize(("limits", "limit"), ZERO_LIMITS)
def test_a_limit_of_zero_leaves_every_question_open(limits, limit):
    game, _ = thrown_away()
    for result in ss.solve(game, **limits), *ss.solve_many([game, 1], **limits):
        assert (result.verdict, result.limit, result.moves) == ("unknown", limit, ())
    assert set(ss.analyze(game.start, **limits).values()) == {ss.Verdict.UNKNOWN}
    assert (ss.review(game, **limits).status, ss.review(game, **limits).limit) == (
        "undecided",
        limit,
    )
    for search in ss.hint, ss.explain, ss.prove, ss.difficulty:
        with pytest.raises(ss.UndecidedError) as raised:
            search(game, **limits)
        assert pickle.loads(pickle.dumps(raised.value)).limit == limit


@pytest.mark.parametrize(
    "search", [*SEARCHES, lambda game, **limits: ss.solve_many([game], **limits)]
)
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("timeout", -1, ValueError),
        ("timeout", float("nan"), ValueError),
        ("timeout", -(10**400), ValueError),
        ("timeout", "5", TypeError),
        ("timeout", True, TypeError),
        ("max_nodes", True, TypeError),
        ("max_nodes", float("inf"), TypeError),
        ("max_nodes", -(10**40), ValueError),
        ("max_nodes", -1, ValueError),
        ("max_nodes", 1.5, TypeError),
        ("max_memory", -1, ValueError),
        ("cancel", True, TypeError),
    ],
)
def test_a_bad_limit_is_named(search, name, value, error):
    with pytest.raises(error, match=name):
        search(ss.Game.deal(1), **{name: value})


def test_huge_limits_are_no_limits():
    game = ss.Game.deal(1)
    assert ss.solve(game, timeout=float("inf"), max_nodes=10**40, max_memory=1e30) == ss.solve(game)
    assert ss.solve(game, timeout=10**400) == ss.solve(game, timeout=Fraction(99)) == ss.solve(game)


@pytest.mark.parametrize("keyword", ["timeout", "max_nodes", "max_memory"])
def test_an_unknown_names_what_raises_the_limit(keyword, cli):
    game, option = ss.Game.deal(24), "--" + keyword.replace("_", "-")
    with pytest.raises(ss.UndecidedError, match=f"raise it with {keyword}$"):
        ss.hint(game, **{keyword: 0})
    assert f"with {keyword}" in str(ss.review(game, **{keyword: 0}))
    assert f"with {keyword}" in repr(ss.solve(game, **{keyword: 0}))
    for command in ("solve", 24), ("hint", 24), ("review", 24), ("deals", "1-2"):
        code, out, err = cli(*command, option, 0)
        assert (code, f"with {option}" in out + err) == (4, True)
    for command in "hint", "review":
        assert option in json.loads(cli(command, 24, option, 0, "--json").out)["text"]


def test_a_cancelled_search_has_no_limit_to_raise():
    game, cancel = ss.Game.deal(24), already_set()
    said = [repr(ss.solve(game, cancel=cancel)), str(ss.review(game, cancel=cancel))]
    assert "aise" not in " ".join([*said, str(ss.UndecidedError(ss.Limit.CANCELLED))])


def test_shortening_for_a_while_keeps_the_verdict_and_the_callers_limits():
    game = ss.Game.deal(SLOW_DEAL)
    plain = ss.solve(game)
    for max_nodes, most in (None, plain.nodes + 9000), (plain.nodes + 5, plain.nodes + 5):
        result = short_win(game, 9000, Limits(None, max_nodes, None).budget())
        assert (result.nodes, len(result.moves) <= len(plain.moves)) == (most, True)
        assert_wins(game, result.moves)


def test_searches_that_share_a_budget_spend_it_between_them():
    game = ss.Game.deal(HARD_LOST_DEAL)
    nodes = ss.solve(game).nodes
    budget = Limits(None, nodes + 100, None).budget()
    assert [short_win(game, 600_000, budget).nodes for _ in range(3)] == [nodes, 100, 0]

    budget = Limits(0.05, None, None).budget()
    short_win(ss.Game.deal(SLOW_DEAL), 10**12, budget)
    assert short_win(ss.Game.deal(24), 0, budget).limit == "time"


def test_limits_stop_a_long_proof():
    game = ss.Game.deal(HARD_LOST_DEAL)
    nodes = ss.solve(game).nodes - 1
    cut = ss.solve(game, max_nodes=nodes)
    assert (cut.verdict, cut.limit, cut.nodes) == ("unknown", "nodes", nodes)
    assert ss.solve(game, max_memory=1_000_000).limit == "memory"


def test_a_timeout_keeps_the_best_win():
    game = ss.Game.deal(SLOW_DEAL)
    timeout = 0.2 + 4 * ss.solve(game).seconds  # Enough for the first win, also on a busy machine.
    started = time.perf_counter()
    result = ss.solve(game, shortest=True, timeout=timeout)
    assert timeout <= time.perf_counter() - started < timeout + SLACK
    assert (result.verdict, result.limit, result.optimal) == ("winnable", "time", False)
    assert_wins(game, result.moves)


@pytest.mark.parametrize(
    "search", [ss.solve, lambda game, **options: list(ss.solve_many([game] * 9, **options))[-1]]
)
def test_another_thread_runs_meanwhile_and_can_cancel(search):
    cancel, started = threading.Event(), time.perf_counter()
    threading.Timer(0.2, cancel.set).start()
    assert (
        search(ss.Game.deal(SLOW_DEAL), shortest=True, timeout=60, cancel=cancel).limit
        == "cancelled"
    )
    assert time.perf_counter() - started < 0.2 + SLACK


@posix
@pytest.mark.parametrize(
    "call",
    [
        "ss.solve(game, shortest=True, timeout=60)",
        "list(ss.solve_many([game] * 9, shortest=True, timeout=60))",
        "ss.perft(game, 30)",
    ],
)
def test_ctrl_c_interrupts(call):
    code = f"import simple_simon as ss\ngame = ss.Game.deal({SLOW_DEAL})\n"
    code += f"print()\n{call}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes) as process:
        process.stdout.readline()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=SLACK)[1]


def grown_by(code):
    """How many bytes `code` adds to a fresh process's peak memory."""
    peak = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024"
    script = f"import simple_simon as ss\nbefore = {peak}\n{code}\nprint({peak} - before)"
    return int(subprocess.check_output([sys.executable, "-c", script]))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("deal", "megabytes"), [(SLOW_DEAL, 30), (5995857, 45)])
def test_the_memory_limit_holds(deal, megabytes):
    """A large block has come and gone, as in most programs, so glibc would keep the next ones."""
    result = f"ss.solve({deal}, shortest=True, timeout=60, max_memory={megabytes} * 10**6)"
    code = f"bytes(30 * 10**6); assert {result}.limit == 'memory'"
    assert grown_by(code) < (megabytes + 5) * 10**6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("megabytes", [0, 1, 3, 8, 20])
def test_memory_that_the_system_refuses_is_a_limit(megabytes):
    code = f"""
import resource, simple_simon as ss
game = ss.Game.deal({SLOW_DEAL})
size = int(open("/proc/self/status").read().split("VmSize:")[1].split()[0]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (size + {megabytes} * 10**6, resource.RLIM_INFINITY))
print(ss.solve(game, shortest=True, timeout=60, max_memory=None).limit)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "memory\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_million_calls_leak_nothing():
    code = (
        "game = ss.Game.deal(24)\n"
        "for move in ss.solve(game).moves[:-3]: game.push(move)\n"
        "for _ in range(10**6): ss.solve(game).moves"
    )
    assert grown_by(code) < 4 * 10**6


def test_many_threads_at_once():
    games = [ss.Game.deal(deal % 100 + 1) for deal in range(800)]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ss.solve, games)) == [ss.solve(game) for game in games]


def solve_some(first):
    return list(ss.solve_many(range(first, first + 50)))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork")
def test_process_pools(method):
    unfinished = ss.solve_many(range(1, 10**6))
    next(unfinished)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        games = [ss.Game.deal(deal) for deal in range(1, 20)]
        assert list(pool.map(ss.solve, games)) == [ss.solve(game) for game in games]
        if method == "fork":
            assert pool.submit(solve_some, 1).result(timeout=60) == solve_some(1)
    unfinished.close()
