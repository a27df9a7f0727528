"""What the game's files share: reading them with checks, and keeping those that fail."""

from dataclasses import fields
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from platformdirs import user_data_path

from ...._errors import ParseError
from ...._files import write_atomically
from ...._formats import _json, _text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

ABSENT = (FileNotFoundError, NotADirectoryError)

_MOST = 10**9


def default_folder() -> Path:
    return user_data_path("simple-simon", appauthor=False)


def read_document(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = _text.read_bounded(file)
    _text.check_size(data)
    return _json.parse_object(_text.decode(data))


def write(path: Path, text: str) -> None:
    write_atomically(path, f"{text}\n".encode())


def read_fields(kind: type[T], value: object, place: str) -> T:
    """The dataclass of plain values in a JSON object. A missing field has its default."""
    given = _json.expect(value, dict, place)
    types = {field.name: field.type for field in fields(kind)}
    for name, item in given.items():
        if name not in types:
            raise ParseError(f"{place} has an unknown key, {name!r:.40}")
        if not _fits(item, types[name]):
            raise ParseError(f'"{name}" of {place} cannot be {item!r:.40}')
    return kind(**given)


def _fits(value: object, wanted: Any) -> bool:
    if isinstance(value, bool):
        return wanted is bool
    return isinstance(value, wanted) and not (isinstance(value, int) and not 0 <= value <= _MOST)


def set_aside(path: Path) -> Path:
    """Gives a file a name that nothing overwrites, and returns that."""
    names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def cause(error: Exception) -> str:
    """What went wrong with a file, on one line."""
    return str(getattr(error, "strerror", None) or error).partition("\n")[0]
