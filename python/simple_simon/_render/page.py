"""A solution as one self-contained web page."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from .._core import Move, Record
from .._positions import to_columns
from .._words import describe
from . import svg
from .table import title


def solution_page(record: Record, moves: Sequence[Move]) -> str:
    """A page that steps through `moves` from the record's current position."""
    position = record.position
    tables = [to_columns(position)]
    for move in moves:
        position.play(move)
        tables.append(to_columns(position))
    steps = [
        {
            "places": [(str(card), *at) for card, at in svg.places(columns).items()],
            "next": move and describe(columns, move),
            "marks": "".join(svg.marks(columns, move)) if move else "",
        }
        for columns, move in zip(tables, [*moves, None], strict=True)
    ]
    rows = max(len(column) for columns in tables for column in columns)
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.substitute(
        title=escape(title(record)),
        table=svg.draw(tables[0], title(record), rows=rows),
        steps=json.dumps(steps, separators=(",", ":")).replace("<", "\\u003c"),
    )
