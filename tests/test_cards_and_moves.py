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


def test_a_move_is_interchangeable_with_its_tuple():
    game = ss.Game.deal(24)
    assert ((2, 5, 1) in game.legal_moves, (2, 5, 2) in game.legal_moves) == (True, False)
    assert set(game.legal_moves) == set(ss.reference.legal_moves(game.columns))
    for parts in (2, 5, 1), (7, None, 13):
        move = ss.Move(*parts)
        assert (move == parts, parts == move, move != parts) == (True, True, False)
        assert (hash(move), len(move), move[1], move[-1], move[:2]) == (
            (hash(parts), 3, parts[1], parts[-1], parts[:2])
        )
        assert move not in [list(parts), parts[:2], (*parts, 0), str(move), None, ("a", "b", "c")]
        match move:
            case (src, dst, count):
                matched = src, dst, count
        assert (matched, "%s" % move) == (parts, str(move))  # noqa: UP031
    with pytest.raises(IndexError):
        move[3]


def test_moves_sort_with_the_foundation_after_the_columns():
    order = [(0, 1, 1), (0, 1, 2), (0, 9, 13), (0, None, 13), (1, 0, 1)]
    assert sorted(ss.Move(*parts) for parts in reversed(order)) == order
    assert (0, 9, 1) < ss.Move(0, None, 13) <= (0, None, 13) < ss.Move(1, 0, 1)
    with pytest.raises(TypeError):
        ss.Move(0, 1, 1) < "1-2"  # noqa: B015


def test_every_form_of_a_move_is_taken_everywhere():
    game, move = ss.Game.deal(24), ss.Move(2, 5, 1)
    for form in move, tuple(move), list(move), str(move), move.to_dict():
        played = game.copy()
        played.push(form)
        assert (played.history, game.is_legal(form), played.is_legal(form)) == (
            (move,),
            True,
            False,
        )
        assert (game.describe(form), game.svg(form)) == (game.describe(move), game.svg(move))
        assert not game.is_reversible(form)
    assert ss.reference.play(game.columns, move.to_dict()) == ss.reference.play(game.columns, move)
    with pytest.raises(TypeError, match="lacks src, dst or count"):
        game.push({"src": 2, "dst": 5})


def test_what_no_position_allows_is_not_legal_and_what_is_no_move_is_an_error():
    game = ss.Game.deal(24)
    assert not any(map(game.is_legal, [(10, 0, 1), (0, -1, 1), (0, 1, 0), (0, 0, 1), "1-F"]))
    with pytest.raises(ss.ParseError):
        game.is_legal("eight onto nine")
    with pytest.raises(TypeError):
        game.is_legal(None)


def test_winnable_is_never_a_guess():
    assert (ss.solve(24).winnable, ss.solve(6).winnable) == (True, False)
    assert ss.solve(24, shortest=True, max_nodes=500).winnable is True
    with pytest.raises(ss.UndecidedError, match="node limit"):
        ss.solve(24, max_nodes=0).winnable  # noqa: B018
    with pytest.raises(TypeError, match=r"test \.winnable"):
        bool(ss.solve(24))


@pytest.mark.parametrize(
    "name",
    ["solve", "hint", "plan", "analyze", "review", "explain", "prove", "difficulty", "win_rate"],
)
def test_a_deal_id_stands_for_its_game(name):
    ask = getattr(ss, name)
    for deal in 24, "ms6":
        assert ask(deal) == ask(ss.Game.deal(deal))
    with pytest.raises(ss.ParseError, match="not a deal id"):
        ask("game.json")
    for other in True, 2.5, None:
        with pytest.raises(TypeError, match="a Game or a deal id"):
            ask(other)


def test_perft_takes_a_deal_id():
    assert ss.perft(24, 1) == 7


def test_a_grade_is_looked_up_by_its_name():
    assert ss.Difficulty("easy") is ss.Difficulty("EaSy") is ss.Difficulty(1)
    with pytest.raises(ValueError, match="trivial"):
        ss.Difficulty("trivial")
