"""Reading the largest file that is allowed."""

import subprocess
import sys
import time

import pytest

from support import COMMAND, run

pytestmark = pytest.mark.benchmark(group="experiments")

MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory in Linux's units")
def test_verify_among_16_mb_of_blank_lines(tmp_path, once, figure):
    """The target is under 3 s and 200 MB, for the whole command."""
    first, rest = run("solve", 24).stdout.split("\n", 1)
    (tmp_path / "solution").write_text(first + "\n" * 15_990_000 + rest, "utf-8")
    command = [sys.executable, "-c", MEASURED, *COMMAND, "verify", "24", tmp_path / "solution"]
    started = time.perf_counter()
    verdict, kilobytes = once(lambda: subprocess.check_output(command, text=True)).splitlines()
    seconds = time.perf_counter() - started
    figure("verify, 16 MB of blank lines", f"{seconds:.2f} s, {int(kilobytes) / 1000:.0f} MB")
    assert verdict.startswith("The solution wins")
