"""``deals``: list or draw winnable deals."""

import click

from .._analysis.deals import RANDOM_DEALS, drawn
from .._analysis.difficulty import Difficulty, difficulty
from .._deals import parse_range
from .._game import Game
from .._limits import OPTIONS, UndecidedError, reached
from .options import LimitOptions, json_option, limit_options
from .output import Exit, complain, emit

_MOST_UNDECIDED_IN_A_ROW = 100


@click.command()
@click.argument("span", metavar="[FIRST-LAST]", required=False)
@click.option(
    "--difficulty",
    "wanted",
    type=click.Choice(Difficulty, case_sensitive=False),
    help="Only deals of this grade.",
)
@click.option(
    "--count",
    "-n",
    type=click.IntRange(min=1),
    help="Stop after this many.  [default: the whole range, or else 10]",
)
@click.option("--random", "at_random", is_flag=True, help="Draw the deals at random.")
@click.option("--seed", type=int, help="Draw at random, the same way each time.")
@limit_options
@json_option
def deals(
    span: str | None,
    wanted: Difficulty | None,
    count: int | None,
    at_random: bool,
    seed: int | None,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """List or draw winnable deals, with their difficulty.

    The limits hold for each deal.

    \b
    Example:
      simple-simon deals --random --difficulty easy -n 5
    """
    prefix, numbers = parse_range(span) if span is not None else ("", RANDOM_DEALS)
    at_random = at_random or seed is not None
    if count is None and (span is None or at_random):
        count = 10
    found: list[dict[str, str | None]] = []
    status, undecided = Exit.SUCCESS, 0
    for number in drawn(numbers, seed) if at_random else numbers:
        game = Game.deal(f"{prefix}{number}")
        try:
            grade, undecided = difficulty(game, **limits), 0
        except UndecidedError as error:
            complain(f"deal {game.deal_id} is left out: {reached(error.limit, OPTIONS)}")
            grade, status, undecided = None, Exit.UNKNOWN, undecided + 1
        if grade is not None and wanted in (None, grade):
            found.append({"deal": game.deal_id, "difficulty": str(grade)})
            if not as_json:
                print(f"{game.deal_id}\t{grade}", flush=True)
        if len(found) == count or undecided == _MOST_UNDECIDED_IN_A_ROW:
            break
    if as_json:
        emit({"deals": found})
    return Exit.SUCCESS if len(found) == count else status
