"""What a survey is of, and how its folder's manifest says so."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import msgspec

from .._core import deal_range
from .._errors import ParseError
from .boards import Fingerprint
from .job import Kind

_VERSION = 3
_FINDINGS = {"shortest": "par", "grade": "grades", "moves": "wins"}


class Manifest(msgspec.Struct, omit_defaults=True):
    """What ``_survey.json`` holds. It has either `deals` or `boards`."""

    format: Literal["simple-simon-survey"]
    version: int
    runs: list[dict[str, Any]]
    deals: str | None = None
    boards: Fingerprint | None = None
    shortest: bool = False
    grade: bool = False
    moves: bool = False


@dataclass(frozen=True)
class Subject:
    """Which deals or boards a survey has rows for, and what it finds out about them."""

    prefix: str
    numbers: range
    """Of the deals, or of the lines of a file."""
    kind: Kind
    file: Fingerprint | None = None

    @classmethod
    def of_span(cls, span: str, kind: Kind) -> Self:
        prefix, start, stop = deal_range(span)
        return cls(prefix, range(start, stop), kind)

    @classmethod
    def of_file(cls, file: Fingerprint, kind: Kind) -> Self:
        return cls("", range(1, file.last_line + 1), kind, file)

    @property
    def span(self) -> str:
        return f"{self.prefix}{self.numbers.start}-{self.numbers.stop - 1}"

    @property
    def total(self) -> int:
        return self.file.count if self.file else self.numbers.stop - self.numbers.start

    def __str__(self) -> str:
        return f"the boards in {printable_name(self.file.name)}" if self.file else self.span

    def difference(self, wanted: Self) -> str | None:
        """Why a folder of this subject cannot take a run of `wanted`, as words after its name."""
        if self.file and wanted.file:
            if self.file.sha256 != wanted.file.sha256:
                return (
                    f"holds a survey of {self}, and {printable_name(wanted.file.name)} has changed "
                    "since, or is another file; give the first file, or a new folder"
                )
        elif (self.file, self.span) != (wanted.file, wanted.span):
            return f"holds a survey of {self}, not of {wanted}"
        if self.kind != wanted.kind:
            return (
                f"holds a survey of {_findings(self.kind)}, not of {_findings(wanted.kind)}; "
                "ask for the same again, or give a new folder"
            )
        return None

    def new_manifest(self) -> Manifest:
        span = None if self.file else self.span
        return Manifest("simple-simon-survey", _VERSION, [], span, self.file, *self.kind)

    @classmethod
    def of_manifest(cls, manifest: Manifest) -> Self:
        """Raises `ParseError` unless the manifest is sound."""
        if not 1 <= (version := manifest.version) <= _VERSION:
            advice = "; it needs a newer simple-simon" if version > _VERSION else ""
            raise ParseError(f"this has format version {version}, not {_VERSION}{advice}")
        kind, file = Kind(manifest.shortest, manifest.grade, manifest.moves), manifest.boards
        if file and file.count > file.last_line:
            raise ParseError('"count" should be from 1 to "last_line"')
        return cls.of_file(file, kind) if file else cls.of_span(manifest.deals or "", kind)


def _findings(kind: Kind) -> str:
    names = [name for name in _FINDINGS if getattr(kind, name)]
    found = " and ".join(_FINDINGS[name] for name in names)
    return f"{found} ({', '.join(names)})" if names else "verdicts alone"


def printable_name(name: str) -> str:
    """A file's name, with any control codes spelt out."""
    return name if name.isprintable() else ascii(name)[1:-1]
