"""``hint`` and ``review``."""

import click

from ... import _core
from ..._analysis.review import ReviewStatus, review_within
from ..._game import record_of
from ..._limits import OPTIONS, Limits, UndecidedError, reached
from ..._result import Verdict
from ..._words import printable
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, emit, say
from .sources import open_game

_REVIEW_EXITS = {ReviewStatus.WINNABLE: Exit.SUCCESS, ReviewStatus.UNDECIDED: Exit.UNKNOWN}


@click.command()
@click.argument("source")
@limit_options
@json_option
def hint(source: str, limits: LimitOptions, as_json: bool) -> int:
    """Suggest a move that keeps the win, and say why.

    \b
    Example:
      simple-simon hint game.json
    """
    game = open_game(source)
    verdict, advice, limit = Verdict.WINNABLE, None, None
    try:
        (text, _), advice = _core.advise(record_of(game), Limits(**limits).budget())
        if not advice and not game.is_won:
            verdict = Verdict.UNWINNABLE
    except UndecidedError as error:
        verdict, limit = Verdict.UNKNOWN, error.limit
        text = f"No hint, as the game is undecided: {reached(limit, OPTIONS)}."
    if as_json:
        emit(
            {
                "verdict": verdict,
                "move": advice and advice[0].to_dict(),
                "reason": advice and printable(advice[1]),
                "winning_moves": advice[2] if advice else None if limit else 0,
                "limit": limit,
                "text": text,
            }
        )
    else:
        say(text)
    return EXITS[verdict]


@click.command()
@click.argument("source")
@limit_options
@json_option
def review(source: str, limits: LimitOptions, as_json: bool) -> int:
    """Find the move that lost a saved game.

    \b
    Example:
      simple-simon review game.json
    """
    found = review_within(open_game(source), Limits(**limits).budget())
    if as_json:
        emit({**found.to_dict(), "text": found._words(OPTIONS)})
    else:
        say(found._words(OPTIONS))
    return _REVIEW_EXITS.get(found.status, Exit.UNWINNABLE)
