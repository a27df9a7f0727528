"""The game in play and the one before it. Each is a saved game with one more key, ``"play"``."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ...._errors import ParseError
from ...._formats import _json
from ...._game import Game
from ..session import Progress, Session
from .files import ABSENT, cause, read_document, read_fields, set_aside, write

VERSION = 1


class Autosave:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._path, self._previous = folder / "autosave.json", folder / "previous.json"
        self._warn = warn

    def resume(self) -> Session | None:
        session, self._path = self._read_or_set_aside(self._path, "last")
        return session

    def previous(self) -> Session | None:
        session, self._previous = self._read_or_set_aside(self._previous, "previous")
        return session

    def _read_or_set_aside(self, path: Path, which: str) -> tuple[Session | None, Path]:
        """The game in a file, if any, and where it is safe to save the next."""
        try:
            return _read(path), path
        except ABSENT:
            return None, path
        except (ParseError, OSError) as error:
            fault = f"The {which} game could not be read: {cause(error)}."
        try:
            self._warn(f"{fault} It is set aside as {set_aside(path)}.")
        except OSError:
            path = path.with_suffix(".new.json")
            self._warn(f"{fault} The next is saved as {path}.")
        return None, path

    def save(self, session: Session) -> None:
        self._write(self._path, session)

    def save_time(self, session: Session) -> None:
        """Saves the clock, unless a game in another terminal has taken the file over."""
        with suppress(ParseError, OSError):
            if _read(self._path).is_same_game(session.game):
                self.save(session)

    def replace(self, old: Session, new: Session) -> None:
        """Keeps an unfinished game that gives way to another as the previous one.

        A deal in which no move was made does not displace a game that holds more.
        """
        if old.is_same_game(new.game):
            return
        previous = self.previous()
        is_taken_up = previous is not None and previous.is_same_game(new.game)
        holds_more = previous is not None and previous.holds_work and not old.holds_work
        if old.game.is_won:
            if is_taken_up:
                with suppress(OSError):
                    self._previous.replace(self._path)
        elif is_taken_up or not holds_more:
            self._write(self._previous, old)

    def _write(self, path: Path, session: Session) -> None:
        play = {"version": VERSION, **asdict(session.progress)}
        try:
            write(path, json.dumps(session.game.to_dict() | {"play": play}))
        except OSError as error:
            self._warn(f"The game could not be saved as {path}: {cause(error)}.")


def _read(path: Path) -> Session:
    document = read_document(path)
    game, play = Game.parse(json.dumps(document)), document.get("play")
    if play is None:
        return Session(game)
    _json.check_version(_json.expect(play, dict, '"play"'), VERSION)
    del play["version"]
    return Session(game, read_fields(Progress, play, '"play"'))
