"""An explanation, with what a screen needs in order to show it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from simple_simon import Explanation, Game, Limit, Move, _core

from .games import Words


class Loss(NamedTuple):
    why: Explanation
    points: Sequence[Words]
    """The heart of the loss, and then each reason."""
    ending: Words | None
    """What to say after the best try."""
    limit: Limit | None
    """What left the reasons and the best try open."""

    @classmethod
    def of(cls, lost: Game, budget: _core.Budget) -> Self:
        return cls(*_core.explain(lost, budget))

    @property
    def best_try(self) -> Sequence[Move]:
        return () if self.limit else self.why.best_try
