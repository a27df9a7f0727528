"""A game's grade and its par, which is the length of its shortest win."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from simple_simon import Difficulty, Game, _core
from simple_simon._core import Limits, short_win

from .advisor import Advisor

NODES_FOR_PAR = 10_000_000
"""A few seconds. It proves the par of nearly every deal."""

_LOST = "cannot be won"


@dataclass(frozen=True)
class Par:
    """No win is shorter than `least`, and one of `most` moves is known."""

    least: int
    most: int

    @property
    def proved(self) -> int | None:
        return self.most if self.least == self.most else None

    def __str__(self) -> str:
        return f"par {self.most}" if self.proved else f"par {self.least}–{self.most}"


@dataclass
class Rating:
    """What is known so far of the position that a game started from."""

    grade: Difficulty | None = None
    par: Par | None = None
    note: str = "grading…"
    """What stands in for whichever of the two is missing."""

    @property
    def is_lost(self) -> bool:
        return self.note == _LOST

    def words(self) -> list[str]:
        return [str(part) for part in (self.grade, self.par or self.note) if part]


def rate(start: Game, rating: Rating, advisor: Advisor, changed: Callable[[], None]) -> None:
    """Fills `rating` in, first the grade and then the par, and calls `changed` after each."""

    def note(text: str) -> None:
        rating.note = text
        changed()

    def graded(grade: Difficulty | None) -> None:
        rating.grade = grade
        if grade:
            advisor.ask("rating", partial(_par, start), found, lambda _: found(None))
        note("par …" if grade else _LOST)

    def found(par: Par | None) -> None:
        rating.par = par
        note("par unknown")

    search = partial(_grade, start)
    advisor.ask("rating", search, graded, lambda _: note("grade unknown"))


def _grade(start: Game, limits: Limits) -> Difficulty | None:
    return _core.difficulty(start, limits.budget())


def _par(start: Game, limits: Limits) -> Par | None:
    """`None` when no win is found within the limits."""
    result = short_win(start, NODES_FOR_PAR, limits.budget())
    return Par(result.lower_bound, len(result.moves)) if result.moves else None


def winnable_deal(wanted: Difficulty, limits: Limits) -> Game:
    """A deal of that grade, drawn at random."""
    games = map(Game.deal, _core.Deals(None, secrets.randbits(128)))
    return next(game for game in games if _grade(game, limits) is wanted)
