"""What the commands say of a board as they read it, and mending one at a terminal."""

import os
import subprocess
import sys

import pytest

import simple_simon as ss
from support import TESTS

ROWS = TESTS / "fixtures" / "faults" / "mirrored-rows.txt"
BOARD = ss.Game.deal(24).to_text("fc-solve")
LINES = BOARD.splitlines(keepends=True)
END_OF_INPUT = "\x04"


@pytest.mark.parametrize("command", ["show", "solve", "hint", "review", "explain", "verify"])
def test_every_command_refuses_rows_that_show_no_gaps(cli, command):
    code, out, err = cli(command, ROWS, *["-"] * (command == "verify"), stdin="1-2")
    assert (code, out, "Write - for each gap" in err) == (2, "", True)


def test_the_stand_in_takes_lines_for_rows_only_under_a_number_line(cli):
    def said(board):
        return cli("fc-solve", "-g", "simple_simon", stdin=board).err

    assert "Write - for each gap" in said("1 2 3 4 5 6 7 8 9 10\n" + ROWS.read_text())
    assert said(BOARD) == said(ss.Game.deal(24).table()) == ""


def at_a_terminal(keys):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "simple_simon", "show", "-", "--format", "fc-solve"]
    with subprocess.Popen(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE) as process:
        os.write(ours, keys.encode())
        try:
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(theirs)
            os.close(ours)
    return process.returncode, out.decode()


@pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal")
@pytest.mark.parametrize(
    ("board", "answers"),
    [
        (BOARD.replace("QH", "QG"), LINES[0]),
        (BOARD.replace("QH", "QG").replace("3D", "1D"), f"{LINES[0]}\n{LINES[8]}"),
        (BOARD.replace("9S", "9C"), f"99\n2\n{LINES[1]}"),
        (BOARD.replace(LINES[3], ""), f"+4\n{LINES[3]}"),
        (BOARD.replace(LINES[3], LINES[3] * 2), "-4\n"),
        (BOARD.replace(LINES[9], ""), f"10\n{LINES[9]}"),
    ],
    ids=["typo", "two typos", "the earlier duplicate", "lost line", "extra line", "last line"],
)
def test_a_faulty_line_can_be_typed_again(board, answers):
    assert at_a_terminal(board + END_OF_INPUT + answers) == (0, BOARD)


@pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal")
def test_ending_the_input_again_gives_up():
    assert at_a_terminal(BOARD.replace("QH", "QG") + END_OF_INPUT * 2) == (2, "")
