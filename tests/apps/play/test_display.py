"""What reaches a real terminal."""

import os
import select
import subprocess
import sys

import pytest
from rich.color import Color, ColorSystem

import simple_simon as ss
from simple_simon_apps.play.look import ink


@pytest.mark.parametrize("system", [ColorSystem.STANDARD, ColorSystem.WINDOWS])
def test_four_colours_are_green_blue_red_and_black_among_sixteen(system):
    numbers = [Color.parse(ink(suit, True)).downgrade(system).number for suit in ss.Suit]
    assert [number % 8 for number in numbers] == [2, 4, 1, 0]


def test_the_game_is_on_the_screen_when_standard_error_is_a_file(tmp_path):
    screen, terminal = pytest.importorskip("pty").openpty()
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "COLUMNS": "80", "LINES": "24"}
    with (tmp_path / "log").open("wb") as log:
        game = subprocess.Popen(
            [sys.executable, "-m", "simple_simon", "play", "24", "--max-nodes", "0"],
            stdin=terminal,
            stdout=terminal,
            stderr=log,
            env=os.environ | home,
        )
    shown = b""
    try:
        while b"Deal 24" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 65536)
    finally:
        game.kill()
        game.wait()
        os.close(screen)
        os.close(terminal)
    assert (b"Deal 24" in shown, (tmp_path / "log").read_bytes()) == (True, b"")
