import asyncio
import functools

import pytest

import simple_simon as ss
from support import LOST_DEAL, ONE_COLUMN, PILE, game_of, thrown_away

pytest.importorskip("textual")

from simple_simon._cards import face
from simple_simon._play.app import SimpleSimonApp
from simple_simon._play.autosave import Autosave


def piloted(game, size=(80, 24), **limits):
    """Makes a test of a coroutine that takes the app and its pilot."""

    def decorate(scenario):
        def test(tmp_path):
            async def drive():
                app = SimpleSimonApp(game(), Autosave(tmp_path), **limits)
                async with app.run_test(size=size) as pilot:
                    await scenario(app, pilot)

            asyncio.run(drive())

        return test

    return decorate


def deal(number):
    return functools.partial(ss.Game.deal, number)


async def answered(app, pilot):
    await pilot.pause()
    await app.workers.wait_for_complete()
    await pilot.pause()


def screen(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def key_of(column):
    return str((column + 1) % 10)


@piloted(deal(2))
async def test_a_whole_deal_by_keyboard(app, pilot):
    for move in ss.solve(app.game, shortest=True).moves:
        await pilot.press(key_of(move.src))
        change = move.count - app.held[1]
        await pilot.press(*["up"] * change, *["down"] * -change)
        await pilot.press("f" if move.dst is None else key_of(move.dst))
    await answered(app, pilot)
    assert app.game.is_won
    assert "Won in 58 single moves! The shortest win takes 58." in app.message


@piloted(deal(4))
async def test_a_whole_deal_by_mouse(app, pilot):
    for move in ss.solve(app.game, shortest=True).moves:
        await pilot.click(app.table, app.table.place_of(move.src, move.count))
        await pilot.click(app.table, (70, 0) if move.dst is None else app.table.place_of(move.dst))
    assert app.game.is_won


@piloted(deal(24))
async def test_the_obvious_move_and_a_refused_one(app, pilot):
    await pilot.double_click(app.table, app.table.place_of(2))
    await pilot.press("right", "right", "enter")
    assert list(map(str, app.game.history)) == ["3-6", "5-8"]
    await pilot.press("1", "2")
    assert app.message == "Not allowed: K♠ cannot go on 6♦, which is not one rank higher."
    assert len(app.game.history) == 2


@piloted(lambda: game_of(PILE))
async def test_a_pile_moves_undoes_and_redoes_in_one_step(app, pilot):
    await pilot.press("1")
    assert {1, 9} <= app.table.view.targets
    await pilot.press("2")
    assert [len(turn) for turn in app.game.turns] == [5]
    await pilot.click("#undo")
    assert app.game == game_of(PILE)
    await pilot.press("r")
    assert [len(turn) for turn in app.game.turns] == [5]


@piloted(lambda: thrown_away()[0])
async def test_lamp_why_and_back(app, pilot):
    stuck = ss.explain(app.game).stuck
    await pilot.press("l", "w")
    await answered(app, pilot)
    assert (app.lamp, app.table.view.stuck) == ("✗ lost", stuck)
    await pilot.press("escape", "b")
    await answered(app, pilot)
    await answered(app, pilot)
    assert (app.lamp, len(app.game.history)) == ("● winnable", thrown_away()[1])


@piloted(deal(24))
async def test_a_hint_and_watching_the_solver(app, pilot):
    expected = ss.hint(app.game)
    await pilot.press("h")
    await answered(app, pilot)
    await pilot.press("enter")
    assert app.game.history == (expected,)
    app.SECONDS_PER_MOVE = 0.001
    await pilot.press("s")
    async with asyncio.timeout(60):
        while not app.game.is_won:
            await pilot.pause(0.05)


@piloted(deal(24), max_nodes=0)
async def test_an_unknown_names_the_option_that_raises_the_limit(app, pilot):
    for key in "hwbs":
        await pilot.press("escape", key)
        await answered(app, pilot)
        assert "with --max-nodes" in app.message, key
    await pilot.press("l")
    await answered(app, pilot)
    assert any("? unknown: raise --max-nodes" in line for line in screen(app))


@piloted(deal(24))
async def test_the_game_menu(app, pilot):
    await pilot.press("3", "enter", "g")
    await pilot.click("#restart")
    assert (app.game, app.game.history) == (ss.Game.deal(24), ())
    await pilot.press("g")
    await pilot.click("Input")
    await pilot.press("0", "enter", "backspace", str(LOST_DEAL), "enter")
    assert app.game.deal_id == str(LOST_DEAL)
    await pilot.press("g")
    await pilot.click("#HARD")
    await answered(app, pilot)
    assert ss.difficulty(app.game) is ss.Difficulty.HARD


@piloted(
    lambda: ss.Game.from_columns([ONE_COLUMN.split()[:35], ONE_COLUMN.split()[35:52], *[[]] * 8])
)
async def test_all_cards_of_a_long_column_are_legible(app, pilot):
    for size in (80, 24), (140, 50), (80, 24):
        await pilot.resize_terminal(*size)
        text = "\n".join(screen(app))
        assert all(face(card) in text for column in app.game.columns for card in column)


@piloted(lambda: game_of(ONE_COLUMN))
async def test_the_longest_column_scrolls_to_the_chosen_card(app, pilot):
    await pilot.press("1")
    await pilot.pause()
    assert any("K♣ ◀" in line for line in screen(app))


@piloted(deal(24))
async def test_every_move_is_saved_and_resumed(app, pilot):
    await pilot.press("3", "enter")
    folder = app.autosave.path.parent
    assert SimpleSimonApp(None, Autosave(folder)).game.history == app.game.history != ()
    SimpleSimonApp(ss.Game.deal(1), Autosave(folder))
    assert ss.load(folder / "previous.json") == app.game


def test_a_damaged_autosave_is_set_aside(tmp_path):
    for number in 1, 2:
        (tmp_path / "autosave.json").write_text(f"{{damaged {number}")
        game, message = Autosave(tmp_path).resume()
        aside = tmp_path / f"autosave.damaged-{number}.json"
        assert (game, str(aside) in message, aside.read_text()) == (
            None,
            True,
            f"{{damaged {number}",
        )
