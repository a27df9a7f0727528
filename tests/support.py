"""Helpers that the tests share."""

import csv
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import strategies as st

import simple_simon as ss
from simple_simon import reference

TESTS = Path(__file__).parent
DATA = TESTS / "data"
SHARED = TESTS.parent.parent / "shared"
COMMAND = [sys.executable, "-m", "simple_simon"]

LOST_DEAL = 6
HARD_LOST_DEAL = 862563
"""It takes thousands of boxes."""
SLOW_DEAL = 7583
"""Soon won, but its shortest win is far beyond the lower bound."""

ONE_COLUMN = (
    "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AD 2D 3D 4D 5D "
    "6D 7D 8D 9D TD JD QD KD AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC |||||||||"
)

PILE = (
    "KS QS JS TS 9S 8S 7H 6S 5H | KH QH JH TH 9H 8H | 7S | 6H | 5S 4S 3S 2S AS | 4H 3H 2H AH ||||"
)
"""7♥ 6♠ 5♥ is a pile of three runs, and four columns are empty."""


def shared(name):
    """A file that another program wrote. Those are not ours to ship, so the test may skip."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs another program's file: {name}")
    return path


def chromium():
    """The body of a fixture that gives a browser, or skips."""
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


def data_rows(name):
    """The rows of a table in ``tests/data``, without its headings."""
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def game_of(text):
    return ss.Game.from_columns(text.split("|"))


def names(game):
    return tuple(tuple(map(str, column)) for column in game.columns)


def after(game, moves):
    game = game.copy()
    for move in moves:
        game.push(move)
    return game


def assert_wins(game, moves):
    """Replays `moves` in the reference engine."""
    columns = game.columns
    for move in moves:
        columns = reference.play(columns, move)
    assert not any(columns)


def random_game(seed):
    """Part of a win, which may finish suits and empty columns, and then some random moves."""
    generator = random.Random(seed)
    game = ss.Game.deal(
        generator.choice(["", "ms", "solvitaire:"]) + str(generator.randrange(1, 10**6))
    )
    game = after(game, ss.solve(game).moves[: generator.randrange(90)])
    for _ in range(generator.randrange(12)):
        if game.legal_moves:
            game.push(generator.choice(game.legal_moves))
    return game


def thrown_away(deal=24):
    """A game of random moves, and the index of the one that lost it."""
    generator = random.Random(deal)
    while True:
        game = ss.Game.deal(deal)
        losing = None
        while game.legal_moves and len(game.history) < 60:
            game.push(generator.choice(game.legal_moves))
            if losing is None and ss.solve(game).verdict is ss.Verdict.UNWINNABLE:
                losing = len(game.history) - 1
        if losing is not None:
            return game, losing


def run(*arguments, **options):
    """Runs the command in a process of its own."""
    options = {"capture_output": True, "text": True, "timeout": 120, **options}
    return subprocess.run([*COMMAND, *map(str, arguments)], check=False, **options)


@st.composite
def layouts(draw, suits=(0, 4)):
    """Any arrangement of whole suits: each is cut into runs, which are stacked at random."""
    runs = []
    for suit in draw(
        st.sets(st.sampled_from("CDHS"), min_size=suits[0], max_size=suits[1]).map(sorted)
    ):
        cuts = draw(st.sets(st.integers(1, 12)) | st.just(set(range(1, 13))))
        for i, rank in enumerate("KQJT98765432A"):
            if i == 0 or i in cuts:
                runs.append([])
            runs[-1].append(rank + suit)
    columns = [[] for _ in range(10)]
    fill_first = draw(st.booleans())
    for i, cards in enumerate(draw(st.permutations(runs))):
        columns[i if fill_first and i < 10 else draw(st.integers(0, 9))] += cards
    return ss.Game.from_columns(columns)


deals = st.integers(1, 10**20 - 1).map(ss.Game.deal)


def timed(call, *arguments):
    """For benchmarks: what `call` returns, and its seconds on the processor."""
    started = time.process_time()
    return call(*arguments), time.process_time() - started
