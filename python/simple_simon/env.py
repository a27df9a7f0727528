"""Simple Simon as a Gymnasium environment. Importing this registers ``SimpleSimon-v0``.

Each episode is a deal that can be won, and the one reward is 1 for winning it. An observation is
`Game.encode`, as 52 × 2 bytes. The action ``6 * int(card) + place`` moves that card with the run on
it. The places are the next rank of clubs, diamonds, hearts and spades, the leftmost empty column,
and the foundation. An action that the mask rules out changes nothing.

`gymnasium.make` and `gymnasium.make_vec` both take two keywords. With `difficulty`, only deals of
that grade are drawn. With `end_when_lost`, an episode ends at the move that loses it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from . import _core
from ._answers import Difficulty
from ._game import AnyGame, AnyMove, DealId, Game
from ._questions import as_difficulty

try:
    import gymnasium
    import numpy as np
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise ImportError("This needs the extra 'rl'. Run: pip install 'gymnasium>=1.1'") from error

__all__ = ["action_of"]

_ACTIONS = 6 * 52
_LIMITS = _core.Limits(None, None, _core.DEFAULT_MAX_MEMORY)

_Bytes = NDArray[np.uint8]
_Seen = tuple[_Bytes, NDArray[np.int8]]
"""The observations and the masks."""
_Seed = int | Sequence[int | None] | None
_Info = dict[str, Any]


def action_of(game: AnyGame, move: AnyMove) -> int:
    """The action for a `move` of one run, such as a hint. It must be legal in the `game`.

    >>> from simple_simon.env import action_of
    >>> divmod(action_of(ss.Game.deal(24), "3-6"), 6)
    (20, 0)
    """
    return _core.action_of(game, move)


class _Games:
    """The core's batch, with the checks that leave it as it was. One game has the shape ``()``."""

    def __init__(
        self,
        shape: tuple[int, ...],
        difficulty: Difficulty | str | None,
        end_when_lost: bool,
        most_steps: int | None,
        render_mode: str | None,
    ) -> None:
        if not isinstance(end_when_lost, bool | np.bool_):
            raise TypeError(f"end_when_lost must be True or False, not {end_when_lost!r}")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        grade = None if difficulty is None else str(as_difficulty(difficulty))
        self._shape, self._count = shape, shape[0] if shape else 1
        seeds = np.random.default_rng().integers(2**63, size=self._count).tolist()
        self.core = _core.Episodes(seeds, grade, bool(end_when_lost), most_steps, bool(shape))

    def reset(self, seed: _Seed, options: Mapping[str, Any] | None) -> _Seen:
        seeds = seed if isinstance(seed, Sequence) else [seed] * self._count
        if len(seeds) != self._count or (seeds is seed and not self._shape):
            raise ValueError(f"seed must be an int, or for a batch {self._count} of them")
        if any(it is not None and (not isinstance(it, int) or it < 0) for it in seeds):
            raise ValueError(f"a seed is an int of zero or more, not {seed!r}")
        step = int(seeds is not seed)  # One seed gives the games that seed, the next, and so on.
        words = [it if it is None else (it + step * n) % 2**64 for n, it in enumerate(seeds)]
        return self._seen(self.core.reset(words, self._deals(options or {}), _LIMITS))

    def _deals(self, options: Mapping[str, Any]) -> list[DealId]:
        known = ["deal", "deals"] if self._shape else ["deal"]
        if not isinstance(options, Mapping) or len(options) > 1 or options.keys() - known:
            names = " or ".join(map(repr, known))
            raise ValueError(f"options must be a dict with the key {names}, not {options!r}")
        if "deals" not in options:
            return list(options.values()) * self._count
        if np.asarray(options["deals"], object).shape != self._shape:
            raise ValueError(f"deals must be a list of {self._count} ids, one for each game")
        return list(options["deals"])

    def step(self, actions: ArrayLike) -> tuple[_Seen, NDArray[np.bool_]]:
        """Also three arrays: whether the step won, ended the episode, and truncated it."""
        array = np.asarray(actions)
        if array.shape != self._shape:
            raise ValueError(f"actions must have the shape {self._shape}, not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if (wrong := array[(array < 0) | (array >= _ACTIONS)]).size:
            raise ValueError(f"an action is from 0 to {_ACTIONS - 1}, not {wrong[0]}")
        buffers = self._begun().step(array.astype(np.uint16).tobytes(), _LIMITS)
        endings = np.frombuffer(buffers[2], np.bool_).reshape(*self._shape, 3)
        return self._seen(buffers), endings.T.copy()

    def look(self) -> _Seen:
        return self._seen(self._begun().look(_LIMITS))

    def tables(self) -> tuple[str, ...]:
        return tuple(Game.decode(it.tobytes()).table() for it in self.look()[0].reshape(-1, 52, 2))

    def _begun(self) -> _core.Episodes:
        if not self.core.has_begun():
            raise gymnasium.error.ResetNeeded("call reset first, and again after an interrupt")
        return self.core

    def _seen(self, buffers: Sequence[bytearray]) -> _Seen:
        return (
            np.frombuffer(buffers[0], np.uint8).reshape(*self._shape, 52, 2),
            np.frombuffer(buffers[1], np.int8).reshape(*self._shape, _ACTIONS),
        )


def _spaces() -> tuple[gymnasium.Space[_Bytes], gymnasium.Space[np.int64]]:
    return gymnasium.spaces.Box(0, 255, (52, 2), np.uint8), gymnasium.spaces.Discrete(_ACTIONS)


class _Env(gymnasium.Env[_Bytes, np.int64]):
    """One game. Its info has the ``action_mask`` and the id of the ``deal``."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        difficulty: Difficulty | str | None = None,
        end_when_lost: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games((), difficulty, end_when_lost, None, render_mode)
        self.observation_space, self.action_space = _spaces()
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Bytes, _Info]:
        observation, mask = self._games.reset(seed, options)
        super().reset(seed=seed)
        [self._deal] = self._games.core.deals()
        return observation, {"action_mask": mask, "deal": self._deal}

    def step(self, action: np.int64) -> tuple[_Bytes, float, bool, bool, _Info]:
        (observation, mask), (wins, ends, _) = self._games.step(action)
        info = {"action_mask": mask, "deal": self._deal}
        return observation, float(wins), bool(ends), False, info

    def action_masks(self) -> NDArray[np.int8]:
        """One for each legal action."""
        return self._games.look()[1]

    def render(self) -> str | None:
        return self._games.tables()[0] if self.render_mode else None


class _VectorEnv(VectorEnv[_Bytes, NDArray[np.int64], NDArray[Any]]):
    """A batch. The step after an episode's last begins the next, whatever its action."""

    metadata = {**_Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        difficulty: Difficulty | str | None = None,
        end_when_lost: bool = False,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self.render_mode = _core.check_count("num_envs", num_envs, 1), render_mode
        most = None
        if max_episode_steps not in (None, -1):  # As for `gymnasium.make`, -1 is no limit.
            most = _core.check_count("max_episode_steps", max_episode_steps, 1)
        self._games = _Games((self.num_envs,), difficulty, end_when_lost, most, render_mode)
        self.single_observation_space, self.single_action_space = _spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: _Seed = None, options: _Info | None = None) -> tuple[_Bytes, _Info]:
        observations, masks = self._games.reset(seed, options)
        super().reset(seed=None if isinstance(seed, Sequence) else seed)
        return observations, self._info(masks)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Bytes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        (observations, masks), (wins, ends, cuts) = self._games.step(actions)
        return observations, wins.astype(np.float64), ends, cuts, self._info(masks)

    def _info(self, masks: NDArray[np.int8]) -> _Info:
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def action_masks(self) -> NDArray[np.int8]:
        """For each game, one for each legal action."""
        return self._games.look()[1]

    def render(self) -> tuple[Any, ...] | None:
        return self._games.tables() if self.render_mode else None


gymnasium.register(
    "SimpleSimon-v0",
    entry_point=f"{__name__}:_Env",
    vector_entry_point=f"{__name__}:_VectorEnv",
    max_episode_steps=300,
)
