"""``play``: the terminal game."""

import sys

import click

from .options import LimitOptions, limit_options, open_game, require_extra
from .output import Exit


@click.command()
@click.argument("source", required=False)
@limit_options
def play(source: str | None, limits: LimitOptions) -> int:
    """Play in the terminal.

    With no SOURCE, go on with the last game. The limits hold for each of the solver's searches.

    \b
    Example:
      simple-simon play 24
    """
    require_extra("play", "textual", "platformdirs")
    game = None if source is None else open_game(source)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("play needs a terminal for its input and its output")

    from .._play.app import SimpleSimonApp
    from .._play.autosave import Autosave

    app = SimpleSimonApp(game, Autosave(), **limits)
    app.run()
    return app.return_code or Exit.SUCCESS
