"""The page's advice is Python's, word for word. ``SIMPLE_SIMON_DEALS=500`` compares more."""

import os
import random
import re
import time

import pytest

import simple_simon as ss
from support import LOST_DEAL, PILE, after, game_of
from web.driving import TALL_PHONE, UNRATED, board, face

DEALS = int(os.environ.get("SIMPLE_SIMON_DEALS", "20"))
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]

ASK = """async ([save, buttons]) => {
    const byId = id => document.getElementById(id);
    const until = async test => { while (!test()) await new Promise(done => setTimeout(done, 2)) };
    byId("pasted").value = save;
    byId("open-text").click();
    await until(() => byId("lamp").dataset.state !== "thinking");
    const answers = [byId("lamp").dataset.state];
    for (const id of buttons) {
        byId(id).click();
        await until(() => byId("message").dataset.state === "said");
        answers.push(byId("status").innerText);
    }
    return answers;
}"""

STALLED = """
    window.ended = 0;
    window.Worker = class extends Worker {
        postMessage(message) { message.hint ? this.isStalled = 1 : super.postMessage(message) }
        terminate() { window.ended += this.isStalled ?? 0; super.terminate() }
    };
"""
"""Workers that never answer a hint, and a count of those that were ended."""


def turn_the_light_on(tab):
    tab.press("Menu")
    tab.page.get_by_label("Show whether it can still be won").check()
    tab.press("Close")


def wandered(deal):
    game, generator = ss.Game.deal(deal), random.Random(deal)
    for _ in range(generator.randint(1, 8)):
        if game.legal_moves:
            game.push(generator.choice(game.legal_moves))
    return game


@pytest.mark.essential
def test_verdicts_hints_explanations_and_reviews_equal_pythons(visit):
    tab, verdicts = visit("#deal=1", before=UNRATED), set()
    turn_the_light_on(tab)
    tab.page.add_style_tag(content="#table { display: none }")  # Painting it would take longer.
    for deal in range(1, DEALS + 1):
        for game in [ss.Game.deal(deal), *([wandered(deal)] if deal % 2 else [])]:
            name = "This position" if game.history else f"Deal {deal}"
            if ss.solve(game).winnable:
                why = f"{name} is winnable, so there is no loss to explain."
                expected = ["winnable", str(ss.plan(game)), why, str(ss.review(game))]
            else:
                hint = "no move wins" if game.legal_moves else "there is no legal move"
                why = f"{name} is unwinnable. {ss.explain(game)}"
                expected = ["lost", f"This game cannot be won: {hint}.", why]
            buttons = ["hint", "hint", "why", "back"]
            light, _, *answers = tab.page.evaluate(ASK, [game.to_text("json"), buttons])
            assert [light, *answers][: len(expected)] == expected, (deal, game.history)
            verdicts.add(light)
    assert verdicts == {"winnable", "lost"}


def test_a_hint_names_a_card_and_then_draws_a_plan_that_can_be_played(tab):
    game, plan = ss.Game.deal(1), ss.plan(1)
    head = game.columns[plan.moves[0].src][-plan.moves[0].count]
    aim = tab.ask("Hint")
    assert (face(head) in aim, aim != str(plan)) == (True, True)
    assert tab.page.locator("[data-role=moving]").first.get_attribute("data-card") == str(head)
    assert tab.page.locator(".arrow, [data-role=target]").count() == 0
    assert tab.ask("Hint") == str(plan)
    assert tab.page.locator(".arrow").count() == min(3, len(plan.moves))
    tab.press("Play both" if len(plan.moves) == 2 else f"Play all {len(plan.moves)}")
    tab.sees(f"· {len(plan.moves)} moves")
    assert tab.game == after(game, plan.moves)
    assert tab.page.locator(".arrow").count() == 0


@pytest.mark.essential
def test_a_game_is_thrown_away_and_taken_back(tab):
    game = ss.Game.deal(1)
    turn_the_light_on(tab)
    tab.page.get_by_role("img", name="Can still be won").wait_for()
    tab.play(game, ss.plan(game).losing_moves[0])
    tab.play(game, game.legal_moves[0])
    tab.page.get_by_role("img", name="Cannot be won").wait_for()

    why = ss.explain(game)
    assert tab.ask("Why") == f"This position is unwinnable. {why}"
    assert tab.page.locator(".card:is([data-role=needed], [data-role=buried])").count() == 0
    marked = tab.page.locator("[data-card][data-role=stuck]").all()
    assert set() < {card.get_attribute("data-card") for card in marked} <= set(map(str, why.stuck))
    assert tab.ask("More") == str(why.reasons[0])

    assert tab.ask("Go back").startswith("Turn 1, ")
    assert tab.game == ss.Game.deal(1)
    tab.press("Redo", "Redo")
    assert tab.game == game


