"""What a survey asks of each deal. A cluster's workers load this without the survey's extra."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from .._analysis.difficulty import graded
from .._batch import Row, solve_deals
from .._core import Deal, Record
from .._game import Game
from .._limits import KEYWORDS, SHORTEST_NODES, Limit, UndecidedError, check_count, check_limits
from .._result import Verdict
from .._solving import solve
from .boards import read_board

_LONGEST = float(1 << 63)
"""Seconds. The manifest is JSON, which has no infinity."""

_SECONDS_PER_BATCH = 2.0
"""A batch begins no deal after this long, as a kill would lose the rows that it holds."""


class Kind(NamedTuple):
    """What a survey finds out beyond the verdict."""

    shortest: bool = False
    grade: bool = False


class Work(NamedTuple):
    """The deals of one batch."""

    prefix: str
    numbers: Sequence[int]
    boards: Sequence[str] | None = None
    """In a survey of a file, the line that has each number."""

    def games(self) -> Iterator[tuple[str, Game]]:
        for at, number in enumerate(self.numbers):
            if self.boards is None:
                deal = Deal(self.prefix, number)
                yield str(deal), Game._of(Record.of_deal(deal))
            else:
                yield str(number), Game._of(read_board(self.boards[at]))


Answers = Sequence[Row]


@dataclass(frozen=True)
class Job:
    """The limits for one deal and what to find, as plain values that can be sent to a worker."""

    timeout: float | None
    max_nodes: int | None
    max_memory: int | None
    kind: Kind

    @classmethod
    def checked(
        cls,
        kind: Kind,
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
        cancel: Event | None = None,
    ) -> Job:
        check_limits(timeout, max_nodes, max_memory, cancel)
        return cls(
            None if timeout is None else float(min(timeout, _LONGEST)),
            None if max_nodes is None else check_count("max_nodes", max_nodes),
            None if max_memory is None else check_count("max_memory", max_memory),
            kind,
        )

    def shared_by(self, threads: int) -> Job:
        """The job with an equal share of the memory for each thread."""
        return replace(self, max_memory=self.max_memory and self.max_memory // threads)

    @property
    def limits(self) -> dict[str, float | None]:
        return {"timeout": self.timeout, "max_nodes": self.max_nodes, "max_memory": self.max_memory}

    def allowed(self, limit: str) -> float | None:
        """The value of a limit, as a row holds it."""
        value = self.limits[KEYWORDS[limit]]
        if limit == Limit.NODES and self.kind.shortest and value is None and self.timeout is None:
            value = SHORTEST_NODES
        return value and float(value)

    def solve(self, work: Work, cancel: Event | None = None) -> Answers:
        """The rows of the first deals of `work`: of all, unless they are slow or cancelled."""
        if work.boards is None and not any(self.kind):
            return solve_deals(
                work.prefix,
                work.numbers,
                timeout=self.timeout,
                max_nodes=self.max_nodes,
                max_memory=self.max_memory,
                cancel=cancel,
            )
        rows = []
        deadline = time.monotonic() + _SECONDS_PER_BATCH
        for deal, game in work.games():
            row = self._row(deal, game, cancel)
            if row.limit == Limit.CANCELLED:
                break
            rows.append(row)
            if time.monotonic() >= deadline:
                break
        return rows

    def _row(self, deal: str, game: Game, cancel: Event | None) -> Row:
        result = solve(
            game,
            timeout=self.timeout,
            max_nodes=self.max_nodes,
            max_memory=self.max_memory,
            shortest=self.kind.shortest,
            cancel=cancel,
        )
        limit = None if result.optimal or not result.limit else result.limit.value
        row = Row(deal, result.verdict.value, None, result.nodes, result.seconds, limit)
        if result.verdict is not Verdict.WINNABLE:
            return row
        row = row._replace(length=len(result.moves), lower_bound=result.lower_bound)
        return self._with_grade(row, game, cancel) if self.kind.grade else row

    def _with_grade(self, row: Row, game: Game, cancel: Event | None) -> Row:
        """A game that was won within the limits takes little to grade, so only memory bounds it."""
        try:
            found = graded(
                game, timeout=None, max_nodes=None, max_memory=self.max_memory, cancel=cancel
            )
        except UndecidedError as error:
            unknown, limit = Verdict.UNKNOWN.value, error.limit.value
            return Row(row.deal, unknown, None, row.nodes, row.seconds, limit)
        assert found is not None
        return row._replace(difficulty=str(found[0]), win_rate=found[1])
