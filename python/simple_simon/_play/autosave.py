"""The game that `play` keeps between runs."""

from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from .._errors import ParseError
from .._game import Game, load


class Autosave:
    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or user_data_path("simple-simon", appauthor=False)) / "autosave.json"

    def resume(self) -> tuple[Game | None, str]:
        """The saved game if there is one, and what to tell the player about it."""
        try:
            return load(self.path), ""
        except (FileNotFoundError, NotADirectoryError):
            return None, ""
        except (ParseError, OSError):
            names = (self.path.with_name(f"autosave.damaged-{n}.json") for n in count(1))
            aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError:
            self.path = aside.with_name("autosave.new.json")
            return None, f"The last game could not be read. This one is saved as {self.path}."
        return None, f"The last game was damaged. It is set aside as {aside}."

    def save(self, game: Game, name: str | None = None) -> str:
        """Saves `game`, and returns a warning if that failed."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            game.save(self.path.with_name(name or self.path.name))
        except OSError as error:
            return f"The game could not be saved: {error.strerror}."
        return ""

    def keep_as_previous(self, game: Game) -> None:
        """Keeps an unfinished game that another is about to replace."""
        if game.history and not game.is_won:
            self.save(game, "previous.json")
