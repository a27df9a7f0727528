"""The review, and mistakes that are tried again. ``SIMPLE_SIMON_GAMES=50`` compares more costs."""

import os
import re
from itertools import count, islice

import pytest

import simple_simon as ss
from support import after
from web.driving import DESKTOP, ON_ITS_SIDE, PHONE, TALL_PHONE, UNRATED, face
from web.games import played, thrown_away

GAMES = int(os.environ.get("SIMPLE_SIMON_GAMES", "4"))

COSTS = """async save => {
    const byId = id => document.getElementById(id);
    byId("pasted").value = save;
    byId("open-text").click();
    byId("open-review").click();
    while (byId("review").ariaBusy !== "false") await new Promise(done => setTimeout(done, 5));
    return [...document.querySelectorAll("[data-turn]")].map(it => it.dataset.cost ?? null);
}"""

HELD_BACK = """
    window.held = [];
    window.Worker = class extends Worker {
        postMessage(message) {
            const hear = this.onmessage;
            if (message.annotate) this.onmessage = event => held.push(() => hear(event));
            super.postMessage(message);
        }
    };
"""
"""Workers whose notes reach the page only when the test lets them."""

UNPROVED = """
    window.Worker = class extends Worker {
        postMessage(message) {
            const hear = this.onmessage;
            if (message.annotate) this.onmessage = ({ data }) => {
                for (const note of data.value?.notes ?? []) note.isExact = note.number > 1;
                if (data.value) hear({ data });
            };
            super.postMessage(message);
        }
    };
"""


def cost_of(note):
    return "lost" if note.cost is None else str(note.cost)


def costs_of(game):
    return [cost_of(note) for note in ss.annotate(game)]


def before(game, turn):
    """The position before a turn, counted from 1."""
    return after(game.start, [move for moves in game.turns[: turn - 1] for move in moves])


def reviewing(visit, game, size=PHONE, **options):
    tab = visit("#deal=1", size, **options)
    tab.paste(game.to_text("json"))
    tab.review()
    return tab


@pytest.fixture(scope="module")
def won():
    return played(24)


@pytest.fixture(scope="module")
def worst(won):
    """The number of its costliest turn, and the note on that."""
    return max(enumerate(ss.annotate(won), 1), key=lambda it: it[1].cost)


def test_the_costs_equal_pythons(visit):
    tab, turns, compared = visit("#deal=1", before=UNRATED), 0, 0
    for deal in islice((it for it in count(2) if ss.solve(it).winnable), GAMES):
        game = played(deal) if deal % 3 else thrown_away(deal)
        shown = tab.page.evaluate(COSTS, game.to_text("json"))
        for cost, note in zip(shown, ss.annotate(game), strict=True):
            turns += 1
            if cost is not None and (note.exact or note.cost is None):
                assert cost == cost_of(note), deal
                compared += 1
    print(f"{compared} of {turns} turns were proved on both sides")
    assert compared > 0.9 * turns


@pytest.mark.essential
def test_a_win_is_reviewed_and_a_turn_shows_its_table_and_the_better_move(visit, won, worst):
    tab, (turn, note) = visit("#deal=1"), worst
    tab.paste(won.to_text("json"))
    tab.press("Review")
    tab.sees(f"this win took {len(won.history)} moves.")
    assert tab.review() == costs_of(won)
    tags = tab.page.locator("#costliest .cost").all_inner_texts()
    assert [int(tag) for tag in tags] == sorted(map(int, costs_of(won)), reverse=True)[:3]
    assert tab.page.get_attribute("#curve .proved", "d").count("M") == len(won.turns)

    tab.press(tab.page.locator(f'[data-turn="{turn}"]'))
    table = before(won, turn)
    assert (tab.game, tab.status) == (table, str(note))
    head = table.columns[note.better.src][-note.better.count]
    assert tab.page.locator("[data-role=moving]").first.get_attribute("data-card") == str(head)
    assert tab.page.locator(".arrow").count() == 1
    tab.page.wait_for_selector(f'[data-turn="{turn}"] .pip')
    tab.press("Later")
    assert tab.game == before(won, turn + 1)
    tab.press("Done")
    assert tab.game.is_won


def test_a_lost_game_is_lost_from_its_losing_turn_on(visit):
    game = thrown_away(1)
    tab, turn = reviewing(visit, game), costs_of(game).index("lost") + 1
    assert 1 < turn < len(game.turns)
    assert tab.review() == costs_of(game)
    assert re.match(f"Turn {turn}, .*, lost the game. Par is", tab.status)
    assert re.match(rf"Turn\s+{turn}\s", tab.page.locator("#costliest li").first.inner_text())


