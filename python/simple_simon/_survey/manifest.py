"""What a survey is of, and how its folder's manifest says so."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from .._deals import parse_range
from .._errors import ParseError
from .._formats import _json
from .boards import Fingerprint
from .job import Kind

FORMAT = "simple-simon-survey"
_FLAGS = {1: (), 2: ("shortest", "grade"), 3: ("shortest", "grade", "moves")}
"""The fields of `Kind` in each version. A survey has the first version that can describe it."""
_FINDINGS = {"shortest": "par", "grade": "grades", "moves": "wins"}


@dataclass(frozen=True)
class Subject:
    """Which deals or boards a survey has rows for, and what it finds out about them."""

    prefix: str
    numbers: range
    """Of the deals, or of the lines of a file."""
    kind: Kind
    file: Fingerprint | None = None

    @classmethod
    def of_file(cls, file: Fingerprint, kind: Kind) -> Subject:
        return cls("", range(1, file.last_line + 1), kind, file)

    @property
    def span(self) -> str:
        return f"{self.prefix}{self.numbers.start}-{self.numbers.stop - 1}"

    @property
    def total(self) -> int:
        return self.file.count if self.file else self.numbers.stop - self.numbers.start

    def __str__(self) -> str:
        return f"the boards in {printable_name(self.file.name)}" if self.file else self.span

    def difference(self, wanted: Subject) -> str | None:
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

    def new_manifest(self) -> dict[str, Any]:
        source = {"boards": asdict(self.file)} if self.file else {"deals": self.span}
        version = 3 if self.kind.moves else 2 if self.file or any(self.kind) else 1
        kind = {name: getattr(self.kind, name) for name in _FLAGS[version]}
        return {"format": FORMAT, "version": version, **source, **kind, "runs": []}

    @classmethod
    def of_manifest(cls, manifest: dict[str, Any]) -> Subject:
        """Raises `ParseError` unless the manifest is sound."""
        if manifest.get("format") != FORMAT:
            raise ParseError("this is not the manifest of a simple-simon survey")
        version = _json.expect(manifest.get("version"), int, '"version"')
        if version not in _FLAGS:
            _json.check_version(manifest, max(_FLAGS))
        _json.expect(manifest.get("runs"), list, '"runs"')
        kind = Kind(*(_flag(manifest, name) for name in _FLAGS[version]))
        if version > 1 and "boards" in manifest:
            return cls.of_file(_fingerprint(manifest["boards"]), kind)
        return cls(*parse_range(_json.expect(manifest.get("deals"), str, '"deals"')), kind)


def _flag(manifest: dict[str, Any], name: str) -> bool:
    if not isinstance(value := manifest.get(name), bool):
        raise ParseError(f'"{name}" should be true or false')
    return value


def _fingerprint(value: object) -> Fingerprint:
    fields = _json.expect(value, dict, '"boards"')
    file = Fingerprint(
        _json.expect(fields.get("name"), str, '"name"'),
        _json.expect(fields.get("count"), int, '"count"'),
        _json.expect(fields.get("last_line"), int, '"last_line"'),
        _json.expect(fields.get("sha256"), str, '"sha256"'),
    )
    if not 0 < file.count <= file.last_line:
        raise ParseError('"count" should be from 1 to "last_line"')
    return file


def _findings(kind: Kind) -> str:
    names = [name for name in _FINDINGS if getattr(kind, name)]
    found = " and ".join(_FINDINGS[name] for name in names)
    return f"{found} ({', '.join(names)})" if names else "verdicts alone"


def printable_name(name: str) -> str:
    """A file's name, with any control codes spelt out."""
    return name if name.isprintable() else ascii(name)[1:-1]
