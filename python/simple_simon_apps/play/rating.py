"""A game's grade and its par, which is the length of its shortest win."""

import secrets
from typing import NamedTuple

from simple_simon import Difficulty, Game, UndecidedError, _core
from simple_simon._core import Limits, short_win

NODES_FOR_PAR = 10_000_000
"""A few seconds. It proves the par of nearly every deal."""


class Par(NamedTuple):
    """No win is shorter than `least`, and one of `most` moves is known."""

    least: int
    most: int

    @property
    def proved(self) -> int | None:
        return self.most if self.least == self.most else None

    def __str__(self) -> str:
        return f"par {self.most}" if self.proved else f"par {self.least}–{self.most}"


class Rating(NamedTuple):
    """What is known so far of the position that a game started from."""

    grade: Difficulty | None = None
    par: Par | None = None
    note: str = "grading…"
    """What stands in for whichever of the two is missing."""

    def __str__(self) -> str:
        return " · ".join(str(part) for part in (self.grade, self.par or self.note) if part)


LOST = Rating(note="cannot be won")


def graded(start: Game, limits: Limits) -> Rating:
    try:
        grade = _core.difficulty(start, limits.budget())
    except UndecidedError:
        return Rating(note="grade unknown")
    return Rating(grade, note="par …") if grade else LOST


def with_par(start: Game, grade: Difficulty, limits: Limits) -> Rating:
    result = short_win(start, NODES_FOR_PAR, limits.budget())
    par = Par(result.lower_bound, len(result.moves)) if result.moves else None
    return Rating(grade, par, "par unknown")


def winnable_deal(wanted: Difficulty, limits: Limits) -> Game:
    """A deal of that grade, drawn at random."""
    games = map(Game.deal, _core.Deals(None, secrets.randbits(128)))
    return next(game for game in games if _core.difficulty(game, limits.budget()) is wanted)
