"""Choosing deals that can be won."""

import operator
import os
from collections.abc import Iterator
from threading import Event

from .. import _core
from .._deals import parse_range
from .._game import Game
from .._limits import DEFAULT_MAX_MEMORY
from .difficulty import Difficulty, as_difficulty, grade_of


def find_deals(
    span: str | range | None = None,
    *,
    difficulty: Difficulty | str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    cancel: Event | None = None,
) -> Iterator[tuple[str, Difficulty]]:
    """Yields the id and the grade of each winnable deal, working only as far as it is read.

    The same arguments give the same deals in every release. Raises `UndecidedError` when a limit
    leaves a deal without a grade.

    Args:
        span: The deals, such as ``"ms1-1000"`` or ``range(1, 1001)``. `None` is 1 to 999,999,999.
        difficulty: The only grade to yield, or its name.
        seed: With one, the deals come in a random order that it fixes, each of them once.
        timeout: The most seconds to search each deal. For each limit, `None` is no limit.
        max_nodes: The most nodes to search in each deal.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.

    >>> next(ss.find_deals(difficulty="expert", seed=2026))
    ('343043870', <Difficulty.EXPERT: 4>)
    """
    wanted = None if difficulty is None else as_difficulty(difficulty)
    limits = _core.Limits(timeout, max_nodes, max_memory, cancel)
    games = games_of(span, seed)
    graded = ((str(game.deal_id), grade_of(game, limits.budget())) for game in games)
    return ((deal, grade) for deal, grade in graded if grade and wanted in (None, grade))


def games_of(span: str | range | None, seed: int | None) -> Iterator[Game]:
    """The deals of `span`, in order or as `seed` draws them. A bad argument raises at once."""
    prefix, numbers = parse_range(range(*_core.Draw.USUAL_DEALS) if span is None else span)
    if seed is not None and (isinstance(seed, bool) or not hasattr(seed, "__index__")):
        raise TypeError(f"seed must be an int or None, not {type(seed).__name__}")
    order = numbers if seed is None else _drawn(numbers, operator.index(seed))
    return (Game.deal(f"{prefix}{number}") for number in order)


def any_seed() -> int:
    return int.from_bytes(os.urandom(16))


def _drawn(numbers: range, seed: int) -> Iterator[int]:
    seed = abs(seed)
    words = [seed >> low & 0xFFFFFFFF for low in range(0, seed.bit_length(), 32)]
    return _core.Draw(numbers.start, numbers.stop, words)
