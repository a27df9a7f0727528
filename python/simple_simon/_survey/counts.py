"""How far a survey has come."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class SurveyCounts:
    """How far a survey has come: what `survey` returns, and passes to its `progress`.

    All but `solved_now` count the whole folder, earlier runs included.

    >>> ss.survey("1-20", "first-20")
    SurveyCounts(total=20, winnable=18, unwinnable=2, unknown=0, solved_now=20)
    """

    __module__ = "simple_simon"

    total: int
    """The deals in the range, or the boards in the file."""
    winnable: int
    """The deals for which a win was found."""
    unwinnable: int
    """The deals that were proved lost."""
    unknown: int
    """The deals that a limit left undecided. A run with that limit higher retries them."""
    solved_now: int
    """The deals that this call searched, retries included."""

    @property
    def done(self) -> int:
        """The deals that have a row, whatever their verdict. It ends equal to `total`."""
        return self.winnable + self.unwinnable + self.unknown

    def to_dict(self) -> dict[str, int]:
        """The counts by name, `done` included, as plain data that `json.dumps` takes.

        >>> ss.survey("1-20", "twenty").to_dict()["winnable"]
        18
        """
        return {**asdict(self), "done": self.done}
