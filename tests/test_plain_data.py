"""What programs take from a game and from an answer: plain data, texts, bytes and keys."""

import json
import operator
from itertools import chain, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simple_simon as ss
from simple_simon import reference
from support import LOST_DEAL, PILE, after, game_of, layouts, random_game, thrown_away

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
games = layouts() | st.integers(0, 10**6).map(random_game)


def is_plain(value):
    if type(value) is dict:
        return all(map(is_plain, [*value, *value.values()]))
    if type(value) is list:
        return all(map(is_plain, value))
    return value is None or type(value) in (str, int, float, bool)


def test_a_move_and_a_game_as_dicts(tmp_path):
    assert ss.Move(7, None, 13).to_dict() == {"src": 7, "dst": None, "count": 13}
    game = game_of(PILE)
    game.push_pile(0, 1, 3)
    game.save(tmp_path / "save")
    assert is_plain(game.to_dict())
    assert game.to_dict() == json.loads((tmp_path / "save").read_text("utf-8"))
    assert ss.Game.parse(json.dumps(game.to_dict())).turns == game.turns


@pytest.mark.parametrize(("deal", "limits"), [(24, {}), (LOST_DEAL, {}), (24, {"max_nodes": 0})])
def test_a_result_as_a_dict(deal, limits):
    result = ss.solve(ss.Game.deal(deal), **limits)
    fields = "verdict", "nodes", "seconds", "limit", "lower_bound", "optimal"
    expected = {name: getattr(result, name) for name in fields}
    assert result.to_dict() == {**expected, "moves": [move.to_dict() for move in result.moves]}
    assert is_plain(result.to_dict())


@pytest.mark.parametrize("max_nodes", [None, 0])
def test_a_review_as_a_dict_is_what_the_command_prints(max_nodes, cli):
    game, losing = thrown_away()
    review = ss.review(game, max_nodes=max_nodes)
    found = review.to_dict()
    assert is_plain(found)
    assert set(found) == {name for name in vars(review) if name != "_text"} | {"text"}
    if max_nodes is None:
        assert (found["losing_move"], ss.Move(**found["advice"])) == (losing, review.advice)
    else:
        assert (found["limit"], range(*found["suspects"].values())) == ("nodes", review.suspects)
    limit = [] if max_nodes is None else ["--max-nodes", max_nodes]
    printed = json.loads(cli("review", "-", "--json", *limit, stdin=game.to_text("json")).out)
    notes = [note.to_dict() for note in ss.annotate(game)] if max_nodes is None else None
    text = found["text"].replace("max_nodes", "--max-nodes")
    assert printed == {**found, "text": text, "notes": notes}


def test_an_explanation_as_a_dict_is_what_the_command_prints(cli):
    why = ss.explain(ss.Game.deal(LOST_DEAL))
    found, printed = why.to_dict(), json.loads(cli("solve", LOST_DEAL, "--json").out)
    assert is_plain(found)
    assert list(map(ss.Card.parse, found["stuck"])) == sorted(why.stuck)
    assert (printed["stuck"], printed["explanation"]) == (found["stuck"], found["text"])


@settings(max_examples=60)
@given(games)
def test_every_text_is_read_back(game):
    for format in "line", "fc-solve", "json", "solvitaire", "table":
        assert ss.Game.parse(game.to_text(format)) == game, format
    assert game.to_text() == " | ".join(" ".join(map(str, column)) for column in game.columns)
    assert ss.Game.parse(json.dumps([list(map(str, column)) for column in game.columns])) == game


@pytest.mark.parametrize("format", ["svg", "", None, ["line"]])
def test_an_unknown_format_is_refused(format):
    with pytest.raises(ValueError, match=r"format must be one of table, .*line, not"):
        ss.Game.deal(1).to_text(format)


def test_a_deck_is_dealt_a_row_at_a_time():
    game = ss.Game.from_deck(DECK)
    assert list(map(len, game.columns)) == [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]
    rows = [str(column[row]) for row in range(8) for column in game.columns if row < len(column)]
    assert (rows, game.deal_id) == (DECK, None)
    assert ss.Game.from_deck(map(ss.Card.parse, DECK)) == ss.Game.from_deck(" ".join(DECK)) == game


