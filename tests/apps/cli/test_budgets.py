"""A command spends from one budget, and `solve` does little unasked."""

import json
import time

import pytest

import simple_simon as ss
from simple_simon_apps.cli import output
from support import HARD_LOST_DEAL, TESTS

TWO_COLUMNS = TESTS / "fixtures" / "faults" / "two-columns.txt"


@pytest.fixture
def little(monkeypatch):
    monkeypatch.setattr("simple_simon_apps.cli.solve._NODES_TO_EXPLAIN", 2000)


@pytest.mark.usefixtures("little")
def test_solve_points_to_explain_when_a_loss_takes_long_to_explain(cli):
    code, out, err = cli("solve", TWO_COLUMNS)
    assert (code, out.splitlines()[0]) == (3, "This position is unwinnable.")
    assert "use simple-simon explain" in err
    assert json.loads(cli("solve", TWO_COLUMNS, "--json").out)["reasons"] is None


@pytest.mark.usefixtures("little")
@pytest.mark.parametrize("limit", [["--timeout", 600], ["--max-nodes", 10**9]])
def test_a_limit_replaces_that_budget(cli, limit):
    assert "use simple-simon explain" in cli("solve", HARD_LOST_DEAL).err
    code, out, err = cli("solve", HARD_LOST_DEAL, *limit)
    assert (code, out.splitlines()[1], err) == (3, str(ss.explain(HARD_LOST_DEAL)), "")


@pytest.mark.parametrize("command", ["solve", "explain"])
def test_nodes_that_just_give_the_verdict_leave_none_for_the_rest(cli, command):
    code, _, err = cli(command, 6, "--max-nodes", ss.solve(6).nodes)
    assert (code, "the loss is proved, but not explained: the node" in err) == (3, True)


def test_explain_shows_progress_only_at_a_terminal(cli, monkeypatch):
    def slow(*arguments, search=ss._core.explain):
        time.sleep(0.6)
        return search(*arguments)

    monkeypatch.setattr("simple_simon._core.explain", slow)
    monkeypatch.setattr(output, "QUIET_SECONDS", 0.01)
    assert cli("explain", 6).err == ""
    monkeypatch.setattr(output.sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "The game is lost. Working out why" in cli("explain", 6).err
