"""`solve` and `solve_many`."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from . import _core
from ._deals import DealId, parse_deal
from ._game import Game, record_of
from ._limits import DEFAULT_MAX_MEMORY, Limits, check_count, check_limits
from ._result import Result

if TYPE_CHECKING:
    from threading import Event

MAX_THREADS = 1024


def solve(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = DEFAULT_MAX_MEMORY,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Result:
    """Finds a win, proves that there is none, or reaches a limit. `game` is left unchanged.

    `timeout` is in seconds and `max_memory` in bytes; `None` is no limit. Setting `cancel` from
    another thread stops the search. With `shortest`, it goes on shortening its win until it has
    proved it shortest or reaches a limit.
    """
    limits = check_limits(timeout, max_nodes, max_memory, cancel)
    return Result(_core.solve(record_of(game).position, limits, bool(shortest)))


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
    """Solves games or deal ids on every core, and yields `solve`'s results in the same order.

    `games` may be endless: it is read only a bounded way ahead. `timeout` and `max_nodes` hold for
    each game, and `max_memory` for all threads together.
    """
    if isinstance(games, str | bytes):
        raise TypeError("solve_many takes several games or deal ids, not one text")
    limits = check_limits(timeout, max_nodes, max_memory, cancel)
    return _results(iter(games), check_threads(threads), limits, bool(shortest))


class Row(NamedTuple):
    """One deal's answer as a survey stores it: plain values, and no line."""

    deal: str
    verdict: str
    length: int | None
    nodes: int
    seconds: float
    limit: str | None


def solve_deals(
    prefix: str,
    numbers: Sequence[int],
    *,
    timeout: float | None,
    max_nodes: int | None,
    max_memory: int | None,
    cancel: Event | None,
) -> list[Row]:
    """Solves the deals of one numbering on this thread, with the limits holding for each.

    Setting `cancel` drops the deals that are not yet finished.
    """
    limits = check_limits(timeout, max_nodes, max_memory, cancel)
    return list(map(Row._make, _core.solve_deals(prefix, numbers, limits)))


def check_threads(threads: int | None) -> int | None:
    if threads is not None and (threads := check_count("threads", threads, 1)) > MAX_THREADS:
        raise ValueError(f"threads must be at most {MAX_THREADS}, not {threads}")
    return threads


def _results(
    games: Iterator[Game | DealId], threads: int | None, limits: Limits, shortest: bool
) -> Generator[Result, None, None]:
    jobs = (game._record.position if isinstance(game, Game) else parse_deal(game) for game in games)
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
            yield from map(Result, ready)
        if failure is not None:
            raise failure
    finally:
        batch.close()
