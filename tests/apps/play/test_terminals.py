"""Games in several terminals that share one folder."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import simple_simon as ss
from apps.play.driving import nearly_won, piloted, playing, shortest_win
from simple_simon_apps.play.rating import Rating
from simple_simon_apps.play.store.keeper import Keeper
from simple_simon_apps.play.store.profile import Settings


class Terminal:
    """The files' side of one run of the game. One that never quits was killed."""

    def __init__(self, folder, game):
        self.keeper = Keeper(folder)
        self.session = self.keeper.open(ss.Game.deal(game) if isinstance(game, int | str) else game)
        self.save()

    @property
    def game(self):
        return self.session.game

    def save(self):
        self.keeper.autosave.save(self.session)
        self.keeper.record(self.session, Rating())

    def move(self, index=0):
        self.session.play(self.game.legal_moves[index])
        self.save()

    def quit(self):
        self.keeper.close(self.session)
        assert self.keeper.folder.warnings == []


def kept(folder):
    paths = (path for path in folder.glob("*.json") if path.stem != "profile")
    return {path.stem: ss.load(path).to_dict() for path in paths}


def position(deal):
    return ss.Game.from_columns(ss.Game.deal(deal).columns[::-1])


@pytest.mark.parametrize("quits", [True, False])
def test_two_games_at_once_are_both_kept(tmp_path, quits):
    first = Terminal(tmp_path, 24)
    first.move()
    second = Terminal(tmp_path, 1)
    second.move()
    first.move()
    if quits:
        first.quit()
        second.quit()
    assert kept(tmp_path) == {"autosave": first.game.to_dict(), "deal-1": second.game.to_dict()}
    assert set(Terminal(tmp_path, None).keeper.profile.scores) == {"1", "24"}
    assert Terminal(tmp_path, 1).game.history == second.game.history


def test_many_games_that_move_at_the_same_time_lose_nothing(tmp_path):
    starts = [1, 10, 24, "solvitaire:25", position(2), position(3)]

    def play(start):
        terminal = Terminal(tmp_path, start.copy() if isinstance(start, ss.Game) else start)
        for _ in range(3):
            terminal.session.undo()
            terminal.save()
            terminal.move()
        terminal.quit()
        return terminal.game.to_dict()

    with ThreadPoolExecutor(len(starts)) as pool:
        games = list(pool.map(play, starts))
    assert sorted(map(str, kept(tmp_path).values())) == sorted(map(str, games))
    for start, game in zip(starts, games, strict=True):
        terminal = Terminal(tmp_path, start)
        assert terminal.game.to_dict() == game
    assert len(terminal.keeper.profile.scores) == len(starts)


def test_one_deal_in_two_terminals_becomes_two_games(tmp_path):
    first, second, idle = (Terminal(tmp_path, 24) for _ in range(3))
    first.move(0)
    second.move(1)
    first.move()
    idle.quit()
    assert kept(tmp_path) == {"autosave": first.game.to_dict(), "deal-24-2": second.game.to_dict()}


def test_a_game_that_another_terminal_took_up_and_changed_is_kept_on_quitting(tmp_path):
    first = Terminal(tmp_path, 24)
    first.move(0)
    second = Terminal(tmp_path, 24)
    second.session.undo()
    second.move(1)
    first.quit()
    assert kept(tmp_path) == {"autosave": second.game.to_dict(), "deal-24": first.game.to_dict()}


def test_a_won_game_leaves_no_file(tmp_path):
    winner, other = Terminal(tmp_path, nearly_won(1)), Terminal(tmp_path, 1)
    assert set(kept(tmp_path)) == {"autosave", "deal-2"}
    winner.session.play(shortest_win(2)[-1])
    winner.save()
    other.move()
    winner.quit()
    assert kept(tmp_path) == {"autosave": other.game.to_dict()}
    assert not Terminal(tmp_path, 2).game.history


def test_settings_from_two_terminals_are_both_kept(tmp_path):
    first, second = Terminal(tmp_path, 1), Terminal(tmp_path, 2)
    first.keeper.profile.choose(four_colors=True)
    second.keeper.profile.choose(show_clock=False)
    first.move()
    settings = Terminal(tmp_path, 3).keeper.profile.settings
    assert settings == Settings(four_colors=True, show_clock=False)


def test_a_temporary_file_is_cleared_only_when_its_writer_is_gone(tmp_path):
    writer, temporary = Keeper(tmp_path).folder, tmp_path / ".0123456789abcdef.tmp"
    started = Event()

    def start():
        started.set()
        Terminal(tmp_path, 1)

    with ThreadPoolExecutor() as pool, writer.writing():
        for path in temporary, tmp_path / "notes.tmp":
            path.touch()
            os.utime(path, (0, 0))
        opening = pool.submit(start)
        started.wait()
        time.sleep(0.1)
        assert temporary.exists()
    opening.result()
    assert [path.name for path in tmp_path.glob("*.tmp")] == ["notes.tmp"]


def test_a_suspended_game_gives_a_warning_and_the_moves_are_saved_later(tmp_path, monkeypatch):
    monkeypatch.setattr("simple_simon_apps.play.store.folder._SECONDS_TO_WAIT", 0.01)
    terminal = Terminal(tmp_path, 24)
    with Keeper(tmp_path).folder.writing():
        terminal.move()
    assert "another terminal" in terminal.keeper.folder.warnings[0]
    terminal.keeper.close(terminal.session)
    assert kept(tmp_path) == {"autosave": terminal.game.to_dict()}
    assert set(Terminal(tmp_path, None).keeper.profile.scores) == {"24"}


@piloted
async def test_the_menu_offers_unfinished_games_and_redo_survives(tmp_path):
    for start in position(1), 3, 4, 5:
        Terminal(tmp_path, start).move()
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.type("3658ug")
        await player.sees("Esc Close")
        await player.click_on("game: Position, 1 move")
        await player.until(lambda: player.game.deal_id is None)
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.sees("goes on where you left it")
        await player.press("r")
        assert list(map(str, player.game.history)) == ["3-6", "5-8"]
