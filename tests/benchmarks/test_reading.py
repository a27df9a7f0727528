"""Reading the largest files that are allowed."""

import json
import subprocess
import sys
import time

import pytest

import simple_simon as ss
from support import COMMAND, run

pytestmark = [
    pytest.mark.benchmark(group="experiments"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory in Linux's units"),
]

MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measured(once, *arguments):
    """A whole command's first line, and its time and peak memory in words."""
    command = [sys.executable, "-c", MEASURED, *COMMAND, *arguments]
    started = time.perf_counter()
    first, *_, kilobytes = once(lambda: subprocess.check_output(command, text=True)).splitlines()
    return first, f"{time.perf_counter() - started:.2f} s, {int(kilobytes) / 1000:.0f} MB"


def test_verify_among_16_mb_of_blank_lines(tmp_path, once, figure):
    """The target is under 3 s and 200 MB."""
    first, rest = run("solve", 24).stdout.split("\n", 1)
    (tmp_path / "solution").write_text(first + "\n" * 15_990_000 + rest, "utf-8")
    verdict, cost = measured(once, "verify", "24", tmp_path / "solution")
    figure("verify, 16 MB of blank lines", cost)
    assert verdict.startswith("The solution wins")


def test_solve_a_save_of_a_million_moves(tmp_path, once, figure):
    """The target is under a second and 150 MB."""
    game = ss.Game.from_columns(["KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS", *[""] * 8])
    turns = [[[1, 2, 1]], [[2, 1, 1]]] * 500_000
    (tmp_path / "save").write_text(json.dumps(game.to_dict() | {"turns": turns}), "utf-8")
    verdict, cost = measured(once, "solve", tmp_path / "save", "--max-memory", "50M")
    figure("solve, a save of a million moves", cost)
    assert "is winnable" in verdict
