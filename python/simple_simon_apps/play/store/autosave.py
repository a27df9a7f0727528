"""The games in play. The latest is in ``autosave.json``, and each of the others in its own file.

A terminal replaces only the file that holds its game as it last read or wrote it. Any other game
that it finds in ``autosave.json`` is first given a file of its own. So two terminals that go on
from one save end with two games, and no file needs an owner that a kill could leave behind.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from zlib import crc32

from simple_simon import Game, ParseError, _core

from ..session import Session
from . import migrations
from .folder import ABSENT, Folder, cause, read_document, set_aside

_PREVIOUS = "previous.json"
"""Where release 0.2 keeps the game before the latest."""


class Autosave:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._path = folder, folder.path / "autosave.json"

    def latest(self) -> Session | None:
        """The game that was saved last, unless it is won."""
        with self._folder.reading():
            session = self._read_or_set_aside(self._path)
        return None if session is None or session.game.is_won else session

    def resume(self, game: Game) -> Session | None:
        """The saved game with the moves of `game`, or if it has none, any from the same start."""
        with self._folder.reading():
            found = [session for _, session in self._with_start_of(game)]
        if game.history:
            found = [session for session in found if session.game.turns == game.turns]
        else:
            found = [session for session in found if not session.game.is_won]
        return max(found, key=lambda session: session.holds_work, default=None)

    def others(self, current: Session, most: int) -> list[Session]:
        """The latest unfinished games but `current`. Deals that were only looked at come last."""
        worked: list[Session] = []
        seen: list[Session] = []
        with self._folder.reading():
            for _, session in self._read_all("deal-*", "position-*"):
                if session.saved != current.saved and not session.game.is_won:
                    (worked if session.holds_work else seen).append(session)
                if len(worked) == most:
                    break
        return (worked + seen)[:most]

    def save(self, session: Session) -> None:
        """Makes `session` the latest game."""
        try:
            with self._folder.writing():
                outdated = self._files_of(session)
                if self._path not in outdated:
                    self._make_way()
                _write(self._path, session)
                for path in set(outdated) - {self._path}:
                    path.unlink(missing_ok=True)
        except OSError as error:
            self._warn_unsaved(error)

    def leave(self, session: Session) -> None:
        """Saves the clock, and any moves that no file holds. The latest game stays the latest."""
        try:
            with self._folder.writing():
                if paths := self._files_of(session):
                    _write(paths[0], session)
                elif session.was_played and not session.game.is_won:
                    _write(self._new_path(session.game), session)
        except OSError as error:
            self._warn_unsaved(error)

    def _warn_unsaved(self, error: OSError) -> None:
        self._folder.warn(f"The game could not be saved in {self._folder.path}: {cause(error)}.")

    def _make_way(self) -> None:
        """Copies an unfinished game out of ``autosave.json``, which is about to be replaced."""
        latest = self._read_or_set_aside(self._path)
        if latest is None and self._path.exists():
            raise OSError(f"{self._path.name} is in the way")
        if latest and not latest.game.is_won and self._files_of(latest) == [self._path]:
            _write(self._new_path(latest.game), latest)

    def _new_path(self, game: Game) -> Path:
        suffixes = chain([""], (f"-{number}" for number in count(2)))
        paths = (self._folder.path / f"{_stem(game)}{suffix}.json" for suffix in suffixes)
        return next(path for path in paths if not path.exists())

    def _files_of(self, session: Session) -> list[Path]:
        """The files that hold the game as it was last saved, or as it is now."""
        states = session.saved, session.state
        return [path for path, found in self._with_start_of(session.game) if found.saved in states]

    def _with_start_of(self, game: Game) -> Iterator[tuple[Path, Session]]:
        start = game.deal_id, game.start.columns
        for path, session in self._read_all(_stem(game), f"{_stem(game)}-*"):
            if (session.game.deal_id, session.game.start.columns) == start:
                yield path, session

    def _read_all(self, *stems: str) -> Iterator[tuple[Path, Session]]:
        """The latest game, and then those whose names match one of `stems`, newest first."""
        times = {}
        for pattern in (_PREVIOUS, *(f"{stem}.json" for stem in stems)):
            with suppress(OSError):
                for path in self._folder.path.glob(pattern):
                    if path.suffixes == [".json"]:  # Not one that is set aside.
                        times[path] = path.lstat().st_mtime_ns
        for path in [self._path, *sorted(times, key=times.__getitem__, reverse=True)]:
            if session := self._read_or_set_aside(path):
                yield path, session

    def _read_or_set_aside(self, path: Path) -> Session | None:
        try:
            session = Session(json.dumps(migrations.autosave(read_document(path))))
            session.saved = session.state
            return session
        except ABSENT:
            return None
        except (ParseError, OSError) as error:
            fault = f"The game in {path.name} could not be read: {cause(error)}."
        with suppress(OSError):
            fault += f" It is set aside as {set_aside(path)}."
        self._folder.warn(fault)
        return None


def _stem(game: Game) -> str:
    if game.deal_id is None:
        return f"position-{crc32(game.start.to_text().encode()):08x}"
    return f"deal-{game.deal_id.replace(':', '-')}"


def _write(path: Path, session: Session) -> None:
    _core.write_file(path, session.to_json().encode())
    session.saved = session.state