def test_the_words_of_a_plan_count_the_moves_that_its_button_plays(visit):
    tab, game = visit("#deal=24", TALL_PHONE), ss.Game.deal(24)
    for _ in range(5):
        words, moves = tab.plan(), ss.plan(game).moves
        route = words.partition(" Avoid")[0]
        more = re.search(r"(\w+) more moves?", route)
        told = len(re.findall("onto|into empty|up to the", route))
        assert told + (NUMBERS.index(more[1].lower()) if more else 0) == len(moves), words
        tab.press({1: "Play it", 2: "Play both"}.get(len(moves), f"Play all {len(moves)}"))
        game = after(game, moves)
        tab.sees(f"· {len(game.history)} move")


@pytest.mark.parametrize("way", ["link", "position", "save"])
def test_a_game_that_is_lost_when_it_is_opened_gets_the_verdict(visit, way):
    game = ss.Game.deal(1)
    game.push(ss.plan(game).losing_moves[0])
    tab = visit(f"#deal={LOST_DEAL if way == 'link' else 1}", TALL_PHONE)
    if way != "link":
        tab.paste(game.to_text("json" if way == "save" else "line"))
    tab.sees("is unwinnable.")
    assert not tab.page.locator("#tip").is_visible()


def test_the_card_in_hand_shows_what_each_of_its_places_costs(visit):
    game = ss.Game.deal(24)
    game = after(game, ss.solve(game, shortest=True).moves[:14])
    distances = ss.distances(game)
    least = min(it for it in distances.values() if it)
    tab = visit(board(game))
    tab.press("Costs")
    for src, count in {(move.src, move.count) for move in distances}:
        places = [it for move, it in distances.items() if (move.src, move.count) == (src, count)]
        tags = ["lost" if it is None else f"+{it - least}".replace("+0", "0") for it in places]
        assert sorted(prices(tab, game.columns[src][-count])) == sorted(tags)
    assert (tab.game, tab.page.locator("#prices *").count()) == (game, 0)


def test_a_pile_of_mixed_suits_has_its_costs_too(visit):
    tab, game = visit(board(PILE)), game_of(PILE)
    tab.press("Costs")
    game.push_pile(0, 1, 3)
    assert prices(tab, "7H")[0] == f"+{ss.annotate(game)[0].cost}".replace("+0", "0")


def prices(tab, card):
    """Holds a card until its tags are filled in."""
    tab.touch("Start", tab.middle(f'[data-card="{card}"]'), at=(now := time.time()))
    tab.page.wait_for_selector("#prices:not(:empty):not(:has-text('…'))", state="attached")
    tags = tab.page.locator("#prices *").all_inner_texts()
    tab.touch("End", at=max(time.time(), now + 0.5))
    return tags


def test_the_solver_plays_on_until_stopped_and_its_win_is_not_the_players(visit):
    game = ss.Game.deal(1)
    tab = visit("#deal=1")
    tab.paste(after(game, ss.solve(game).moves[:-6]).to_text("json"))
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(60)
    tab.press("Menu", "Watch the solver", "Stop")
    stopped = tab.game
    tab.page.clock.run_for(5000)
    assert tab.game == stopped
    assert not stopped.is_won
    tab.press("Menu", "Watch the solver")
    tab.page.clock.resume()
    tab.sees("Solved")
    assert tab.totals()[str(ss.difficulty(1))] == [1, 0, 0, 0]


def test_a_move_ends_a_search_that_is_stale(visit):
    tab, game = visit("#deal=1", before=STALLED), ss.Game.deal(1)
    tab.press("Hint")
    tab.sees("Thinking…")
    tab.play(game, ss.hint(game))
    assert (tab.game, tab.status, tab.page.evaluate("ended")) == (game, "", 1)
    assert tab.ask("Why") == "This position is winnable, so there is no loss to explain."


def test_without_workers_it_still_plays_and_says_why_it_cannot_advise(visit):
    tab = visit(before="window.Worker = class { constructor() { throw new Error('no workers') } }")
    assert tab.ask("Hint") == "The solver cannot tell: no workers."
    tab.play(game := tab.game, game.legal_moves[0])
    assert tab.game == game


def test_a_worker_that_dies_before_its_first_question_leaves_none_unanswered(visit):
    dying = """window.Worker = class extends Worker {
        constructor() {
            super(URL.createObjectURL(new Blob(["throw 1"])));
            this.addEventListener("error", event => event.preventDefault());
        }
    }"""
    tab = visit("#deal=1", before=dying)
    tab.sees("par unknown")
    assert tab.ask("Hint") == "The solver cannot tell: this browser would not run the search."
