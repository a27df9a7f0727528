"""Par, distances, notes, tight deals and hints, on one thread, by turns with another release.

``SIMPLE_SIMON_BASELINE`` names a folder that holds that release, as ``pip install --target`` makes.
"""

import json
import os
import random
import statistics
import subprocess
import sys
from contextlib import ExitStack
from heapq import nlargest
from itertools import count

import pytest

import simple_simon as ss
from support import after

pytestmark = pytest.mark.benchmark(group="experiments")

FIRST = 12_000_001

WORKER = """
import json, sys, time
from itertools import accumulate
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

def each_alone(games):
    results = [ss.solve(game, shortest=True) for game in games]
    return [len(it.moves) if it.winnable else None for it in results]

def after(game, move):
    game = game.copy()
    game.push(move)
    return game

def distances(game, _):
    if hasattr(ss, "distances"):
        return {"lengths": [n and n - 1 for n in ss.distances(game).values()]}
    return {"lengths": each_alone(after(game, move) for move in game.legal_moves)}

def notes(game, _):
    if hasattr(ss, "annotate"):
        return {"lengths": [note.to_win if note.exact else -1 for note in ss.annotate(game)]}
    return {"lengths": each_alone(accumulate(game.history, after, initial=game.start))[1:]}

for line in sys.stdin:
    task, game, limit = json.loads(line)
    game = ss.Game.from_dict(game) if isinstance(game, dict) else ss.Game.deal(game)
    started = time.process_time()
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


def winnable(many):
    """Deals that nothing was fitted on."""
    deals = range(FIRST, FIRST + 2 * many)
    return [deal for deal in deals if ss.solve(ss.Game.deal(deal)).moves][:many]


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


def careless_win(deal):
    """A win of about 100 moves, in which some are random."""
    game, rng = ss.Game.deal(deal), random.Random(deal)
    while win := ss.solve(game).moves:
        keeping = [move for move, verdict in ss.analyze(game).items() if verdict == "winnable"]
        for move in [rng.choice(keeping)] if rng.random() < 0.45 else win[:3]:
            game.push(move)
    return game


def assert_same_lengths(answers):
    """A length of -1 is not proved."""
    for rows in zip(*answers.values(), strict=True):
        for lengths in zip(*(row["lengths"] for row in rows), strict=True):
            assert len(set(lengths) - {-1}) <= 1


def test_distances(long, by_turns, once, figure):
    deals = winnable(300)
    games = map(careless_win, deals)
    middles = [after(it.start, it.history[: 15 + 15 * (n % 4)]) for n, it in enumerate(games)]
    cases = {"at a deal's start": deals, "in mid-game": [game.to_dict() for game in middles]}
    found = once(lambda: {name: by_turns("distances", it, None) for name, it in cases.items()})
    for name, answers in found.items():
        report_times(figure, f"distances {name}", answers)
        assert_same_lengths(answers)


def test_notes(long, by_turns, once, figure):
    games = list(map(careless_win, winnable(60)))
    answers = once(lambda: by_turns("notes", [game.to_dict() for game in games], None))
    moves = statistics.median(len(game.history) for game in games)
    report_times(figure, f"the notes of {moves:.0f} moves", answers)
    unproved = sum(-1 in row["lengths"] for row in answers["this release"])
    figure("games with a note that is not exact", f"{unproved} of {len(games)}")
    assert_same_lengths(answers)


def test_tight_deals(long, by_turns, once, figure):
    """The costliest wins of two million deals."""
    efforts = zip(ss.solve_many(range(FIRST, FIRST + 2_000_000)), count(FIRST), strict=False)
    deals = [deal for _, deal in nlargest(50, ((it.nodes, n) for it, n in efforts if it.winnable))]
    answers = once(lambda: by_turns("shortest", deals, 1))
    lengths = {name: [row["moves"] for row in rows] for name, rows in answers.items()}
    best = list(map(min, zip(*lengths.values(), strict=True)))
    for at, row in enumerate(answers["this release"]):
        if not row["proved"]:
            longer = ss.solve(ss.Game.deal(deals[at]), shortest=True, timeout=5)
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
        assert not any(row["proved"] and more for row, more in zip(rows, over, strict=True))


def test_hints(long, by_turns, once, figure):
    deals = winnable(300)
    first, whole = once(lambda: [by_turns("hints", deals, moves) for moves in (1, 500)])
    report_times(figure, "hint for a fresh deal", first)
    pars = [len(result.moves) for result in ss.solve_many(deals, shortest=True)]
    for name, rows in whole.items():
        over = [row["moves"] - par for row, par in zip(rows, pars, strict=True)]
        at_par = sum(more <= 0 for more in over) / len(over)
        figure(f"following hints, {name}", f"{at_par:.1%} at par, {statistics.mean(over):.2f} over")
        assert max(row["moves"] for row in rows) < 500
