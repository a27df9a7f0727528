"""The table does what the finger meant."""

import time

import pytest

import simple_simon as ss
from support import PILE, after
from web.driving import DESKTOP, TALL_PHONE, board

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def beside(point, x=0, y=0):
    return {"x": point["x"] + x, "y": point["y"] + y}


def box_of(tab, card):
    return tab.page.locator(f'[data-card="{card}"] .face').bounding_box()


def double_tap(tab, point, pause=0.15):
    """The events bear their own times, so a busy machine does not draw them apart."""
    now = time.time()
    for start, place in (now, point), (now + pause, beside(point, 4, -4.5)):
        time.sleep(max(0, start - time.time()))
        tab.touch("Start", place, at=start)
        tab.touch("End", at=start + 0.03)


def moves_made(tab):
    return int(tab.text("#facts").partition(" move")[0].split()[-1])


@pytest.mark.essential
def test_a_double_tap_makes_one_move(visit):
    tab = visit("#deal=5", TALL_PHONE)
    double_tap(tab, beside(tab.middle('[data-card="6H"]'), y=-18))
    assert moves_made(tab) == 1


def test_two_taps_that_are_meant_make_two_moves(visit):
    tab = visit("#deal=5", TALL_PHONE)
    double_tap(tab, beside(tab.middle('[data-card="6H"]'), y=-18), pause=0.6)
    assert moves_made(tab) == 2


def test_a_double_click_makes_one_move(visit):
    tab = visit(board(PILE), DESKTOP)
    tab.page.mouse.dblclick(**beside(tab.middle('[data-card="AH"]'), y=-30))
    assert moves_made(tab) == 1


@pytest.mark.parametrize("slide", [(10, 0), (0, 10), (-7, -7), (0, 20)])
def test_a_tap_that_slides_a_little_is_a_tap(visit, slide):
    tab = visit("#deal=1", TALL_PHONE)
    start = tab.middle('[data-card="8D"]')
    tab.swipe(start, beside(start, *slide))
    assert tab.game == after(ss.Game.deal(1), ["1-8"])


def test_a_card_that_is_carried_off_and_brought_back_stays(visit):
    tab = visit("#deal=1", TALL_PHONE)
    start = tab.middle('[data-card="8D"]')
    tab.swipe(start, beside(start, 80, 20), start)
    assert (tab.game, tab.status) == (ss.Game.deal(1), "")


@pytest.mark.parametrize("grip", [0.05, 0.5, 0.95])
@pytest.mark.parametrize(("share", "lands"), [(0.8, True), (0.4, False)])
def test_a_card_lands_on_the_place_that_it_mostly_covers(visit, grip, share, lands):
    tab, game = visit("#deal=2", TALL_PHONE), ss.Game.deal(2)
    ten, jack = box_of(tab, "TH"), box_of(tab, "JH")
    start = beside(ten, ten["width"] * grip, ten["height"] / 2)
    tab.swipe(start, beside(start, (jack["x"] - ten["x"]) * share, 45))
    column = next(column for column in tab.game.columns if "JH" in map(str, column))
    assert (str(column[-1]), tab.game != game) == ("TH" if lands else "JH", lands)


@pytest.mark.parametrize("together", [True, False])
def test_a_pinch_zooms_and_moves_no_card(visit, together):
    tab = visit("#deal=1", TALL_PHONE)
    first = tab.middle('[data-card="8C"]')
    second = beside(first, -20, 100)
    if not together:
        tab.touch("Start", first)
    tab.touch("Start", first, second)
    for step in range(1, 13):
        tab.touch("Move", beside(first, 10 * step, -4 * step), beside(second, -8 * step, 6 * step))
    tab.touch("End")
    tab.page.wait_for_function("visualViewport.scale > 1.2")
    assert (tab.game, tab.page.locator(".held").count()) == (ss.Game.deal(1), 0)


@pytest.mark.parametrize("line", [f"{SPADES} | AS ||||||||", f"{SPADES} AS |||||||||"])
def test_a_double_tap_on_finish_shows_the_win(visit, line):
    tab = visit(board(line), TALL_PHONE)
    double_tap(tab, beside(tab.middle("#offers button"), -100))
    tab.sees("You won!")
    tab.page.wait_for_timeout(500)
    assert (tab.text("#title"), tab.status) == ("Your position", "This game is won.")


def test_a_double_tap_does_not_reach_through_a_sheet_that_opens_or_closes(visit):
    tab = visit("#deal=1", TALL_PHONE)
    double_tap(tab, tab.middle("#open-rules"))
    assert tab.page.locator("#rules").is_visible()
    tab.press("Close", "Menu")
    double_tap(tab, tab.middle("#restart"))
    assert (tab.game, tab.status) == (ss.Game.deal(1), "")


def test_a_button_that_stays_takes_both_taps(visit):
    tab, game = visit("#deal=1", TALL_PHONE), ss.Game.deal(1)
    for move in ss.solve(game).moves[:2]:
        tab.play(game, move)
    double_tap(tab, tab.middle("#undo"))
    tab.sees("0 moves")


@pytest.mark.parametrize("modifiers", [2, 0], ids=["with Control", "with no key"])
def test_a_click_that_is_never_released_picks_nothing_up(visit, modifiers):
    tab = visit("#deal=1", DESKTOP)
    start = tab.middle('[data-card="8D"]')
    press = {"type": "mousePressed", "button": "left", "buttons": 1, "modifiers": modifiers}
    tab.devtools.send("Input.dispatchMouseEvent", press | start)
    move = {"type": "mouseMoved", "button": "none", "buttons": 0}
    tab.devtools.send("Input.dispatchMouseEvent", move | beside(start, 200, 30))
    assert tab.page.locator(".held, .face[style*=translate]").count() == 0
    assert tab.game == ss.Game.deal(1)
