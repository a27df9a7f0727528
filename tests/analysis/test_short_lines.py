"""Lines that people read are short, and hints need no history."""

import json

import pytest

import simple_simon as ss
from support import assert_wins, data_rows


def deals_of(kind):
    return [row[1] for row in data_rows("tail.tsv") if row[0] == kind]


@pytest.mark.parametrize("deal", deals_of("hints loop without history"))
def test_hints_win_from_the_position_alone(deal):
    game, seen = ss.Game.deal(deal), set()
    while move := ss.hint(game):
        assert game.key not in seen
        seen.add(game.key)
        game.push(move)
        game = ss.Game.from_columns(game.columns)
    assert game.is_won == bool(ss.solve(ss.Game.deal(deal)).moves)


@pytest.mark.parametrize("deal", [*deals_of("long line"), 529319, 844686, 846048])
def test_no_plain_win_is_absurdly_long(deal):
    moves = ss.solve(ss.Game.deal(deal)).moves
    assert len(moves) <= 140
    assert_wins(ss.Game.deal(deal), moves)


def test_the_command_shortens_without_being_asked(cli):
    assert cli("solve", 15).out.startswith("Deal 15 is winnable in 60 moves")
    tight = json.loads(cli("solve", 7583, "--json").out)
    assert (tight["limit"], tight["optimal"]) == (None, False)
    assert len(tight["moves"]) <= len(ss.solve(ss.Game.deal(7583)).moves)
