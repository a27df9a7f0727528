"""Shows that the Rust tests can fail: breaks each rule of a proof in turn, in a copy of the source.

python tools/break_proofs.py
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent

# The rule, its file, the text and what replaces it, and the tests that should notice.
BREAKS = [
    (
        "a wholly loose suit frees a column",
        "stage.rs",
        "+ count(wholly_loose)",
        "+ 0 * count(wholly_loose)",
        "counting_allows",
    ),
    (
        "a lifted run may be longer than one card",
        "stage.rs",
        "(ends & self.loose)",
        "(ends & 0)",
        "counting_allows",
    ),
    (
        "a finished king needs no room",
        "stage.rs",
        " | self.finishing_kings()",
        "",
        "counting_allows",
    ),
    (
        "one spare column pays for one want",
        "stage.rs",
        "(lands | heads)",
        "(lands & heads)",
        "counting_allows",
    ),
    ("every possible lift is tried", "counting.rs", "lifts & !cheap", "lifts & 0", "never_calls"),
    (
        "a run may be split",
        "board.rs",
        "(self.movable(), self.movable(), visit)",
        "(self.heads(), self.heads(), visit)",
        "hold_exactly",
    ),
    (
        "keys are exact",
        "board.rs",
        "        self.planes\n",
        "        [self.planes[0], 0, self.planes[2]]\n",
        "hold_exactly",
    ),
    (
        "a moved set is closed again",
        "sets/moves.rs",
        "this.close(child, below, budget)?)",
        "child)",
        "hold_exactly",
    ),
    (
        "ten cards may be on the ground",
        "sets/mod.rs",
        "COLUMNS as i32;",
        "COLUMNS as i32 - 1;",
        "hold_exactly",
    ),
    (
        "a pinned king may go up",
        "sets/mod.rs",
        "& stage.seats() &",
        "& stage.loose &",
        "through_foundation",
    ),
    (
        "a lift onto a true parent is not wasted",
        "shortest/bound.rs",
        "stage.front & stage.seats() >> 1",
        "stage.front & stage.loose >> 1",
        "knows_nothing",
    ),
    (
        "a front card is a seat in time",
        "shortest/deadlines.rs",
        "let seated = stage.seats() >> 1",
        "let seated = stage.loose >> 1",
        "deadlines_never",
    ),
]


def is_noticed(copy: Path, file: str, old: str, new: str, tests: str) -> bool:
    path = copy / "rust/core/src/solver" / file
    source = path.read_text()
    if source.count(old) != 1:
        sys.exit(f"{file} should hold {old!r} exactly once")
    path.write_text(source.replace(old, new))
    build = ["cargo", "test", "--quiet", "--package", "simple-simon-core", "--lib"]
    environment = {**os.environ, "CARGO_PROFILE_TEST_OPT_LEVEL": "1", "RUSTFLAGS": "-Awarnings"}
    subprocess.run([*build, "--no-run"], cwd=copy, env=environment, check=True)
    # A broken proof can make other cases search for ever, so stop at the first failure.
    with subprocess.Popen(
        [*build, tests, "--", "--nocapture"],
        cwd=copy,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        noticed = any("panicked" in line for line in process.stderr or ())
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    path.write_text(source)
    return noticed


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "rust", Path(folder, "rust"))
        for name in "Cargo.toml", "Cargo.lock":
            shutil.copy(ROOT / name, folder)
        for rule, file, old, new, tests in BREAKS:
            noticed = is_noticed(Path(folder), file, old, new, tests)
            print("noticed:" if noticed else "MISSED: ", rule, flush=True)
            missed += not noticed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
