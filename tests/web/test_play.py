"""Playing by finger, mouse and keyboard."""

import pytest

import simple_simon as ss
from support import PILE, after, game_of
from web.driving import DESKTOP, ON_ITS_SIDE, PHONE, TALL_PHONE, board, page_file

LONG = (
    "KS QH JS TD 9C 8H 3C 5D 2S 7H 4D KH QD JC TS 9H 8D 7C 6S 5H 4C 3D 2H AS KD | KC QC JH TC "
    "| 9D 8C 7D 6C | 5C 4H 3H 2C AC | QS JD TH 9S | 8S 7S 6H | 5S 4S 3S | 6D 2D | AD AH |"
)
LONG_RUN = (
    "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS | AH ||||||||"
)
"""Each has a column of 25 cards."""


@pytest.mark.essential
def test_the_file_is_small():
    assert page_file().stat().st_size < 900_000


@pytest.mark.essential
def test_a_deal_is_won_at_par_by_taps_and_drags(visit):
    tab, game, taps = visit("#deal=1"), ss.Game.deal(1), 0
    win = ss.solve(game, shortest=True).moves
    for number, move in enumerate(win):
        if number % 3 and game._record.destinations(move.src, move.count)[0] == move:
            tab.tap(game.columns[move.src][-move.count])
            game.push(move)
            taps += 1
        else:
            tab.play(game, move)
        assert tab.game == game
    assert 0 < taps < len(win)
    tab.sees("You won!")
    tab.sees(f"{len(win)} moves: that is par")
    tab.press("Undo", "Redo")
    tab.reload()
    assert tab.totals()[str(ss.difficulty(1))] == [1, 1, 1, 1]
    tab.press("Next deal")
    tab.sees("0 moves")
    assert ss.difficulty(tab.game) == ss.difficulty(1)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_pile_moves_in_one_go_and_comes_back_in_one(visit, size):
    tab, start = visit(board(PILE), size, motion="no-preference"), game_of(PILE)
    tab.drag("7H", 1)
    moved = tab.game
    assert [str(card) for card in moved.columns[1][-4:]] == ["8H", "7H", "6S", "5H"]
    tab.press("Undo")
    assert tab.game == start
    tab.press("Redo")
    assert tab.game == moved


def test_another_tap_tries_the_next_place_and_costs_no_move(visit):
    tab = visit(board(PILE))
    for column in 2, 6:
        tab.tap("6H")
        assert tab.game == after(game_of(PILE), [ss.Move(3, column, 1)])
        assert "1 move " in tab.text("#facts")


def test_what_cannot_be_done_is_explained(tab):
    assert tab.ask("Undo") == "There is no move to take back."
    tab.drag("QS", 9)
    assert tab.status == "Not allowed: Q♠ cannot go on 6♥, which is not one rank higher."
    tab.tap("QS")
    assert tab.status == "There is nowhere for the Q♠ to go."
    tab.tap("JD")
    assert tab.status == "Those cards cannot move together: K♣ on J♦ is not in descending order."
    assert tab.game == ss.Game.deal(1)


def test_a_pile_for_the_only_empty_column_is_told_that_it_takes_another(visit):
    others = "KH QH JH TH 9H 8H | 7S | 6H | 5S 4S | 3S 2S | AS | 5H 4H | 3H 2H AH"
    tab = visit(board(f"KS QS JS TS 9S 8S 7H 6S | {others} |"), TALL_PHONE)
    tab.drag("7H", 9)
    assert "needs 1 spare empty column besides the one that it goes to" in tab.status


def test_when_cards_can_only_go_back_and_forth_it_says_so(visit):
    tab, game = visit("#deal=19", TALL_PHONE), ss.Game.deal(19)
    for move in "1-6", "5-10", "2-3", "9-10", "2-8", "2-9":
        assert tab.status == ""
        tab.play(game, ss.Move.parse(move))
    assert (bool(game.legal_moves), "back and forth" in tab.status) == (True, True)
    tab.ask("Go back")
    assert ss.solve(tab.game).winnable


