"""What programs call for every position, and grading. They run on one thread."""

import time
import timeit

import pytest

import simple_simon as ss

pytestmark = pytest.mark.benchmark(group="experiments")


@pytest.mark.parametrize(
    "code", ["game.encode()", "game.canonical_key", "game.is_reversible(move)"]
)
def test_a_value_of_a_position(code, once, figure):
    """The target for each is under a microsecond."""
    games = map(ss.Game.deal, range(1, 1001))
    pairs = [(game, move) for game in games for move in game.legal_moves[:1]]
    timer = timeit.Timer(f"for game, move in pairs: {code}", globals={"pairs": pairs})
    seconds = once(lambda: timer.timeit(500))
    figure(code, f"{seconds / 500 / len(pairs) * 1e9:.0f} ns")


@pytest.mark.parametrize(
    "code", ["game.push(move); game.columns; game.pop()", "pickle.loads(pickle.dumps(game))"]
)
def test_what_a_search_or_a_pool_of_processes_waits_on(code, once, figure):
    games = map(ss.Game.deal, range(1, 1001))
    pairs = [(game, move) for game in games for move in game.legal_moves[:1]]
    timer = timeit.Timer(
        f"for game, move in pairs: {code}", "import pickle", globals={"pairs": pairs}
    )
    seconds = once(lambda: timer.timeit(50))
    figure(code, f"{seconds / 50 / len(pairs) * 1e9:.0f} ns")


@pytest.mark.parametrize("grade", [ss.difficulty, ss.win_rate], ids=lambda grade: grade.__name__)
def test_grading(grade, once, figure):
    games = list(map(ss.Game.deal, range(1, 1001)))
    started = time.process_time()
    found = once(lambda: list(map(grade, games)))
    figure(f"mean {grade.__name__}", f"{(time.process_time() - started) / len(games) * 1e3:.2f} ms")
    assert len(set(found)) > 4
