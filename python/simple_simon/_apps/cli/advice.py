"""``hint`` and ``review``."""

import sys

import click

from ... import _core
from ..._analysis.review import ReviewStatus, to_review
from ..._files import write_atomically
from ..._game import record_of
from ..._limits import OPTIONS, Limits, UndecidedError, reached
from ..._result import Verdict
from ..._words import printable
from ..games import shown
from .files import Outputs, check_outputs, files_of
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, complain, emit, say
from .pages import page_of_review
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
        ["verdict", "move", "reason", "winning_moves", "plan", "losing_moves", "limit"]
    )
    try:
        advice = _core.advise(record_of(game), Limits(**limits).budget())
    except UndecidedError as error:
        verdict, document["limit"] = Verdict.UNKNOWN, error.limit
        text = f"No hint, as the game is undecided: {reached(error.limit, OPTIONS)}."
    else:
        text, moves, losing = advice.text[0], advice.moves, advice.losing_moves
        verdict = Verdict.WINNABLE if moves or game.is_won else Verdict.UNWINNABLE
        if moves:
            document |= {"move": moves[0].to_dict(), "reason": printable(advice.purposes[0])}
        document["plan"] = [move.to_dict() for move in moves]
        if not moves:
            document |= {"winning_moves": 0, "losing_moves": []}
        elif losing is not None:
            document["winning_moves"] = len(game.legal_moves) - len(losing)
            document["losing_moves"] = [move.to_dict() for move in losing]
        if advice.limit:
            document["limit"] = advice.limit
            part = "its plan is cut short" if losing is not None else "there may be traps"
            complain(f"the move keeps the win, but {part}: {reached(advice.limit, OPTIONS)}")
    if as_json:
        emit({**document, "verdict": verdict, "text": printable(text)})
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
    finding = _core.review(record_of(game), Limits(**limits).budget())
    found = to_review(finding)
    turn = () if found.losing_move is None else record_of(game).undo_to(found.losing_move)[-1]
    with outputs.writing():
        if as_json:
            emit({**found.to_dict(), "text": found._words(OPTIONS)})
        else:
            say(found._words(OPTIONS))
            if turn:
                say(f"\nThe table before move {found.move_number}, with those cards marked:")
                print(shown(game, sys.stdout, found._text.roles))
    if html is not None and turn:
        with outputs.writing():
            write_atomically(html, page_of_review(game, turn, found, finding.plan).encode())
    elif html is not None:
        why = "the review is undecided" if found.limit else "no move lost this game"
        complain(f"{html} was not written, as {why}")
    return outputs.failure or _REVIEW_EXITS.get(found.status, Exit.UNWINNABLE)
