"""The formats of the autosave and the profile, and files that cannot be used."""

import json
import shutil

import pytest

import simple_simon as ss
from apps.play.driving import piloted, playing
from simple_simon_apps.play.session import Session
from simple_simon_apps.play.store.keeper import Keeper
from simple_simon_apps.play.store.profile import Settings
from simple_simon_apps.play.store.statistics import Score, Totals, totals
from support import TESTS

GOLDEN = TESTS / "golden"
PROFILE = (GOLDEN / "profile-1.json").read_text()
AUTOSAVE = (GOLDEN / "autosave-1.json").read_text()


def opened(folder):
    keeper = Keeper(folder)
    return keeper, keeper.open(None)


def test_a_version_1_profile_opens_whole(tmp_path):
    (tmp_path / "profile.json").write_text(PROFILE.replace("\n", "\r\n"), "utf-8-sig", newline="")
    keeper, _ = opened(tmp_path)
    assert keeper.profile.settings == Settings(show_winnable=True, four_colors=True)
    assert totals(keeper.profile.scores.values(), "easy") == Totals(1, 1, 1, 1, 412)
    assert totals(keeper.profile.scores.values(), "expert") == Totals(1, 0, 0, 0, None)
    keeper.profile.choose(show_clock=True)
    assert opened(tmp_path)[0].profile.scores == keeper.profile.scores
    assert keeper.folder.warnings == []


@pytest.mark.parametrize("name", ["profile-1-unaided.json", "profile-2.json"])
def test_a_profile_with_unaided_moves_is_written_as_version_2(tmp_path, name):
    shutil.copy(GOLDEN / name, tmp_path / "profile.json")
    keeper, _ = opened(tmp_path)
    assert totals(keeper.profile.scores.values(), "easy") == Totals(1, 1, 1, 0, 412)
    keeper.profile.choose(show_clock=True)
    written = (tmp_path / "profile.json").read_text()
    assert written == (GOLDEN / "profile-2.json").read_text()


def test_an_old_time_that_had_hints_is_no_record(tmp_path):
    (tmp_path / "profile.json").write_text(PROFILE.replace('"hints": 0', '"hints": 59'))
    keeper, _ = opened(tmp_path)
    assert totals(keeper.profile.scores.values(), "easy") == Totals(1, 1, 0, 0, None)
    keeper.profile.record("24", Score("easy", 67, 90, 900, 0, 90))
    assert totals(opened(tmp_path)[0].profile.scores.values(), "easy") == Totals(1, 1, 1, 0, 900)


def test_a_version_1_autosave_with_redo_opens_whole(tmp_path):
    shutil.copy(GOLDEN / "autosave-1-redo.json", tmp_path / "autosave.json")
    keeper, session = opened(tmp_path)
    keeper.autosave.save(session)
    assert json.loads((tmp_path / "autosave.json").read_text())["play"]["saw_verdict"]
    session = opened(tmp_path)[1]
    assert [session.redo() and session.is_players_own for _ in range(3)] == [True, False, None]
    assert list(map(str, session.game.history)) == ["3-6", "5-8"]


def test_a_version_1_autosave_opens_whole(tmp_path):
    (tmp_path / "autosave.json").write_text(AUTOSAVE)
    keeper, session = opened(tmp_path)
    assert (session.seconds, session.hints, session.is_players_own) == (95, 1, False)
    keeper.autosave.save(session)
    assert list(map(str, ss.load(tmp_path / "autosave.json").history)) == ["3-6", "5-8"]


def test_a_version_2_autosave_is_read_and_written_alike(tmp_path):
    shutil.copy(GOLDEN / "autosave-2.json", tmp_path / "autosave.json")
    keeper, session = opened(tmp_path)
    keeper.autosave.save(session)
    assert (tmp_path / "autosave.json").read_text() == (GOLDEN / "autosave-2.json").read_text()
    assert [session.undo() for _ in range(2)] == ["turn", "restart"]
    assert (list(map(str, session.game.history)), session.is_players_own) == (["3-6", "5-8"], False)


