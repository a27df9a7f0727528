"""The Gymnasium environment, against Gymnasium's rules and the reference engine."""

import copy
import random
import subprocess
import sys

import pytest

import simple_simon as ss
from simple_simon import reference
from support import LOST_DEAL, names

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
action_of = pytest.importorskip("simple_simon.env").action_of

ID = "SimpleSimon-v0"
SIZES = [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]


def number(name):
    return 13 * "CDHS".index(name[1]) + "A23456789TJQK".index(name[0])


def moves_by_action(columns):
    """Of several empty columns, the leftmost is taken."""
    found = {}
    for src, dst, count in sorted(reference.legal_moves(columns), key=lambda it: -(it[1] or 0)):
        place = 5 if dst is None else "CDHS".index(columns[dst][-1][1]) if columns[dst] else 4
        found[6 * number(columns[src][-count]) + place] = src, dst, count
    return found


def encoded(columns):
    places = np.full((52, 2), 255)
    for at, column in enumerate(columns):
        for depth, card in enumerate(column):
            places[number(card)] = at, depth
    return places


def sampled(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keywords", [{}, {"end_when_lost": True, "render_mode": "ansi"}])
def test_gymnasiums_checker_passes(keywords):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(ID, **keywords).unwrapped)


@pytest.mark.parametrize("end_when_lost", [False, True])
def test_a_batch_follows_the_reference_along_random_games(end_when_lost):
    """Half of the games mostly follow the solver, so that some are won."""
    envs = gymnasium.make_vec(ID, num_envs=8, end_when_lost=end_when_lost)
    (observations, info), rng, endings = envs.reset(seed=5), random.Random(5), set()
    tables, steps, is_over = [None] * 8, [0] * 8, [True] * 8
    for _ in range(700):
        actions = []
        for n in range(8):
            if tables[n] is None:
                start = ss.Game.decode(observations[n])
                tables[n], steps[n], is_over[n] = names(start), 0, False
                assert ([*map(len, tables[n])], ss.solve(start).winnable) == (SIZES, True)
            legal = moves_by_action(tables[n])
            assert (observations[n] == encoded(tables[n])).all()
            assert info["action_mask"][n].nonzero()[0].tolist() == sorted(legal)
            actions.append(rng.choice([*legal] if legal and rng.random() < 0.9 else range(312)))
            game = ss.Game.from_columns(tables[n])
            if n % 2 and rng.random() < 0.95 and (win := ss.solve(game).moves):
                actions[-1] = action_of(game, win[0])
        assert (envs.unwrapped.action_masks() == info["action_mask"]).all()
        observations, rewards, ends, cuts, info = envs.step(np.array(actions))
        assert observations in envs.observation_space
        for n, action in enumerate(actions):
            expected = 0, False, False
            if is_over[n]:
                tables[n] = None
            else:
                if move := moves_by_action(tables[n]).get(action):
                    tables[n] = reference.play(tables[n], move)
                steps[n] += 1
                is_lost = end_when_lost and not ss.solve(ss.Game.from_columns(tables[n])).winnable
                has_ended = is_lost or not reference.legal_moves(tables[n])
                expected = not any(tables[n]), has_ended, steps[n] == 300
            assert (rewards[n], ends[n], cuts[n]) == expected
            is_over[n] = ends[n] or cuts[n]
            endings.add(expected)
    assert endings >= {(True, True, False), (False, True, False)}
    assert end_when_lost or (False, False, True) in endings


def test_the_native_batch_equals_gymnasiums_own_of_single_games():
    both = [
        gymnasium.make_vec(ID, num_envs=5, vectorization_mode=mode, max_episode_steps=40)
        for mode in ("sync", "vector_entry_point")
    ]
    rng = np.random.default_rng(0)
    for seed in 7, None, [3, None, 2**40, 0, 3]:
        ours, theirs = (envs.reset(seed=seed) for envs in both)
        for _ in range(100):
            for one, other in zip(ours[:-1], theirs[:-1], strict=True):
                assert (one.dtype, one.tolist()) == (other.dtype, other.tolist())
            assert (ours[-1]["action_mask"] == theirs[-1]["action_mask"]).all()
            actions = sampled(ours[-1]["action_mask"], rng)
            ours, theirs = (envs.step(actions) for envs in both)


