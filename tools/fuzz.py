"""Fuzzes a reader. A panic, or any exception but `ParseError`, is a finding.

    python tools/fuzz.py board|json|pysol|kpat|solution|words -max_total_time=600

The first four are in the core, and need cargo-fuzz. The others need atheris.
"""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

import simple_simon as ss
from simple_simon_apps.cli import replay, solution
from simple_simon_apps.fc_solve import options, output

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
IN_THE_CORE = {
    "board": ["*.txt", "*.csv", "*.board"],
    "json": ["*.json"],
    "pysol": ["*.pso"],
    "kpat": ["*.kpat"],
}
GAME = ss.Game.deal(24)


def seeds(reader: str) -> list[bytes]:
    played, moves = ss.load(FIXTURES / "game.pso"), ss.solve(GAME).moves[:4]
    styles = [
        output.Style(True, False, False, False, False, False),
        output.Style(True, False, True, False, False, False),
        output.Style(False, True, False, False, True, True),
    ]
    texts = {
        "board": [played.table(), played.to_text("line"), "KS-7S\n6♠–A♠\n" + ":\n" * 8],
        "json": [played.to_text("json"), played.to_text("solvitaire")],
        "solution": [
            "3-6 5-8x1",
            '{"moves": [[2, 5, 1]]}',
            *("\n".join(output.solution_lines(GAME, moves, style)) for style in styles),
        ],
        "words": ["#9880-4262", "ms1-1000", "solvitaire:24", "8-3x2", "10♥", "-g simple_simon"],
    }
    files = [path for pattern in IN_THE_CORE.get(reader, []) for path in FIXTURES.rglob(pattern)]
    return [*map(Path.read_bytes, files), *map(str.encode, texts.get(reader, []))]


def read_solution(data: bytes) -> None:
    with contextlib.suppress(ss.ParseError):
        replay.verify(GAME, solution.read(data))


def read_words(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    options.parse(text.split())
    for parse in ss.Game.deal, ss.find_deals, ss.Move.parse, ss.Card.parse:
        with contextlib.suppress(ss.ParseError):
            parse(text)


def main() -> None:
    _, reader, *flags = sys.argv
    corpus = tempfile.mkdtemp(prefix="simple-simon-corpus-")
    for number, seed in enumerate(seeds(reader)):
        Path(corpus, str(number)).write_bytes(seed)
    if reader in IN_THE_CORE:
        places = ["--fuzz-dir", "rust/fuzz", "--target-dir", "target/fuzz"]
        command = ["cargo", "fuzz", "run", *places, "--sanitizer", "none", "read", corpus]
        sys.exit(subprocess.call([*command, "--", *flags], cwd=ROOT))

    import atheris

    atheris.instrument_all()
    atheris.Setup([reader, *flags, corpus], read_words if reader == "words" else read_solution)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
