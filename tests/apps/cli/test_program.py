"""What holds for every command: its help, and its exit code on a closed pipe."""

import os
import subprocess

import click
import pytest

from simple_simon_apps import cli as _cli
from support import COMMAND

NAMES = _cli._commands.list_commands(click.Context(_cli._commands))


def help_of(cli, *words):
    code, out, _ = cli(*words, "--help")
    assert code == 0
    return out


@pytest.mark.parametrize("name", NAMES)
def test_each_command_gives_an_example_of_itself(cli, name):
    example = help_of(cli, name).partition("Example:")[2].partition("Options:")[0]
    assert f"simple-simon {name}" in example


def test_the_top_level_help_cuts_no_sentence_short(cli):
    assert "..." not in help_of(cli).partition("Commands:")[2]


def into_a_closed_pipe(words, *streams):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        options = {"stderr": subprocess.PIPE, **dict.fromkeys(streams, pipe)}
        finished = subprocess.run([*COMMAND, *words], input=b"", timeout=120, **options)
    return finished.returncode, finished.stderr or b""


@pytest.mark.parametrize(
    "line", ["--help", "--version", "solve --help", "fc-solve --help", "show 24", "deals 1-100000"]
)
def test_a_closed_pipe_ends_a_command_quietly_with_141(line):
    assert into_a_closed_pipe(line.split(), "stdout") == (141, b"")


def test_an_error_into_a_closed_pipe_ends_with_141_too():
    assert into_a_closed_pipe(["show", "no-such-file"], "stdout", "stderr")[0] == 141
