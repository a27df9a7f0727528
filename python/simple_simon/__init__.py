"""Plays, solves and explains Simple Simon patience.

>>> import simple_simon as ss
>>> ss.solve(ss.Game.deal(24)).verdict
<Verdict.WINNABLE: 'winnable'>

A `Game` holds a position and the moves that led to it. `solve` and `solve_many` decide games, and
`hint`, `plan`, `analyze`, `review`, `explain`, `difficulty` and `win_rate` answer a player's
questions. Each takes a game or a deal id. `find_deals` picks winnable deals, `prove` gives a
certificate of a loss, `survey` decides a range of deals into files, and `reference` is the rules
again in plain Python. Examples in the docstrings take the import above for granted.
"""

import importlib as _importlib
import typing as _typing
from collections.abc import Sequence as _Sequence

from ._batch import solve_many
from ._cards import Card, Rank, Suit
from ._core import VERSION as _VERSION
from ._core import Move
from ._core import use_classes as _use_classes
from ._deals import DealId
from ._errors import IllegalMoveError, ParseError, SurveyError
from ._game import Game, load, perft
from ._limits import Limit, UndecidedError
from ._result import Result, Verdict
from ._solving import solve

if _typing.TYPE_CHECKING:
    from . import reference as reference
    from ._analysis.deals import find_deals
    from ._analysis.difficulty import Difficulty, difficulty, win_rate
    from ._analysis.explain import Explanation, Reason, explain
    from ._analysis.moves import analyze, hint
    from ._analysis.plan import Plan, plan
    from ._analysis.prove import prove
    from ._analysis.review import Review, ReviewStatus, review
    from ._survey import survey
    from ._survey.counts import SurveyCounts

_use_classes(ParseError, IllegalMoveError, UndecidedError, Limit, Verdict)
_Sequence.register(Move)  # So that a move matches the pattern `case (src, dst, count)`.

__version__: str = _VERSION

__all__ = [
    "Card",
    "DealId",
    "Difficulty",
    "Explanation",
    "Game",
    "IllegalMoveError",
    "Limit",
    "Move",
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
    "difficulty",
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

# These are loaded on first use, which keeps `import simple_simon` quick.
_LATER = {
    "._analysis.deals": ("find_deals",),
    "._analysis.difficulty": ("Difficulty", "difficulty", "win_rate"),
    "._analysis.explain": ("Explanation", "Reason", "explain"),
    "._analysis.moves": ("analyze", "hint"),
    "._analysis.plan": ("Plan", "plan"),
    "._analysis.prove": ("prove",),
    "._analysis.review": ("Review", "ReviewStatus", "review"),
    "._survey": ("survey",),
    "._survey.counts": ("SurveyCounts",),
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "reference":
            return _importlib.import_module(".reference", __name__)
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(module, __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "reference"})
