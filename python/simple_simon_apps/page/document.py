"""A series of scenes as one self-contained web page, which `page.js` steps through."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from itertools import count
from string import Template
from typing import NamedTuple

from simple_simon import Card, Game, Move

_KEY = {
    "stuck": "never moves",
    "buried": "never open",
    "needed": "can be open",
    "named": "named here",
    "left": "still out of order",
}
"""Why a card is picked out."""

# The page is put together from the parts of the library's pictures.
_SIZE = re.compile(r'viewBox="0 0 (\d+) (\d+)"')
_TABLE = re.compile(r"</text>\n(.*\n</g>)", re.DOTALL)
_PLACE = re.compile(r'data-card="(\w+)" transform="translate\((\d+) (\d+)')
_MARK = re.compile(r'<rect [^>]*class="(?:from|to)"[^>]*>')


@dataclass(frozen=True)
class Scene:
    """A table with its caption, and its row in the list."""

    game: Game
    label: str
    """Such as ``Move 3 of 67``."""
    text: str
    note: str = ""
    """The caption's small print, which the list leaves out."""
    number: str = ""
    """A scene without one is listed by its label alone."""
    move: Move | None = None
    """The move that leads to the next scene."""
    tints: Mapping[Card, str] = field(default_factory=dict)


class Chapter(NamedTuple):
    heading: str
    scenes: Sequence[Scene]


def page(title: str, verdict: str, chapters: Sequence[Chapter]) -> str:
    """The page. It shows the first scene and the list even where scripts do not run."""
    scenes = [(chapter, scene) for chapter in chapters for scene in chapter.scenes]
    pictures = [scene.game.svg(scene.move) for _, scene in scenes]
    width, height = max(tuple(map(int, _SIZE.findall(picture)[0])) for picture in pictures)
    data = [
        {
            "places": [(card, int(x), int(y)) for card, x, y in _PLACE.findall(picture)],
            "marks": "".join(_MARK.findall(picture)),
            "tints": {str(card): tint for card, tint in sorted(scene.tints.items())},
            "caption": _caption(chapter, scene),
        }
        for (chapter, scene), picture in zip(scenes, pictures, strict=True)
    ]
    return Template(_part("page.html")).substitute(
        style=_part("page.css"),
        script=_part("page.js"),
        title=escape(title),
        letters=len(title),
        verdict=escape(verdict),
        width=width,
        height=height,
        table=_TABLE.findall(pictures[0])[0],
        marks=data[0]["marks"],
        caption=data[0]["caption"],
        list="\n".join(_list(chapters)),
        scenes=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _caption(chapter: Chapter, scene: Scene) -> str:
    key = " ".join(
        f'<span class="key {tint}">{words}</span>'
        for tint, words in _KEY.items()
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
