"""``explain``: why a game cannot be won."""

import sys
from collections.abc import Iterator

import click

from simple_simon import Game, UndecidedError, Verdict, _core
from simple_simon._core import Limits, record_of

from ..games import Loss, reached, shown
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, complain, emit, move_lines, say
from .sources import open_game
from .status import progress

_EXPLAINING = "The game is lost. Working out why"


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