@pytest.mark.parametrize(
    ("cards", "error", "message"),
    [
        ([], ss.ParseError, "expected 52 cards, found 0"),
        (DECK[:39], ss.ParseError, "expected 52 cards, found 39\nmissing cards AS 2S"),
        ([*DECK, "AC"], ss.ParseError, "expected 52 cards, found 53"),
        (["2C", *DECK[1:]], ss.ParseError, "duplicate card 2C, in place 1 and again in place 2"),
        ([*DECK[:51], "KX"], ss.ParseError, "place 52: unknown card 'KX'\nmissing card KS"),
        ([*range(51), 52], ss.ParseError, "place 52: unknown card"),
        ([1.5] * 52, TypeError, "place 1: .* not float"),
    ],
)
def test_a_bad_deck_is_refused(cards, error, message):
    with pytest.raises(error, match=message):
        ss.Game.from_deck(cards)


def test_cards_have_numbers_but_do_not_pass_for_them():
    assert [int(ss.Card.parse(name)) for name in DECK] == list(range(52))
    card, game = ss.Card.parse("3C"), ss.Game.deal(24)
    assert (card != 2, bool(ss.Card.parse("AC"))) == (True, True)
    for misuse in (
        operator.index,
        ss.Game.deal,
        lambda card: next(ss.solve_many([card])),
        lambda card: game.push((card, 5, 1)),
        lambda card: ss.perft(game, card),
        lambda card: ss.solve(game, timeout=card),
        lambda card: ss.solve(game, max_nodes=card),
        lambda card: ss.win_rate(game, games=card),
        lambda card: ss.find_deals(seed=card),
    ):
        with pytest.raises(TypeError):
            misuse(card)


@given(games)
def test_the_encoding_and_the_pinned_cards(game):
    places = [(255, 255)] * 52
    for number, column in enumerate(game.columns):
        for depth, card in enumerate(column):
            places[int(card)] = number, depth
    assert game.encode() == bytes(chain(*places))
    pairs = chain(*map(pairwise, game.columns))
    assert game.pinned == {card for under, card in pairs if under.rank != card.rank + 1}
    assert type(game.pinned) is frozenset


@settings(max_examples=50)
@given(games, st.permutations(range(10)))
def test_the_canonical_key_ignores_the_order_of_columns_and_nothing_else(game, order):
    shuffled = ss.Game.from_columns(game.columns[number] for number in order)
    near = [game, shuffled, *(after(game, [move]) for move in game.legal_moves)]
    pairs = {(other.canonical_key, frozenset(other.columns)) for other in near}
    assert len(pairs) == len(dict(pairs)) == len({columns for _, columns in pairs})


@settings(max_examples=50)
@given(games)
def test_a_move_is_reversible_when_the_reference_can_take_it_back(game):
    start = tuple(tuple(map(str, column)) for column in game.columns)
    for move in game.legal_moves[::3]:
        there = reference.play(start, move)
        back = [other for other in reference.legal_moves(there) if other[1] == move.src]
        assert game.is_reversible(move) == any(reference.play(there, b) == start for b in back)


def test_only_a_legal_move_is_reversible_or_not():
    with pytest.raises(ss.IllegalMoveError, match="KS cannot go on 6D"):
        ss.Game.deal(24).is_reversible("1-2")
    with pytest.raises(ss.IllegalMoveError):
        game_of(PILE).is_reversible((9, 0, 52))


def test_a_card_comes_back_from_its_number():
    assert [int(ss.Card.from_int(number)) for number in range(52)] == list(range(52))
    for number in -1, 52, 10**30, True:
        with pytest.raises(ValueError, match="from 0 to 51"):
            ss.Card.from_int(number)


@given(layouts())
def test_a_layout_comes_back_from_its_bytes(game):
    assert ss.Game.decode(game.encode()) == ss.Game.decode(bytearray(game.encode())) == game


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (b"", "expected 104 bytes, found 102"),
        (b"\xff\xff", "AC|depth"),
        (b"\x0a\x00", "cannot be in column"),
        (b"\x00\x00", "cannot be in column 0 at depth 0"),
        (b"\x01\xff", "cannot be in column 1"),
    ],
)
def test_bytes_that_are_no_layout_are_refused(start, message):
    with pytest.raises(ValueError, match=message):
        ss.Game.decode(start + ss.Game.deal(24).encode()[2:])


def test_a_game_comes_back_from_its_dict():
    game = random_game(3)
    again = ss.Game.from_dict(game.to_dict())
    assert (again, again.turns, again.deal_id) == (game, game.turns, game.deal_id)
    faults = [{"version": 9}, {"turns": [[[0, 0, 1]]]}, {"start": None}, {"deal": 5}, {"format": 1}]
    for data in None, [], {}, *({**game.to_dict(), **fault} for fault in faults):
        with pytest.raises(ss.ParseError):
            ss.Game.from_dict(data)
