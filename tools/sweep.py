"""Decides every deal that KPat can deal, and sums each range up in ``docs/internals/sweep.tsv``.

python tools/sweep.py FOLDER   surveys the ranges that the table lacks, with their rows in FOLDER
python tools/sweep.py --check  prints the totals, and checks the hardest deals in the reference

Both can be stopped and run again. A range's rows take 1 GB, and are deleted once they are summed.
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

import simple_simon as ss
from simple_simon import reference

TABLE = Path(__file__).parent.parent / "docs/internals/sweep.tsv"
LAST, RANGE = 2**31 - 1, 100_000_000
COUNTS = "winnable", "unwinnable", "unknown"
HARDEST = {"hardest_wins": "winnable", "hardest_losses": "unwinnable"}
KEPT, CHECKED = 20, 100
"""How many of the hardest wins, and of the hardest losses: for each range, and of all."""


def rows() -> list[dict[str, str]]:
    lines = TABLE.read_text("utf-8").splitlines() if TABLE.exists() else []
    return list(csv.DictReader(lines, delimiter="\t"))


def summed(span: str, folder: Path) -> dict[str, str]:
    """A range's counts, and its hardest deals with their nodes, as in ``ms24:1500``."""
    command = [sys.executable, "-m", "simple_simon"]
    subprocess.run([*command, "survey", span, "--out", str(folder)], check=True)
    report = json.loads(subprocess.check_output([*command, "report", str(folder), "--json"]))
    row = {"deals": span} | {name: str(report[name]) for name in COUNTS}
    query = "select deal, nodes from read_parquet(?) where verdict = ? order by nodes desc limit ?"
    for name, verdict in HARDEST.items():
        found = duckdb.execute(query, [str(folder / "*.parquet"), verdict, KEPT]).fetchall()
        row[name] = " ".join(f"{deal}:{nodes}" for deal, nodes in found)
    return row


def sweep(folder: Path) -> None:
    for first in range(1, LAST + 1, RANGE):
        span = f"ms{first}-{min(first + RANGE - 1, LAST)}"
        if span not in (row["deals"] for row in rows()):
            row = summed(span, folder / span)
            lines = [[*row], *([*it.values()] for it in [*rows(), row])]
            ss._core.write_file(TABLE, "".join("\t".join(it) + "\n" for it in lines).encode())
            shutil.rmtree(folder / span)


def holds(game: ss.Game, result: ss.Result) -> bool:
    """Whether the reference replays the win, or accepts the certificate of the loss."""
    if proof := ss.prove(game):
        return not result.winnable and reference.check_proof(game.columns, proof)
    columns = tuple(tuple(map(str, column)) for column in game.columns)
    for move in result.moves:
        columns = reference.play(columns, move)
    return reference.is_won(columns)


def check() -> None:
    print(*(f"{sum(int(row[name]) for row in rows()):,} {name}" for name in COUNTS), sep=", ")
    for name, verdict in HARDEST.items():
        kept = [entry.split(":") for row in rows() for entry in row[name].split()]
        for deal, _ in sorted(kept, key=lambda entry: -int(entry[1]))[:CHECKED]:
            result = ss.solve(game := ss.Game.deal(deal))
            if result.verdict != verdict or not holds(game, result):
                sys.exit(f"{deal} is not shown to be {verdict}")
            print(
                f"{deal} is {verdict}: {result.nodes:,} nodes, {result.seconds:.2f} s", flush=True
            )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--check"]:
            check()
        case [folder] if not folder.startswith("-"):
            sweep(Path(folder))
        case _:
            sys.exit(__doc__)
