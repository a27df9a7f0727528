"""A survey's folder: its manifest, its lock, and a Parquet file for each part of the range.

Every file is replaced atomically, and a part's name fixes its deals, so no deal can have two rows.
All other files start with ``_`` or ``.``, which readers of Parquet folders pass over.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from .. import __version__
from .._deals import parse_range
from .._errors import ParseError, SurveyError
from .._files import TEMPORARY_SUFFIX, write_atomically
from .._formats import _json, _text

FORMAT = "simple-simon-survey"
VERSION = 1
PART_SIZE = 10_000
MANIFEST = "_survey.json"
_LOCK = "_survey.lock"

SCHEMA = pa.schema([
    ("deal", pa.string()),
    ("verdict", pa.string()),
    ("length", pa.int32()),
    ("nodes", pa.int64()),
    ("seconds", pa.float64()),
    ("limit", pa.string()),
    ("limit_value", pa.float64()),
])  # fmt: skip

Row = tuple[str, str, int | None, int, float, str | None, float | None]


@dataclass(frozen=True)
class Folder:
    path: Path
    prefix: str
    numbers: range

    @property
    def span(self) -> str:
        return f"{self.prefix}{self.numbers.start}-{self.numbers.stop - 1}"

    @property
    def total(self) -> int:
        return self.numbers.stop - self.numbers.start

    @classmethod
    def open(cls, path: Path) -> tuple[Folder, dict[str, Any]]:
        """An existing survey, and its manifest."""
        if not (path / MANIFEST).is_file():
            fault = f"it has no {MANIFEST}" if path.is_dir() else "there is no such folder"
            raise SurveyError(f"{path} is not a survey: {fault}")
        try:
            with open(path / MANIFEST, "rb") as file:
                manifest = _json.parse_object(_text.decode(_text.read_bounded(file)))
            if manifest.get("format") != FORMAT:
                raise ParseError("this is not the manifest of a simple-simon survey")
            _json.check_version(manifest, VERSION)
            _json.expect(manifest.get("runs"), list, '"runs"')
            span = parse_range(_json.expect(manifest.get("deals"), str, '"deals"'))
        except ParseError as error:
            raise SurveyError(f"{path / MANIFEST}: {error}") from None
        return cls(path, *span), manifest

    @contextmanager
    def writing(self, settings: dict[str, object]) -> Iterator[None]:
        """Makes the folder or checks that it is this survey's, and keeps other writers out."""
        if self.path.exists() and not self.path.is_dir():
            raise SurveyError(f"{self.path} is a file, not a folder")
        self.path.mkdir(parents=True, exist_ok=True)
        self._manifest()  # Before the lock, so that a stranger's folder is left as it was.
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise SurveyError(f"another survey is writing to {self.path}") from None
        try:
            manifest, run = self._manifest(), {"release": __version__, **settings}
            if run not in manifest["runs"]:
                manifest["runs"].append(run)
                write_atomically(self.path / MANIFEST, json.dumps(manifest, indent=1).encode())
            for leftover in self.path.glob(f".*{TEMPORARY_SUFFIX}"):
                leftover.unlink()
            yield
        finally:
            lock.release()

    def _manifest(self) -> dict[str, Any]:
        if (self.path / MANIFEST).exists():
            found, manifest = self.open(self.path)
            if found.span != self.span:
                raise SurveyError(f"{self.path} holds a survey of {found.span}, not of {self.span}")
            return manifest
        for entry in self.path.iterdir():
            if entry.name != _LOCK and not entry.match(f".{'[0-9a-f]' * 16}{TEMPORARY_SUFFIX}"):
                raise SurveyError(f"{self.path} is not a survey's folder: it holds {entry.name}")
        return {"format": FORMAT, "version": VERSION, "deals": self.span, "runs": []}

    def parts(self) -> Iterator[range]:
        for first in self.numbers[::PART_SIZE]:
            yield range(first, min(first + PART_SIZE, self.numbers.stop))

    def file(self, part: range) -> Path:
        return self.path / f"deals-{part.start:0{len(str(self.numbers.stop))}}.parquet"

    def tables(self, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        """The parts that are on disk, in order."""
        return (read_table(file, columns) for file in sorted(self.path.glob("deals-*.parquet")))

    def write(self, part: range, rows: Sequence[Row]) -> None:
        columns = zip(zip(*rows, strict=True), SCHEMA, strict=True)
        table = pa.table([pa.array(values, field.type) for values, field in columns], SCHEMA.names)
        buffer = pa.BufferOutputStream()
        pq.write_table(table, buffer, compression="zstd", write_page_checksum=True)
        write_atomically(self.file(part), buffer.getvalue().to_pybytes())


def count_verdicts(table: pa.Table) -> dict[str, int]:
    return {
        found["values"]: found["counts"] for found in table["verdict"].value_counts().to_pylist()
    }


def read_table(file: Path, columns: Sequence[str] | None = None) -> pa.Table:
    try:
        with pq.ParquetFile(file, page_checksum_verification=True) as parquet:
            if not parquet.schema_arrow.equals(SCHEMA):
                raise ValueError("other columns")
            return parquet.read(columns, use_threads=False)
    except (pa.ArrowException, OSError, ValueError):
        raise SurveyError(f"{file} is damaged; delete it and run the survey again") from None
