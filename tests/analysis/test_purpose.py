"""Each claim of a move's purpose or a step's heading is checked in the reference engine."""

import random
import re
from collections import namedtuple

import pytest
from hypothesis import given, settings

import simple_simon as ss
from analysis.claims import SUITS
from analysis.routes import holds
from simple_simon import reference
from support import after, game_of, layouts, names, random_game

RANKS = "KQJT98765432A"

Step = namedtuple("Step", "heading span")


def position(game):
    return game._record


def check(reason, game, move):
    before, then = names(game), reference.play(game.columns, move)
    claims = re.split(", | and ", reason.removeprefix("It ").removesuffix("."))
    for claim in claims:
        assert (holds(claim, before), holds(claim, then)) == (False, True), reason
    if not then[move.src] and any(then):
        assert f"empties column {move.src + 1}" in claims
    if move.dst is not None and before[move.dst]:
        joins = before[move.dst][-1][1] == before[move.src][-1][1]
        assert claims[0].startswith("joins") == joins


def some(moves):
    return random.Random(0).sample(moves, min(6, len(moves)))


@settings(max_examples=30)
@given(layouts(suits=(1, 4)))
def test_what_any_move_achieves(game):
    for move in some(game.legal_moves):
        for rest in [], *([following] for following in some(after(game, [move]).legal_moves)):
            check(position(game).purposes([move, *rest])[0], game, move)


def test_a_purpose_in_words():
    assert position(ss.Game.deal(24)).purposes(["3-6"]) == [
        "It joins the diamonds 9♦ 8♦ and frees the 4♥."
    ]
    last = game_of(" ".join(rank + "S" for rank in RANKS) + "|" * 9)
    assert position(last).purposes(["1-F"]) == ["It finishes the last suit and wins the game."]


@pytest.mark.parametrize("seed", range(40))
def test_steps_end_where_their_headings_come_true(seed):
    game = random_game(seed) if seed % 2 else ss.Game.deal(seed + 1)
    moves = ss.solve(game).moves
    tables = [names(after(game, moves[:i])) for i in range(len(moves) + 1)]
    found = [Step(heading, range(*span)) for heading, *span in position(game).steps(moves)]
    assert [i for step in found for i in step.span] == list(range(len(moves)))
    for number, (heading, span) in enumerate(found, 1):
        claim = heading.removeprefix(f"Step {number}: ")
        assert [holds(claim, tables[i]) for i in (span[-1], span.stop)] == [False, True], heading
        assert len(span) <= 12
    headings = " ".join(step.heading for step in found if ": Finish" in step.heading)
    left = {suit for suit in SUITS if moves and SUITS[suit] not in game.foundations}
    assert set(re.findall("|".join(SUITS), headings)) == left
    if moves and all(game.columns):
        first_empty = next(i for i, columns in enumerate(tables) if not all(columns))
        assert first_empty in [step.span.stop for step in found]


def test_suits_that_go_up_together_share_a_step():
    game = game_of("|".join(" ".join(rank + suit for rank in RANKS) for suit in "CDH") + "|" * 7)
    ((heading, *_),) = position(game).steps([ss.Move(i, None, 13) for i in range(3)])
    assert heading == "Step 1: Finish the clubs, the diamonds and the hearts"
