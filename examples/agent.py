"""A simple agent, measured against the solver on the deals that can be won.

Run it as ``python examples/agent.py [FIRST-LAST]``.
"""

import statistics
import sys
from collections.abc import Hashable
from itertools import pairwise

import simple_simon as ss


def untidiness(game: ss.Game) -> int:
    """Counts the columns in use, the pinned cards and the changes of suit."""
    columns = [column for column in game.columns if column]
    changes = sum(a.suit != b.suit for column in columns for a, b in pairwise(column))
    return len(columns) + len(game.pinned) + changes


def play(game: ss.Game) -> None:
    """Always moves to the tidiest position that it has not seen, for 150 moves at most."""
    seen: set[Hashable] = set()
    while len(game.history) < 150:
        seen.add(game.canonical_key)
        options = {}
        for move in game.legal_moves:
            is_safe = game.is_reversible(move)
            game.push(move)
            if game.canonical_key not in seen:
                options[move] = untidiness(game), not is_safe
            game.pop()
        if not options:
            return
        game.push(min(options, key=options.__getitem__))


results: dict[ss.Difficulty, list[bool]] = {grade: [] for grade in ss.Difficulty}
losing_moves = []
for deal, grade in ss.find_deals(sys.argv[1] if sys.argv[1:] else "1-300"):
    game = ss.Game.deal(deal)
    play(game)
    results[grade].append(game.is_won)
    if number := ss.review(game).move_number:
        losing_moves.append(number)

for grade, wins in results.items():
    print(f"{grade:6} the agent won {sum(wins)} of the solver's {len(wins)}")
if losing_moves:
    median = statistics.median_low(losing_moves)
    print(f"It threw away {len(losing_moves)} games, half of them by move {median}.")
