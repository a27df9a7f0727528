"""``verify`` and ``fc-solve``."""

import json
import shutil
import subprocess

import pytest

import simple_simon as ss
from support import LOST_DEAL, TESTS, shared

FORMS = ["-m", "-m -snx", "-p -t -sam", "-sam -snx", "-p", ""]
REAL = shutil.which("fc-solve")
needs_real = pytest.mark.skipif(REAL is None, reason="fc-solve is not installed")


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


WRONGLY_LOST = 30
"""Winnable, though Freecell Solver calls it unsolvable."""


@pytest.fixture
def no_peer(tmp_path, monkeypatch):
    """A working folder and a home with no presets, and a PATH with no real fc-solve."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FREECELL_SOLVER_PRESETRC", raising=False)
    for name in "PATH", "HOME":
        monkeypatch.setenv(name, str(tmp_path))
    files = {
        "simon": '#!/bin/sh\nsolver 1 # -g freecell\n2 3 \\\n  -g "simple_simon" -to "a b" -m\n',
        "reset": "--reset",
        "nested": "--read-from-file 4,simon",
        "loop": "--read-from-file loop",
        "open-quote": '-g "simple_simon',
        "board": board(24),
        "presets/inner": "-l tlm",
        ".freecell-solver/presetrc": f"dir={tmp_path}/presets/\nname=mine\nname=m\n"
        "command=--read-from-file inner\nname=free\ncommand=-g freecell\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())


OURS = [
    "-l tlm",
    "--load-config the-last-mohican",
    "-g freecell -l tlm",
    "-l tlm -l video-editing",
    "--reset -l tlm",
    "-mi 1 -o elsewhere --reset -l tlm",
    "--read-from-file 4,simon",
    "--read-from-file nested",
    "-l mine",
    "-l m",
    "--freecells-num 4 -l tlm",
    "-l tlm --stacks-num 8 --stacks-num 10",
    "-l tlm --empty-stacks-filled-by any --sequence-move unlimited",
    "-l tlm board --reset",
]
THEIRS = [
    "",
    "-l video-editing",
    "-l tlm --reset",
    "-l tlm -g freecell",
    "-l tlm -l free",
    "-g simple_simon --read-from-file reset",
]


@pytest.mark.parametrize("flags", OURS)
def test_each_way_to_name_simple_simon_gets_our_answer(cli, no_peer, flags):
    code, out, _ = cli("fc-solve", *flags.split(), stdin=board(WRONGLY_LOST))
    assert (code, out.splitlines()[-3]) == (0, "This game is solveable.")


@pytest.mark.parametrize("flags", [*THEIRS, "-l tlm --stacks-num 8"])
def test_other_games_are_not_answered(cli, no_peer, flags):
    assert cli("fc-solve", *flags.split(), stdin=board(WRONGLY_LOST))[:2] == (127, "")


@needs_real
@pytest.mark.parametrize("flags", OURS + THEIRS)
def test_the_real_solver_takes_those_flags_for_the_same_game(no_peer, flags):
    finished = subprocess.run(
        [REAL, *flags.split()], input=board(24), capture_output=True, text=True
    )
    assert ("states checked" in finished.stdout) == (flags in OURS)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--read-from-file absent", '--read-from-file "absent": No such file'),
        ("--read-from-file loop", "includes itself"),
        ("--read-from-file open-quote", "open-quote: no closing quotation"),
        ("--read-from-file simon", 'Unknown option "'),
        ("-l tlm absent", "absent: No such file"),
    ],
)
def test_a_bad_file_is_named(cli, no_peer, flags, message):
    code, out, err = cli("fc-solve", *flags.split(), stdin=board(1))
    assert (code, out, message in err) == (255, "", True)


def test_the_lines_of_a_board_are_columns_even_in_the_shape_of_a_deal_in_rows(cli):
    cards = iter(board(24).split())
    lines = [" ".join(next(cards) for _ in range(size)) for size in range(10, 2, -1)]
    out = cli("fc-solve", "-l", "tlm", "-p", "-t", stdin="\n".join(lines) + "\n\n\n").out
    assert out.splitlines()[4:14] == [f": {line}" for line in [*lines, "", ""]]


@pytest.mark.parametrize("name", ["golden/game-1.json", "fixtures/game.kpat", "fixtures/game.pso"])
def test_a_save_is_answered_for_its_current_position(cli, name):
    current = cli("show", TESTS / name, "--format", "fc-solve").out
    assert cli("fc-solve", "-l", "tlm", TESTS / name) == cli("fc-solve", "-l", "tlm", stdin=current)


@pytest.mark.parametrize("value", ["any", "all"])
def test_any_card_filling_an_empty_column_is_our_rule(cli, monkeypatch, value):
    monkeypatch.setenv("PATH", "")
    flags = "-g", "simple_simon", "--empty-stacks-filled-by", value
    code, out, err = cli("fc-solve", *flags, stdin=board(30))
    assert (code, "This game is solveable." in out, err) == (0, True, "")
