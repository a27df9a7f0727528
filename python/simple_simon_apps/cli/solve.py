"""``solve``: the verdict, and the solution or why there is none."""

import signal
import sys
import threading
import time
from collections.abc import Iterator

import click

from simple_simon import Game, Limit, Result, UndecidedError, Verdict, _core
from simple_simon._core import Limits, count, record_of, short_win, write_file

from ..games import NODES_FOR_PEOPLE, OPTIONS, Loss, is_terminal, reached
from ..page import page_of_loss, page_of_win
from .files import Outputs, check_outputs, files_of
from .options import LimitOptions, json_option, limit_options
from .output import EXITS, QUIET_SECONDS, Exit, complain, emit, move_lines, progress, say
from .sources import open_game

_NODES_TO_EXPLAIN = 3_000_000
"""What the explanation of a loss gets, unless a limit is given: about a second."""


@click.command()
@click.argument("source")
@click.option("--shortest", is_flag=True, help="Shorten the win until it is proved shortest.")
@click.option(
    "--html", metavar="FILE", help="Also write a page that steps through the win or the loss."
)
@click.option("--proof", metavar="FILE", help="For a loss, also write its certificate.")
@limit_options
@json_option
def solve(
    source: str,
    shortest: bool,
    html: str | None,
    proof: str | None,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """Say whether a game can be won, and how, or why not.

    \b
    Example:
      simple-simon solve 24 --shortest --timeout 5
    """
    check_outputs(files_of(source), {"--html": html, "--proof": proof})
    game, outputs, cancel = open_game(source), Outputs(), threading.Event()
    budget = Limits(**limits, cancel=cancel).budget()
    if shortest:
        result = _shortest_win(game, budget, cancel)
    else:
        result = short_win(game, NODES_FOR_PEOPLE, budget)
    status = Exit.INTERRUPTED if result.limit is Limit.CANCELLED else EXITS[result.verdict]
    if not as_json:
        with outputs.writing():
            say("\n".join(_lines(game, result)))

    # The certificate comes before the explanation, which would otherwise use up its budget.
    if proof is not None:
        with outputs.writing():
            if not _write_proof(proof, game, result, budget):
                status = max(status, Exit.UNKNOWN)
    loss = _explain(game, limits, budget) if result.verdict is Verdict.UNWINNABLE else None
    with outputs.writing():
        if as_json:
            emit(_document(game, result, loss))
        elif loss:
            say(loss.why)
    if html is not None:
        with outputs.writing():
            _write_page(html, game, result, loss)
    return outputs.failure or status


def _explain(game: Game, limits: LimitOptions, budget: _core.Budget) -> Loss | None:
    """As much of an explanation as the limits allow, or without any, as is quick to find."""
    is_quick = limits["timeout"] is None and limits["max_nodes"] is None
    if is_quick:
        budget = Limits(None, _NODES_TO_EXPLAIN, limits["max_memory"]).budget()
    try:
        loss = Loss.of(game, budget)
        limit = loss.limit
    except UndecidedError as error:
        loss, limit = None, error.limit
    if is_quick and limit is Limit.NODES:
        complain("this loss takes longer to explain in full: use simple-simon explain for that")
    elif isinstance(limit, Limit):
        done = "explained in full" if loss else "explained"
        complain(f"the loss is proved, but not {done}: {reached(limit)}")
    return loss


def _write_proof(path: str, game: Game, result: Result, budget: _core.Budget) -> bool:
    """Writes the certificate of a loss. `False` means that a limit stood in the way."""
    import gzip

    if result.verdict is not Verdict.UNWINNABLE:
        is_won = result.verdict is Verdict.WINNABLE
        why = "there is no loss to prove" if is_won else "the verdict is unknown"
        complain(f"{path} was not written, as {why}")
        return is_won
    try:
        text = _core.certificate(game, budget)
    except UndecidedError as error:
        complain(f"the loss is proved, but not written to {path}: {reached(error.limit)}")
        return False
    if text:
        write_file(path, gzip.compress(text.encode(), 6, mtime=0))
    return bool(text)


def _shortest_win(game: Game, budget: _core.Budget, cancel: threading.Event) -> Result:
    """Searches with its progress on show, and takes Ctrl-C to mean "enough"."""
    started, line = time.monotonic(), "Deciding the game"

    def watch(best: int | None, lower_bound: int) -> None:
        nonlocal line
        news = f"Best so far: {best} moves; no win is shorter than {lower_bound}."
        if best is not None and news != line and time.monotonic() - started > QUIET_SECONDS:
            line = news
            if not is_terminal(sys.stderr):
                print(line, file=sys.stderr, flush=True)

    usual_handler = signal.signal(signal.SIGINT, lambda *_: cancel.set())
    try:
        with progress(lambda: line):
            return _core.shortest_win(game, watch, budget)
    finally:
        signal.signal(signal.SIGINT, usual_handler)


def _document(game: Game, result: Result, loss: Loss | None) -> dict[str, object]:
    reasons = (
        loss.why.to_dict() if loss else dict.fromkeys(["stuck", "reasons", "best_try", "text"])
    )
    text = reasons.pop("text")
    return {"deal": game.deal_id, **result.to_dict(), "explanation": text, **reasons}


def _lines(game: Game, result: Result) -> Iterator[str]:
    name = f"Deal {game.deal_id}" if game.deal_id and not game.history else "This position"
    if result.verdict is Verdict.UNKNOWN:
        yield f"The verdict is unknown: {reached(result.limit)}."
    elif result.verdict is Verdict.UNWINNABLE:
        yield f"{name} is unwinnable."
    elif game.is_won:
        yield "This game is already won."
    else:
        verdict = f"{name} is winnable in {count(len(result.moves), 'move')}"
        if result.optimal:
            verdict += ", and no win is shorter"
        elif result.limit:
            cause = reached(result.limit, remedy=False)
            verdict += f". No win is shorter than {result.lower_bound}; {cause}"
            if result.limit in OPTIONS:
                verdict += f". Raise it with {OPTIONS[result.limit]}"
        yield verdict + "."
        lines = move_lines(game, result.moves)
        for heading, start, stop in record_of(game).steps(result.moves):
            yield f"\n{heading}"
            yield from lines[start:stop]


def _write_page(path: str, game: Game, result: Result, loss: Loss | None) -> None:
    if result.verdict is Verdict.WINNABLE:
        write_file(path, page_of_win(game, result.moves).encode())
    elif loss:
        write_file(path, page_of_loss(game, loss).encode())
    elif result.verdict is Verdict.UNKNOWN:
        complain(f"{path} was not written, as the verdict is unknown")
    else:
        complain(f"{path} was not written, as there is no explanation to show")
