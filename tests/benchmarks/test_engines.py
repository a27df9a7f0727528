"""The Rust engine beside the reference, on the tasks of ``simple-simon bench``."""

import functools

import pytest

import simple_simon as ss
from simple_simon._apps.bench import engines
from simple_simon._apps.bench.race import our_solver

GAMES = [ss.Game.deal(deal) for deal in range(1, 21)]
each_engine = pytest.mark.parametrize("engine", ["rust", "python"])


@each_engine
@pytest.mark.benchmark(group="listing the moves along the wins of 20 deals")
def test_listing(benchmark, engine):
    task = engines.listing(GAMES)
    assert benchmark(getattr(task, engine)) == task.rust()


@each_engine
@pytest.mark.benchmark(group="playing the wins of 20 deals")
def test_playing(benchmark, engine):
    assert benchmark(getattr(engines.playing(GAMES), engine)) == 18


@each_engine
@pytest.mark.benchmark(group="perft(5), 20 deals")
def test_perft(benchmark, engine):
    assert benchmark(getattr(engines.counting(GAMES, 5), engine)) == 617_217


@functools.cache
def decided_by_the_reference():
    verdicts = [attempt.verdict for attempt in map(engines.reference_solver(), GAMES)]
    return [pair for pair in zip(GAMES, verdicts, strict=True) if pair[1] != "unknown"]


@each_engine
@pytest.mark.benchmark(group="solving, those of 20 deals that the reference decides")
def test_solving(benchmark, engine):
    games, verdicts = zip(*decided_by_the_reference(), strict=True)
    solver = our_solver() if engine == "rust" else engines.reference_solver()
    assert benchmark(lambda: tuple(solver(game).verdict for game in games)) == verdicts
