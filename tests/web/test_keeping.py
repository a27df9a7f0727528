"""What the page stores. ``golden/browser-1.json`` is a copy of a browser's `localStorage`."""

import json
import re

import pytest

import simple_simon as ss
from support import TESTS, after
from web.driving import board, holding

GOLDEN = TESTS / "golden" / "browser-1.json"


@pytest.mark.essential
def test_a_reload_keeps_the_game_and_what_can_be_redone(tab):
    game = ss.Game.deal(1)
    moves = ss.solve(game).moves[:3]
    for move in moves:
        tab.play(game, move)
    tab.press("Undo")
    tab.reload()
    assert tab.game == after(game.start, moves[:2])
    tab.press("Redo")
    assert tab.game == tab.another().game == game
    assert sum(":game:" in key for key in tab.stored()) == 1


def test_a_new_deal_outlasts_the_address_that_the_tab_was_opened_with(tab):
    tab.paste("24")
    tab.reload()
    assert tab.game == ss.Game.deal(24)


@pytest.mark.essential
def test_two_tabs_on_one_game_lose_neither_line(tab):
    first = ss.Game.deal(1)
    tab.play(first, ss.hint(first))
    second, other = first.copy(), tab.another()
    other.play(second, second.legal_moves[0])
    other.play(second, second.legal_moves[0])
    tab.page.bring_to_front()
    tab.play(first, first.legal_moves[-1])
    for it, game in (tab, first), (other, second):
        it.reload()
        assert it.game == game

    later = tab.another("#deal=24")
    tab.page.close(), other.page.close()
    for name, game in ("Deal 1 .* 2 moves", first), ("Deal 1 .* 3 moves", second):
        later.press("Menu", re.compile(name))
        assert later.game == game


def test_a_link_starts_afresh_and_offers_the_game_that_was_begun(tab):
    game = ss.Game.deal(1)
    tab.play(game, ss.hint(game))
    other = tab.another("#deal=1")
    assert other.game == game.start
    other.press("Continue")
    assert other.game == game


@pytest.mark.parametrize(
    "broken",
    [
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("denied") } })""",
        'Storage.prototype.setItem = () => { throw new Error("full") }',
    ],
    ids=["denied", "full"],
)
def test_without_storage_it_plays_and_says_so(visit, broken):
    tab, game = visit("#deal=1", before=broken), ss.Game.deal(1)
    tab.sees("your game will not be saved")
    tab.play(game, ss.hint(game))
    assert (tab.game, tab.plan()) == (game, str(ss.plan(game)))


def test_what_cannot_be_read_is_left_as_it_is(visit):
    items = {
        "simple-simon:game:1": '{"version": 3}',
        "simple-simon:game:2": '{"version": 1, "game": {"turns": 3}, "undone": []}',
        "simple-simon:score:1": "{",
        "simple-simon:settings": "null",
    }
    tab, game = visit("#deal=1", before=holding(items)), ss.Game.deal(1)
    tab.sees("It was left as it is")
    tab.play(game, ss.hint(game))
    tab.paste("24")
    assert tab.stored().items() >= items.items()


@pytest.mark.essential
def test_what_version_1_stored_opens_whole(visit):
    golden = json.loads(GOLDEN.read_text())
    tab = visit(before=holding(golden))
    assert (tab.text("#title"), tab.game) == ("Deal 24", after(ss.Game.deal(24), ["3-6"]))
    assert tab.page.locator("#lamp").is_visible()
    totals = tab.totals()
    assert [totals[grade] for grade in ("easy", "expert")] == [[1, 0, 0, 0], [1, 1, 1, 1]]
    tab.press("Redo")
    assert tab.game == after(ss.Game.deal(24), ["3-6", "2-4"])
    assert tab.stored().keys() == golden.keys()
    tab.press("Menu", re.compile("Daily deal, 4 Mar .* Medium .* 1 move"), "Menu", "Enter a game")
    assert tab.page.get_by_label("Tall right").is_checked()
    tab.page.get_by_role("button", name="Column 2, card 1: 10 of hearts").wait_for()


def test_a_game_of_version_2_opens_whole_and_is_stored_again_alike(visit):
    golden = json.loads((TESTS / "golden" / "browser-2.json").read_text())
    tab = visit(before=holding(golden))
    tab.press("Undo", "Undo")
    assert tab.game == after(ss.Game.deal(24), ["3-6", "5-8"])
    tab.press("Redo", "Redo")
    for key, value in golden.items():
        assert json.loads(tab.stored()[key]) | {"updated": 0} == value | {"updated": 0}


def games_in(tab):
    return [key for key in tab.stored() if ":game:" in key]


@pytest.mark.essential
def test_only_work_is_stored_and_none_is_dropped(visit):
    [old] = (it for key, it in json.loads(GOLDEN.read_text()).items() if "game:2849" in key)
    items = {f"simple-simon:game:{n}": json.dumps(old | {"updated": n}) for n in range(120)}
    asks = "if (navigator.storage) navigator.storage.persist = async () => window.asked = true;"
    tab = visit("#deal=1", before=asks + holding(items))
    tab.another("#deal=2").another(board(ss.Game.deal(3)))
    assert sorted(games_in(tab)) == sorted(items)
    tab.paste("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS |||||||||")
    tab.tap("KS")
    tab.sees("This game is won")
    tab.paste("24")
    assert (len(games_in(tab)), tab.page.evaluate("window.asked")) == (121, True)


def test_full_storage_is_called_full(visit):
    tab, game = visit("#deal=1"), ss.Game.deal(1)
    tab.page.evaluate("""() => { for (let size = 1 << 23; size; size >>= 1)
        try { localStorage.setItem("filler" + size, "x".repeat(size)) } catch {} }""")
    tab.play(game, ss.hint(game))
    tab.sees("storage is full")


@pytest.mark.essential
def test_one_undo_brings_back_a_restarted_game(tab):
    game, other = ss.Game.deal(1), ss.Game.deal(1)
    for move in ss.solve(game).moves[:3]:
        tab.play(game, move)
    tab.press("Menu", "Restart", "Undo")
    assert tab.game == game
    tab.press("Redo")
    tab.play(other, other.legal_moves[-1])
    tab.reload()
    tab.press("Undo", "Undo")
    assert tab.game == game
    tab.press("Redo", "Redo")
    assert tab.game == other


def test_a_move_of_the_solver_that_was_taken_back_is_forgiven(visit):
    tab = visit(board("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS |||||||"))
    tab.page.clock.install()
    tab.page.clock.pause_at(2**32)
    tab.press("Menu", "Watch the solver", "Stop", "Undo", "Finish")
    tab.page.clock.resume()
    tab.sees("You won!")
    tab.sees("With advice")
