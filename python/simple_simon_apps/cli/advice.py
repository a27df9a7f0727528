"""``hint``, ``explain`` and ``review``."""

import sys
from collections.abc import Iterator

import click

from simple_simon import Game, Move, ReviewStatus, UndecidedError, Verdict, _core
from simple_simon._core import Budget, Limits, count, printable, record_of, write_file

from ..games import Loss, Notes, reached, review_words, shown
from ..page import page_of_review
from .files import Outputs, check_outputs, files_of
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, Exit, complain, emit, move_lines, progress, say
from .sources import open_game

_EXPLAINING = "The game is lost. Working out why"
_REVIEW_EXITS = {ReviewStatus.WINNABLE: Exit.SUCCESS, ReviewStatus.UNDECIDED: Exit.UNKNOWN}


@click.command()
@click.argument("source")
@click.option("--all", "in_full", is_flag=True, help="Also list what every legal move costs.")
@limit_options
@json_option
def hint(source: str, in_full: bool, limits: LimitOptions, as_json: bool) -> int:
    """Suggest the move that wins soonest, with its plan and any trap.

    \b
    Example:
      simple-simon hint game.json
    """
    game, budget = open_game(source), Limits(**limits).budget()
    document: dict[str, object] = dict.fromkeys(
        ["move", "reason", "winning_moves", "plan", "losing_moves"]
    )
    try:
        plan, text, _, limit = _core.advise(game, budget)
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
                part = "there may be a better one" if losing is not None else "there may be traps"
                complain(f"the move keeps the win, but {part}: {reached(limit)}")
    distances = _distances(game, budget) if in_full and verdict is not Verdict.UNKNOWN else None
    if in_full:
        listed = [{"move": it.to_dict(), "distance": n} for it, n in (distances or {}).items()]
        document["distances"] = None if distances is None else listed
    if as_json:
        emit({"verdict": verdict, **document, "limit": limit, "text": printable(text, sys.stdout)})
    else:
        say("\n".join([text, *_costs(game, distances or {})]))
    return EXITS[verdict]


def _distances(game: Game, budget: Budget) -> dict[Move, int | None] | None:
    try:
        with progress(lambda: "Working out what each move costs"):
            return _core.distances(game, budget)
    except UndecidedError as error:
        complain(f"the costs of the moves are not proved: {reached(error.limit)}")
        return None


def _costs(game: Game, distances: dict[Move, int | None]) -> Iterator[str]:
    """A line for each move, the cheapest first."""
    least = min(filter(None, distances.values()), default=0)
    if distances:
        yield f"\nThe shortest win takes {count(least, 'move')}. What each move adds:" * bool(least)
    for move, length in sorted(distances.items(), key=lambda it: it[1] or sys.maxsize):
        yield f"{length - least if length else 'loses':>6}  {move:8} {game.describe(move)}"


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
    "--html", metavar="FILE", help="Also write a page of those turns, and of better plans."
)
@limit_options
@json_option
def review(source: str, html: str | None, limits: LimitOptions, as_json: bool) -> int:
    """Find the turn that lost a saved game, and those that wasted most.

    \b
    Example:
      simple-simon review game.json
    """
    check_outputs(files_of(source), {"--html": html})
    game, outputs, budget = open_game(source), Outputs(), Limits(**limits).budget()
    with progress(lambda: "Reviewing the game"):
        found, words, plan, _ = _core.review(game, budget)
        notes = None if found.limit else _notes(game, budget)
    lessons = list(notes.costliest if notes else ())
    with outputs.writing():
        if as_json:
            each = notes and [note.to_dict() for note in notes.each]
            emit({**found.to_dict(), "text": review_words(found, words[0]), "notes": each})
        else:
            say(review_words(found, words[0]))
            if found.losing_move is not None:
                record_of(before := game.copy()).undo_to(found.losing_move)
                say(f"\nThe table before turn {found.move_number}, with those cards marked:")
                print(shown(before, sys.stdout, words[1]))
            if notes and notes.summary:
                say("\n".join(["", notes.summary, *(text for _, (text, _), _ in lessons)]))
    if found.move_number:
        lessons.insert(0, (found.move_number, words, plan))
    if html is not None and lessons:
        with outputs.writing():
            write_file(html, page_of_review(game, lessons).encode())
    elif html is not None:
        why = "no turn lost the game or wasted a move" if notes else "the review is undecided"
        complain(f"{html} was not written, as {why}")
    return outputs.failure or _REVIEW_EXITS.get(found.status, Exit.UNWINNABLE)


def _notes(game: Game, budget: Budget) -> Notes | None:
    try:
        return Notes.of(game, budget)
    except UndecidedError as error:
        complain(f"the costs of the turns are not known: {reached(error.limit)}")
        return None
