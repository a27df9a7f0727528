"""``explain``: why a game cannot be won."""

import textwrap
import time

import click

from ..._analysis.explain import explanation, in_full
from ..._limits import OPTIONS, UndecidedError, check_limits, reached, time_left
from ..._result import Verdict
from ..._solving import solve
from ..._words import count
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, complain, emit, name_of, say
from .sources import open_game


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
    game, started = open_game(source), time.monotonic()

    def left() -> tuple[float | None, int | None, int | None, None]:
        timeout = time_left(limits["timeout"], time.monotonic() - started)
        return timeout, limits["max_nodes"], limits["max_memory"], None

    result = solve(game, **limits)
    why, limit = None, result.limit
    if result.verdict is Verdict.UNWINNABLE:
        try:
            if why := explanation(game, check_limits(*left()), known_lost=True):
                in_full(why, check_limits(*left()))
        except UndecidedError as error:
            limit = error.limit
            done = "explained in full" if why else "explained"
            complain(f"the loss is proved, but not {done}: {reached(limit, OPTIONS)}")

    if result.verdict is Verdict.UNKNOWN:
        verdict = f"The verdict is unknown: {reached(limit, OPTIONS)}."
    elif result.verdict is Verdict.UNWINNABLE:
        verdict = f"{name_of(game)} is unwinnable."
    elif game.is_won:
        verdict = "This game is already won."
    else:
        verdict = f"{name_of(game)} is winnable, so there is no loss to explain."
    if as_json:
        nothing = {"stuck": None, "reasons": None, "best_try": None, "text": verdict}
        emit({"verdict": result.verdict, "limit": limit, **(why.to_dict() if why else nothing)})
    else:
        say(f"{verdict}\n{why}" if why else verdict)
        if why and not limit and why.best_try:
            moves = " ".join(map(str, why.best_try))
            line = f"The best try, in {count(len(why.best_try), 'move')}: {moves}"
            say(textwrap.fill(line, 80, subsequent_indent="  ", break_on_hyphens=False))
    return EXITS[result.verdict]
