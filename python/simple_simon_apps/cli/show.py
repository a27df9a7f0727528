"""``show``: print or convert a position."""

import sys

import click

from simple_simon import Move

from ..games import is_terminal, shown
from .sources import open_game


@click.command()
@click.argument("source")
@click.option(
    "--format",
    type=click.Choice(["table", "fc-solve", "json", "solvitaire", "line", "svg"]),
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
        print(shown(game, sys.stdout))
    elif format == "svg":
        print(game.svg(Move.parse(mark) if mark else None))
    else:
        print(game.to_text(format).removesuffix("\n"))
    return 0
