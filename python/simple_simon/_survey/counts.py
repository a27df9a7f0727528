"""How far a survey has come."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SurveyCounts:
    """How far a survey has come."""

    __module__ = "simple_simon"

    total: int
    """The deals in the range."""
    winnable: int
    unwinnable: int
    unknown: int
    solved_now: int
    """The deals that this call searched, retries included."""

    @property
    def done(self) -> int:
        """The deals that have a row."""
        return self.winnable + self.unwinnable + self.unknown
