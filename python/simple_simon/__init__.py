"""Plays, solves and explains Simple Simon patience.

>>> import simple_simon as ss
>>> ss.solve(ss.Game.deal(24)).verdict
<Verdict.WINNABLE: 'winnable'>

A `Game` holds a position and the moves that led to it. `solve` and `solve_many` decide games, and
`hint`, `plan`, `analyze`, `distances`, `annotate`, `review`, `explain`, `difficulty` and `win_rate`
answer a player's questions. Each takes a game or a deal id. `find_deals` picks winnable deals,
`prove` gives a certificate of a loss, `survey` decides a range of deals into files, and `reference`
is the rules again in plain Python. Examples in the docstrings take the import above for granted.
"""

import importlib as _importlib
import sys as _sys
import typing as _typing
from collections.abc import Sequence as _Sequence

from . import _core
from ._cards import Card, Rank, Suit
from ._core import Move, Result
from ._errors import IllegalMoveError, Limit, ParseError, SurveyError, UndecidedError
from ._game import DealId, Game, load, perft
from ._solving import Verdict, solve, solve_many

if _typing.TYPE_CHECKING:
    from . import reference as reference
    from ._answers import Difficulty, Explanation, Note, Plan, Reason, Review, ReviewStatus
    from ._questions import (
        analyze,
        annotate,
        difficulty,
        distances,
        explain,
        find_deals,
        hint,
        plan,
        prove,
        review,
        win_rate,
    )
    from ._survey import SurveyCounts, survey

_core.use_package(_sys.modules[__name__])
_Sequence.register(Move)  # So that a move matches the pattern `case (src, dst, count)`.

__version__: str = _core.VERSION

__all__ = [
    "Card",
    "DealId",
    "Difficulty",
    "Explanation",
    "Game",
    "IllegalMoveError",
    "Limit",
    "Move",
    "Note",
    "ParseError",
    "Plan",
    "Rank",
    "Reason",
    "Result",
    "Review",
    "ReviewStatus",
    "Suit",
    "SurveyCounts",
    "SurveyError",
    "UndecidedError",
    "Verdict",
    "analyze",
    "annotate",
    "difficulty",
    "distances",
    "explain",
    "find_deals",
    "hint",
    "load",
    "perft",
    "plan",
    "prove",
    "review",
    "solve",
    "solve_many",
    "survey",
    "win_rate",
]

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads the rest on first use. With their dataclasses, they would add half to an import."""
        if name == "reference":
            return _importlib.import_module(".reference", __name__)
        for path in ("._answers", "._questions", "._survey") if name in __all__ else ():
            if hasattr(module := _importlib.import_module(path, __name__), name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "reference"})
