"""``hint`` and ``review``."""

import click

from .._analysis import moves
from .._analysis.review import ReviewStatus, for_commands
from .._analysis.review import review as review_game
from .._limits import OPTIONS, UndecidedError, reached
from .._result import Verdict
from .options import LimitOptions, json_option, limit_options, open_game
from .output import EXITS, Exit, emit, say

_REVIEW_EXITS = {ReviewStatus.WINNABLE: Exit.SUCCESS, ReviewStatus.UNDECIDED: Exit.UNKNOWN}


@click.command()
@click.argument("source")
@limit_options
@json_option
def hint(source: str, limits: LimitOptions, as_json: bool) -> int:
    """Suggest a move that keeps the win.

    \b
    Example:
      simple-simon hint game.json
    """
    game = open_game(source)
    verdict, move, limit = Verdict.WINNABLE, None, None
    try:
        move = moves.hint(game, **limits)
    except UndecidedError as error:
        verdict, limit = Verdict.UNKNOWN, error.limit
    if limit:
        text = f"No hint, as the game is undecided: {reached(limit, OPTIONS)}."
    elif move:
        text = f"Move {game.describe(move)} ({move})."
    elif game.is_won:
        text = "This game is already won."
    else:
        verdict = Verdict.UNWINNABLE
        reason = "no move wins" if game.legal_moves else "there is no legal move"
        text = f"This game cannot be won: {reason}."
    if as_json:
        emit({"verdict": verdict, "move": move and move.to_dict(), "limit": limit, "text": text})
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
