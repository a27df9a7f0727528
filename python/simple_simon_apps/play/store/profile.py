"""The file of the player's settings and statistics."""

from typing import Any, Literal

import msgspec

from simple_simon import ParseError, _core

from . import migrations
from .folder import ABSENT, Folder, cause, read_document, set_aside
from .statistics import GRADES, Score

VERSION = 2


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    show_winnable: bool = False
    show_clock: bool = True
    large_cards: bool = True
    four_colors: bool = False
    finish_unasked: bool = False


class _Document(msgspec.Struct):
    format: Literal["simple-simon-profile"]
    version: Literal[2]
    settings: Settings
    games: dict[str, Score]


class Profile:
    """Each change is made to the file as it is now, so games in several terminals may share it.

    When the file cannot be used, the changes wait in memory for the next try.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder, self._path = folder, folder.path / "profile.json"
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
            if self._new_settings or self._new_scores:
                with self._folder.writing():
                    self._read_or_set_aside()
                    self._apply_changes()
                    self._write()
                self._new_settings, self._new_scores = {}, {}
            else:
                with self._folder.reading():
                    self._read_or_set_aside()
        except OSError as error:
            self._apply_changes()
            self._folder.warn(
                f"Statistics and settings are not saved in {self._path}: {cause(error)}."
            )

    def _apply_changes(self) -> None:
        self.settings = msgspec.structs.replace(self.settings, **self._new_settings)
        for name, score in self._new_scores.items():
            self.scores[name] = score.with_best_of(self.scores.get(name, score))

    def _read_or_set_aside(self) -> None:
        try:
            self.settings, self.scores = _parse(read_document(self._path))
        except ABSENT:
            pass
        except ParseError as error:
            self._folder.warn(
                f"The statistics and settings could not be read: {cause(error)}. "
                f"They are set aside as {set_aside(self._path)}."
            )

    def _write(self) -> None:
        document = _Document("simple-simon-profile", 2, self.settings, self.scores)
        text = msgspec.json.format(msgspec.json.encode(document), indent=1)
        _core.write_file(self._path, text + b"\n")


def _parse(document: dict[str, Any]) -> tuple[Settings, dict[str, Score]]:
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise OSError("it needs a newer simple-simon")  # It may be sound, so it is not set aside.
    try:
        found = msgspec.convert(migrations.profile(document), _Document)
    except msgspec.ValidationError as error:
        raise ParseError(str(error)) from None
    for name, score in found.games.items():
        if score.grade not in (*GRADES, None):
            raise ParseError(f'"grade" of game {name!r:.40} cannot be {score.grade!r:.40}')
    return found.settings, found.games
