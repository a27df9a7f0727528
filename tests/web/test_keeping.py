"""What the page stores. ``golden/browser-1.json`` is a copy of a browser's `localStorage`."""

import json

import pytest

import simple_simon as ss
from support import TESTS, after

GOLDEN = TESTS / "golden" / "browser-1.json"


def holding(items):
    return f"if (location.href != 'about:blank') Object.assign(localStorage, {json.dumps(items)})"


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
    first, second = ss.Game.deal(1), ss.Game.deal(1)
    other = tab.another()
    other.play(second, second.legal_moves[0])
    other.play(second, second.legal_moves[0])
    tab.page.bring_to_front()
    tab.play(first, first.legal_moves[-1])
    for it, game in (tab, first), (other, second):
        it.reload()
        assert it.game == game

    later = tab.another("#deal=24")
    tab.page.close(), other.page.close()
    for name, game in ("Deal 1 1 move", first), ("Deal 1 2 moves", second):
        later.press("Menu", name)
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
    assert (tab.game, tab.ask("Hint")) == (game, str(ss.plan(game)))


def test_what_cannot_be_read_is_left_as_it_is(visit):
    items = {
        "simple-simon:game:1": '{"version": 2}',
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
def test_what_version_1_stored_opens_whole_and_is_stored_again_alike(visit):
    golden = json.loads(GOLDEN.read_text())
    tab = visit(before=holding({key: json.dumps(value) for key, value in golden.items()}))
    assert (tab.text("#title"), tab.game) == ("Deal 24", after(ss.Game.deal(24), ["3-6"]))
    assert tab.page.locator("#lamp").is_visible()
    totals = tab.totals()
    assert [totals[grade] for grade in ("easy", "expert")] == [[1, 0, 0, 0], [1, 1, 1, 1]]
    tab.press("Redo", "Undo")
    stored = {key: json.loads(text) for key, text in tab.stored().items()}
    assert {key: value | {"updated": 0} for key, value in stored.items()} == {
        key: value | {"updated": 0} for key, value in golden.items()
    }
    tab.press("Menu", "Daily deal, 4 Mar 1 move", "Menu", "Enter a game")
    assert tab.page.get_by_label("Tall right").is_checked()
    tab.page.get_by_role("button", name="Column 2, card 1: 10 of hearts").wait_for()
