"""``play``: the terminal game."""

import sys

import click

from simple_simon import Difficulty, UndecidedError
from simple_simon._core import Limits

from ..games import is_terminal, reached
from .options import LimitOptions, limit_options, require_extra
from .output import Exit, complain
from .sources import open_game


@click.command()
@click.argument("source", required=False)
@click.option(
    "--difficulty",
    "wanted",
    type=click.Choice(Difficulty, case_sensitive=False),
    help="Start a new game of this grade.",
)
@limit_options
def play(source: str | None, wanted: Difficulty | None, limits: LimitOptions) -> int:
    """Play in the terminal.

    With no SOURCE, go on with the last game. A deal or a board that was left unfinished goes on
    too. The limits hold for each of the solver's searches.

    \b
    Example:
      simple-simon play 24
      simple-simon play --difficulty hard
    """
    if source is not None and wanted:
        raise click.UsageError("give a SOURCE or --difficulty, not both: --difficulty draws a deal")
    require_extra("play", "textual", "platformdirs", "filelock", "msgspec")
    game = None if source is None else open_game(source)
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise click.ClickException("play needs a terminal for its input and its output")

    from ..play.app import SimpleSimonApp
    from ..play.rating import winnable_deal
    from ..play.store.folder import default_folder

    try:
        game = winnable_deal(wanted, Limits(**limits)) if wanted else game
    except UndecidedError as error:
        complain(f"no deal could be graded: {reached(error.limit)}")
        return Exit.UNKNOWN
    app = SimpleSimonApp(game, default_folder(), Limits(**limits))
    app.run_on_standard_output()
    for warning in app.keeper.folder.warnings:
        complain(warning)
    return app.return_code or Exit.SUCCESS
