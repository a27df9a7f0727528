"""``show``: print or convert a position."""

import sys

import click

from .. import Move, _formats
from .._game import record_of
from .options import is_terminal, open_game, table_for


@click.command()
@click.argument("source")
@click.option(
    "--format",
    type=click.Choice(["table", *_formats.WRITERS, "svg"]),
    help="json is a saved game, with its history; line has | between columns.  [default: table]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--mark", metavar="MOVE", help="In SVG, mark a move such as 8-3x2.")
def show(source: str, format: str | None, as_json: bool, mark: str | None) -> int:
    """Print a position, or convert it to another format.

    \b
    Example:
      simple-simon show 24
      simple-simon show game.pso --format fc-solve
    """
    if as_json and format not in (None, "json"):
        raise click.UsageError(f"--json contradicts --format {format}")
    if mark and format != "svg":
        raise click.UsageError("--mark needs --format svg")
    format = "json" if as_json else format or "table"
    game = open_game(source, is_shown=format == "table" and is_terminal(sys.stdout))
    if format == "table":
        print(table_for(sys.stdout, game))
    elif format == "svg":
        print(game.svg(Move.parse(mark) if mark else None))
    else:
        print(_formats.write(record_of(game), format).removesuffix("\n"))
    return 0
