"""What a search for a win comes back with."""

from enum import StrEnum

from ._core import Result

__all__ = ["Result", "Verdict"]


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
