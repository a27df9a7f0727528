"""The reference engine's own interface: what it takes, what it refuses, and its documentation."""

import doctest
import inspect
import random
import re
import subprocess
import sys
import typing
from functools import partial

import pytest

import simple_simon as ss
from simple_simon import reference
from support import names

GAME = ss.Game.deal(24)
SPADES = [rank + "S" for rank in "KQJT98765432A"]
CALLS = {
    "legal_moves": reference.legal_moves,
    "play": partial(reference.play, move=GAME.legal_moves[0]),
    "perft": partial(reference.perft, depth=2),
    "solve": partial(reference.solve, max_nodes=50),
    "is_won": reference.is_won,
    "lost_by_counting": reference.lost_by_counting,
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@every_call
def test_cards_and_names_give_the_same_answer(call):
    assert call(GAME.columns) == call(names(GAME)) == call(list(map(list, names(GAME))))


def test_the_deals_are_the_extension_s():
    """Around each change of generator or of the seed's length, and at random in every size."""
    generator = random.Random(1)
    edges = [
        edge + step for edge in (2, 32_000, 2**31, 2**32, 2**64, 10**20 - 2) for step in (-1, 0, 1)
    ]
    drawn = [generator.randrange(1, 10**digits) for digits in range(1, 21) for _ in range(50)]
    for number in edges + drawn:
        assert reference.deal(number) == names(ss.Game.deal(number))


@pytest.mark.parametrize("number", [0, -1, 10**20, pytest.param(10**5000, id="huge")])
def test_a_number_that_is_no_deal_is_refused_by_both(number):
    with pytest.raises(ValueError, match=f"deals run from 1 to {10**20 - 1}"):
        reference.deal(number)
    with pytest.raises(ValueError, match=f"deals run from 1 to {10**20 - 1}"):
        ss.Game.deal(number)


@pytest.mark.parametrize("number", ["24", 24.0, True, None])
def test_a_deal_s_number_is_an_int(number):
    with pytest.raises(TypeError, match=f"is an int, not {type(number).__name__}"):
        reference.deal(number)


def test_it_plays_a_whole_game_alone():
    columns = reference.deal(7)
    for move in reference.solve(columns, 5000)[1]:
        assert reference.is_won(columns) is False
        columns = reference.play(columns, move)
    assert reference.is_won(columns) is True


def test_the_search_stops_before_it_holds_too_much_unless_told(monkeypatch):
    monkeypatch.setattr(reference._search, "MOST_BYTES", 20_000)
    assert reference.solve(GAME.columns) == ("unknown", [])
    assert reference.solve(GAME.columns, max_nodes=None)[0] == "winnable"


def test_a_move_is_a_move_a_tuple_or_a_list():
    move, game = ss.Move.parse("3-6"), GAME.copy()
    game.push(move)
    for given in move, tuple(move), list(move):
        assert reference.play(GAME.columns, given) == names(game)


@every_call
@pytest.mark.parametrize("card", ["1S", "10H", "ks", "", None, 7, []])
def test_an_unknown_card_is_named_wherever_it_lies(call, card):
    columns = [GAME.columns[0], (card, *GAME.columns[1]), *GAME.columns[2:]]
    with pytest.raises(ValueError, match=re.escape(f"column 2: unknown card '{card}'")):
        call(columns)


@every_call
def test_a_column_given_as_one_text_is_refused(call):
    with pytest.raises(ValueError, match="a column is a sequence of cards"):
        call(["KS QS", "JS"])


@pytest.mark.parametrize("call", [reference.solve, reference.lost_by_counting])
@pytest.mark.parametrize("columns", [[SPADES, SPADES], [["AS", "AS"]]])
def test_a_verdict_refuses_a_duplicate(call, columns):
    with pytest.raises(ValueError, match=r"duplicate card [KA]S, first seen in column 1"):
        call(columns)


def test_the_rules_allow_a_duplicate():
    assert reference.legal_moves([SPADES, SPADES]) == [(0, None, 13), (1, None, 13)]
    assert reference.play([SPADES, SPADES], (1, None, 13)) == (tuple(SPADES), ())
    assert reference.perft([SPADES, SPADES], 1) == 2


def test_partial_layouts_and_any_number_of_columns():
    assert reference.solve([SPADES]) == ("winnable", [(0, None, 13)])
    assert reference.solve([]) == ("winnable", [])
    assert reference.solve([["KS"], ["QS"]]) == ("unwinnable", [])
    assert reference.perft([["AS"], *[[]] * 11], 3) == 11**3


@pytest.mark.parametrize(
    "move", [(0, 1, 1), ss.Move(0, None, 13), (-8, 5, 1), (2, 5), (2, 5, 0), ("2", 5, 1)]
)
def test_an_illegal_move_is_refused(move):
    with pytest.raises(ValueError, match="illegal move"):
        reference.play(GAME.columns, move)


def test_other_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="not the text '3-6'"):
        reference.play(GAME.columns, "3-6")
    with pytest.raises(ValueError, match="depth must be zero or more"):
        reference.perft(GAME.columns, -1)
    with pytest.raises(TypeError, match="integer"):
        reference.perft(GAME.columns, 1.5)
    with pytest.raises(ValueError, match="max_nodes must be zero or more"):
        reference.solve(GAME.columns, -1)


@pytest.mark.parametrize("name", reference.__all__)
def test_each_function_is_typed_and_explained(name):
    function = getattr(reference, name)
    arguments = list(inspect.signature(function).parameters)
    assert list(typing.get_type_hints(function)) == [*arguments, "return"]
    assert all(re.search(f"`{name}`| {name}: ", function.__doc__) for name in arguments)


@pytest.mark.parametrize("name", [None, *reference.__all__])
def test_the_examples_run(name):
    text = (getattr(reference, name) if name else reference).__doc__
    examples = doctest.DocTestParser().get_doctest(text, {"ss": ss}, name or "reference", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)[:2]
    assert (failed, tried > 0) == (0, True)


def test_the_reference_stands_without_the_extension():
    folder = reference.__path__[0] + "/.."
    code = f"import sys; sys.path.append({folder!r}); import reference; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "reference" in modules
    assert not any(name.startswith("simple_simon") for name in modules)
