"""The rules of Simple Simon in plain Python, with a simple solver and a checker of proofs.

Nothing here uses the extension, so it serves to check the extension. Each function takes columns
of cards, deepest first: either ``game.columns`` or names such as ``"TH"``. There may be any number
of columns, and they need not hold whole suits. A move is ``(src, dst, count)`` or a `Move`, with
columns from 0 and a `dst` of `None` for the foundation. Results are plain tuples and names. An
unknown card is a `ValueError`, and so is a repeated one in a search or a proof.

>>> import simple_simon as ss
>>> from simple_simon import reference
>>> game = ss.Game.deal(24)
>>> set(reference.legal_moves(game.columns)) == set(map(tuple, game.legal_moves))
True
"""

from ._counting import lost_by_counting
from ._deals import deal
from ._proof import check_proof
from ._rules import is_won, legal_moves, perft, play
from ._search import solve

__all__ = [
    "check_proof",
    "deal",
    "is_won",
    "legal_moves",
    "lost_by_counting",
    "perft",
    "play",
    "solve",
]
