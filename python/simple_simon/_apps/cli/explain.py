"""``explain``: why a game cannot be won."""

import textwrap

import click

from ... import _core
from ..._analysis.explain import explain_loss
from ..._game import record_of
from ..._limits import OPTIONS, Limit, Limits, UndecidedError, reached
from ..._result import Verdict
from ..._words import count
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, complain, emit, say
from .sources import open_game
from .status import status

_EXPLAINING = "The game is lost. Working out why"


@click.command()
@click.argument("source")
@limit_options
@json_option
def explain(source: str, limits: LimitOptions, as_json: bool) -> int:
    """Say why a game cannot be won, and how far the best play gets.

    \b
    Example:
      simple-simon explain 6
    """
    record, budget = record_of(open_game(source)), Limits(**limits).budget()
    verdict, why, limit = Verdict.UNKNOWN, None, None
    try:
        with status(lambda: "Deciding the game" if verdict is Verdict.UNKNOWN else _EXPLAINING):
            is_lost = _core.is_lost(record.position, budget)
            verdict = Verdict.UNWINNABLE if is_lost else Verdict.WINNABLE
            why = explain_loss(record.position, budget) if is_lost else None
    except UndecidedError as error:
        limit = error.limit
    if why and isinstance(details := why._details(), Limit):
        limit = details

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
        if why and not limit and why.best_try:
            moves = " ".join(map(str, why.best_try))
            line = f"The best try, in {count(len(why.best_try), 'move')}: {moves}"
            say(textwrap.fill(line, 80, subsequent_indent="  ", break_on_hyphens=False))
    return EXITS[verdict]
