"""A text gives the game that was written or an error, never another game.

The suite runs a seeded sample. For a long run, name the number of cases:

    SIMPLE_SIMON_CASES=100000 pytest tests/formats/test_no_misread.py
"""

import os
import re
from collections import Counter
from random import Random

import pytest

import simple_simon as ss
from formats import writing
from formats.writing import FORMS, SPELLINGS, TITLES

CASES = int(os.environ.get("SIMPLE_SIMON_CASES", "3000"))


def untouched(lines, random):
    return lines


def titled(lines, random):
    return [random.choice(TITLES), *lines]


def fenced(lines, random):
    return ["```", *lines, "```"]


def squeezed(lines, random):
    """As a chat or a web page shows it."""
    return [re.sub(r"\s+", " ", line).strip() for line in lines]


def among_blank_lines(lines, random):
    return [*[""] * random.randint(0, 1), *lines, *[""] * random.randint(0, 2)]


def without_a_line_of_cards(lines, random):
    longest = max(lines[-3:], key=len)
    return [line for line in lines if line is not longest]


def with_a_line_of_cards_twice(lines, random):
    at = lines.index(max(lines, key=len))
    return [*lines[: at + 1], *lines[at:]]


JOURNEYS = [untouched] * 3 + [titled, fenced, squeezed, among_blank_lines]
DAMAGES = [without_a_line_of_cards, with_a_line_of_cards_twice]


def outcome(game, lines):
    """``same``, ``refused``, or else the text, which was misread."""
    text = "".join(f"{line}\n" for line in lines)
    try:
        return "same" if ss.Game.parse(text) == game else text
    except ss.ParseError:
        return "refused"


def case(seed):
    """A game in play, from either end of the table, and its lines in some form."""
    random = Random(seed)
    game = writing.played(random)
    name = random.choice([*writing.BOARD_FORMS])
    spelling = random.choice(["letters", "tens", "symbols", *SPELLINGS])
    if spelling == "words" and "commas" not in name:
        spelling = "tens"
    journey = random.choice(JOURNEYS if random.random() < 0.9 else DAMAGES)
    return game, journey(FORMS[name](game, SPELLINGS[spelling]), random)


def test_a_game_in_any_form_is_never_read_as_another():
    outcomes = Counter(outcome(*case(seed)) for seed in range(CASES))
    print(counts := {key: outcomes.pop(key, 0) for key in ("same", "refused")})
    assert not outcomes, "\n".join(outcomes)
    assert counts["same"] > CASES / 2


@pytest.mark.parametrize("name", ["columns", "rows marked, numbered"])
def test_boards_typed_as_the_manual_shows_are_read(name):
    games = [writing.played(Random(seed)) for seed in range(CASES // 2)]
    outcomes = Counter(outcome(game, FORMS[name](game, SPELLINGS["tens"])) for game in games)
    print(outcomes)
    assert outcomes.keys() <= {"same", "refused"}
    assert outcomes["refused"] < len(games) / 100


@pytest.mark.parametrize("format", ["fc-solve", "line", "table", "solvitaire", "json"])
def test_whatever_we_write_reads_back(format):
    for seed in range(CASES // 4):
        game = writing.random_position(Random(seed))
        assert ss.Game.parse(game.to_text(format)) == game, seed


@pytest.mark.parametrize(
    "name", ["rows marked, numbered", "rows with commas", "rows with tabs", "columns, named"]
)
def test_a_layout_that_no_deal_reaches_is_never_read_as_another(name):
    for seed in range(CASES // 4):
        game = writing.random_position(Random(seed))
        lines = FORMS[name](game, str)
        if len(lines) != 10:  # Ten bare lines that are no game either way are columns.
            assert outcome(game, lines) in ("same", "refused")


@pytest.mark.parametrize("name", sorted(FORMS.keys() - writing.CLOSED_FORMS.keys()))
def test_every_sound_form_is_read(name):
    game = ss.Game.deal(24)
    for move in "3-6", "5-8", "7-5":
        game.push(ss.Move.parse(move))
    for spelling in SPELLINGS.keys() - (set() if "commas" in name else {"words"}):
        assert ss.Game.parse("\n".join(FORMS[name](game, SPELLINGS[spelling])) + "\n") == game


def history_in(data):
    try:
        game = ss.Game.parse(data)
    except ss.ParseError:
        return None
    return game.start, game.history


@pytest.mark.parametrize("name", sorted(writing.SAVE_FORMS))
def test_a_save_that_was_cut_short_or_wrapped_is_never_another_game(name):
    for seed in range(CASES // 20):
        random = Random(seed)
        game = writing.random_history(random)
        lines = FORMS[name](game, str)
        for journey in JOURNEYS:
            assert history_in("\n".join(journey(lines, random))) == (game.start, game.history)
        assert history_in("\n".join(lines[: random.randrange(len(lines))])) is None


def test_a_damaged_pysol_save_is_never_another_game():
    for seed in range(CASES // 20):
        random = Random(seed)
        game = writing.random_history(random)
        data = writing.pysol(game, int(game.deal_id) | 1 << 1000)
        assert history_in(data) == (game.start, game.history)
        at = random.randrange(len(data))
        for damaged in data[:at], data[:at] + data[at + 1 :], data.replace(b"\n", b"\r\n"):
            assert history_in(damaged) in (None, (game.start, game.history)), seed
