"""Deciding a game, or many."""

from collections.abc import Generator, Iterable, Iterator
from enum import StrEnum
from threading import Event

from . import _core
from ._core import DEFAULT_MAX_MEMORY, Result
from ._game import AnyGame


class Verdict(StrEnum):
    """Whether a game can be won.

    `WINNABLE` comes with a win, `UNWINNABLE` is a proof that there is none, and `UNKNOWN` means
    that a limit was reached first. Each is equal to its name in lower case.

    `bool(verdict)` raises `TypeError`, so that a loss is never taken for a win.
    """

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        raise TypeError(
            "a Verdict is neither true nor false; test result.winnable, or compare the verdict"
        )


def solve(
    game: AnyGame,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Result:
    """Finds a win, proves that there is none, or reaches a limit and says "unknown".

    Every call that searches takes the same four limits. For each, `None` is no limit.

    Args:
        game: A game, which is solved from its current position and left unchanged, or a deal id.
        timeout: The most seconds to search.
        max_nodes: The most nodes to search. Unlike `timeout`, it gives the same answer every time.
        max_memory: The most bytes to hold.
        cancel: An event that stops the search when another thread sets it.
        shortest: Whether to go on shortening the win until it is proved shortest or a limit is
            reached. With neither `timeout` nor `max_nodes`, that limit is 50 million nodes.

    >>> game = ss.Game.deal(24)
    >>> for move in ss.solve(game).moves:
    ...     game.push(move)
    >>> game.is_won
    True
    """
    return _core.solve(game, timeout, max_nodes, max_memory, cancel, shortest)


def solve_many(
    games: Iterable[AnyGame],
    *,
    threads: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Generator[Result, None, None]:
    """Solves many games on every core, and yields `solve`'s results in the same order.

    Of the limits of `solve`, time and nodes hold for each game, and memory for all the threads
    together. Once cancelled, it gives each remaining game a cancelled result.

    Args:
        games: Games or deal ids. They may be endless, as they are read only a bounded way ahead. A
            bad item raises its error after the results before it.
        threads: How many threads to use. `None` is one for each core.
        shortest: Whether to shorten each win, as in `solve`.

    >>> [str(result.verdict) for result in ss.solve_many([5, 6, "ms40000"])]
    ['winnable', 'unwinnable', 'winnable']
    """
    if isinstance(games, str | bytes):
        raise TypeError("solve_many takes several games or deal ids, not one text")
    limits = _core.Limits(timeout, max_nodes, max_memory, cancel)
    return _results(iter(games), _core.check_threads(threads), limits, bool(shortest))


def _results(
    games: Iterator[AnyGame], threads: int | None, limits: _core.Limits, shortest: bool
) -> Generator[Result, None, None]:
    batch, failure = _core.Batch(threads, limits, shortest), None
    try:
        while True:
            try:
                batch.feed(games)
            except Exception as error:  # The games before a bad one still get their results.
                games, failure = iter(()), error
            if (ready := batch.take()) is None:
                break
            yield from ready
        if failure is not None:
            raise failure
    finally:
        batch.close()
