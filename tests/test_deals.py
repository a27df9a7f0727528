import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

import simple_simon as ss
from simple_simon._core import deal_range
from support import DATA, names


def dealt_by_pysol_cards(number, numbering):
    text = PySolGame("simple_simon", number, numbering).calc_layout_string(CardRenderer(True))
    return tuple(tuple(line.split()) for line in text.splitlines())


def test_the_known_deals():
    for deal, columns in json.loads((DATA / "deals.json").read_text("utf-8")).items():
        assert [" ".join(column) for column in names(ss.Game.deal(deal))] == columns, deal


# At 32000 alone, pysol-cards differs from PySolFC.
@given((st.integers(1, 64000) | st.integers(1, 10**20 - 1)).filter(lambda n: n != 32000))
def test_pysol_deals(number):
    assert names(ss.Game.deal(number)) == dealt_by_pysol_cards(number, RandomBase.DEALS_PYSOLFC)


@given(st.integers(1, 2**33 - 1))
@example(2**31)
@example(2**32)
def test_ms_deals(number):
    assert names(ss.Game.deal(f"ms{number}")) == dealt_by_pysol_cards(number, RandomBase.DEALS_MS)


def test_a_solvitaire_deal_has_its_columns_tallest_first():
    game = ss.Game.deal("solvitaire:1")
    assert [len(column) for column in game.columns] == [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]
    assert " ".join(names(game)[0]) == "KS 5C TH QD TD JC 2C AH"


@pytest.mark.parametrize(
    ("given_id", "canonical"),
    [
        (24, "24"),
        (" MS24 ", "24"),
        ("#ms24", "24"),
        ("ms32000", "ms32000"),
        ("#00000000000000032000", "32000"),
        ("#9880-4262-1991-4264-5760", "98804262199142645760"),
        ("solvitaire:0", "solvitaire:0"),
    ],
)
def test_deal_ids(given_id, canonical):
    assert ss.Game.deal(given_id).deal_id == canonical


@pytest.mark.parametrize(
    "deal", [0, -5, 10**20, 10**50, "ms0", "ms8589934592", "solvitaire:2147483648"]
)
def test_a_deal_out_of_range(deal):
    with pytest.raises(ss.ParseError, match=f"deal {deal} is out of range: these deals run from"):
        ss.Game.deal(deal)


@pytest.mark.parametrize("text", ["", "-5", "1.5", "1-1000", "1_000", "ms", "٢٤"])
def test_a_text_that_is_no_deal(text):
    with pytest.raises(ss.ParseError, match="is not a deal id"):
        ss.Game.deal(text)


def test_a_huge_number_is_not_repeated_whole():
    with pytest.raises(ss.ParseError, match=r"^deal 9{70} is out of range"):
        ss.Game.deal("9" * 5000)


def test_a_range_keeps_its_numbering_where_two_numberings_part():
    found = [deal for deal, _ in ss.find_deals("ms31998-32001")]
    assert found == ["31998", "31999", "ms32000", "ms32001"]


@pytest.mark.parametrize("value", [None, 1.0, True, b"24"])
def test_a_value_that_is_no_deal(value):
    with pytest.raises(TypeError, match="a deal id is an int or a str"):
        ss.Game.deal(value)


def test_ranges():
    assert deal_range("solvitaire:0-999") == ("solvitaire:", 0, 1000)
    for text, message in (
        ("9-1", "ends before"),
        ("0-9", "out of range"),
        ("ms1-ms9", "not a range"),
    ):
        with pytest.raises(ss.ParseError, match=message):
            deal_range(text)
