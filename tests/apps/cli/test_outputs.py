"""No output replaces an input or another output, and one that fails costs no other."""

import os
import subprocess

import pytest

import simple_simon as ss
from support import COMMAND, LOST_DEAL, run, thrown_away

STAND_IN = ["fc-solve", "-g", "simple_simon"]


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thrown_away()[0].save("my.json")
    return tmp_path / "my.json"


@pytest.mark.parametrize("name", ["my.json", "./folder/../my.json", "linked", "hard"])
@pytest.mark.parametrize(
    "command",
    [
        ["solve", "my.json", "--html"],
        ["solve", "my.json", "--proof"],
        ["review", "my.json", "--html"],
    ],
)
def test_an_input_is_refused_as_an_output_under_any_name(cli, save, command, name):
    content = save.read_bytes()
    os.mkdir("folder")
    os.link(save, "hard")
    if name == "linked":
        if os.name == "nt":
            pytest.skip("Windows lets few users make a link")
        os.symlink(save, name)
    code, out, err = cli(*command, name)
    assert (code, out, save.read_bytes()) == (2, "", content)
    assert f"{command[-1]} {name} would replace the input my.json" in err


def test_the_stand_in_keeps_its_board(cli, save):
    save.write_text(board := ss.Game.deal(24).to_text("fc-solve"))
    code, _, err = cli(*STAND_IN, "-o", save, save)
    assert (code, "would replace the input" in err, save.read_text()) == (255, True, board)


def test_a_file_on_standard_input_is_an_input_too(save):
    content = save.read_bytes()
    with save.open() as file:
        ran = run("solve", "-", "--html", save, stdin=file)
    assert (ran.returncode, save.read_bytes()) == (2, content)
    assert "would replace standard input" in ran.stderr


def test_two_outputs_need_two_files(cli):
    code, out, err = cli("solve", LOST_DEAL, "--html", "same", "--proof", "./same")
    assert (code, out, os.path.exists("same")) == (2, "", False)
    assert "--proof ./same would replace the output of --html" in err
    assert cli("solve", LOST_DEAL, "--html", os.devnull, "--proof", os.devnull).code == 3
    assert cli("solve", LOST_DEAL, "--html", LOST_DEAL).code == 3  # A deal id is no file.


@pytest.mark.parametrize(("bad", "good"), [("--html", "--proof"), ("--proof", "--html")])
def test_an_output_that_fails_costs_no_other(cli, bad, good):
    code, out, err = cli("solve", LOST_DEAL, bad, "nowhere/file", good, "written")
    assert (code, "nowhere/file" in err, os.path.getsize("written") > 0) == (2, True, True)
    assert out == f"Deal 6 is unwinnable.\n{ss.explain(LOST_DEAL)}\n"


def test_a_closed_pipe_costs_no_file():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "solve", str(LOST_DEAL), "--html", "page", "--proof", "proof"]
    code = subprocess.run(command, stdout=writing, check=False).returncode
    os.close(writing)
    assert (code, os.path.exists("page"), os.path.exists("proof")) == (141, True, True)


def test_an_unknown_verdict_is_not_called_no_loss(cli):
    code, _, err = cli("solve", LOST_DEAL, "--max-nodes", 0, "--proof", "proof")
    assert (code, "unknown" in err, os.path.exists("proof")) == (4, True, False)


def test_a_review_has_a_page_only_if_a_turn_went_wrong(cli):
    code, _, err = cli("review", 24, "--html", "page")
    assert (code, "no turn lost the game" in err, os.path.exists("page")) == (0, True, False)
