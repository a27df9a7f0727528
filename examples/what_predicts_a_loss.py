"""What in a fresh deal predicts that it cannot be won?

Run it as a script, or a cell at a time in an editor that takes ``# %%`` for the start of one.
"""

# %% Decide some deals.
import statistics
from collections.abc import Callable

import simple_simon as ss

games = [ss.Game.deal(number) for number in range(1, 3001)]
lost = [result.verdict is ss.Verdict.UNWINNABLE for result in ss.solve_many(games)]
print(f"{sum(lost)} of {len(games)} deals are lost.")


# %% Measure each deal in a few ways.
def cover(game: ss.Game, rank: ss.Rank) -> int:
    """How many cards lie on those of `rank`."""
    return sum(
        len(column) - 1 - depth
        for column in game.columns
        for depth, card in enumerate(column)
        if card.rank == rank
    )


FEATURES: dict[str, Callable[[ss.Game], int]] = {
    "legal moves": lambda game: len(game.legal_moves),
    "pinned cards": lambda game: len(game.pinned),
    "pinned kings": lambda game: sum(card.rank == ss.Rank.KING for card in game.pinned),
    "cards on kings": lambda game: cover(game, ss.Rank.KING),
    "cards on aces": lambda game: cover(game, ss.Rank.ACE),
}

# %% See which of them go with a loss, the strongest first.
correlations = {
    name: statistics.correlation(list(map(feature, games)), lost)
    for name, feature in FEATURES.items()
}
for name in sorted(correlations, key=lambda name: -abs(correlations[name])):
    print(f"{name:15}{correlations[name]:+.2f}")

# %% A model can find features of its own. With NumPy, its input is
#     numpy.frombuffer(data, numpy.uint8).reshape(-1, 52, 2)
data = b"".join(game.encode() for game in games)
print(f"All the deals take {len(data):,} bytes.")
