"""Par, tight deals and hints, on one thread, by turns with another release if there is one.

``SIMPLE_SIMON_BASELINE`` names a folder that holds that release, as ``pip install --target`` makes.
"""

import json
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack

import pytest

import simple_simon as ss
from support import data_rows

pytestmark = pytest.mark.benchmark(group="experiments")

WORKER = """
import json, sys, time
import simple_simon as ss

def shortest(game, timeout):
    result = ss.solve(game, shortest=True, timeout=timeout)
    return {"moves": len(result.moves), "proved": result.optimal, "nodes": result.nodes}

def hints(game, count):
    for moves in range(count):
        if game.is_won:
            return {"moves": moves}
        game = ss.Game.from_columns(game.columns)
        game.push(ss.hint(game))
    return {"moves": count}

for line in sys.stdin:
    task, deal, limit = json.loads(line)
    game, started = ss.Game.deal(deal), time.process_time()
    answer = globals()[task](game, limit)
    print(json.dumps(answer | {"seconds": time.process_time() - started}), flush=True)
"""


@pytest.fixture
def by_turns():
    """Gives each deal to each release in turn, and returns the answers of each release."""
    environments = {"this release": os.environ}
    if folder := os.environ.get("SIMPLE_SIMON_BASELINE"):
        assert os.path.isdir(os.path.join(folder, "simple_simon")), f"no release in {folder}"
        environments["baseline"] = os.environ | {"PYTHONPATH": folder}

    with ExitStack() as stack:
        command, pipe = [sys.executable, "-c", WORKER], subprocess.PIPE
        workers = {
            name: stack.enter_context(
                subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True)
            )
            for name, environment in environments.items()
        }

        def ask(task, deals, limit):
            answers = {name: [] for name in workers}
            for deal in deals:
                for name, worker in workers.items():
                    print(json.dumps([task, deal, limit]), file=worker.stdin, flush=True)
                    answers[name].append(json.loads(worker.stdout.readline()))
            return answers

        yield ask


def winnable(count):
    """Deals that nothing was fitted on."""
    deals = range(4_000_001, 4_000_001 + 2 * count)
    return [deal for deal in deals if ss.solve(ss.Game.deal(deal)).moves][:count]


def report_times(figure, measure, answers):
    seconds = {name: [row["seconds"] for row in rows] for name, rows in answers.items()}
    for average in statistics.median, statistics.mean:
        ours = average(seconds["this release"])
        text = f"{ours * 1e3:.1f} ms"
        if "baseline" in seconds:
            theirs = average(seconds["baseline"])
            text += f", baseline {theirs * 1e3:.1f} ms ({theirs / ours:.2f}x)"
        figure(f"{measure}, {average.__name__}", text)


def test_par(long, by_turns, once, figure):
    answers = once(lambda: by_turns("shortest", winnable(300), 10))
    report_times(figure, "par", answers)
    for name, rows in answers.items():
        figure(f"par, {name}", f"{sum(row['proved'] for row in rows)} of {len(rows)} proved")
    for rows in zip(*answers.values(), strict=True):
        assert len({row["moves"] for row in rows if row["proved"]}) <= 1


def test_tight_deals(long, by_turns, once, figure):
    deals, listed, bounds = zip(*(map(int, row) for row in data_rows("tight.tsv")), strict=True)
    answers = once(lambda: by_turns("shortest", deals, 1))
    lengths = {name: [row["moves"] for row in rows] for name, rows in answers.items()}
    best = list(map(min, listed, *lengths.values()))
    for at, row in enumerate(answers["this release"]):
        if not row["proved"]:
            longer = ss.solve(ss.Game.deal(deals[at]), shortest=True, timeout=4)
            best[at] = min(best[at], len(longer.moves))
    for name, rows in answers.items():
        over = [moves - least for moves, least in zip(lengths[name], best, strict=True)]
        figure(
            f"tight deals after 1 s, {name}",
            f"{statistics.mean(over):.2f} over the best known, {max(over)} at most; "
            f"{sum(row['proved'] for row in rows)} of {len(rows)} proved",
        )
        costs = [1e9 * row["seconds"] / row["nodes"] for row in rows]
        figure(f"a node of a tight deal, {name}", f"{min(costs):.0f} to {max(costs):.0f} ns")
    assert all(least >= bound for least, bound in zip(best, bounds, strict=True))


def test_hints(long, by_turns, once, figure):
    deals = winnable(300)
    first, twelve, whole = once(lambda: [by_turns("hints", deals, n) for n in (1, 12, 500)])
    report_times(figure, "hint for a fresh deal", first)
    report_times(figure, "its first twelve hints, each asked afresh", twelve)
    for name, rows in whole.items():
        mean = statistics.mean(row["moves"] for row in rows)
        figure(f"following hints, {name}", f"{mean:.2f} moves")
        assert max(row["moves"] for row in rows) < 500
