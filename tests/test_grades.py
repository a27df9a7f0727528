"""Grades and seeded draws never change. The first release wrote the golden files."""

import json

import pytest

import simple_simon as ss
from support import TESTS

DRAWS = json.loads((TESTS / "golden" / "deals-1.json").read_text("utf-8"))


def test_grades_are_those_of_the_first_release():
    lines = (TESTS / "golden" / "grades-1.tsv").read_text("utf-8").splitlines()[1:101]
    expected = {deal: grade for deal, _, grade in map(str.split, lines)}
    assert {deal: str(ss.difficulty(ss.Game.deal(deal)) or "-") for deal in expected} == expected


@pytest.mark.parametrize("arguments", DRAWS)
def test_seeded_draws_are_those_of_the_first_release(cli, arguments):
    assert cli("deals", *arguments.split()).out == DRAWS[arguments]
