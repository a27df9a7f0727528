"""``explain``: why a game cannot be won."""

import sys
from collections.abc import Iterator

import click

from ... import _core
from ..._analysis.explain import Explanation, explain_loss
from ..._game import Game, record_of
from ..._limits import OPTIONS, Limits, UndecidedError, reached
from ..._result import Verdict
from ..games import shown
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, complain, emit, move_lines, say
from .sources import open_game
from .status import status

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
    record, budget = record_of(game), Limits(**limits).budget()
    verdict, why, limit = Verdict.UNKNOWN, None, None
    try:
        with status(lambda: "Deciding the game" if verdict is Verdict.UNKNOWN else _EXPLAINING):
            is_lost = _core.is_lost(record.position, budget)
            verdict = Verdict.UNWINNABLE if is_lost else Verdict.WINNABLE
            why = explain_loss(record.position, budget) if is_lost else None
    except UndecidedError as error:
        limit = error.limit
    limit = why._limit if why else limit

    if verdict is Verdict.UNKNOWN:
        first = f"The verdict is unknown: {reached(limit, OPTIONS)}."
    else:
        first = record.verdict_text(is_lost)
        if limit:
            done = "explained in full" if why else "explained"
            complain(f"the loss is proved, but not {done}: {reached(limit, OPTIONS)}")
    if as_json:
        nothing = {"stuck": None, "reasons": None, "best_try": None, "text": first}
        emit({"verdict": verdict, "limit": limit, **(why.to_dict() if why else nothing)})
    else:
        say(f"{first}\n{why}" if why else first)
        if why and not limit:
            say("\n".join(_more(game, why, in_full)))
    return EXITS[verdict]


def _more(game: Game, why: Explanation, in_full: bool) -> Iterator[str]:
    """What the command adds to the words: the table, the reasons and the best try."""
    yield "\n" + shown(game, sys.stdout, why._text.roles)
    if in_full and why.reasons:
        yield ""
        yield from map(str, why.reasons)
    if why.best_try:
        yield "\nThe best try:"
        yield from move_lines(game, why.best_try)
        yield why._ending
