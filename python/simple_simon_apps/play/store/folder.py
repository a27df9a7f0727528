"""The folder of the game's files, which the games in any number of terminals share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from simple_simon import ParseError, _core

ABSENT = (FileNotFoundError, NotADirectoryError)
_SECONDS_TO_WAIT = 5


class Folder:
    """A game reads, changes and writes a file only in its turn, so no change undoes another."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []
        """What the player must be told about the files."""
        self.unread: list[str] = []
        """The warnings that are on the screen."""
        self._lock = FileLock(path / ".lock", timeout=_SECONDS_TO_WAIT)

    def warn(self, warning: str) -> None:
        warning = "".join(c if c.isprintable() else "?" for c in warning)
        for warnings in self.warnings, self.unread:
            if warning not in warnings:
                warnings.append(warning)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """This game's turn, or else an `OSError`. The system ends the turn of a killed game."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with self._lock:
                self._lock.timeout = _SECONDS_TO_WAIT
                yield
        except Timeout:
            self._lock.timeout = 0  # That game may be suspended. Not every move is to wait for it.
            raise OSError("a game in another terminal does not release the folder") from None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """The same, except that a read-only folder is read without a turn."""
        with ExitStack() as turn:
            with suppress(OSError):
                turn.enter_context(self.writing())
            yield

    def clear_leftovers(self) -> None:
        """Removes the temporary files of writes that a kill cut short."""
        with suppress(OSError), self.writing():
            for path in list(self.path.glob(".*.tmp")):
                with suppress(OSError):
                    path.unlink()


def default_folder() -> Path:
    return user_data_path("simple-simon", appauthor=False)


def read_document(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return msgspec.json.decode(file.read(_core.MOST_BYTES), type=dict[str, Any])
    except (UnicodeError, RecursionError, msgspec.DecodeError) as error:
        raise ParseError(f"damaged JSON: {error}") from None


def set_aside(path: Path) -> Path:
    """Gives a file a name that nothing overwrites, and returns that."""
    names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def cause(error: Exception) -> str:
    """What went wrong with a file, on one line."""
    return str(getattr(error, "strerror", None) or error).partition("\n")[0]
