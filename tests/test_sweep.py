"""The table of KPat's deals, and the hardest deals in it."""

import csv

import pytest

import simple_simon as ss
from simple_simon import reference
from support import TESTS, assert_wins

TABLE = (TESTS.parent / "docs/internals/sweep.tsv").read_text("utf-8")
ROWS = list(csv.DictReader(TABLE.splitlines(), delimiter="\t"))


def hardest(column, many):
    kept = [entry.split(":") for row in ROWS for entry in row[column].split()]
    return [deal for deal, _ in sorted(kept, key=lambda entry: -int(entry[1]))[:many]]


def test_each_range_follows_the_last_and_has_every_deal_decided():
    done = 0
    for row in ROWS:
        first, done = done + 1, done + int(row["winnable"]) + int(row["unwinnable"])
        assert (row["deals"], row["unknown"]) == (f"ms{first}-{done}", "0")
    assert done == 2**31 - 1


def test_the_manual_gives_the_tables_totals():
    page = (TESTS.parent / "docs/survey.md").read_text("utf-8")
    for verdict in "winnable", "unwinnable":
        assert f"{sum(int(row[verdict]) for row in ROWS):,}" in page


@pytest.mark.parametrize("deal", hardest("hardest_wins", 3))
def test_the_hardest_wins_are_replayed(deal):
    assert_wins(ss.Game.deal(deal), ss.solve(deal).moves)


@pytest.mark.parametrize("deal", hardest("hardest_losses", 3))
def test_the_hardest_losses_are_proved(deal):
    assert ss.solve(deal).verdict == "unwinnable"


def test_the_certificate_of_the_hardest_loss_holds():
    game = ss.Game.deal(*hardest("hardest_losses", 1))
    assert reference.check_proof(game.columns, ss.prove(game))
