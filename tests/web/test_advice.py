"""The page's advice is Python's, word for word. ``SIMPLE_SIMON_DEALS=500`` compares more."""

import os
import random

import pytest

import simple_simon as ss
from support import LOST_DEAL, after
from web.driving import board

DEALS = int(os.environ.get("SIMPLE_SIMON_DEALS", "20"))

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

UNRATED = """
    window.Worker = class extends Worker {
        postMessage(message) {
            if (message.grade) this.onmessage({ data: { error: "" } });
            else super.postMessage(message);
        }
    };
"""
"""Workers that leave out the grade and the par, which cost more than all the advice."""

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
            if ss.solve(game).winnable:
                name = "This position" if game.history else f"Deal {deal}"
                why = f"{name} is winnable, so there is no loss to explain."
                expected = ["winnable", str(ss.plan(game)), why]
            else:
                hint = "no move wins" if game.legal_moves else "there is no legal move"
                expected = ["lost", f"This game cannot be won: {hint}.", str(ss.explain(game))]
            answers = tab.page.evaluate(ASK, [game.to_text("json"), ["hint", "why", "back"]])
            assert answers == [*expected, str(ss.review(game))], (deal, game.history)
            verdicts.add(answers[0])
    assert verdicts == {"winnable", "lost"}


def test_a_hint_is_drawn_and_can_be_played(tab):
    game, plan = ss.Game.deal(1), ss.plan(1)
    assert tab.ask("Hint") == str(plan)
    assert tab.page.locator(".arrow").count() == min(3, len(plan.moves))
    head = game.columns[plan.moves[0].src][-plan.moves[0].count]
    assert tab.page.locator("[data-role=moving]").first.get_attribute("data-card") == str(head)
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
    assert tab.ask("Why") == str(why)
    marked = tab.page.locator("[data-card][data-role=stuck]").all()
    assert set() < {card.get_attribute("data-card") for card in marked} <= set(map(str, why.stuck))
    assert tab.ask("More") == str(why.reasons[0])

    assert tab.ask("Go back") == str(ss.review(game))
    assert tab.game == ss.Game.deal(1)
    tab.press("Redo", "Redo")
    assert tab.game == game


def test_the_best_try_is_shown_and_leaves_the_game_as_it_was(visit):
    lost = ss.Game.deal(LOST_DEAL)
    game = after(lost, ss.explain(lost).best_try[:-1])
    tab = visit(board(game))
    tab.sees("cannot be won")
    tab.ask("Why")
    tab.press("Best try")
    tab.sees("Return to my game")
    assert tab.game == after(game, ss.explain(game).best_try)
    tab.press("Return to my game")
    assert tab.game == game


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
