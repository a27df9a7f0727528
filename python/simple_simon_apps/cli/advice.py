"""``hint``, ``explain`` and ``review``."""

import sys
from collections.abc import Iterator

import click

from simple_simon import Game, ReviewStatus, UndecidedError, Verdict, _core
from simple_simon._core import Limits, printable, record_of, write_file

from ..games import Loss, reached, review_words, shown
from ..page import page_of_review
from .files import Outputs, check_outputs, files_of
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, complain, emit, move_lines, progress, say
from .sources import open_game

_EXPLAINING = "The game is lost. Working out why"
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
@click.option("--all", "in_full", is_flag=True, help="Also give every column's reason.")
@limit_options
@json_option
def explain(source: str, in_full: bool, limits: LimitOptions, as_json: bool) -> int:
    """Say why a game cannot be won, and how far the best play gets.

    \b
    Example:
      simple-simon explain 6
    """
    game = open_game(source)
    budget = Limits(**limits).budget()
    verdict, loss, limit = Verdict.UNKNOWN, None, None
    try:
        with progress(lambda: "Deciding the game" if verdict is Verdict.UNKNOWN else _EXPLAINING):
            is_lost = _core.is_lost(game, budget)
            verdict = Verdict.UNWINNABLE if is_lost else Verdict.WINNABLE
            loss = Loss.of(game, budget) if is_lost else None
    except UndecidedError as error:
        limit = error.limit
    why, limit = (loss.why, loss.limit) if loss else (None, limit)

    if verdict is Verdict.UNKNOWN:
        first = f"The verdict is unknown: {reached(limit)}."
    else:
        first = record_of(game).verdict_text(is_lost)
        if limit:
            done = "explained in full" if why else "explained"
            complain(f"the loss is proved, but not {done}: {reached(limit)}")
    if as_json:
        nothing = {"stuck": None, "reasons": None, "best_try": None, "text": first}
        emit({"verdict": verdict, "limit": limit, **(why.to_dict() if why else nothing)})
    else:
        say(f"{first}\n{why}" if why else first)
        if loss and not limit:
            say("\n".join(_more(game, loss, in_full)))
    return EXITS[verdict]


def _more(game: Game, loss: Loss, in_full: bool) -> Iterator[str]:
    """What the command adds to the words: the table, the reasons and the best try."""
    yield "\n" + shown(game, sys.stdout, loss.points[0][1])
    if in_full and loss.why.reasons:
        yield ""
        yield from map(str, loss.why.reasons)
    if loss.best_try and loss.ending:
        yield "\nThe best try:"
        yield from move_lines(game, loss.best_try)
        yield loss.ending[0]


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
