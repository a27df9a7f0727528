"""Fuzzes a reader with atheris: any exception but `ParseError` is a finding.

python tools/fuzz.py board|json|pysol|kpat|solution|words -max_total_time=600
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["simple_simon"]):
    import simple_simon as ss
    from simple_simon import _formats
    from simple_simon._apps.cli.replay import verify
    from simple_simon._apps.fc_solve import options as fc_solve_options
    from simple_simon._apps.fc_solve import output as fc_solve_output
    from simple_simon._deals import parse_range

    # The package imports these when it needs them, which would be too late to instrument them.
    from simple_simon._formats import kpat, native, pasted, pysol, solution, solvitaire  # noqa: F401

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
FILES = {
    "board": "*.txt",
    "json": "*s.json",
    "pysol": "*.pso",
    "kpat": "*.kpat",
    "solution": "*.sol",
}
GAME = ss.Game.deal(24)


def seeds(reader: str) -> list[bytes]:
    record = ss.load(FIXTURES / "game.pso")._record
    moves = ss.solve(GAME).moves[:4]
    styles = [
        fc_solve_output.Style(a, b, c, False, d, d)
        for a, b, c, d in [
            (True, False, False, False),
            (True, False, True, False),
            (False, True, False, False),
            (False, True, False, True),
        ]
    ]
    texts = {
        "board": [
            GAME.table(),
            _formats.write(record, "fc-solve"),
            _formats.write(record, "line"),
            GAME.table().replace("  ", ","),
            "KS-7S\n6♠–A♠\n" + ":\n" * 8,
            ss.load(FIXTURES / "game.pso").table().replace(".", " "),
        ],
        "json": [_formats.write(record, "json"), _formats.write(record, "solvitaire")],
        "solution": [
            "3-6 5-8x1",
            '{"moves": [[2, 5, 1]]}',
            *(
                "\n".join(fc_solve_output.solution_lines(GAME._record.position, moves, style))
                for style in styles
            ),
        ],
        "words": [
            "#9880-4262",
            "ms1-1000",
            "solvitaire:24",
            "8-3x2",
            "10♥",
            "-g simple_simon -mi 5",
        ],
    }
    files = [path.read_bytes() for path in FIXTURES.rglob(FILES[reader])] if reader in FILES else []
    return files + [text.encode() for text in texts.get(reader, [])]


def read_words(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    fc_solve_options.parse(text.split())
    for parse in ss.Game.deal, parse_range, ss.Move.parse, ss.Card.parse:
        with contextlib.suppress(ss.ParseError):
            parse(text)


def main() -> None:
    reader = sys.argv.pop(1)

    def attempt(data: bytes) -> None:
        with contextlib.suppress(ss.ParseError):
            if reader == "words":
                read_words(data)
            elif reader == "solution":
                verify(GAME, solution.read(data))
            else:
                ss.Game.parse(data)
        if reader == "board":
            with contextlib.suppress(ss.ParseError):
                _formats.read(data, is_columns=True)

    corpus = tempfile.mkdtemp(prefix="simple-simon-corpus-")
    for number, seed in enumerate(seeds(reader)):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, corpus], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
