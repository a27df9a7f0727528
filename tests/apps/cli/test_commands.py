import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

import simple_simon as ss
from support import COMMAND, LOST_DEAL, SLOW_DEAL, TESTS, after, assert_wins, run, thrown_away


def test_version_and_help(cli):
    assert cli("--version") == (0, ss.__version__ + "\n", "")
    assert all(name in cli("--help").out for name in ["show", "fc-solve", "survey", "bench"])


@pytest.mark.parametrize("format", ["table", "fc-solve", "json", "solvitaire", "line"])
def test_show_converts_between_formats(cli, format):
    text = cli("show", "ms40000", "--format", format).out
    assert ss.Game.parse(cli("show", "-", "--json", stdin=text).out) == ss.Game.deal("ms40000")


def test_solve_prints_the_win(cli):
    code, out, _ = cli("solve", 24, "--json")
    document = json.loads(out)
    assert (code, document["verdict"]) == (0, "winnable")
    assert_wins(ss.Game.deal(24), [ss.Move(**move) for move in document["moves"]])
    assert cli("solve", 24, "--shortest").out.startswith(
        "Deal 24 is winnable in 67 moves, and no win is shorter."
    )


def test_solve_explains_a_loss(cli):
    code, out, _ = cli("solve", LOST_DEAL)
    assert (code, out) == (3, f"Deal 6 is unwinnable.\n{ss.explain(ss.Game.deal(LOST_DEAL))}\n")
    assert "JH" in json.loads(cli("solve", LOST_DEAL, "--json").out)["stuck"]


