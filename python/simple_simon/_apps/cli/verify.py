"""``verify``: check a solution or a certificate."""

import click

from ... import reference
from ..._analysis.prove import is_certificate
from ..._analysis.verify import verify as play_through
from ..._formats import solution as solution_format
from ..._game import Game
from ..._words import count
from .options import json_option
from .output import Exit, emit, say
from .sources import naming, open_game, read_input


@click.command()
@click.argument("source")
@click.argument("solution")
@json_option
def verify(source: str, solution: str, as_json: bool) -> int:
    """Check a solution, or a certificate of a loss.

    SOLUTION is a file, or - for standard input. It holds our moves, Freecell Solver's, or what
    solve --proof wrote.

    \b
    Example:
      simple-simon solve 24 | simple-simon verify 24 -
    """
    if source == solution == "-":
        raise click.UsageError("SOURCE and SOLUTION cannot both be standard input")
    game = open_game(source)
    data = read_input(solution, "Type or paste the moves, for example 8-3 2-5x2 4-F.")
    if is_certificate(data):
        return _check_certificate(game, data, as_json)
    with naming(solution):
        wins, played, reason, line = play_through(game, solution_format.read(data))

    if wins:
        text = f"The solution wins in {count(played, 'move')}."
    elif reason:
        text = f"Move {played + 1}{f' (line {line})' if line else ''}: {reason}."
    elif played:
        text = f"The solution does not win: it ends after {count(played, 'legal move')}."
    else:
        text = "The solution does not win: it has no moves."
    if as_json:
        illegal = reason and {"index": played, "line": line, "reason": reason}
        emit({"wins": wins, "legal_moves": played, "illegal": illegal, "text": text})
    else:
        say(text)
    return Exit.SUCCESS if wins else Exit.UNWINNABLE


def _check_certificate(game: Game, data: bytes, as_json: bool) -> int:
    fault, text = None, "The certificate holds: this game cannot be won."
    try:
        reference.check_proof(game.columns, data)
    except ValueError as error:
        fault, text = str(error), f"The certificate does not hold: {error}."
    if as_json:
        emit({"holds": fault is None, "fault": fault, "text": text})
    else:
        say(text)
    return Exit.SUCCESS if fault is None else Exit.UNWINNABLE
