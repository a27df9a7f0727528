"""The Rust engine beside the reference, on the tasks of ``simple-simon bench`` and by its method.

pytest-benchmark's table has each side alone. The figures below it have the ratios, from turns.
"""

import functools

import pytest

import simple_simon as ss
from simple_simon_apps.bench import engines, timing
from simple_simon_apps.bench.race import our_solver, race

GAMES = [ss.Game.deal(deal) for deal in range(1, 21)]


def solving():
    """Those of the deals that both decide."""
    rust, python = our_solver(), engines.reference_solver()
    games = [game for game in GAMES if python(game).verdict != "unknown"]
    sides = (functools.partial(verdicts, solver, games) for solver in (rust, python))
    return engines.Task(len(games), *sides)


def verdicts(solver, games):
    return [solver(game).verdict for game in games]


RULES = {
    "listing": lambda: engines.listing(GAMES),
    "playing": lambda: engines.playing(GAMES),
    "perft": lambda: engines.counting(GAMES, 5),
}
TASKS = {**RULES, "solving": solving}


def ratio(times):
    least, most = map(timing.rounded, times.spread)
    doubt = "" if times.is_steady else ", too wide to trust"
    return f"{timing.rounded(times.speedup)}x ({least} to {most}{doubt})"


@pytest.mark.parametrize("engine", ["rust", "python"])
@pytest.mark.parametrize("name", TASKS)
@pytest.mark.benchmark(
    timer=timing.clock, min_time=timing.SAMPLE_SECONDS, min_rounds=timing.FEWEST_ROUNDS
)
def test_each_side(benchmark, name, engine):
    benchmark.group, task = f"{name}, deals 1-20", TASKS[name]()
    assert benchmark(getattr(task, engine)) == task.rust()


@pytest.mark.parametrize("name", RULES)
@pytest.mark.benchmark(group="experiments")
def test_the_ratio_for_the_rules(once, figure, name):
    task = RULES[name]()
    times, answer = once(lambda: engines.measure(task))
    figure(f"Rust against the reference, {name}", ratio(times))
    assert answer == task.python()


@pytest.mark.benchmark(group="experiments")
def test_the_ratio_for_solving(once, figure):
    result = once(lambda: race(GAMES, our_solver(), engines.reference_solver()))
    figure("Rust against the reference, solving", ratio(result.total))
    figure("Rust against the reference, the median deal", ratio(result.median))
    assert len(result.both) + len(result.others) == len(GAMES)
