"""``hint`` and ``review``."""

import click

from ..._analysis.purpose import advise
from ..._analysis.review import ReviewStatus, for_commands
from ..._analysis.review import review as review_game
from ..._limits import OPTIONS, UndecidedError, reached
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
        advice = advise(game, **limits)
    except UndecidedError as error:
        verdict, limit = Verdict.UNKNOWN, error.limit
    if limit:
        text = f"No hint, as the game is undecided: {reached(limit, OPTIONS)}."
    elif advice:
        text = str(advice)
    elif game.is_won:
        text = "This game is already won."
    else:
        verdict = Verdict.UNWINNABLE
        reason = "no move wins" if game.legal_moves else "there is no legal move"
        text = f"This game cannot be won: {reason}."
    if as_json:
        emit(
            {
                "verdict": verdict,
                "move": advice and advice.move.to_dict(),
                "reason": advice and printable(advice.reason),
                "winning_moves": advice.winning_moves if advice else None if limit else 0,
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
    found = review_game(open_game(source), **limits)
    if as_json:
        emit({**found.to_dict(), "text": for_commands(found)})
    else:
        say(for_commands(found))
    return _REVIEW_EXITS.get(found.status, Exit.UNWINNABLE)
