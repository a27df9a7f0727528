"""`solve_many`: many games on every core."""

from collections.abc import Generator, Iterable, Iterator
from threading import Event

from . import _core
from ._deals import DealId, parse_deal
from ._game import Game, record_of
from ._limits import DEFAULT_MAX_MEMORY, Limits, check_count
from ._result import Result

MAX_THREADS = 1024


def solve_many(
    games: Iterable[Game | DealId],
    *,
    threads: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Generator[Result, None, None]:
    """Solves many games on every core, and yields `solve`'s results in the same order.

    Args:
        games: Games or deal ids. They may be endless, as they are read only a bounded way ahead. A
            bad item raises its error after the results before it.
        threads: How many threads to use. `None` is one for each core.
        timeout: The most seconds to search each game. For each limit, `None` is no limit.
        max_nodes: The most nodes to search in each game.
        max_memory: The most bytes to hold, for all the threads together.
        shortest: Whether to shorten each win, as in `solve`.
        cancel: An event. Once it is set, each remaining game gets a cancelled result.

    >>> [str(result.verdict) for result in ss.solve_many([5, 6, "ms40000"])]
    ['winnable', 'unwinnable', 'winnable']
    """
    if isinstance(games, str | bytes):
        raise TypeError("solve_many takes several games or deal ids, not one text")
    limits = Limits(timeout, max_nodes, max_memory, cancel)
    return _results(iter(games), check_threads(threads), limits, bool(shortest))


def check_threads(threads: int | None) -> int | None:
    if threads is not None and (threads := check_count("threads", threads, 1)) > MAX_THREADS:
        raise ValueError(f"threads must be at most {MAX_THREADS}, not {threads}")
    return threads


def _results(
    games: Iterator[Game | DealId], threads: int | None, limits: _core.Limits, shortest: bool
) -> Generator[Result, None, None]:
    jobs = (record_of(game) if isinstance(game, Game) else parse_deal(game) for game in games)
    batch = _core.Batch(threads, limits, shortest)
    try:
        failure = None
        while True:
            try:
                batch.feed(jobs)
            except Exception as error:  # The games before a bad one still get their results.
                failure = error
            ready = batch.take()
            if ready is None:
                break
            yield from ready
        if failure is not None:
            raise failure
    finally:
        batch.close()
