"""A survey's folder: its manifest, its lock, and a Parquet file for each part of the range.

A part is `PART_SIZE` consecutive deals, or lines of a file of boards. Its file's name fixes which,
and the file is replaced atomically, so no deal can have two rows. Our other files start with ``_``
or ``.``, which readers of Parquet folders pass over.
"""

import itertools
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec
import pyarrow as pa
from filelock import FileLock, Timeout

from .. import _core
from .._errors import ParseError, SurveyError
from . import part_file
from .manifest import Manifest, Subject, printable_name
from .rows import Rows, from_buffers

PART_SIZE = 10_000
MANIFEST = "_survey.json"
_LOCK = "_survey.lock"

_OWN_TEMPORARY = re.compile(r"\.[0-9A-Za-z]{16}\.tmp")
_LEFT_BY_DESKTOPS = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|\.Spotlight-V100|\.fseventsd|\.TemporaryItems"
    r"|\.Trash.*|\.directory|\.hidden|lost\+found|@eaDir"
    r"|(eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information",
    re.IGNORECASE,
)


def could_replace(path: Path, file: Path) -> bool:
    """Whether `file` is the folder at `path`, or has a name in it that a survey might write."""
    path, file = Path(os.path.realpath(path)), Path(os.path.realpath(file))
    is_ours = file.name in (MANIFEST, _LOCK) or file.suffix in (".parquet", ".tmp")
    return file == path or (file.parent == path and is_ours)


@dataclass(frozen=True)
class Folder:
    path: Path
    subject: Subject

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Manifest]:
        """An existing survey, and its manifest."""
        if not (path / MANIFEST).is_file():
            fault = f"it has no {MANIFEST}" if path.is_dir() else "there is no such folder"
            raise SurveyError(f"{path} is not a survey: {fault}")
        try:
            with open(path / MANIFEST, encoding="utf-8-sig") as file:
                manifest = msgspec.json.decode(file.read(_core.MOST_BYTES), type=Manifest)
            return cls(path, Subject.of_manifest(manifest)), manifest
        except (ParseError, UnicodeError, RecursionError, msgspec.DecodeError) as error:
            raise SurveyError(f"{path / MANIFEST}: {error}") from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Makes the folder or checks that it is this survey's, and keeps other writers out."""
        if self.path.exists() and not self.path.is_dir():
            raise SurveyError(f"{self.path} is a file, not a folder")
        self.path.mkdir(parents=True, exist_ok=True)
        self._manifest()  # Before the lock, so that a stranger's folder is left as it was.
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            fault = f"another survey is writing to {self.path}"
            if hasattr(lock, "pid"):  # Only the lock that stands in for `flock` has one.
                fault = (
                    f"the file system of {self.path} has no locks, and {_LOCK} is there: "
                    "another survey may be writing. If none is, delete that file"
                )
            raise SurveyError(fault) from None
        except OSError as error:
            raise SurveyError(
                f"cannot lock {self.path} against a second survey: {error.strerror or error}; "
                "give a folder that can be written, on a file system with locks"
            ) from None
        try:
            yield
        finally:
            lock.release()

    def begin_run(self, settings: Mapping[str, object]) -> None:
        """Records a run in the manifest, and clears away what a killed run left."""
        manifest, run = self._manifest(), {"release": _core.VERSION, **settings}
        if run not in manifest.runs:
            manifest.runs.append(run)
            _core.write_file(
                self.path / MANIFEST, msgspec.json.format(msgspec.json.encode(manifest))
            )
        for leftover in self.path.glob(".*.tmp"):
            if _OWN_TEMPORARY.fullmatch(leftover.name):
                leftover.unlink()

    def _manifest(self) -> Manifest:
        if (self.path / MANIFEST).exists():
            found, manifest = self.open(self.path)
            if difference := found.subject.difference(self.subject):
                raise SurveyError(f"{self.path} {difference}")
            return manifest
        for name in sorted(os.listdir(self.path)):
            is_harmless = _OWN_TEMPORARY.fullmatch(name) or _LEFT_BY_DESKTOPS.fullmatch(name)
            if name != _LOCK and not is_harmless:
                shown = printable_name(name)
                raise SurveyError(f"{self.path} is not a survey's folder: it holds {shown}")
        return self.subject.new_manifest()

    def parts(self) -> Iterator[range]:
        return map(self._part_from, self.subject.numbers[::PART_SIZE])

    def _part_from(self, first: int) -> range:
        return range(first, min(first + PART_SIZE, self.subject.numbers.stop))

    def _name(self, first: int) -> str:
        return f"deals-{first:0{len(str(self.subject.numbers.stop))}}.parquet"

    def file(self, part: range) -> Path:
        return self.path / self._name(part.start)

    def stored_parts(self) -> Iterator[range]:
        """The parts that have a file, in order. Any other Parquet file is refused."""
        firsts, starts = [], self.subject.numbers[::PART_SIZE]
        with os.scandir(self.path) as entries:
            for entry in entries:
                if entry.name.startswith(("_", ".")) or ".parquet" not in entry.name.lower():
                    continue
                found = re.fullmatch(r"deals-([0-9]+)\.parquet", entry.name)
                first = int(found[1]) if found else -1
                if first not in starts or entry.name != self._name(first):
                    raise self._foreign(entry.name, "no part has that name")
                if not entry.is_file():
                    raise self._foreign(entry.name, "it is not a file")
                firsts.append(first)
        return map(self._part_from, sorted(firsts))

    def read(self, part: range) -> Rows:
        """The rows of a part that has a file, checked. May raise `part_file.DamagedError`."""
        least_length = 0 if self.subject.file else 1  # A board may be won already.
        ids = _core.deal_ids(self.subject.prefix, part.start, len(part))
        wanted = from_buffers(pa.string(), len(part), ids)
        try:
            return part_file.read(self.file(part), wanted, self.subject.kind, least_length)
        except part_file.ForeignError as error:
            raise self._foreign(self._name(part.start), str(error)) from None

    def write(self, part: range, parquet: bytes) -> None:
        _core.write_file(self.file(part), parquet)

    def set_aside(self, part: range) -> Path:
        """Gives a part's file a new name that no reader takes for rows, and returns it."""
        name = self._name(part.start).replace(".parquet", "")
        names = (self.path / f"_{name}.damaged-{n}" for n in itertools.count(1))
        return self.file(part).rename(next(new for new in names if not os.path.lexists(new)))

    def _foreign(self, name: str, reason: str) -> SurveyError:
        return SurveyError(
            f"{self.path / printable_name(name)} does not belong to the survey of {self.subject}: "
            f"{reason}; move it out of the folder"
        )
