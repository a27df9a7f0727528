import json

import pytest

import simple_simon as ss
from simple_simon import Verdict
from support import LOST_DEAL, TESTS, after, data_rows, game_of, thrown_away

WON = "|||||||||"
BEFORE_THE_PILE = (
    "5-2 1-5 5-6x2 7-2 7-5 7-4 4-7x2 4-9 2-4 7-10x3 5-7x2 2-5x2 4-2x2 8-4 "
    "4-6x2 2-4x3 2-3 6-9 10-1x3 1-10x3 4-7 9-6 7-5 10-1x3 7-2x2"
)


def wins(game):
    return ss.solve(game).verdict is Verdict.WINNABLE


def follow_hints(game):
    while move := ss.hint(game):
        assert move == ss.hint(ss.Game.from_columns(game.columns))
        game.push(move)
    return game


@pytest.mark.parametrize("deal", [1, 2, 3, 4, 5, 7, 8, 24])
def test_hints_win_after_aimless_play(deal):
    game, losing = thrown_away(deal)
    assert follow_hints(after(game.start, game.history[:losing])).is_won


def test_a_hint_takes_back_a_stray_move_and_says_so():
    game = ss.load(TESTS / "fixtures/faults/hint-wanders.json")
    played = len(game.history)
    assert str(ss.plan(game)).startswith("Take back the last move: move 9♣–A♣ onto 10♣")
    assert str(ss.plan(ss.Game.from_columns(game.columns))).startswith("Move 9♣–A♣ onto 10♣")
    assert len(follow_hints(game).history) == played + 2


def test_hints_win_the_small_positions():
    for _, verdict, text in data_rows("positions.tsv"):
        assert follow_hints(game_of(text)).is_won == (verdict == "winnable")


def test_no_hint_for_a_game_that_is_won_or_lost():
    assert ss.hint(game_of(WON)) is ss.hint(ss.Game.deal(LOST_DEAL)) is None


def test_analyze_gives_each_move_its_verdict():
    game, losing = thrown_away()
    game = after(game.start, game.history[:losing])
    verdicts = ss.analyze(game)
    assert verdicts == {move: ss.solve(after(game, [move])).verdict for move in game.legal_moves}
    assert set(verdicts.values()) == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    assert ss.analyze(game_of(WON)) == {}


def test_review_names_the_losing_move_and_a_better_one():
    game, losing = thrown_away()
    found, before = ss.review(game), after(game.start, game.history[:losing])
    assert (found.status, found.losing_move, found.move_number) == (
        "thrown_away",
        losing,
        losing + 1,
    )
    assert wins(after(before, [found.better_move]))
    assert found.advice == found.better_move
    assert str(found).startswith(
        f"Turn {losing + 1}, {before.describe(game.history[losing])}, lost the game. "
    )
    assert f"Instead, {before.describe(found.better_move)} would have kept the win" in str(found)


def lost_by_a_pile():
    """Deal 313, where the first of a pile's three moves keeps the win and a later one loses it."""
    game = ss.Game.deal(313)
    for move in BEFORE_THE_PILE.split():
        game.push(move)
    before = game.copy()
    game.push_pile(8, 2, 2)
    return before, game


def test_the_advice_for_a_losing_pile_is_legal_before_the_pile(cli, tmp_path):
    before, game = lost_by_a_pile()
    found = ss.review(game)
    assert (found.move_number, found.losing_move > len(before.history)) == (26, True)
    assert wins(after(before, [found.advice]))
    assert wins(after(game.start, [*game.history[: found.losing_move], found.better_move]))
    assert str(found).startswith(
        f"Turn 26, {before.describe((8, 2, 2))}, lost the game. "
        "It buried the 9♦ for good, and now the 8♣ can never reach a nine. "
        f"Instead, {before.describe(found.advice)} would have kept the win, and "
    )
    game.save(tmp_path / "game.json")
    document = json.loads(cli("review", tmp_path / "game.json", "--json").out)
    assert ss.Move(**document["advice"]) == found.advice


def test_the_advice_keeps_the_win_however_soon_a_limit_falls():
    before, game = lost_by_a_pile()
    reviews = [ss.review(game, max_nodes=int(1.2**power)) for power in range(80)]
    advice = {found.advice for found in reviews if found.status == "thrown_away"}
    assert advice
    assert all(wins(after(before, [move])) for move in advice)


def test_a_notebook_shows_the_sentences():
    class Printer(list):
        text = list.append

    for value in ss.review(thrown_away()[0]), ss.explain(ss.Game.deal(LOST_DEAL)):
        value._repr_pretty_(printed := Printer(), cycle=False)
        assert printed == [str(value)]
        assert value._repr_html_() == "<p>" + str(value).replace("\n", "</p><p>") + "</p>"


@pytest.mark.parametrize(("deal", "status"), [(24, "winnable"), (LOST_DEAL, "lost_from_start")])
def test_review_of_a_game_not_thrown_away(deal, status):
    game = ss.Game.deal(deal)
    game.push(ss.hint(game) or game.legal_moves[0])
    found = ss.review(game)
    assert (found.status, found.losing_move, found.move_number, found.better_move) == (
        status,
        None,
        None,
        None,
    )


def test_an_undecided_review_brackets_the_loss():
    game, losing = thrown_away()
    spans = []
    for nodes in range(0, 3000, 20):
        found = ss.review(game, max_nodes=nodes)
        if found.status == "undecided":
            assert (losing in found.suspects, found.losing_move) == (True, None)
            spans.append(len(found.suspects))
    assert spans[0] > spans[-1]


def test_difficulty_is_repeatable_ordered_and_blind_to_column_order():
    games = [ss.Game.deal(deal) for deal in range(1, 41)]
    grades = [ss.difficulty(game) for game in games]
    assert grades == [ss.difficulty(ss.Game.from_columns(game.columns[::-1])) for game in games]
    assert [grade is not None for grade in grades] == list(map(wins, games))
    assert sorted(set(grades) - {None}) == list(ss.Difficulty)
    assert ss.difficulty(game_of(WON)) is ss.Difficulty.EASY


def test_a_board_is_not_said_to_have_been_lost_from_the_start():
    board = ss.Game.from_columns(thrown_away()[0].columns)
    played = ss.Game.from_columns(ss.Game.deal(LOST_DEAL).columns)
    played.push(played.legal_moves[0])
    assert str(ss.review(board)) == "This position is lost. The moves before it are not known."
    for found in map(ss.review, [board, played]):
        assert (found.status, str(found).endswith(" are not known.")) == ("lost_from_start", True)
    assert "lost from the start" in str(ss.review(LOST_DEAL))
