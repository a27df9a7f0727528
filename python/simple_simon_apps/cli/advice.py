"""``hint`` and ``review``."""

import sys

import click

from simple_simon import ReviewStatus, UndecidedError, Verdict, _core
from simple_simon._core import Limits, printable, record_of, write_file

from ..games import reached, review_words, shown
from ..page import page_of_review
from .files import Outputs, check_outputs, files_of
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, complain, emit, say
from .sources import open_game

_REVIEW_EXITS = {ReviewStatus.WINNABLE: Exit.SUCCESS, ReviewStatus.UNDECIDED: Exit.UNKNOWN}


@click.command()
@click.argument("source")
@limit_options
@json_option
def hint(source: str, limits: LimitOptions, as_json: bool) -> int:
    """Suggest a move that keeps the win, with its plan and any trap.

    \b
    Example:
      simple-simon hint game.json
    """
    game = open_game(source)
    document: dict[str, object] = dict.fromkeys(
        ["move", "reason", "winning_moves", "plan", "losing_moves"]
    )
    try:
        plan, text, _, limit = _core.advise(game, Limits(**limits).budget())
    except UndecidedError as error:
        verdict, limit = Verdict.UNKNOWN, error.limit
        text = f"No hint, as the game is undecided: {reached(limit)}."
    else:
        verdict = Verdict.WINNABLE if plan or game.is_won else Verdict.UNWINNABLE
        document |= {"winning_moves": 0, "plan": [], "losing_moves": []}
        if plan:
            moves, losing, _ = plan.to_dict().values()
            document = {
                "move": moves[0],
                "reason": printable(record_of(game).purposes(plan.moves)[0], sys.stdout),
                "winning_moves": None if losing is None else len(game.legal_moves) - len(losing),
                "plan": moves,
                "losing_moves": losing,
            }
            if limit:
                part = "its plan is cut short" if losing is not None else "there may be traps"
                complain(f"the move keeps the win, but {part}: {reached(limit)}")
    if as_json:
        emit({"verdict": verdict, **document, "limit": limit, "text": printable(text, sys.stdout)})
    else:
        say(text)
    return EXITS[verdict]


@click.command()
@click.argument("source")
@click.option(
    "--html", metavar="FILE", help="Also write a page of the losing turn and the better plan."
)
@limit_options
@json_option
def review(source: str, html: str | None, limits: LimitOptions, as_json: bool) -> int:
    """Find the move that lost a saved game, and what would have won.

    \b
    Example:
      simple-simon review game.json
    """
    check_outputs(files_of(source), {"--html": html})
    game, outputs = open_game(source), Outputs()
    found, words, plan = _core.review(game, Limits(**limits).budget())
    turn = () if found.losing_move is None else record_of(game).undo_to(found.losing_move)
    with outputs.writing():
        if as_json:
            emit({**found.to_dict(), "text": review_words(found, words[0])})
        else:
            say(review_words(found, words[0]))
            if turn:
                say(f"\nThe table before move {found.move_number}, with those cards marked:")
                print(shown(game, sys.stdout, words[1]))
    if html is not None and turn:
        with outputs.writing():
            write_file(html, page_of_review(game, turn, words, plan).encode())
    elif html is not None:
        why = "the review is undecided" if found.limit else "no move lost this game"
        complain(f"{html} was not written, as {why}")
    return outputs.failure or _REVIEW_EXITS.get(found.status, Exit.UNWINNABLE)
