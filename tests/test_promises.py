"""What a release promises: its public surface and its stored formats.

A file under ``golden`` is never changed once released. A new format version gets a new file.
"""

import enum
import inspect
import pickle
import shutil

import click
import pytest

import simple_simon as ss
from simple_simon import reference
from simple_simon_apps import cli as program
from support import TESTS, names

GOLDEN = TESTS / "golden"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters]
    return str(inspect.Signature(bare))


def surface():
    """A line for each public name, member, command and flag."""
    for module in ss, reference, pytest.importorskip("simple_simon.env"):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if value is ss.DealId:
                yield path
            elif not inspect.isclass(value):
                yield path + signature(value)
            elif issubclass(value, enum.Enum):
                yield from (f"{path}.{member.name} = {member.value}" for member in value)
            else:
                yield path
                for member in sorted({*vars(value), *inspect.get_annotations(value)}):
                    if not member.startswith("_"):
                        found = getattr(value, member, None)
                        yield f"{path}.{member}" + (signature(found) if callable(found) else "")
    group = program._commands
    context = click.Context(group)
    for name in group.list_commands(context):
        for parameter in group.get_command(context, name).params:
            yield f"simple-simon {name} {' '.join(parameter.opts)}"


def test_the_public_surface_is_the_pinned_one():
    assert list(surface()) == (TESTS / "surface.txt").read_text().splitlines()


def test_everything_else_is_private():
    assert {name for name in dir(ss) if not name.startswith("_")} - {"env"} == {
        *ss.__all__,
        "reference",
    }


def assert_is_the_golden_game(game):
    assert (game.deal_id, game.start) == ("ms1078378156", ss.Game.deal("ms1078378156"))
    assert names(game)[3] == ("9S", "KS", "QS", "JS", "TS")
    assert (len(game.turns), max(map(len, game.turns)) > 1, game.foundations) == (65, True, {"H"})


def test_a_version_1_save_opens_and_is_still_what_we_write(tmp_path):
    game = ss.load(GOLDEN / "game-1.json")
    assert_is_the_golden_game(game)
    game.save(tmp_path / "again")
    assert (tmp_path / "again").read_text() == (GOLDEN / "game-1.json").read_text()


def test_version_1_pickles_open():
    values = pickle.loads((GOLDEN / "values-1.pickle").read_bytes())
    game, move, card, result, review, why, counts, *members = values
    assert_is_the_golden_game(game)
    assert (move, card) == (ss.Move(7, None, 13), ss.Card(10, "H"))
    assert (result.verdict, len(result.moves), result.optimal, result.limit) == (
        "winnable",
        58,
        True,
        None,
    )
    assert (review.status, str(review).startswith(f"Move {review.move_number},")) == (
        "thrown_away",
        True,
    )
    assert (review.advice, "advice=None" in repr(review)) == (None, True)
    assert (ss.Card.parse("JH") in why.stuck, "can never move" in str(why)) == (True, True)
    assert (why.reasons, why.best_try, why.to_dict()["reasons"]) == ((), (), [])
    assert pickle.loads(pickle.dumps(why)) == why
    assert counts.done == 20
    assert members == [
        ss.Verdict.UNKNOWN,
        ss.Limit.TIME,
        ss.Difficulty.HARD,
        ss.Rank.ACE,
        ss.Suit.CLUBS,
    ]


def test_version_2_pickles_of_explanations_open():
    unread, read = pickle.loads((GOLDEN / "explanations-2.pickle").read_bytes())
    assert unread.stuck == read.stuck == ss.explain(ss.Game.deal(6)).stuck
    for why in unread, read:
        assert [str(reason.card) for reason in why.reasons[:2]] == ["2D", "4C"]
        assert sorted(map(str, why.reasons[0].buried)) == ["3C", "3D", "3H", "3S"]
        assert why.best_try == (ss.Move(7, 2, 1),)
    again = pickle.loads(pickle.dumps(read))
    assert again.reasons == read.reasons
    assert str(again).startswith("No column can ever be emptied, and the best play moves only 1 of")


def test_version_3_pickles_of_advice_open():
    unread, read, plan = pickle.loads((GOLDEN / "advice-3.pickle").read_bytes())
    assert unread == read == ss.explain(6)
    assert str(read) == "Only a six can move, onto the 7♦, and after that nothing new can."
    assert (len(unread.reasons), len(read.reasons), len(read.best_try)) == (8, 8, 1)
    assert str(plan).endswith("Avoid 2♥ onto 3♦ for now: it loses.")
    assert [ss.Game.deal(1).describe(move) for move in plan.losing_moves] == ["2♥ onto 3♦"]


def test_version_4_pickles_open():
    game, why, plan = pickle.loads((GOLDEN / "values-4.pickle").read_bytes())
    assert_is_the_golden_game(game)
    assert (why, len(why.reasons), len(why.best_try)) == (ss.explain(6), 8, 1)
    assert (len(plan.moves), plan.losing_moves) == (1, None)


def test_version_4_pickles_of_notes_open():
    free, costly = pickle.loads((GOLDEN / "notes-4.pickle").read_bytes())
    assert (free.cost, free.better, costly.cost, costly.exact) == (0, None, 8, True)
    assert str(costly).startswith("Turn 25, the 10♦ pile onto J♥, cost 8 moves.")


def test_a_version_1_survey_is_reported_and_resumed(cli, tmp_path):
    pytest.importorskip("pyarrow")
    folder = shutil.copytree(GOLDEN / "survey-1", tmp_path / "survey")
    assert "Deals 1-20\n" in cli("report", folder).out
    counts = ss.survey("1-20", folder)
    assert (counts.winnable, counts.unwinnable, 0 < counts.solved_now < 20) == (18, 2, True)
