"""Games that come from elsewhere: tapped in, pasted, in a file, or in the address."""

import json

import pytest

import simple_simon as ss
from support import PILE, TESTS, game_of, names
from web.driving import DESKTOP, board

GOLDEN_GAME = TESTS / "golden" / "game-1.json"
MARKUP = "<img/src=x>"


def pick(tab, *cards):
    for card in cards:
        place = "CDHS".index(card[1]) * 13 + "A23456789TJQK".index(card[0]) + 1
        tab.page.touchscreen.tap(**tab.middle(f"#pack > :nth-child({place})"))


def choose(tab, column, depth):
    tab.page.get_by_role("button", name=f"Column {column}, card {depth}:").tap()


def cards_of(game):
    return [card for column in names(game) for card in column]


@pytest.mark.essential
def test_a_board_is_tapped_in_with_slips_that_are_mended(tab):
    game = ss.Game.deal(24)
    cards = cards_of(game)
    tab.press("Menu", "Enter a game")
    pick(tab, cards[0], cards[2])  # One is skipped.
    choose(tab, 1, 2)
    tab.press("Insert gap")
    pick(tab, cards[1], cards[30])  # The wrong card is taken back at once.
    tab.press("Take back")
    pick(tab, cards[3], cards[20], *cards[5:20])  # This wrong card goes unnoticed.

    tab.reload()
    tab.press("Menu", "Enter a game")
    pick(tab, cards[20])
    assert "was already in column 1" in tab.text("#entry-note")
    pick(tab, *cards[21:50], cards[51], cards[50])  # The last two are the wrong way round.
    tab.press("Play")
    assert tab.text("#entry-note") == "Column 1 has 7 cards, but a fresh deal has 8 there."
    pick(tab, cards[4])
    choose(tab, 10, 1)
    pick(tab, cards[51])
    tab.press("Play")
    assert tab.game == game
    assert tab.ask("Hint") == str(ss.plan(game))


def test_the_tall_columns_may_be_on_the_right(visit):
    tab, game = visit("#deal=1", DESKTOP), ss.Game.from_columns(ss.Game.deal(24).columns[::-1])
    tab.press("Menu", "Enter a game")
    tab.page.get_by_label("Tall right").check()
    tab.page.keyboard.type("".join(cards_of(game)).replace("T", "10").lower())
    tab.press("Play")
    assert tab.game == game


def test_a_game_under_way_has_columns_of_any_length(visit):
    tab = visit("#deal=1", DESKTOP)
    tab.press("Menu", "Enter a game")
    tab.page.get_by_label("Mid-game").check()
    tab.page.focus("#draft")
    tab.page.keyboard.type("khqhjhth9h8h7h6h5h4h3h")
    tab.keys("ArrowRight ArrowRight a h 2 s Backspace Enter")
    assert tab.text("#entry-note") == "Missing card 2H."
    tab.keys("2 h Enter")
    assert tab.game == game_of("KH QH JH TH 9H 8H 7H 6H 5H 4H 3H || AH 2H |||||||")


@pytest.mark.essential
def test_a_saved_game_goes_through_the_page_unchanged(tab):
    tab.press("Menu", "Paste or open")
    tab.page.set_input_files("#file", GOLDEN_GAME)
    game = ss.load(GOLDEN_GAME)
    tab.sees(f"Deal {game.deal_id}")
    assert tab.game == game
    with tab.page.expect_download() as download:
        tab.press("Menu", "Share or save", "Save the game as a file")
    assert download.value.path().read_bytes() == GOLDEN_GAME.read_bytes()


def test_what_is_shared_opens_again(tab):
    game = ss.Game.deal(1)
    tab.play(game, ss.hint(game))
    tab.press("Menu", "Share or save")
    start, position, line = (
        tab.page.input_value(f"#share-{name}") for name in ("start", "position", "line")
    )
    tab.press("Close")
    assert (start.endswith("#deal=1"), line) == (True, game.to_text())
    assert tab.another(position[position.index("#") :]).game == game
    for text, opened in (start, game.start), (position, game), (PILE, game_of(PILE)):
        tab.paste(text)
        assert tab.game == opened


def test_a_bad_paste_is_named_and_stays_text(tab):
    save = ss.Game.deal(24).to_dict()
    for text, fault in [
        (" ", "it is empty"),
        (PILE.replace("7S", MARKUP), f'column 3: unknown card "{MARKUP}"'),
        (PILE.replace("7S", "7H"), "duplicate card 7H, in column 1 and again in column 3"),
        ("AS | 2S", "expected 10 columns, found 2"),
        ("two words", "it is neither a saved game"),
        ("0", "deal 0 is out of range"),
        (json.dumps(save)[:90], "damaged JSON: EOF while parsing"),
        (json.dumps(save | {"version": 2}), "it needs a newer simple-simon"),
        (json.dumps(save | {"deal": MARKUP}), f'"{MARKUP}" is not a deal id'),
        (json.dumps(save | {"turns": [[[0, 1, 1]]]}), "move 1: 1-2 is illegal"),
        (json.dumps(save)[:-1] + ', "turns": [[[2, 5, 1]]]}', "duplicate field `turns`"),
        ('{"turns": ' + "[" * 5000, "recursion limit exceeded"),
    ]:
        tab.paste(text)
        assert fault in tab.text("#paste-fault")
        tab.keys("Escape")
    assert (tab.game, tab.page.locator("img").count()) == (ss.Game.deal(1), 0)


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        (f"#deal={MARKUP}", f'"{MARKUP}" is not a deal id'),
        (board(PILE.replace("7S", "")), "missing card 7S"),
        ("#board=%E0%A4%A", "unknown card"),
        ("#game=1", "it should end in #deal="),
    ],
)
def test_a_bad_address_is_named_and_loses_no_game(tab, address, fault):
    game = ss.Game.deal(1)
    tab.play(game, ss.hint(game))
    for it in tab.another(address), tab.open(address):
        it.sees("The address could not be opened")
        assert (fault in it.status, it.game) == (True, game)
