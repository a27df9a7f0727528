"""``deals``: list or draw winnable deals."""

import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from itertools import islice, tee
from typing import Any

import click

from simple_simon import Difficulty, Game, Limit, UndecidedError, _core, solve_many
from simple_simon._core import Limits

from ..games import is_terminal, reached
from .options import LimitOptions, json_option, limit_options
from .output import Exit, complain, emit, progress

_MOST_UNDECIDED_IN_A_ROW = 100

_Entry = dict[str, Any]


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
@click.option(
    "--shortest",
    is_flag=True,
    help="Add each deal's par, and in JSON its cards and its shortest win. Uses every core.",
)
@limit_options
@json_option
def deals(
    span: str | None,
    wanted: Difficulty | None,
    count: int | None,
    at_random: bool,
    seed: int | None,
    shortest: bool,
    limits: LimitOptions,
    as_json: bool,
) -> int:
    """List or draw winnable deals, with their difficulty.

    The limits hold for each deal. A par that they leave unproved is a range, such as 85-96.

    \b
    Example:
      simple-simon deals --random --difficulty easy -n 5
      simple-simon deals --difficulty hard --count 20 --shortest --json
    """
    if at_random and seed is None:
        seed = secrets.randbits(128)
    if count is None and (span is None or seed is not None):
        count = 10
    finder, kept, done = _Finder(limits), [], 0
    entries: Iterator[_Entry] = islice(finder.graded(_core.Deals(span, seed), wanted), count)
    if shortest:
        entries = finder.with_par(entries)

    def so_far() -> str:
        return f"{done:,} of {count:,} deals" if count else f"{done:,} deals"

    # At a terminal, the lines of text are progress enough.
    with nullcontext() if is_terminal(sys.stdout) and not as_json else progress(so_far):
        for entry in entries:
            done += 1
            if as_json:
                kept.append(entry)
            else:
                print(_line(entry), flush=True)
    if as_json:
        emit({"deals": kept})
    return Exit.UNKNOWN if finder.has_left_out and done != count else Exit.SUCCESS


def _line(entry: _Entry) -> str:
    fields = [entry["deal"], entry["difficulty"]]
    if "moves" in entry:
        least, most = entry["lower_bound"], len(entry["moves"])
        fields.append(str(most) if least == most else f"{least}-{most}")
    return "\t".join(fields)


class _Finder:
    """Works out each deal's entry, and leaves out a deal that a limit stops."""

    def __init__(self, limits: LimitOptions) -> None:
        self._limits = limits
        self.has_left_out = False

    def graded(self, deals: Iterable[str], wanted: Difficulty | None) -> Iterator[_Entry]:
        limits, undecided = Limits(**self._limits), 0
        for deal in deals:
            try:
                grade, undecided = _core.difficulty(deal, limits.budget()), 0
            except UndecidedError as error:
                self._leave_out(deal, error.limit)
                if (undecided := undecided + 1) == _MOST_UNDECIDED_IN_A_ROW:
                    return
            else:
                if grade and wanted in (None, grade):
                    yield {"deal": deal, "difficulty": str(grade)}

    def with_par(self, entries: Iterator[_Entry]) -> Iterator[_Entry]:
        entries, ahead = tee(entries)
        ids = (entry["deal"] for entry in ahead)
        with closing(solve_many(ids, shortest=True, **self._limits)) as results:
            for result, entry in zip(results, entries, strict=True):
                if not result.moves:
                    self._leave_out(entry["deal"], result.limit)
                    continue
                yield entry | {
                    "columns": [
                        list(map(str, cards)) for cards in Game.deal(entry["deal"]).columns
                    ],
                    "moves": [move.to_dict() for move in result.moves],
                    "lower_bound": result.lower_bound,
                }

    def _leave_out(self, deal: str | None, limit: Limit | None) -> None:
        complain(f"deal {deal} is left out: {reached(limit)}")
        self.has_left_out = True
