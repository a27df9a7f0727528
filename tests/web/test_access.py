"""Forced colours, screen readers and small screens."""

import pytest

import simple_simon as ss
from support import after
from web.driving import PHONE, TALL_PHONE, board

HIDDEN_RANKS = """() => {
    const boxes = selector =>
        [...document.querySelectorAll(selector)].map(it => it.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const [numbers, ranks] = [boxes(".badge circle"), boxes("[data-card] .index b")];
    return [numbers.length, ranks.filter(rank => numbers.some(it => meet(rank, it))).length];
}"""


def style(tab, selector, name):
    script = "(it, name) => getComputedStyle(it)[name]"
    return tab.page.locator(selector).first.evaluate(script, name)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_leave_edges_foundations_switches_and_screens_apart(visit, scheme):
    line = "KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS |||||||"
    tab = visit(board(line), TALL_PHONE, forced_colors="active", color_scheme=scheme)
    assert (style(tab, ".face", "outlineStyle"), style(tab, ".slot", "borderStyle")) == (
        "solid",
        "dashed",
    )
    assert style(tab, "#home-C", "color") != style(tab, "#home-S", "color")
    assert [style(tab, f"#home-{suit}", "borderStyle") for suit in "CS"] == ["none", "dashed"]
    tab.press("Menu")
    assert style(tab, "#light", "appearance") == "auto"
    tab.press("Enter a game")
    assert style(tab, "#entry", "backgroundColor").startswith("rgb(")


def test_a_screen_reader_passes_its_keys_to_both_tables(tab):
    assert tab.page.get_by_role("application", name="Table").locator("[data-card]").count() == 52
    tab.press("Menu", "Enter a game")
    assert tab.page.locator(":focus").get_attribute("role") == "application"


def test_a_cards_name_gives_its_column_and_whether_it_can_move(tab):
    assert tab.button("queen of spades, column 2, cannot move").is_visible()
    tab.button("8 of diamonds, column 1, can move").dispatch_event("click")
    assert tab.page.text_content("#announcer") == "8♦ onto 9♣"
    assert tab.button("8 of diamonds, column 8, cannot move").is_visible()


def test_a_hint_that_is_played_is_announced(tab):
    words = tab.plan()
    tab.press("Play it")
    heard = tab.page.text_content("#announcer")
    assert (" onto " in heard, words.startswith(f"Move {heard}")) == (True, True)


def test_the_keyboard_hears_what_each_place_costs(tab):
    tab.keys("c")
    src = ss.hint(1).src
    tab.page.wait_for_function(
        """key => {
            for (const it of ["Escape", key])
                document.dispatchEvent(new KeyboardEvent("keydown", { key: it }));
            return document.getElementById("announcer").textContent.includes("which costs nothing");
        }""",
        arg=str((src + 1) % 10),
        polling=100,
    )


def test_a_long_explanation_leaves_its_legend_whole(visit):
    tab = visit(board(after(ss.Game.deal(1), ["9-4"])), PHONE)
    tab.ask("Why")
    tab.page.evaluate("document.getElementById('status').append(' and so on'.repeat(80))")
    legend, offers = (tab.page.locator(it).bounding_box() for it in ("#legend", "#offers"))
    words = tab.page.locator("#words").bounding_box()
    assert words["y"] + words["height"] <= legend["y"] <= offers["y"] - 18


def test_the_numbers_of_arrows_hide_no_rank(tab):
    for deal in 1, 2, 3, 4, 5, 7, 8:
        tab.open(f"#deal={deal}").sees(f"Deal {deal}")
        tab.plan()
        arrows = tab.page.locator(".arrow").count()
        assert tab.page.evaluate(HIDDEN_RANKS) == [arrows if arrows > 1 else 0, 0], deal
