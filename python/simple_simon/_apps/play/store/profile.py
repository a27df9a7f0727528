"""The file of the player's settings and statistics."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ...._errors import ParseError
from ...._formats import _json
from .files import ABSENT, cause, read_document, read_fields, set_aside, write
from .statistics import GRADES, Score

FORMAT = "simple-simon-profile"
VERSION = 1


@dataclass(frozen=True)
class Settings:
    show_winnable: bool = False
    show_clock: bool = True
    large_cards: bool = True
    four_colors: bool = False
    finish_unasked: bool = False


class _NewerError(Exception):
    """The file is sound, as far as this release can tell, but not one that it may write."""


class Profile:
    """Each change is made to the file as it is now, so games in several terminals may share it.

    When the file cannot be used, the changes wait in memory for the next try.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = folder / "profile.json", warn
        self.settings = Settings()
        self.scores: dict[str, Score] = {}
        self._new_settings: dict[str, bool] = {}
        self._new_scores: dict[str, Score] = {}

    def choose(self, **settings: bool) -> None:
        self._new_settings |= settings
        self.sync()

    def record(self, name: str, score: Score) -> None:
        known = self.scores.get(name)
        best = score.with_best_of(known or score)
        if best != known:
            self._new_scores[name] = best
            self.sync()

    def sync(self) -> None:
        """Reads the file, and writes any changes to it."""
        try:
            self._read_or_set_aside()
            if self._new_settings or self._new_scores:
                self._apply_changes()
                self._write()
                self._new_settings, self._new_scores = {}, {}
        except (OSError, _NewerError) as error:
            self._apply_changes()
            self._warn(f"Statistics and settings are not saved in {self._path}: {cause(error)}.")

    def _apply_changes(self) -> None:
        self.settings = replace(self.settings, **self._new_settings)
        for name, score in self._new_scores.items():
            self.scores[name] = score.with_best_of(self.scores.get(name, score))

    def _read_or_set_aside(self) -> None:
        try:
            self.settings, self.scores = _parse(read_document(self._path))
        except ABSENT:
            pass
        except ParseError as error:
            self._warn(
                f"The statistics and settings could not be read: {cause(error)}. "
                f"They are set aside as {set_aside(self._path)}."
            )

    def _write(self) -> None:
        document = {
            "format": FORMAT,
            "version": VERSION,
            "settings": asdict(self.settings),
            "games": {name: vars(score) for name, score in self.scores.items()},
        }
        write(self._path, json.dumps(document, indent=1))


def _parse(document: dict[str, Any]) -> tuple[Settings, dict[str, Score]]:
    if _json.expect(document.get("version"), int, '"version"') > VERSION:
        raise _NewerError("it needs a newer simple-simon")
    if document.get("format") != FORMAT:
        raise ParseError(f'"format" should be "{FORMAT}"')
    _json.check_version(document, VERSION)
    scores = {}
    for name, value in _json.expect(document.get("games"), dict, '"games"').items():
        place = f"game {name!r:.40}"
        score = scores[name] = read_fields(Score, value, place)
        if score.grade not in (*GRADES, None):
            raise ParseError(f'"grade" of {place} cannot be {score.grade!r:.40}')
    return read_fields(Settings, document.get("settings"), '"settings"'), scores