def test_a_seed_gives_the_same_deals_everywhere():
    env = gymnasium.make(ID)
    deals = [env.reset(seed=seed)[1]["deal"] for seed in (1, None, None)]
    assert deals == ["144272509", "611178002", "909925047"]
    graded = gymnasium.make(ID, difficulty="expert")
    assert {ss.difficulty(graded.reset(seed=n)[1]["deal"]) for n in range(5)} == {4}


def test_hints_win_a_chosen_deal_and_masked_actions_change_nothing():
    env, rewards, is_over = gymnasium.make(ID, render_mode="ansi"), [], False
    observation, info = env.reset(options={"deal": 24})
    assert (info["deal"], env.render()) == ("24", ss.Game.decode(observation).table())
    while not is_over:
        assert (env.step(info["action_mask"].argmin())[0] == observation).all()
        game = ss.Game.decode(observation)
        observation, reward, is_over, _, info = env.step(action_of(game, ss.hint(game)))
        rewards.append(reward)
    assert (rewards, env.step(0)[1:3]) == ([0] * 66 + [1], (0, True))
    with pytest.raises(ss.IllegalMoveError):
        action_of(24, "1-2")


def test_a_batch_takes_a_deal_for_each_game_and_a_lost_one_ends_at_once():
    envs, deals = gymnasium.make_vec(ID, num_envs=3, end_when_lost=True), [24, "ms40000", LOST_DEAL]
    observations, _ = envs.reset(options={"deals": deals})
    assert list(map(ss.Game.decode, observations)) == list(map(ss.Game.deal, deals))
    assert envs.step([311, 311, 311])[2].tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda envs: envs.step([1, 2]), r"shape \(3,\), not \(2,\)"),
        (lambda envs: envs.step([[1], [2], [3]]), "shape"),
        (lambda envs: envs.step([1.0, 2.0, 3.0]), "integers, not float64"),
        (lambda envs: envs.step([True, False, True]), "integers, not bool"),
        (lambda envs: envs.step([1, 2, 312]), "from 0 to 311, not 312"),
        (lambda envs: envs.step([1, -1, 65537]), "from 0 to 311, not -1"),
        (lambda envs: envs.reset(seed=1, options={"deel": 24}), "'deal' or 'deals', not {'deel'"),
        (lambda envs: envs.reset(seed=1, options={"deals": [1, 2]}), "a list of 3 ids"),
        (lambda envs: envs.reset(seed=1, options={"deals": "124"}), "a list of 3 ids"),
        (lambda envs: envs.reset(seed=1, options={"deals": [1, 2, "x"]}), "x"),
        (lambda envs: envs.reset(seed=1, options={"deal": 0}), "out of range"),
        (lambda envs: envs.reset(seed=-1), "zero or more"),
        (lambda envs: envs.reset(seed=[1, 2]), "3 of them"),
    ],
)
def test_a_bad_call_is_named_and_leaves_the_batch_as_it_was(call, message):
    envs = gymnasium.make_vec(ID, num_envs=3)
    masks = envs.reset(seed=9)[1]["action_mask"]
    twin = copy.deepcopy(envs)
    with pytest.raises((TypeError, ValueError), match=message):
        call(envs)
    for act in lambda it: it.step(masks.argmax(axis=1)), lambda it: it.reset():
        assert (act(envs)[0] == act(twin)[0]).all()


@pytest.mark.parametrize("keyword", ["difficulty", "end_when_lost", "num_envs", "render_mode"])
def test_a_bad_keyword_is_named(keyword):
    with pytest.raises((TypeError, ValueError), match=keyword):
        gymnasium.make_vec(ID, **{keyword: "no"})


def test_a_step_needs_a_reset_and_what_it_returns_is_the_callers():
    envs = gymnasium.make_vec(ID, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    observations, info = envs.reset(seed=1)
    kept, masks = observations.copy(), info["action_mask"].copy()
    info["action_mask"][:] = 0
    assert (envs.unwrapped.action_masks() == masks).all()
    assert (envs.step(masks.argmax(axis=1))[0] != kept).any()
    assert (observations == kept).all()


def test_without_gymnasium_the_import_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import simple_simon.env"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "needs the extra 'rl'" in said.splitlines()[-1]
