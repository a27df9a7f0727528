"""Games that come from elsewhere: tapped in, pasted, in a file, or in the address."""

import json
import re

import pytest

import simple_simon as ss
from support import PILE, TESTS, game_of, names
from web.driving import DESKTOP, TALL_PHONE, board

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
    assert tab.plan() == str(ss.plan(game))


def test_a_gap_moves_the_later_cards_on_into_the_next_columns_and_back(visit):
    tab, game = visit("#deal=1", TALL_PHONE), ss.Game.deal(24)
    cards = cards_of(game)
    tab.press("Menu", "Enter a game")
    pick(tab, *(card for card in cards[:27] if card != "JH"))
    choose(tab, 1, 6)
    tab.press("Insert gap")
    pick(tab, "JH", cards[27], cards[51], *cards[28:40])  # One is too many.
    choose(tab, 4, 5)
    tab.press("Remove")
    choose(tab, 6, 4)
    pick(tab, *cards[40:])
    tab.press("Play")
    assert tab.game == game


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


def test_a_file_shares_no_path_but_a_number_and_a_line_that_open_again(visit):
    tab, game = visit("#deal=1", TALL_PHONE), ss.Game.deal(1)
    tab.play(game, ss.hint(game))
    assert tab.shared() == ["1", game.to_text()]
    for text, opened in ("1", game.start), (game.to_text(), game):
        tab.paste(text)
        assert tab.game == opened


@pytest.mark.essential
def test_every_board_in_the_manual_can_be_pasted(tab):
    pages = [TESTS.parent / "docs" / name for name in ("boards.md", "reference.md")]
    boards = re.findall(r"```text.*\n([^`]*)```", "".join(it.read_text("utf-8") for it in pages))
    assert len(boards) >= 3
    for text in boards:
        tab.paste("2")
        tab.paste(text)
        assert tab.game == ss.Game.parse(text)


def test_every_file_among_the_fixtures_opens_as_in_the_commands(tab, tmp_path):
    kinds = ".pso", ".kpat", ".json", ".txt", ".csv", ".board"
    files = [path for path in (TESTS / "fixtures").rglob("*") if path.suffix in kinds]
    for encoding in "utf-16", "cp1252":
        files.append(tmp_path / encoding)
        files[-1].write_text("Partie célèbre\n" + ss.Game.deal(5).to_text("fc-solve"), encoding)
    for path in files:
        tab.press("Menu", "Paste or open")
        tab.page.set_input_files("#file", path)
        found = game_or_error(path.read_bytes())
        if isinstance(found, ss.Game):
            tab.page.wait_for_selector("#pasted", state="hidden")
            assert tab.game == found, path
        else:
            tab.page.wait_for_selector("#paste-fault:not(:empty)")
            assert says(tab, found), path
            tab.keys("Escape")


def game_or_error(data):
    try:
        return ss.Game.parse(data)
    except ss.ParseError as error:
        return error


def says(tab, error):
    return " ".join(str(error).split())[1:] in " ".join(tab.text("#paste-fault").split())


def test_a_bad_paste_gets_the_commands_message_and_stays_text(tab):
    save = ss.Game.deal(24).to_dict()
    for text in [
        " ",
        PILE.replace("7S", MARKUP),
        PILE.replace("7S", "7H"),
        "AS | 2S",
        "two words",
        json.dumps(save)[:90],
        json.dumps(save | {"version": 2}),
        json.dumps(save | {"deal": MARKUP}),
        json.dumps(save | {"turns": [[[0, 1, 1]]]}),
        json.dumps(save)[:-1] + ', "turns": [[[2, 5, 1]]]}',
        '{"turns": ' + "[" * 5000,
    ]:
        tab.paste(text)
        assert says(tab, game_or_error(text)), text
        tab.keys("Escape")
    tab.paste("0")
    assert says(tab, "deal 0 is out of range")
    assert (tab.game, tab.page.locator("img").count()) == (ss.Game.deal(1), 0)


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        (f"#deal={MARKUP}", f"'{MARKUP}' is not a deal id"),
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
