"""Tests that would silently give the wrong answer either raise, or answer as the user meant."""

import json
import pickle

import pytest

import simple_simon as ss
from support import LOST_DEAL


@pytest.mark.parametrize("verdict", ss.Verdict)
def test_a_verdict_is_neither_true_nor_false(verdict):
    with pytest.raises(TypeError, match="winnable"):
        bool(verdict)
    assert json.dumps(verdict) == f'"{verdict}"'
    assert pickle.loads(pickle.dumps(verdict)) is ss.Verdict(str(verdict)) is verdict


def test_nor_is_that_of_a_result_or_of_a_move():
    for verdict in ss.solve(LOST_DEAL).verdict, *ss.analyze(24).values():
        with pytest.raises(TypeError):
            bool(verdict)


@pytest.mark.parametrize(
    "move",
    ["3-6", "1-2", (2, 5, 1), [2, 5, 1], {"src": 2, "dst": 5, "count": 1}, (11, 5, 1), "3-6x2"],
    ids=str,
)
def test_in_legal_moves_answers_as_is_legal(move):
    game = ss.Game.deal(24)
    assert (move in game.legal_moves) == game.is_legal(move)


def test_legal_moves_is_otherwise_a_tuple():
    moves = ss.Game.deal(24).legal_moves
    assert (isinstance(moves, tuple), None in moves) == (True, False)
    assert pickle.loads(pickle.dumps(moves)) == moves == tuple(moves)
    with pytest.raises(ss.ParseError):
        assert "three to six" in moves