def test_the_opening_tip_and_the_rules_teach_the_same_three_things(tab):
    tip = tab.text("#tip").lower()
    tab.press("Rules")
    for lesson in "any suit stacks", "only one suit moves together", "last empty column":
        assert lesson in tip
        assert lesson in tab.text("#rules").lower()


def test_the_end_is_finished_on_request_or_unasked(visit):
    tab = visit(board(LONG_RUN))
    assert tab.status == "The rest needs no thought: 3 more moves."
    tab.press("Finish")
    tab.sees("You won!")
    tab.press("Play again", "Menu")
    tab.page.get_by_label("Finish without asking").check()
    tab.press("Close")
    tab.drag("KS", None)
    tab.sees("You won!")


def test_new_deals_by_grade_by_number_and_by_date(visit):
    tab = visit()
    assert ss.solve(tab.game).winnable
    tab.press("Menu", "Hard")
    tab.sees("Hard · 0 moves")
    assert tab.game == ss.Game.deal(tab.text("#title").removeprefix("Deal "))
    assert ss.difficulty(tab.game) is ss.Difficulty.HARD

    tab.press("Menu")
    tab.page.get_by_label("Deal number").fill("ms40000")
    tab.press("Deal")
    assert tab.game == ss.Game.deal("ms40000")

    tab.page.clock.set_fixed_time("2027-03-04T12:00:00")
    tab.press("Menu")
    tab.page.tap("#daily")
    tab.sees("Daily deal, 4 Mar")
    assert tab.game == ss.Game.deal(next(ss.find_deals(difficulty="medium", seed=20270304))[0])


@pytest.mark.essential
def test_the_keyboard_alone(visit):
    tab, game = visit(board(PILE), DESKTOP), game_of(PILE)
    tab.keys("Tab Tab ArrowUp")
    assert (
        tab.page.locator(":focus").get_attribute("aria-label") == "6 of spades, column 1, can move"
    )
    tab.keys("Space ArrowRight ArrowRight Space")
    assert [str(card) for card in tab.game.columns[2]] == ["7S", "6S", "5H"]
    tab.keys("u 4 0")
    assert tab.game == after(game, [ss.Move(3, 9, 1)])
    tab.keys("Control+z 4 Enter")
    assert tab.game == after(game, [ss.Move(3, 2, 1)])
    tab.keys("u h h")
    tab.sees("Play it")
    tab.keys("p")
    assert tab.game == after(game, [ss.hint(game)])
    tab.keys("?")
    tab.sees("How to play")


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, DESKTOP])
def test_every_card_and_tool_is_in_reach_even_in_a_long_column(visit, size):
    tab = visit(board(LONG), size)
    tab.ask("Hint")
    tab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    missed = tab.page.evaluate(
        """[...document.querySelectorAll("[data-card], #tools > :not(.of-review), #open-rules")]
        .filter(it => {
            const { x, y, width, height, right, bottom } = it.getBoundingClientRect();
            const isHit = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            const size = parseFloat(getComputedStyle(it.querySelector("b") ?? it).fontSize);
            const isInside = x >= 0 && right <= innerWidth && bottom <= innerHeight;
            return !(isHit && isInside && height >= 12 && size >= 11);
        }).map(it => it.ariaLabel ?? it.id)"""
    )
    assert not missed
    tab.open(board(LONG_RUN)).sees("The rest needs no thought")
    tab.drag("7S", 5)
    assert len(tab.game.columns[5]) == 7


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_less_motion_is_asked_for(visit, motion, glides):
    tab = visit("#deal=1", motion=motion)
    count = """() => {
        const card = document.querySelector('[data-card="8D"]');
        card.click();
        return card.getAnimations({ subtree: true }).length;
    }"""
    assert (tab.page.evaluate(count) > 0) == glides


def test_an_older_browser_decodes_the_core_itself(visit):
    assert visit("#deal=1", before="delete Uint8Array.fromBase64").game == ss.Game.deal(1)


def test_every_open_card_has_its_picture_after_a_move_and_a_resize(tab):
    tab.tap("8D")
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.wait_for_selector("#table.large")
    assert tab.page.locator(".card:last-child .picture").count() == 10
    assert tab.page.locator("[data-card='7D'] .picture use").count() == 7
