"""The rules of Simple Simon in plain Python, with a simple solver and the counting proof.

Nothing here uses the extension, so it serves to check the extension. A position is ten tuples of
card names such as ``"TH"``, deepest first. A move is ``(src, dst, count)``, and a `dst` of `None`
is the foundation.
"""

from ._counting import lost_by_counting
from ._rules import legal_moves, perft, play
from ._search import solve

__all__ = ["legal_moves", "lost_by_counting", "perft", "play", "solve"]
