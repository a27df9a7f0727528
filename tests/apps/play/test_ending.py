"""Finishing, the ending, and whose win it is."""

import pytest
from hypothesis import given, settings

import simple_simon as ss
from apps.play.driving import nearly_won, piloted, playing, shortest_win
from simple_simon_apps.play.store.statistics import totals
from support import TESTS, after, assert_wins, layouts

SOLVER_WON, HELPED = "The solver won this game", "Won with the solver's help"


def plain_finish(game):
    return game._record.plain_finish()


def wins(player):
    return sum(score.moves is not None for score in player.app.keeper.profile.scores.values())


@settings(max_examples=150)
@given(layouts())
def test_a_finish_that_is_offered_wins(game):
    if moves := plain_finish(game):
        assert_wins(game, moves)
    else:
        assert game.is_won or game.pinned or all(game.columns)


def test_a_game_with_all_in_order_and_an_empty_column_is_always_offered_its_finish():
    for deal in range(1, 40):
        game = ss.Game.deal(deal)
        assert not plain_finish(game)
        for move in ss.solve(game).moves[:-1]:
            game.push(move)
            assert game.pinned or all(game.columns) or plain_finish(game)


@piloted
async def test_finishing_ends_in_the_players_win_which_counts_once(tmp_path):
    async with playing(ss.Game.deal(2), tmp_path) as player:
        await player.press("a")
        await player.sees("still needs thought")
        await player.press("h")
        await player.sees("Play it")
        for _ in range(75):
            player.board.tick()
        for move in shortest_win(2)[:-6]:
            player.board.session.play(move)
        await player.type("ur")
        await player.click_on("Finish for me")
        await player.sees("You won!")
        await player.sees("Time 1:15")
        await player.sees("Hints 1")
        await player.sees("1 won of 1 played")
        await player.sees("A win with hints sets no record.")
        await player.type("urt")
        grade = ss.difficulty(ss.Game.deal(2))
        await player.sees(f"{grade.name.title()} 1 1 100% 0 0 –")
        await player.press("escape", "n")
        await player.until(lambda: not player.game.is_won)
        assert ss.difficulty(player.game) is grade
    async with playing(None, tmp_path) as player:
        assert totals(player.app.keeper.profile.scores.values(), str(grade)).won == 1


@pytest.mark.parametrize(
    ("key", "answer"),
    [("", ""), ("l", "● winnable"), ("w", "not lost"), ("b", "can still be won"), ("h", "Hint:")],
)
@piloted
async def test_only_an_unaided_win_sets_records_even_after_a_resume(tmp_path, key, answer):
    async with playing(ss.Game.deal(2), tmp_path) as player:
        await player.press("w")  # The grade has told as much.
        await player.sees("not lost")
        player.board.tick()
        for move in shortest_win(2)[:-1]:
            player.board.session.play(move)
        await player.type("ur" + key)
        await player.sees(answer)
    async with playing(None, tmp_path) as player:
        await player.until(lambda: player.board.rating.par)
        await player.press("f")
        await player.sees("You won!")
        assert ("sets no record" in player.text) == bool(key)
        sums = totals(player.app.keeper.profile.scores.values(), str(player.board.rating.grade))
        assert (sums.won, sums.at_par, sums.best_seconds) == ((1, 0, None) if key else (1, 1, 1))


@piloted
async def test_the_solvers_win_is_not_the_players_after_undo_and_resume(tmp_path):
    async with playing(nearly_won(3), tmp_path) as player:
        await player.press("s")
        await player.sees(SOLVER_WON)
        await player.type("uf")
        await player.sees(SOLVER_WON)
        await player.type("uuuu")
    async with playing(None, tmp_path) as player:
        await player.press("a")
        await player.sees(HELPED)
        assert wins(player) == 0


@piloted
async def test_a_key_stops_the_solver_and_taking_its_moves_back_makes_the_game_ones_own(tmp_path):
    async with playing(nearly_won(4), tmp_path) as player:
        player.board.SECONDS_PER_SOLVER_MOVE = 10_000
        await player.press("s")
        await player.sees("Any key stops the solver")
        await player.press("u")
        await player.sees("Your move.")
        assert player.game == nearly_won(4)
        player.board.session.play(shortest_win(2)[-4], by_solver=True)
        await player.type("ura")
        await player.sees(HELPED)
        assert wins(player) == 0
        await player.press(*"u" * (len(player.game.history) - 54), "a")
        await player.sees("You won!")
        await player.sees("Hints 1 since the game was opened")
        assert wins(player) == 1
        assert player.app.keeper.profile.scores["2"].unaided_moves is None


@piloted
async def test_opening_a_won_game_wins_nothing(tmp_path):
    async with playing(after(ss.Game.deal(2), shortest_win(2)), tmp_path) as player:
        await player.type("uf")
        await player.sees("won before it was opened")
        assert player.app.keeper.profile.scores == {}


@piloted
async def test_settings_take_effect_and_are_kept(tmp_path):
    async with playing(nearly_won(4), tmp_path) as player:
        await player.sees("0:00")
        await player.press("o")
        for label in "Show the clock", "Finish a plain game", "Show whether":
            await player.click_on(label)
        await player.sees("[x] Show whether")
    async with playing(None, tmp_path) as player:
        await player.sees("● winnable")
        assert "0:00" not in player.text
        await player.by_keys(shortest_win(2)[-4])
        await player.sees("You won!")


@piloted
async def test_the_ending_names_the_costliest_turn(tmp_path):
    async with playing(ss.load(TESTS / "fixtures/faults/won.json"), tmp_path) as player:
        await player.sees("Turn 25, the 10♦ pile onto J♥, cost 8 moves.")
        await player.sees("Next deal")
