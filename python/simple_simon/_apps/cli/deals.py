"""``deals``: list or draw winnable deals."""

import click

from ..._analysis.deals import any_seed, games_of, if_wanted
from ..._analysis.difficulty import Difficulty
from ..._limits import OPTIONS, Limits, UndecidedError, reached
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
@click.option("--seed", type=int, help="Draw at random, the same way in every release.")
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
    if at_random and seed is None:
        seed = any_seed()
    if count is None and (span is None or seed is not None):
        count = 10
    checked = Limits(**limits)
    found: list[dict[str, str]] = []
    status, undecided = Exit.SUCCESS, 0
    for game in games_of(span, seed):
        try:
            pair, undecided = if_wanted(game, wanted, checked), 0
        except UndecidedError as error:
            complain(f"deal {game.deal_id} is left out: {reached(error.limit, OPTIONS)}")
            pair, status, undecided = None, Exit.UNKNOWN, undecided + 1
        if pair:
            deal, grade = pair
            found.append({"deal": deal, "difficulty": str(grade)})
            if not as_json:
                print(f"{deal}\t{grade}", flush=True)
        if len(found) == count or undecided == _MOST_UNDECIDED_IN_A_ROW:
            break
    if as_json:
        emit({"deals": found})
    return Exit.SUCCESS if len(found) == count else status
