"""Plays, solves and explains Simple Simon patience.

>>> import simple_simon as ss
>>> ss.solve(ss.Game.deal(24)).verdict
<Verdict.WINNABLE: 'winnable'>
"""

from ._analysis.difficulty import Difficulty, difficulty
from ._analysis.explain import Explanation, explain
from ._analysis.moves import analyze, hint
from ._analysis.review import Review, ReviewStatus, review
from ._cards import Card, Rank, Suit
from ._core import VERSION as _VERSION
from ._core import Move
from ._errors import IllegalMoveError, ParseError, SurveyError
from ._game import Game, load, perft
from ._limits import Limit, UndecidedError
from ._result import Result, Verdict
from ._solving import solve, solve_many
from ._survey import SurveyCounts, survey

__version__: str = _VERSION

__all__ = [
    "Card",
    "Difficulty",
    "Explanation",
    "Game",
    "IllegalMoveError",
    "Limit",
    "Move",
    "ParseError",
    "Rank",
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
    "hint",
    "load",
    "perft",
    "review",
    "solve",
    "solve_many",
    "survey",
]
