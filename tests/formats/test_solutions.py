"""Solutions as they arrive when they are pasted, or come from Freecell Solver's web page."""

import io
import re
import tracemalloc

import pytest

import simple_simon as ss
from formats.writing import SYMBOLS
from simple_simon._core import printable
from simple_simon_apps.cli import solution
from support import HARD_LOST_DEAL, TESTS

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


@pytest.mark.parametrize(("src", "dst", "up"), [(2, 1, 0), (3, 2, 1), (3, 2, 2), (2, 1, 1)])
def test_a_solution_that_does_not_settle_its_numbering_wins_in_either(cli, tmp_path, src, dst, up):
    (tmp_path / "board").write_text("| KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS |||||||")
    text = (
        f"Move 6 cards from stack {src} to stack {dst}\n"
        f"Move the sequence on top of Stack {up} to the foundations\n"
    )
    assert cli("verify", tmp_path / "board", "-", stdin=text).code == (0 if up else 3)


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
    finished = cli("verify", 24, "-", stdin=theirs("-m").replace("Move", "Mvoe", 1))
    assert (finished.code, "line 3: " in finished.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("  2. ", "  2. x", 5),
        ("  2. ", "  2) ", 5),
        ("  2. ", "  2 ", 5),
        ("  2. ", "", 5),
        ("\n  2. ", " 2. ", 4),
        ("\n  1. ", " 1. ", 3),
        ("\n", " ", 1),
    ],
)
def test_a_damaged_line_of_ours_is_reported_and_not_skipped(cli, old, new, line):
    finished = cli("verify", 24, "-", stdin=cli("solve", 24).out.replace(old, new))
    assert (finished.code, f"line {line}: " in finished.err) == (2, True)


@pytest.mark.parametrize("deal", [1, 2, 3, 24, "solvitaire:7"])
def test_steps_are_read_with_or_without_the_verdict(cli, deal):
    text = cli("solve", deal).out
    wins = f"The solution wins in {re.search(r'in ([0-9]+) moves', text)[1]} moves.\n"
    for form in text, printable(text, io.TextIOWrapper(io.BytesIO(), "ascii")):
        for pasted in form, form.partition("\n")[2], f"{form}\nSent 2026-12-25. I had tried 1-2.":
            assert cli("verify", deal, "-", stdin=pasted) == (0, wins, "")


@pytest.mark.parametrize("line", ["Step 2: 5-8", "Step 2: 58", "Step 2: Free the 3♠ by 5-8"])
def test_a_move_is_never_taken_for_a_heading(cli, line):
    finished = cli("verify", 24, "-", stdin=f"3-6\n{line}\n7-9")
    assert (finished.code, "line 2: " in finished.err) == (2, True)


def test_a_solution_that_the_first_release_printed(cli):
    finished = cli("verify", 24, TESTS / "golden" / "solution-1.txt")
    assert finished == (0, "The solution wins in 67 moves.\n", "")


def test_blank_lines_take_no_memory_of_their_own():
    data = b"3-6" + b"\n" * 4_000_000 + b"5-8"
    tracemalloc.start()
    try:
        assert [claim.line for claim in solution.read(data)[0]] == [1, 4_000_001]
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()


def test_a_best_try_is_no_solution(cli):
    finished = cli("verify", HARD_LOST_DEAL, "-", stdin=cli("explain", HARD_LOST_DEAL).out)
    assert finished == (3, "The solution does not win: it has no moves.\n", "")