def test_it_fills_in_as_the_answers_come_and_can_be_used_meanwhile(visit, won):
    tab = visit("#deal=1", before=HELD_BACK)
    tab.paste(won.to_text("json"))
    tab.press("Review", tab.page.locator('[data-turn="3"]'))
    assert (tab.game, tab.page.locator("[data-cost]").count()) == (before(won, 3), 0)
    tab.page.wait_for_function("held.length > 2")
    tab.page.evaluate("held.splice(0, 2).forEach(tell => tell())")
    assert tab.page.locator("[data-cost]").count() == 2


def test_a_cost_that_is_not_proved_is_not_shown_as_known(visit, won):
    tab = reviewing(visit, won, before=UNPROVED)
    assert tab.review() == [None, *costs_of(won)[1:]]
    assert tab.text('[data-turn="1"] .cost').endswith("?")


def test_a_mistake_is_tried_again_and_the_game_stays_as_it_was_played(visit, won, worst):
    tab, (turn, note) = reviewing(visit, won), worst
    games, table = (
        {key: it for key, it in tab.stored().items() if ":game:" in key},
        before(won, turn),
    )
    tab.press(f"Try again from turn {turn}")
    assert tab.status.endswith(f"cost {note.cost} moves. Find a better move.")
    assert (tab.game, tab.page.locator(".arrow, .marked").count()) == (table, 0)

    tab.press("Redo")
    tab.sees(f"costs {note.cost} moves")
    tab.press("Try again")
    tab.play(table, note.better)
    tab.sees("begins a shortest win")
    tab.press("Undo", "Show me")
    assert tab.page.locator(".arrow").count() > 0
    tab.press("Back to the review", "Done")
    assert (tab.game.is_won, len(tab.kept())) == (True, 1)

    tab.press("Review", tab.page.locator(f'[data-turn="{turn}"]'))
    table = before(won, turn)
    for _ in range(2):  # A move on the review's table begins a try, and a second plays on from it.
        tab.play(table, ss.hint(table))
    tab.reload()
    assert (tab.game, len(tab.kept())) == (table, 1)
    assert sum(":game:" in key for key in tab.stored()) == 2
    [(key, stored)] = games.items()
    assert tab.stored()[key].partition('"grade"')[0] == stored.partition('"grade"')[0]


def test_going_back_asks_for_better_in_words_that_fit_and_keeps_the_lost_game(visit):
    game = thrown_away(1)
    turn = costs_of(game).index("lost") + 1
    table, tab = before(game, turn), visit("#deal=1", TALL_PHONE)
    better = ss.hint(table)
    tab.paste(game.to_text("json"))
    assert tab.ask("Go back").endswith("Find a move that keeps the win.")
    assert (tab.game, tab.page.locator(".arrow").count()) == (table, 0)
    tab.press("Redo")
    tab.sees("loses the game too")
    shown = tab.ask("Show me")
    assert face(table.columns[better.src][-better.count]) in shown
    assert (tab.game, re.search(r"\bnow\b|can never", shown, re.IGNORECASE)) == (table, None)
    tab.play(table, better)
    tab.sees("Yes: ")
    [(_, facts)] = tab.kept()
    assert facts.endswith(f"Lost after {len(game.history)} moves")
    tab.press("Menu", re.compile("Deal 1 .* Lost"))
    assert tab.game == game


def test_a_pile_is_one_turn_of_several_moves_wherever_it_is_counted(visit):
    game = played(1)
    piles = next(number for number, turn in enumerate(game.turns, 1) if len(turn) > 1)
    game = thrown_away(1, piles)
    turn = costs_of(game).index("lost") + 1
    tab = visit("#deal=1", TALL_PHONE)
    tab.paste(game.to_text("json"))
    assert len(game.history) > len(game.turns)
    assert f"{len(game.history)} moves" in tab.text("#facts")
    assert tab.ask("Go back").startswith(f"Turn {turn}, ")


def test_a_review_is_help_only_before_the_win(visit):
    line = "KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS |||||||"
    for is_early, words in (False, "Without advice"), (True, "With advice"):
        tab = visit("#deal=1")
        tab.paste(line)
        tab.drag("AS", 1)
        if is_early:
            tab.press("Menu", "Review", "Done")
        tab.press("Finish")
        tab.sees("You won!")
        tab.press("Review", "Done")
        assert words in tab.text("#score")


def test_the_keyboard_and_the_graph_choose_turns(visit, won):
    tab = reviewing(visit, won, DESKTOP)
    tab.keys("ArrowRight ArrowRight ArrowRight ArrowLeft")
    assert tab.game == before(won, 2)
    box = tab.page.locator("#curve").bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] * 19.5 / len(won.turns), box["y"] + 20)
    assert tab.game == before(won, 20)
    tab.keys("Escape")
    assert tab.game.is_won


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, DESKTOP])
def test_the_words_the_graph_and_the_list_all_fit(visit, won, size):
    tab = reviewing(visit, won, size)
    for part, least in ("#message", 70), ("#graph", 30), ("#lists", 110), ("#close-review", 44):
        box = tab.page.locator(part).bounding_box()
        assert least <= box["height"] <= size[1] - box["y"], part
