"""``verify``, ``fc-solve`` and ``wrap``."""

import json
import os
import shutil
import subprocess

import pytest

import simple_simon as ss
from support import LOST_DEAL, run, shared

FORMS = ["-m", "-m -snx", "-p -t -sam", "-sam -snx", "-p", ""]
REAL = shutil.which("fc-solve")
needs_real = pytest.mark.skipif(REAL is None, reason="fc-solve is not installed")
posix = pytest.mark.skipif(os.name != "posix", reason="uses a shell")


def board(deal):
    return "".join(" ".join(map(str, column)) + "\n" for column in ss.Game.deal(deal).columns)


def real(flags, deal):
    command = [REAL, "-g", "simple_simon", "-l", "tlm", "-mi", "3000", *flags.split()]
    return subprocess.run(
        command, input=board(deal), capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("flags", [[], ["--json"], ["--shortest"]])
def test_verify_accepts_our_own_output(cli, flags):
    code, out, _ = cli("verify", 2, "-", stdin=cli("solve", 2, *flags).out)
    assert (code, out.startswith("The solution wins in ")) == (0, True)


@pytest.mark.parametrize("name", ["moves.txt", "boards.txt", "notation.txt"])
def test_verify_accepts_the_shared_samples(cli, name):
    assert cli("verify", 24, shared(f"samples/{name}"))[:2] == (
        0,
        "The solution wins in 81 moves.\n",
    )


@needs_real
@pytest.mark.parametrize("flags", FORMS)
def test_verify_accepts_the_real_solver(cli, flags):
    deals = range(1, 201 if "-m" in flags.split() else 21)
    for deal in deals:
        text = real(flags, deal)
        assert cli("verify", deal, "-", stdin=text).code == (0 if "solveable" in text else 3), deal


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("3-6\n1-2\n", 3, "Move 2 (line 2): 1-2 is illegal: KS cannot go on 6D"),
        ("3-6 5-8", 3, "it ends after 2 legal moves"),
        ("I could not solve this game.\n", 3, "it has no moves"),
        ("3-6\nwhat\n", 2, 'line 2: "what" is not a move'),
        ("Move a card from stack 1 to freecell 0", 2, "is not a move of Simple Simon"),
        ("", 2, "the solution is empty"),
    ],
)
def test_verify_names_the_fault(cli, text, code, message):
    finished = cli("verify", 24, "-", stdin=text)
    assert (finished.code, message in finished.out + finished.err) == (code, True)


def test_verify_as_json(cli):
    document = json.loads(cli("verify", 24, "-", "--json", stdin="3-6\n1-2").out)
    assert (document["wins"], document["illegal"]["index"]) == (False, 1)


def test_verify_calls_plain_notation_ambiguous_and_not_wrong(cli):
    text = cli("fc-solve", "-g", "simple_simon", "-m", "-sn", stdin=board(24)).out
    code, _, err = cli("verify", 24, "-", stdin=text)
    assert (code, "with one card or with more" in err) == (2, True)


@pytest.mark.parametrize("flags", FORMS)
def test_our_fc_solve_prints_a_win_in_each_form(cli, flags):
    code, out, _ = cli("fc-solve", "-g", "simple_simon", *flags.split(), stdin=board(1))
    assert (code, out.splitlines()[-3]) == (0, "This game is solveable.")
    assert cli("verify", 1, "-", stdin=out).code == 0


@needs_real
@pytest.mark.parametrize("flags", FORMS)
def test_a_forced_win_is_printed_just_as_the_real_solver_prints_it(cli, flags):
    text = "Founds: C-K D-K H-K\nKS QS JS TS 9S 8S 7S 6S 5S 4S 3S\n2S AS\n" + ":\n" * 8
    arguments = ["-g", "simple_simon", *flags.split()]
    theirs = subprocess.run(
        [REAL, *arguments], input=text, capture_output=True, text=True, check=True
    )
    assert (
        cli("fc-solve", *arguments, stdin=text).out.splitlines()[:-2]
        == theirs.stdout.splitlines()[:-2]
    )


@pytest.mark.parametrize("name", ["empty-column", "finished-suit"])
def test_the_requests_of_pysolfc(cli, tmp_path, name):
    arguments, text = shared(f"samples/pysol-request-{name}.txt").read_text().split("\nstdin:\n")
    (tmp_path / "board").write_text(text)
    out = cli("fc-solve", *arguments.split()[1:], stdin=text).out
    assert cli("verify", tmp_path / "board", "-", stdin=out).code == 0


@pytest.mark.parametrize(
    ("arguments", "text", "code", "first_line"),
    [
        ("-g simple_simon", board(LOST_DEAL), 0, "I could not solve this game."),
        ("-g simple_simon -mi 10", board(24), 0, "Iterations count exceeded."),
        ("-g simple_simon", "AS AS", 255, ""),
        ("-g simple_simon --bogus", board(24), 255, ""),
        ("--help", "", 0, "fc-solve [flags] [board_file|-]"),
    ],
)
def test_verdicts_and_exit_codes(cli, arguments, text, code, first_line):
    finished = cli("fc-solve", *arguments.split(), stdin=text)
    assert (finished.code, finished.out.split("\n")[0]) == (code, first_line)


@posix
def test_other_games_go_to_the_real_solver_if_there_is_one(tmp_path):
    environment = {**os.environ, "PATH": str(tmp_path)}
    refused = run("wrap", "fc-solve", "-g", "bakers_game", env=environment)
    assert (refused.returncode, "bakers_game" in refused.stderr) == (127, True)

    (tmp_path / "fc-solve").write_text('#!/bin/sh\nread line; echo "real $* $line"; exit 7\n')
    (tmp_path / "fc-solve").chmod(0o700)
    passed = run("wrap", "fc-solve", "-m", "--freecells-num", "4", env=environment, input="AS\n")
    assert (passed.returncode, passed.stdout) == (7, "real -m --freecells-num 4 AS\n")


@posix
def test_wrap_leaves_nothing_behind(tmp_path):
    finished = run(
        "wrap",
        "sh",
        "-c",
        "fc-solve --version; exit 5",
        env={**os.environ, "TMPDIR": str(tmp_path)},
    )
    assert (finished.returncode, list(tmp_path.iterdir())) == (5, [])
    assert "version 5.0.0, as spoken by simple-simon" in finished.stdout