@piloted
async def test_the_first_releases_autosave_opens_and_the_clock_is_kept(tmp_path):
    shutil.copy(GOLDEN / "game-1.json", tmp_path / "autosave.json")
    for seconds in 0, 1:
        async with playing(None, tmp_path) as player:
            assert player.game.turns == ss.load(GOLDEN / "game-1.json").turns
            await player.sees(f"0:0{seconds}")
            player.board.tick()


@pytest.mark.parametrize("name", ["autosave.json", "previous.json"])
def test_an_old_game_goes_on_with_its_progress_after_others(tmp_path, name):
    (tmp_path / name).write_text(AUTOSAVE)
    for deal in 1, 2, 24:
        keeper = Keeper(tmp_path)
        keeper.autosave.save(keeper.open(ss.Game.deal(deal)))
    session = opened(tmp_path)[1]
    assert (len(session.game.history), session.seconds, session.hints) == (2, 95, 1)
    assert {path.stem for path in tmp_path.glob("*.json")} == {"autosave", "deal-1", "deal-2"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("autosave", AUTOSAVE[:90], "truncated"),
        ("autosave", AUTOSAVE.replace('"play": {"version": 1', '"play": {"version": 3'), "newer"),
        ("autosave", AUTOSAVE.replace('"hints": 1', '"hints": "1"'), '"play": invalid type'),
        ("autosave", f"```\n{AUTOSAVE}```", "damaged JSON"),
        ("autosave", AUTOSAVE.replace('"play"', '"redo": [[[0, 0, 9]]], "play"'), "move 3"),
        ("autosave", AUTOSAVE.replace('"play"', '"redo": 3, "play"'), '"redo" should be lists'),
        ("deal-24", AUTOSAVE[:90], "truncated"),
        (
            "profile",
            PROFILE.replace('"games"', '"unaided_moves": 1, "games"'),
            "Expected `object | null`",
        ),
        ("previous", AUTOSAVE.replace('"version": 1', '"version": 2', 1), "newer"),
        ("profile", "", "damaged JSON"),
        ("profile", "{}\0\0\0", "trailing characters"),
        ("profile", "[]", "Expected `object`"),
        ("profile", PROFILE[:200], "truncated"),
        ("profile", PROFILE.replace("412", "-1"), "`int` >= 0 - at `$.games[...].seconds`"),
        ("profile", PROFILE.replace("412", "true"), "got `bool`"),
        ("profile", PROFILE.replace("easy", "simple"), "cannot be 'simple'"),
        ("profile", PROFILE.replace("four_colors", "colours"), "unknown field `colours`"),
        ("profile", AUTOSAVE, "at `$.format`"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_file_that_cannot_be_read_is_set_aside_with_the_cause(tmp_path, name, text, cause):
    for number in 1, 2:
        (tmp_path / f"{name}.json").write_text(text)
        keeper = Keeper(tmp_path)
        keeper.open(ss.Game.deal(24))
        aside = tmp_path / f"{name}.damaged-{number}.json"
        [warning] = keeper.folder.warnings
        assert (cause in warning, str(aside) in warning, aside.read_text()) == (True, True, text)


@piloted
async def test_a_newer_profile_is_left_alone_and_the_player_is_told(tmp_path):
    newer = PROFILE.replace('"version": 1', '"version": 3')
    (tmp_path / "profile.json").write_text(newer)
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.sees("needs a newer simple-simon")
        await player.type("l36")
        await player.sees("● winnable")
    assert (tmp_path / "profile.json").read_text() == newer


def test_a_folder_that_cannot_be_written_gives_warnings(tmp_path):
    (tmp_path / "file").touch()
    keeper, _ = opened(tmp_path / "file" / "folder")
    keeper.autosave.save(Session.of(ss.Game.deal(24)))
    keeper.profile.choose(four_colors=True)
    assert keeper.profile.settings.four_colors
    assert ["saved" in warning for warning in keeper.folder.warnings] == [True, True]
