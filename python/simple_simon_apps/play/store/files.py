"""What the game's files share: reading them with checks, and keeping those that fail."""

from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import user_data_path

from simple_simon import ParseError, _core

ABSENT = (FileNotFoundError, NotADirectoryError)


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
