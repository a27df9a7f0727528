"""All the game's files as one run of the game opens, changes and closes them."""

from pathlib import Path

from simple_simon import Game

from ..rating import Rating
from ..session import Session
from .autosave import Autosave
from .folder import Folder
from .profile import Profile
from .statistics import score_of


class Keeper:
    """No fault of a file stops the game. Each becomes one of the folder's warnings."""

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.autosave, self.profile = Autosave(self.folder), Profile(self.folder)

    def open(self, game: Game | None) -> Session | None:
        """The session for `game`, or else the unfinished one of the last run, if there is one."""
        self.folder.clear_leftovers()
        self.profile.sync()
        if game is None:
            return self.autosave.latest()
        return self.autosave.resume(game) or Session.of(game)

    def close(self, session: Session) -> None:
        self.autosave.leave(session)
        self.profile.sync()
        self.folder.clear_leftovers()

    def record(self, session: Session, rating: Rating) -> None:
        """A game counts as played from its first move."""
        name, score = score_of(session, rating)
        if name in self.profile.scores or (session.game.history and not session.opened_won):
            self.profile.record(name, score)
