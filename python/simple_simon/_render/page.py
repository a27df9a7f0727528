"""A series of scenes as one self-contained web page, which `page.js` steps through."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from html import escape
from importlib.resources import files
from itertools import accumulate, count
from string import Template
from typing import NamedTuple

from .._cards import Card
from .._core import Move
from .._positions import Columns
from .._words import runs
from .svg import Layout


class Tint(Enum):
    """Why a card is picked out. The value is its entry in the key."""

    STUCK = "never moves"
    BURIED = "never open"
    NEEDED = "can be open"
    NAMED = "named here"
    LEFT = "still out of order"


@dataclass(frozen=True)
class Scene:
    """A table with its caption, and its row in the list."""

    columns: Columns
    label: str
    """Such as ``Move 3 of 67``."""
    text: str
    note: str = ""
    """The caption's small print, which the list leaves out."""
    number: str = ""
    """A scene without one is listed by its label alone."""
    move: Move | None = None
    """The move that leads to the next scene."""
    tints: Mapping[Card, Tint] = field(default_factory=dict)


class Chapter(NamedTuple):
    heading: str
    scenes: Sequence[Scene]


class _Compact(Layout):
    """A table for small screens, on which long columns close up instead of making it taller."""

    margin = 6
    pitch = 68
    top = 130
    fan = 36

    _ROOM = 480
    _TIGHT = 31
    """The least that shows a card's rank and suit."""
    _EDGE = 6

    def depths(self, column: Sequence[Card]) -> Sequence[int]:
        """The cards within a run give way first, since its ends tell what they are."""
        fan = max(self._TIGHT, min(self.fan, self._ROOM // max(1, len(column) - 1)))
        within = {card for run in runs(column) for card in run[1:-1]}
        spare = self._ROOM - fan * (len(column) - 1 - len(within))
        closed = spare // max(1, len(within))
        closed = fan if closed >= fan else max(self._EDGE, closed)
        return [0, *accumulate(closed if card in within else fan for card in column[:-1])]


def page(title: str, verdict: str, chapters: Sequence[Chapter]) -> str:
    """The page. It shows the first scene and the list even where scripts do not run."""
    scenes = [scene for chapter in chapters for scene in chapter.scenes]
    layout = _Compact()
    width, height = layout.size([scene.columns for scene in scenes])
    data = [
        {
            "places": [(str(card), *at) for card, at in layout.places(scene.columns).items()],
            "marks": "".join(layout.marks(scene.columns, scene.move)) if scene.move else "",
            "tints": {str(card): tint.name.lower() for card, tint in sorted(scene.tints.items())},
            "caption": _caption(chapter, scene),
        }
        for chapter in chapters
        for scene in chapter.scenes
    ]
    return Template(_part("page.html")).substitute(
        style=_part("page.css"),
        script=_part("page.js"),
        title=escape(title),
        letters=len(title),
        verdict=escape(verdict),
        width=width,
        height=height,
        table="\n".join(layout.table(scenes[0].columns)),
        marks=data[0]["marks"],
        caption=data[0]["caption"],
        list="\n".join(_list(chapters)),
        scenes=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _caption(chapter: Chapter, scene: Scene) -> str:
    key = " ".join(
        f'<span class="key {tint.name.lower()}">{tint.value}</span>'
        for tint in Tint
        if tint in scene.tints.values()
    )
    return (
        f'<p class="label"><b>{escape(scene.label)}</b> '
        f"<span>{_prose(chapter.heading)}</span></p> "
        f'<p class="{"move" if scene.move else "text"}">{_prose(scene.text)}</p> '
        f'<p class="note">{key} {_prose(scene.note)}</p>'
    )


def _list(chapters: Sequence[Chapter]) -> Iterator[str]:
    indexes = count()
    for heading, scenes in chapters:
        rows = {next(indexes): scene for scene in scenes}
        yield f'<h2><button data-scene="{min(rows)}" tabindex="-1">{_prose(heading)}</button></h2>'
        yield "<ol>"
        for index, scene in rows.items():
            text = _prose(scene.text if scene.number else scene.label)
            yield (
                f'<li><button data-scene="{index}"><i>{scene.number}</i> '
                f"<span>{text}</span> <small>{scene.move or ''}</small></button></li>"
            )
        yield "</ol>"


def _prose(text: str) -> str:
    """`text` as HTML, with the red cards in red."""
    return re.sub(r"\w+[♦♥]", r'<span class="red">\g<0></span>', escape(text))