@pytest.mark.parametrize("command", ["solve", "hint", "review"])
@pytest.mark.parametrize("limit", ["--timeout", "--max-nodes", "--max-memory"])
def test_undecided_is_never_shown_as_lost(cli, command, limit):
    code, out, _ = cli(command, LOST_DEAL, limit, 0)
    assert code == 4
    assert "limit was reached" in out
    assert json.loads(cli(command, LOST_DEAL, limit, 0, "--json").out)["limit"] is not None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "0"], "out of range"),
        (["solve", "1-1000"], "neither a file nor a deal id"),
        (["show", "."], ".: this is a folder"),
        (["show", "-"], "standard input: the text is empty"),
        (["solve", "1", "--timeout", "-1"], "--timeout"),
        (["solve", "1", "--max-nodes", "-1"], "--max-nodes"),
        (["solve", "1", "--max-memory", "lots"], "--max-memory"),
        (["solve", "1", "--html", "no/such.html"], "simple-simon: no/such.html: "),
        (["show", "24", "--format", "svg", "--mark", "1-2"], "1-2 is illegal"),
        (["deals", "9-1"], "ends before it starts"),
        (["play"], "play needs a terminal|the extra 'play'"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input(cli, arguments, message):
    code, _, err = cli(*arguments)
    assert code == 2
    assert any(part in err for part in message.split("|"))


def test_a_missing_extra_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr("simple_simon_apps.cli.options.find_spec", lambda name: None)
    assert re.search(r'pip install "textual>=.* "platformdirs>=.* "filelock', cli("play").err)
    assert re.search(r'pip install "pyarrow>=.* "matplotlib>=', cli("report", "rows").err)


def test_text_from_a_file_cannot_steer_the_terminal(cli):
    code, _, err = cli("show", "-", stdin="\x1b]0;title\x07 of a game")
    assert (code, err.strip().isprintable()) == (2, True)


def test_a_typed_board_is_echoed_at_a_terminal(cli, monkeypatch):
    rows = TESTS / "fixtures" / "faults" / "rows-plain.csv"
    assert "Read as" not in cli("hint", rows).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    note, table = cli("hint", rows).err.split("\n", 1)
    assert ("rows" in note, ss.Game.parse(table)) == (True, ss.load(rows))
    assert cli("hint", 24).err == cli("hint", rows.with_name("legacy.kpat")).err == ""


def test_only_a_terminal_is_prompted(cli, monkeypatch):
    board = ss.Game.deal(24).to_text("json")
    assert cli("show", "-", stdin=board).err == ""
    monkeypatch.setattr("simple_simon_apps.cli.sources.is_terminal", lambda stream: True)
    assert "Ctrl-" in cli("show", "-", stdin=board).err
    assert "Ctrl-" in cli("verify", 24, "-", stdin="3-6").err


def test_show_has_colour_only_at_a_terminal(cli, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" not in cli("show", 24).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[31m" in cli("show", 24).out


def test_hint(cli):
    move = ss.hint(ss.Game.deal(24))
    assert cli("hint", 24).out.startswith(f"Move {ss.Game.deal(24).describe(move)}")
    document = json.loads(cli("hint", 24, "--json").out)
    assert ss.Move(**document["move"]) == move
    assert document["reason"].startswith("It ")
    assert document["text"] == cli("hint", 24).out.strip()
    verdicts = list(ss.analyze(ss.Game.deal(24)).values())
    assert document["winning_moves"] == verdicts.count(ss.Verdict.WINNABLE)
    assert cli("hint", LOST_DEAL).code == 3
    assert cli("hint", "-", stdin=":\n" * 10).code == 0


@pytest.mark.parametrize(
    ("arguments", "winning"), [([LOST_DEAL], 0), (["-"], 0), ([24, "--max-nodes", 0], None)]
)
def test_the_keys_of_a_hint_without_a_move(cli, arguments, winning):
    document = json.loads(cli("hint", *arguments, "--json", stdin=":\n" * 10).out)
    assert [document[key] for key in ("move", "reason", "winning_moves")] == [None, None, winning]


def test_review(cli, tmp_path):
    game, losing = thrown_away()
    game.save(tmp_path / "game")
    code, out, _ = cli("review", tmp_path / "game")
    words, table, notes = out.split("\n\n")
    assert (code, words) == (3, str(ss.review(game)))
    assert re.match(r"Par is \d+, and the turns before the loss wasted \d+ moves.\nTurn ", notes)
    heading, table = table.split("\n", 1)
    assert heading == f"The table before turn {losing + 1}, with those cards marked:"
    assert set(re.findall(r"\[(.+?)\]", table)) >= set(re.findall(r"\w+[♣♦♥♠]", words))
    before = after(game.start, game.history[:losing])
    assert re.sub(r"[][]", " ", table).split() == before.table().split()
    assert json.loads(cli("review", tmp_path / "game", "--json").out)["losing_move"] == losing
    assert cli("review", 24).code == 0


def test_deals(cli):
    listed = [line.split()[0] for line in cli("deals", "4-8").out.splitlines()]
    assert listed == ["4", "5", "7", "8"]
    drawn = cli("deals", "--seed", 1, "--difficulty", "easy", "-n", 3, "--json").out
    games = [ss.Game.deal(row["deal"]) for row in json.loads(drawn)["deals"]]
    assert [ss.difficulty(game) for game in games] == [ss.Difficulty.EASY] * 3
    assert sorted(cli("deals", "4-8", "--random").out.split()[::2]) == listed


@pytest.mark.parametrize(
    "arguments", [["show", 24], ["solve", 24], ["solve", LOST_DEAL], ["hint", 24]]
)
def test_an_ascii_stream_gets_letters(arguments):
    finished = run(*arguments, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (finished.stderr, finished.stdout.isascii(), "\\" in finished.stdout) == (
        "",
        True,
        False,
    )


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_a_code_page_gets_letters_and_hyphens(encoding):
    printed = run("solve", 24, env={**os.environ, "PYTHONIOENCODING": encoding}, text=False).stdout
    assert (b"KS-AS up to" in printed, printed.isascii(), b"\\" in printed) == (True, True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_prints_the_best_line_so_far():
    command = [*COMMAND, "solve", str(SLOW_DEAL), "--shortest", "--timeout", "60", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline().startswith(b"Best so far: ")
        process.send_signal(signal.SIGINT)
        document = json.loads(process.communicate(timeout=5)[0])
    assert (process.returncode, document["limit"]) == (130, "cancelled")
    assert after(ss.Game.deal(SLOW_DEAL), [ss.Move(**move) for move in document["moves"]]).is_won


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_exits_with_130():
    with subprocess.Popen(
        [*COMMAND, "deals", "1-100000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=5)[1].strip(), process.returncode) == (b"", 130)
