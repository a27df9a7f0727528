"""Choosing a game, in the menu and on the command line."""

import pytest

import simple_simon as ss
from apps.play.driving import SimpleSimonApp, piloted, playing


@piloted
async def test_typing_goes_to_the_number_and_the_previous_game_comes_back(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.type("36g25\n")
        await player.sees("Deal 25")
        await player.type("gms40000\n")
        await player.sees("Deal ms40000")
        await player.press("g")
        await player.click_on("Previous game: Deal 24, 1 move")
        await player.until(lambda: player.game.deal_id == "24")
        assert list(map(str, player.game.history)) == ["3-6"]
        await player.press("g")
        await player.click_on("Restart this game")
        await player.until(lambda: player.game == ss.Game.deal(24))


@piloted
async def test_a_bad_number_the_keypad_and_the_grades(tmp_path):
    with pytest.raises(ss.ParseError) as fault:
        ss.Game.deal("0")
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.type("g0\n")
        await player.sees(" ".join(str(fault.value).split()[:4]))
        await player.press("backspace")
        await player.click_on("7   8")
        await player.click_on("Deal ")
        await player.until(lambda: player.game.deal_id == "7")
        await player.press("g", "right", "right", "enter")
        await player.until(lambda: player.game.deal_id != "7")
        assert ss.difficulty(player.game) is ss.Difficulty.HARD
        await player.press("g")
        await player.click_on("Statistics")
        await player.sees("Best time")


def test_play_with_a_difficulty(cli, tmp_path, monkeypatch):
    games = []
    monkeypatch.setattr("simple_simon_apps.cli.play.is_terminal", lambda stream: True)
    monkeypatch.setattr("simple_simon_apps.play.store.folder.default_folder", lambda: tmp_path)
    monkeypatch.setattr(SimpleSimonApp, "run", lambda app: games.append(app.board.game))
    for grade in ss.Difficulty:
        assert cli("play", "--difficulty", grade).code == 0
    assert list(map(ss.difficulty, games)) == list(ss.Difficulty)
    code, _, err = cli("play", "24", "--difficulty", "easy")
    assert (code, "not both" in err) == (2, True)
    code, _, err = cli("play", "--difficulty", "easy", "--max-nodes", "0")
    assert (code, "raise it with --max-nodes" in err) == (4, True)


@piloted
async def test_one_undo_brings_back_a_restarted_game_even_in_a_later_run(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.type("3658g")
        await player.click_on("Restart this game")
        await player.until(lambda: not player.game.history)
        await player.type("u")
        assert list(map(str, player.game.history)) == ["3-6", "5-8"]
        await player.type("r58")
    async with playing(None, tmp_path) as player:
        await player.type("uu")
        assert list(map(str, player.game.history)) == ["3-6", "5-8"]
        await player.type("rr")
        assert list(map(str, player.game.history)) == ["5-8"]
