"""The file of the player's settings and statistics."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from ...._errors import ParseError
from ...._formats import _json
from .files import ABSENT, cause, read_document, read_fields, set_aside, write
from .folder import Folder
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
        except (OSError, _NewerError) as error:
            self._apply_changes()
            self._folder.warn(
                f"Statistics and settings are not saved in {self._path}: {cause(error)}."
            )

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
            self._folder.warn(
                f"The statistics and settings could not be read: {cause(error)}. "
                f"They are set aside as {set_aside(self._path)}."
            )

    def _write(self) -> None:
        # Release 0.2 refuses an unknown key within a game, but ignores one beside "games".
        games = {name: asdict(score) for name, score in self.scores.items()}
        unaided = {name: game.pop("unaided_moves") for name, game in games.items()}
        document = {
            "format": FORMAT,
            "version": VERSION,
            "settings": asdict(self.settings),
            "games": games,
            "unaided_moves": {name: moves for name, moves in unaided.items() if moves is not None},
        }
        write(self._path, json.dumps(document, indent=1))


def _parse(document: dict[str, Any]) -> tuple[Settings, dict[str, Score]]:
    if _json.expect(document.get("version"), int, '"version"') > VERSION:
        raise _NewerError("it needs a newer simple-simon")
    if document.get("format") != FORMAT:
        raise ParseError(f'"format" should be "{FORMAT}"')
    _json.check_version(document, VERSION)
    scores, unaided = {}, document.get("unaided_moves")
    for name, value in _json.expect(document.get("games"), dict, '"games"').items():
        place = f"game {name!r:.40}"
        given = _json.expect(value, dict, place)
        if unaided is not None:
            given["unaided_moves"] = _json.expect(unaided, dict, '"unaided_moves"').get(name)
        elif given.get("hints") == 0:  # It is the nearest that release 0.2 recorded.
            given["unaided_moves"] = given.get("moves")
        score = scores[name] = read_fields(Score, given, place)
        if score.grade not in (*GRADES, None):
            raise ParseError(f'"grade" of {place} cannot be {score.grade!r:.40}')
    return read_fields(Settings, document.get("settings"), '"settings"'), scores
