"""What a search for a win comes back with."""

from enum import StrEnum

from ._core import Result
from ._limits import KEYWORDS
from ._words import count

__all__ = ["Result", "Verdict", "summary"]


class Verdict(StrEnum):
    """Whether a game can be won.

    `WINNABLE` comes with a win, `UNWINNABLE` is a proof that there is none, and `UNKNOWN` means
    that a limit was reached first. Each is equal to its name in lower case.
    """

    __module__ = "simple_simon"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


def summary(result: Result) -> str:
    """The `repr` of a result."""
    facts = [str(result.verdict)]
    if result.verdict is Verdict.WINNABLE:
        facts[0] += f" in {count(len(result.moves), 'move')}"
    if result.optimal:
        facts.append("optimal")
    if result.limit:
        facts.append(f"limit={result.limit}")
        if result.verdict is Verdict.UNKNOWN and result.limit in KEYWORDS:
            facts[-1] += f" (raise it with {KEYWORDS[result.limit]})"
    return f"<Result: {', '.join(facts)}, {count(result.nodes, 'node')}, {result.seconds:.6f} s>"
