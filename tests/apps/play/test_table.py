"""Seeing the cards, and moving them by keys, clicks and dragging."""

import io

import pytest

import simple_simon as ss
from apps.play.driving import LARGE, MEDIUM, SMALL, piloted, playing, shortest_win
from simple_simon_apps.games import face
from simple_simon_apps.play.look import PAPER, SHADED
from simple_simon_apps.play.table.layout import Spot
from support import ONE_COLUMN, PILE, game_of


@pytest.mark.parametrize(
    ("way", "size"), [("by_keys", SMALL), ("by_clicks", MEDIUM), ("by_dragging", LARGE)]
)
@piloted
async def test_a_whole_deal(tmp_path, way, size):
    async with playing(ss.Game.deal(2), tmp_path, size) as player:
        await player.sees(f"Deal 2 {ss.difficulty(player.game)} · par 58")
        for move in shortest_win(2):
            await getattr(player, way)(move)
        assert player.game.history == shortest_win(2)
        await player.sees("You won!")
        await player.sees("Moves 58, at par")


@piloted
async def test_the_obvious_move_and_a_refused_one(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.click(player.place(2), times=2)
        await player.press("right", "right", "enter")
        assert list(map(str, player.game.history)) == ["3-6", "5-8"]
        await player.press("1", "2")
        await player.sees("Not allowed: K♠ cannot go on 6♦, which is not one rank higher.")
        assert len(player.game.history) == 2


@piloted
async def test_a_drag_carries_the_cards_and_a_bad_drop_puts_them_back(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        start, felt = player.place(2), player.place(5)._replace(y=15)
        await player.lift(start, felt)
        await player.sees("Drop: 8♦ onto 9♦.")
        assert ("8♦" in player.lines[start.y], "8♦" in player.lines[felt.y]) == (False, True)
        await player.press("escape")
        for end in start._replace(y=15), (5, 0), (40, 23), player.place(0):
            await player.drag(start, end)
            assert (player.game.history, player.view.marks) == ((), {})
        await player.sees("Not allowed: 8♦ cannot go on K♠")
        await player.drag(start, felt)
        assert list(map(str, player.game.history)) == ["3-6"]


@piloted
async def test_a_pile_moves_undoes_and_redoes_in_one_step(tmp_path):
    async with playing(game_of(PILE), tmp_path) as player:
        await player.press("1")
        assert {1, 9} <= player.view.targets
        await player.press("2")
        assert [len(turn) for turn in player.game.turns] == [5]
        await player.click_on("Undo")
        assert player.game == game_of(PILE)
        await player.press("r")
        assert [len(turn) for turn in player.game.turns] == [5]


@piloted
async def test_the_run_stands_out_in_colour_and_in_line(tmp_path):
    async with playing(game_of(PILE), tmp_path) as player:
        for column, run in (0, 1), (4, 5):
            for count in range(1, len(player.game.columns[column]) + 1):
                x, y = player.place(column, count)
                paper = player.app.screen.get_style_at(x, y).bgcolor.triplet.hex
                expected = (PAPER, "┏") if count <= run else (SHADED, "╭")
                assert (paper, player.lines[y][x - 1]) == expected


@piloted
async def test_cards_grow_with_the_screen(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        for size, card in (SMALL, (7, 5)), (MEDIUM, (11, 7)), (LARGE, (13, 9)):
            await player.pilot.resize_terminal(*size)
            table = player.board.table
            await player.until(lambda table=table, width=size[0]: table.size.width == width)
            lowest = table.places.cards(0)[-1]
            assert (lowest.size, lowest.bottom > size[1] // 2) == (card, True)


@piloted
async def test_every_card_of_a_long_column_is_legible_and_can_be_clicked(tmp_path):
    cards = ONE_COLUMN.split()
    async with playing(ss.Game.from_columns([cards[:33], cards[33:52], *[[]] * 8]), tmp_path) as p:
        for size in SMALL, MEDIUM, LARGE:
            await p.pilot.resize_terminal(*size)
            assert all(face(card) in p.text for column in p.game.columns for card in column)
            for count in range(1, 34):
                assert p.board.table.places.spot_at(p.place(0, count)) == Spot(0, count)


@piloted
async def test_the_longest_column_scrolls_and_a_tiny_screen_does_no_harm(tmp_path):
    async with playing(game_of(ONE_COLUMN), tmp_path) as player:
        assert ("K♣" in player.text, "A♠" in player.text) == (True, False)
        await player.press("pageup", "pageup")
        await player.sees("A♠")
        for keys in "1w", "e", "g", "?":
            await player.pilot.resize_terminal(12, 4)
            await player.type(keys)
            await player.press("escape")
        await player.pilot.resize_terminal(*SMALL)
        await player.sees("q Quit")


@piloted
async def test_a_terminal_with_only_ascii_and_no_colour(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.sees("KS")
        assert player.text.isascii()
