"""All the game's files behind one door, and what the player must be told about them."""

from pathlib import Path

from .... import Game
from ..rating import Rating
from ..session import Session
from .autosave import Autosave
from .profile import Profile, Settings
from .statistics import score_of


class Keeper:
    """No fault of a file stops the game. Each becomes a warning."""

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        self.unread: list[str] = []
        """The warnings that are on the screen."""
        self.autosave = Autosave(folder, self._warn)
        self.profile = Profile(folder, self._warn)

    def _warn(self, warning: str) -> None:
        warning = "".join(c if c.isprintable() else "?" for c in warning)
        for warnings in self.warnings, self.unread:
            if warning not in warnings:
                warnings.append(warning)

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def open(self, game: Game | None) -> Session | None:
        """The session for `game`, or else the unfinished one of the last run, if there is one."""
        self.profile.sync()
        saved, previous = self.autosave.resume(), self.autosave.previous()
        if game is None:
            return None if saved is None or saved.game.is_won else saved
        known = (session for session in (saved, previous) if session and session.is_same_game(game))
        session = next(known, None) or Session(game)
        if saved:
            self.autosave.replace(saved, session)
        return session

    def record(self, session: Session, rating: Rating) -> None:
        """A game counts as played from its first move."""
        name, score = score_of(session, rating)
        if name in self.profile.scores or (
            session.game.history and not session.progress.opened_won
        ):
            self.profile.record(name, score)
