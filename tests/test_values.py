import copy
import pickle

import pytest

import simple_simon as ss


def test_a_card_has_a_rank_a_suit_and_a_name():
    card = ss.Card.parse("10♥")
    assert (card.rank, card.suit, str(card)) == (ss.Rank.TEN, ss.Suit.HEARTS, "TH")
    assert card == ss.Card(10, "H") == ss.Card.parse("th") == eval(repr(card), vars(ss))
    assert sorted(map(ss.Card.parse, ["KC", "AS", "AC"])) == list(
        map(ss.Card.parse, ["AC", "AS", "KC"])
    )


@pytest.mark.parametrize("name", ["", "1H", "TX", "11S", "THH"])
def test_an_unknown_card_is_named(name):
    with pytest.raises(ss.ParseError, match=f"unknown card '{name}'"):
        ss.Card.parse(name)


@pytest.mark.parametrize(
    ("move", "text"),
    [((7, 2, 1), "8-3"), ((7, 2, 2), "8-3x2"), ((7, None, 13), "8-F"), ((9, 0, 12), "10-1x12")],
)
def test_a_move_and_its_text(move, text):
    assert str(ss.Move(*move)) == text
    assert tuple(ss.Move.parse(text)) == tuple(ss.Move.parse(f" {text.swapcase()} ")) == move
    assert eval(repr(ss.Move(*move)), vars(ss)) == ss.Move(*move)


@pytest.mark.parametrize(
    "text", ["", "8", "0-3", "8-11", "8-3x0", "8-3x", "F-3", "+8-3", "8-3x999", "\ud800"]
)
def test_a_malformed_move(text):
    with pytest.raises(ss.ParseError, match="is not a move such as 8-3"):
        ss.Move.parse(text)


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ((10, 0, 1), ss.IllegalMoveError, "src must be from 0 to 9, not 10"),
        ((0, -1, 1), ss.IllegalMoveError, "dst must be from 0 to 9, not -1"),
        ((0, 1, 10**30), ss.IllegalMoveError, "count must be from 1 to 52"),
        ((0, 1.0, 1), TypeError, "dst must be an int, not float"),
        ((True, 2, 1), TypeError, "src must be an int, not bool"),
    ],
)
def test_a_move_off_the_table(move, error, message):
    with pytest.raises(error, match=message):
        ss.Move(*move)


@pytest.mark.parametrize(
    ("value", "field"), [(ss.Move(1, None, 13), "src"), (ss.Card(1, "S"), "rank")]
)
def test_values_are_immutable_hashable_and_picklable(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, 2)
    assert {value, copy.deepcopy(value), pickle.loads(pickle.dumps(value))} == {value}


def test_cards_and_moves_take_format_specs():
    card, move = ss.Card(10, "H"), ss.Move(7, 2, 2)
    assert f"{card}|{card:>4}|{card:*^6}|{move}|{move:7}|" == "TH|  TH|**TH**|8-3x2|8-3x2  |"
    with pytest.raises(ValueError, match="format code"):
        f"{move:d}"


@pytest.mark.parametrize(("deal", "limits"), [(24, {}), (6, {}), (24, {"max_nodes": 0})])
def test_a_result_is_an_immutable_value(deal, limits):
    result, again = (ss.solve(ss.Game.deal(deal), **limits) for _ in range(2))
    opened = pickle.loads(pickle.dumps(result))
    assert {result, again, opened, copy.deepcopy(result)} == {result}
    assert (opened.seconds, repr(opened)) == (result.seconds, repr(result))
    assert (type(opened.verdict), result.moves is result.moves) == (ss.Verdict, True)
    assert result != ss.solve(ss.Game.deal(1))
    with pytest.raises(AttributeError):
        result.nodes = 0


@pytest.mark.parametrize(
    "stored", [("won", (), 0, 0.0, None, 0), ("unknown", (), 0, 0.0, "patience", 0)]
)
def test_a_damaged_result_is_refused(stored):
    with pytest.raises(ValueError, match="a Result cannot hold"):
        ss.Result(stored)
