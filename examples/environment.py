"""Simple Simon as a Gymnasium environment with action masks. It needs ``pip install gymnasium``.

Run it as ``python examples/environment.py [GAMES]`` to see how a random agent fares.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import simple_simon as ss

Observation = NDArray[np.uint8]

PLACES = (*ss.Suit, "empty column", "foundation")
"""Where a card can go: onto the next rank of some suit, or to one of the other two."""


class SimpleSimonEnv(gymnasium.Env[Observation, np.int64]):
    """Each episode is a deal that can be won, and the one reward is 1 for winning it.

    An observation is `Game.encode`: each card's column and depth. The action ``6 * int(card) +
    place`` moves that card, with the run on it, to one of the `PLACES`. An action that the mask
    rules out changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, difficulty: str | None = None, render_mode: str | None = None) -> None:
        self.difficulty, self.render_mode = difficulty, render_mode
        self.observation_space = gymnasium.spaces.Box(0, 255, (52, 2), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(52 * len(PLACES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        draw = int(self.np_random.integers(2**63))
        deal, _ = next(ss.find_deals(difficulty=self.difficulty, seed=draw))
        self.game = ss.Game.deal(deal)
        return self._look()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        move = self._moves.get(int(action))
        if move is not None:
            self.game.push(move)
        observation, info = self._look()
        return observation, float(bool(move) and self.game.is_won), not self._moves, False, info

    def action_of(self, move: ss.Move) -> int:
        """The action for a legal move, such as a hint."""
        columns = self.game.columns
        if move.dst is None:
            place = "foundation"
        else:
            place = columns[move.dst][-1].suit if columns[move.dst] else "empty column"
        return len(PLACES) * int(columns[move.src][-move.count]) + PLACES.index(place)

    def action_masks(self) -> NDArray[np.int8]:
        """One for each legal action. It is also the ``action_mask`` of each step's info."""
        mask = np.zeros(52 * len(PLACES), np.int8)
        mask[list(self._moves)] = 1
        return mask

    def render(self) -> str | None:
        return self.game.table() if self.render_mode == "ansi" else None

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        # Of several empty columns, the leftmost is taken.
        self._moves = {self.action_of(move): move for move in reversed(self.game.legal_moves)}
        observation = np.frombuffer(self.game.encode(), np.uint8).reshape(52, 2).copy()
        return observation, {"action_mask": self.action_masks(), "deal": self.game.deal_id}


gymnasium.register("SimpleSimon-v0", f"{__name__}:SimpleSimonEnv", max_episode_steps=300)

if __name__ == "__main__":
    games, wins = int(sys.argv[1]) if sys.argv[1:] else 100, 0.0
    env = gymnasium.make("SimpleSimon-v0", difficulty="easy")
    env.action_space.seed(0)
    for seed in range(games):
        _, info = env.reset(seed=seed)
        is_over = False
        while not is_over:
            action = env.action_space.sample(info["action_mask"])
            _, reward, terminated, truncated, info = env.step(action)
            wins, is_over = wins + float(reward), terminated or truncated
    print(f"A random agent won {wins:.0f} of {games} easy deals.")
