"""A batch of 1,024 games under a random agent, beside a bare loop over `Game`."""

import random
import time

import pytest

import simple_simon as ss

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
pytest.importorskip("simple_simon.env")

pytestmark = pytest.mark.benchmark(group="experiments")

GAMES, ROUNDS, STEPS = 1024, 12, 100


def seconds_of_batch(envs, rng):
    """The time within `step`, which includes the resets."""
    seconds, masks = 0.0, envs.unwrapped.action_masks()
    for _ in range(STEPS):
        actions = (rng.random(masks.shape, np.float32) * masks).argmax(axis=1)
        started = time.process_time()
        masks = envs.step(actions)[-1]["action_mask"]
        seconds += time.process_time() - started
    return seconds


def seconds_of_loop(rng):
    """As many steps. Choosing the moves and dealing are left out of its time."""
    games, choices = [], [rng.randrange(1 << 20) for _ in range(300)]
    left = GAMES * STEPS
    while left:
        games.append((game := ss.Game.deal(rng.randrange(1, 10**9)), line := []))
        played = game.copy()
        while left and len(line) < 300 and (moves := played.legal_moves):
            line.append(choices[len(line)] % len(moves))
            played.push(moves[line[-1]])
            left -= 1
    started = time.process_time()
    for game, line in games:
        for index in line:
            game.push(game.legal_moves[index])
            game.encode()
    return time.process_time() - started


def test_steps_a_second(once, figure):
    def experiment():
        plain, exact = (
            gymnasium.make_vec("SimpleSimon-v0", num_envs=GAMES, end_when_lost=it)
            for it in (False, True)
        )
        rng, other = np.random.default_rng(1), random.Random(1)
        plain.reset(seed=1)
        exact.reset(seed=1)
        rounds = [
            [seconds_of_batch(plain, rng), seconds_of_batch(exact, rng), seconds_of_loop(other)]
            for _ in range(ROUNDS)
        ]
        return GAMES * STEPS / np.mean(rounds, axis=0)

    plain, exact, loop = once(experiment)
    figure(
        "steps a second", f"{plain:,.0f}, which is {plain / loop:.1f} times a loop's {loop:,.0f}"
    )
    figure("the same with end_when_lost", f"{exact:,.0f}")
