"""Hints, reasons for a loss, going back, and limits."""

import re

import pytest

import simple_simon as ss
from apps.play.driving import LARGE, SMALL, piloted, playing
from simple_simon_apps.games import face
from simple_simon_apps.play.table.view import Mark
from support import LOST_DEAL, SLOW_DEAL, after, thrown_away


def marked(player, mark):
    return {card for card, its in player.view.marks.items() if its is mark}


@piloted
async def test_a_hint_gives_its_plan_and_counts_once(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path) as player:
        plan = ss.plan(player.game)
        for _ in range(2):
            await player.press("escape", "h")
            await player.sees("Play it")
        beside_the_buttons = player.text.replace(" Enter Play it", "").replace(" p Show plan", "")
        assert (str(plan) in beside_the_buttons, "Show traps" in player.text) == (True, False)
        await player.press("enter")
        assert (player.game.history, player.board.session.hints) == (plan.moves[:1], 1)
        await player.press("h")
        await player.sees("Play it")
        await player.press("?", "escape")
        await player.until(lambda: "Esc Close" not in player.text and "Play it" not in player.text)


@piloted
async def test_a_plan_is_shown_move_by_move_on_a_copy(tmp_path):
    game = ss.Game.deal(24)
    moves = ss.plan(game).moves
    async with playing(game.copy(), tmp_path) as player:
        await player.press("h")
        await player.click_on("Show plan")
        await player.sees("The end of the plan")
        assert player.view.columns == after(game, moves).columns
        for played, move in enumerate(moves):
            await player.press("right")
            here = after(game, moves[:played])
            await player.sees(f"Move {here.describe(move)}. It")
            assert (player.view.columns, player.view.targets) == (here.columns, {move.dst})
            assert marked(player, Mark.CHOSEN) == set(here.columns[move.src][-move.count :])
        await player.press("escape")
        await player.sees("Play it")
        assert (player.game.history, player.board.session.hints) == ((), 1)


@piloted
async def test_traps_are_marked_on_request(tmp_path):
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.press("h")
        await player.click_on("Show traps")
        await player.sees("loses if it moves now")
        assert marked(player, Mark.STUCK) == {ss.Card.parse("2H")}
    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.press("x")
        await player.sees("No move loses the game here.")
        assert player.board.session.hints == 1


@piloted
async def test_why_marks_the_knot(tmp_path):
    words = str(ss.explain(101))
    async with playing(ss.Game.deal(101), tmp_path) as player:
        await player.press("w")
        await player.sees(words)
        knot = {face(card) for card in marked(player, Mark.STUCK)}
        assert knot == set(re.findall(r"(\w+[♣♦♥♠])(?=[^.]* needs? an? )", words)) > set()
        assert marked(player, Mark.NEEDED)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@piloted
async def test_why_marks_one_reason_at_a_time_and_covers_no_card(tmp_path, size):
    why = ss.explain(ss.Game.deal(LOST_DEAL))
    async with playing(ss.Game.deal(LOST_DEAL), tmp_path, size) as player:
        await player.sees("cannot be won")
        await player.click_on("Why lost?")
        await player.sees("Why it is lost")
        assert marked(player, Mark.STUCK) == set()
        assert marked(player, Mark.NAMED) == {ss.Card.parse("7D")}
        for reason in why.reasons:
            await player.press("right")
            await player.sees(str(reason))
            assert marked(player, Mark.STUCK) == {reason.card}
            assert marked(player, Mark.NEEDED) >= reason.buried
            table = "".join(player.lines[: player.app.screen.table.size.height])
            assert all(face(card) in table for column in player.game.columns for card in column)
        assert (str(why.reasons[0]) in player.text) == (size == LARGE)


@piloted
async def test_the_best_try_is_played_on_a_copy_and_going_back_wins_again(tmp_path):
    game, losing = thrown_away()
    while len(game.history) > losing + 1:
        game.pop()
    end = after(game, ss.explain(game).best_try)
    assert end != game
    async with playing(game.copy(), tmp_path) as player:
        await player.press("l", "w")
        await player.click_on("Play best try")
        await player.sees("The end of the best try")
        assert (player.view.columns, marked(player, Mark.STUCK)) == (end.columns, end.pinned)
        await player.press("escape")
        await player.sees("✗ lost")
        assert player.game.history == game.history
        await player.press("w")
        await player.sees("Why it is lost")
        await player.press("b")
        await player.sees("● winnable")
        assert len(player.game.history) == losing
        await player.sees("lost the game. Instead,")  # What it took away is back on the table.
        await player.press("r", "b")
        await player.until(lambda: len(player.game.history) == losing)


@pytest.mark.parametrize("moves", [0, 1])
@piloted
async def test_going_back_is_not_offered_in_a_game_that_was_never_winnable(tmp_path, moves):
    game = ss.Game.deal(LOST_DEAL)
    async with playing(after(game, game.legal_moves[:moves]), tmp_path) as player:
        await player.sees("cannot be won")
        for key, answer in ("h", "w says why"), ("w", "Why it is lost"):
            await player.press(key)
            await player.sees(answer)
            assert "last winnable" not in player.text


@piloted
async def test_going_back_is_offered_when_no_move_is_left_only_if_there_is_a_way_back(tmp_path):
    game = after(ss.Game.deal(12), [ss.Move(5, 7, 1), ss.Move(5, 3, 1)])
    async with playing(game, tmp_path) as player:
        await player.press("escape")
        await player.sees("No move is left. u undoes one; b goes back")
    async with playing(ss.Game.from_columns(game.columns), tmp_path) as player:
        await player.press("escape")
        await player.sees("cannot be won")
        await player.sees("No move is left.")
        assert ("undoes" in player.text, "last winnable" in player.text) == (False, False)


@piloted
async def test_an_unknown_names_the_option_that_raises_the_limit(tmp_path):
    async with playing(ss.Game.deal(24), tmp_path, max_nodes=0) as player:
        await player.sees("grade unknown")
        for key in "hpxwbs":
            await player.press("escape", key)
            await player.sees("with --max-nodes")
        await player.press("l")
        await player.sees("? unknown: raise --max-nodes")


@piloted
async def test_a_par_that_is_not_proved_is_a_range(tmp_path):
    async with playing(ss.Game.deal(SLOW_DEAL), tmp_path) as player:
        await player.until(lambda: player.board.rating.par)
        par = player.board.rating.par
        assert par.least < par.most
        await player.sees(f"par {par.least}–{par.most}")
        await player.by_keys(player.game.legal_moves[0])
        assert player.app.keeper.profile.scores[str(SLOW_DEAL)].par is None


@piloted
async def test_play_goes_on_during_a_search_and_moving_or_quitting_stops_it(tmp_path, monkeypatch):
    cancels = []

    def limits(*arguments):
        cancels.append(arguments[-1])
        return ss._core.Limits(*arguments)

    def endless(game, budget):
        cancels[-1].wait(60)
        raise ss.UndecidedError(ss.Limit.CANCELLED)

    async with playing(ss.Game.deal(24), tmp_path) as player:
        await player.until(lambda: player.board.rating.par)
        monkeypatch.setattr("simple_simon_apps.play.screens.coach.Limits", limits)
        monkeypatch.setattr("simple_simon._core.advise", endless)
        await player.press("h")
        await player.until(lambda: cancels)
        await player.type("36h")
        await player.until(lambda: len(cancels) == 2)
        assert (len(player.game.history), [c.is_set() for c in cancels]) == (1, [True, False])
        await player.pilot.press("q")
    assert cancels[1].is_set()
