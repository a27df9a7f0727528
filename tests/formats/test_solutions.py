"""Solutions as they arrive when they are pasted, or come from Freecell Solver's web page."""

import re
import tracemalloc

import pytest

import simple_simon as ss
from formats.writing import SYMBOLS
from simple_simon._formats import solution
from support import TESTS

FAULTS = TESTS / "fixtures" / "faults"
BOARD = "".join(" ".join(map(str, column)) + "\n" for column in ss.Game.deal(24).columns)
ONE_BASED = (FAULTS / "one-based.sol").read_text("utf-8")


@pytest.fixture
def theirs(cli):
    return lambda flags: cli("fc-solve", "-g", "simple_simon", *flags.split(), stdin=BOARD).out


def from_one(text):
    return re.sub(r"stack (\d)", lambda found: f"stack {int(found[1]) + 1}", text)


def test_the_web_pages_numbering(cli):
    with_symbols = re.sub(r"\b\w[S]\b|[HCDS]-", lambda x: x[0].translate(SYMBOLS), ONE_BASED)
    for text in ONE_BASED, with_symbols, ONE_BASED.removeprefix(solution.START):
        finished = cli("verify", FAULTS / "end.board", "-", stdin=text)
        assert finished == (0, "The solution wins in 2 moves.\n", "")


@pytest.mark.parametrize("flags", ["-sam", "-sam -p -t", "-m"])
def test_either_numbering_of_a_whole_game(cli, theirs, flags):
    for text in theirs(flags), from_one(theirs(flags)):
        assert cli("verify", 24, "-", stdin=text).out.startswith("The solution wins in")


def test_a_stack_outside_the_numbering(cli):
    text = ONE_BASED.replace("Move the", "Move 1 cards from stack 0 to stack 3\nMove the")
    finished = cli("verify", FAULTS / "end.board", "-", stdin=text)
    assert (finished.code, "stacks run from 1 to 10" in finished.err) == (2, True)


@pytest.mark.parametrize(
    "paste",
    [
        lambda text: text.replace(" ", "\xa0"),
        lambda text: re.sub(r"(?m)^.+$", "\x1b[1;32m\\g<0>\x1b[0m", text),
        lambda text: f"Here is my solution for deal 24:\n\n```text\n{text}\n```\n",
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_a_pasted_solution(cli, theirs, paste):
    plain = " ".join(map(str, ss.solve(ss.Game.deal(24)).moves))
    ours = [cli("solve", 24).out, cli("solve", 24, "--json").out, plain]
    for text in *ours, theirs("-m"), theirs("-m -snx"), theirs("-sam"):
        assert cli("verify", 24, "-", stdin=paste(text)).out.startswith("The solution wins in")


def test_a_mistyped_move_is_reported_and_not_skipped(cli, theirs):
    ours = cli("solve", 24).out.replace("  2. ", "  2. x")
    for text in ours, theirs("-m").replace("Move", "Mvoe", 1):
        finished = cli("verify", 24, "-", stdin=text)
        assert (finished.code, "line 3: " in finished.err) == (2, True)


def test_blank_lines_take_no_memory_of_their_own():
    data = b"3-6" + b"\n" * 4_000_000 + b"5-8"
    tracemalloc.start()
    try:
        assert [claim.line for claim in solution.read(data)] == [1, 4_000_001]
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()
