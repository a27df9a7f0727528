"""``wrap``, and the real fc-solve behind the stand-in."""

import json
import os
import shutil
import sys

import pytest

import simple_simon as ss
from simple_simon_apps.fc_solve import shims
from support import run

posix = pytest.mark.skipif(os.name != "posix", reason="uses a shell")

MODULE = """
class FreecellSolver:
    def input_cmd_line(self, words): pass
    def solve_board(self, board): return 1
    def get_next_move(self): return None
    def get_num_times(self): return -1
"""
"""In place of Freecell Solver's module. It loses every game, in -1 steps."""

PLAYER = """
import json, sys
try:
    import freecell_solver
except ImportError:
    sys.exit(print("null"))
solver = freecell_solver.FreecellSolver()
solver.input_cmd_line(["--reset", "--max-iters", sys.argv[2], "--preset", sys.argv[1]])
status = solver.solve_board(sys.stdin.read())
moves = [list(map(ord, move.s)) for move in iter(solver.get_next_move, None)]
print(json.dumps([status, solver.get_num_times(), moves]))
"""
"""Uses the module as PySolFC does."""


def fake_peer(folder):
    if os.name == "posix":
        (folder / "fc-solve").write_text('#!/bin/sh\nread line; echo "real $* $line"; exit 7\n')
        (folder / "fc-solve").chmod(0o700)
    else:
        (folder / "fc-solve.cmd").write_text("@set /p line=\n@echo real %* %line%\n@exit 7\n")


def on_path(folder):
    """An environment whose PATH has `folder`, and no real fc-solve."""
    rest = [f for f in os.get_exec_path() if not shutil.which("fc-solve", path=f)]
    return {**os.environ, "PATH": os.pathsep.join([str(folder), *rest])}


def test_other_games_go_to_the_real_solver_if_there_is_one(tmp_path):
    refused = run("wrap", "fc-solve", "-g", "bakers_game", env=on_path(tmp_path))
    assert (refused.returncode, "bakers_game" in refused.stderr) == (127, True)
    fake_peer(tmp_path)
    passed = run("wrap", "fc-solve", "--freecells-num", "4", env=on_path(tmp_path), input="AS\n")
    assert (passed.returncode, passed.stdout) == (7, "real --freecells-num 4 AS\n")
    assert passed.stderr == ""


def test_the_answer_for_a_variant_is_said_to_be_the_real_solvers(tmp_path):
    fake_peer(tmp_path)
    passed = run("fc-solve", "-l", "tlm", "--decks-num", "2", env=on_path(tmp_path), input="AS\n")
    assert (passed.returncode, "the answer is Freecell Solver's" in passed.stderr) == (7, True)


def test_a_program_finds_the_stand_in_without_a_shell_and_nothing_is_left(tmp_path):
    code = "import subprocess; subprocess.run(['fc-solve', '--version']); exit(5)"
    variable = "TMPDIR" if os.name == "posix" else "TEMP"
    finished = run("wrap", sys.executable, "-c", code, env={**os.environ, variable: str(tmp_path)})
    assert (finished.returncode, list(tmp_path.iterdir())) == (5, [])
    assert "version 5.0.0, as spoken by simple-simon" in finished.stdout


def test_a_missing_program_is_named(cli):
    code, _, err = cli("wrap", "no-such-program")
    assert (code, err.startswith("simple-simon: no-such-program: ")) == (2, True)


@posix
@pytest.mark.parametrize(
    "launcher", ["env PATH=/usr/bin:/bin", "env -i", "nice env -u PATH A=1", "env A=1 env -i --"]
)
def test_env_does_not_lose_the_stand_in(launcher):
    finished = run("wrap", *launcher.split(), "fc-solve", "--version")
    assert "as spoken by simple-simon" in finished.stdout


@pytest.mark.parametrize("command", ["python -m venv env", "grep env -i file", "env A=1 x -i"])
def test_other_commands_are_left_as_they_are(command):
    assert shims.through_env(command.split(), {"PATH": "ours"}) == command.split()


def play(folder, program, game, limit, launcher=()):
    (folder / "freecell_solver.py").write_text(MODULE)
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / program).write_text(PLAYER)
    environment = on_path(folder)
    environment["PYTHONPATH"] = os.pathsep.join([str(folder), environment.get("PYTHONPATH", "")])
    board = "".join(" ".join(map(str, column)) + "\n" for column in ss.Game.deal(30).columns)
    command = [*launcher, sys.executable, folder / "bin" / program, game, limit]
    finished = run("wrap", *command, env=environment, input=board)
    assert finished.stderr == ""
    return json.loads(finished.stdout)


def test_pysolfc_is_kept_from_the_module_where_the_real_command_can_serve(tmp_path):
    fake_peer(tmp_path)
    assert play(tmp_path, "pysol.py", "simple_simon", 1000) is None


def test_with_only_the_module_other_games_still_reach_it(tmp_path):
    assert play(tmp_path, "pysol.py", "freecell", 1000) == [1, -1, []]


def test_with_only_the_module_pysolfc_gets_our_win_whatever_its_limit(tmp_path):
    launcher = [shutil.which("env"), f"PYTHONPATH={tmp_path}"] if os.name == "posix" else []
    status, _, moves = play(tmp_path, "pysol.py", "simple_simon", 1, launcher)
    game = ss.Game.deal(30)
    for kind, src, dst, count in moves:
        game.push(ss.Move(src, None if kind == 11 else dst, count))
    assert (status, game.is_won) == (0, True)


def test_another_program_keeps_the_module_and_its_limit(tmp_path):
    fake_peer(tmp_path)
    status, nodes, moves = play(tmp_path, "script.py", "simple_simon", 1)
    assert (status, nodes >= 0, moves) == (5, True, [])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["flatpak", "run", "io.sourceforge.pysolfc.PySolFC"], "Flatpak"),
        (["sh", "-c", "flatpak run io.sourceforge.pysolfc.PySolFC"], "Flatpak"),
        (["/var/lib/flatpak/exports/bin/io.sourceforge.pysolfc.PySolFC"], "Flatpak"),
        (["C:/Program Files/PySol Fan Club edition/pysol.exe"], "Windows installer"),
        (["/usr/bin/fc-solve", "-g", "simple_simon"], "full path"),
        (["sh", "-c", "'./fc-solve' -m < board"], "full path"),
        (["script.py", "--solver=C:\\fcs\\fc-solve.exe"], "full path"),
    ],
)
def test_wrap_refuses_where_it_cannot_take_effect(cli, monkeypatch, command, cause):
    monkeypatch.setattr("simple_simon_apps.cli.wrap._run", lambda *_: 5)
    code, _, err = cli("wrap", *command)
    assert (code, cause in err, "save the game" in err) == (2, True, True)


@pytest.mark.parametrize("program", ["pysolfc", "fc-solve", "C:/Python311/Scripts/pysol.exe"])
def test_an_ordinary_pysolfc_is_no_obstacle(program):
    assert shims.obstacle([program]) is None
