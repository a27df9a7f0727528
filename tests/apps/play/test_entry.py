"""Entering a position."""

import pytest

import simple_simon as ss
from apps.play.driving import piloted, playing
from simple_simon._game import _TEXT_FORMATS as TEXT_FORMATS
from simple_simon_apps.games import face
from simple_simon_apps.play.draft import Draft
from simple_simon_apps.play.table.view import Mark
from support import LOST_DEAL, PILE, game_of


def typed(text):
    draft = Draft()
    for character in text:
        draft.type(character)
    return draft


def names(draft):
    return "|".join(" ".join(map(str, column)) for column in draft.columns).rstrip("|")


@piloted
async def test_a_typed_position_goes_straight_to_the_verdict_and_a_hint(tmp_path):
    text = ss.Game.deal(24).to_text().lower().replace("t", "10").replace(" | ", "\n")
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.type("e" + text[:-3])
        await player.sees("1 card still to place")
        await player.press("ctrl+d")
        await player.sees("Still to place: A♠.")
        await player.press("escape")
        await player.sees("Deal 1")
        await player.type("e\nas\n")
        await player.sees("This can be won.")
        await player.sees("● winnable")
        assert player.game == ss.Game.deal(24)
        await player.press("enter")
        assert player.game.history == (ss.hint(ss.Game.deal(24)),)
        await player.press("u")
    async with playing(ss.Game.deal(24), tmp_path) as player:
        assert player.game.deal_id == "24"


@piloted
async def test_clicking_the_cards_in(tmp_path):
    game = game_of("KS QS JS TS 9S 8S 7S | 5S 6S || 4S 3S 2S AS ||||||")
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.click_on("Enter position")
        await player.sees("52 cards still to place")
        pack = player.app.screen.query_one("_Pack").region
        for column, cards in enumerate(game.columns[:4]):
            await player.click(player.place(column))
            for card in cards:
                row = player.lines[pack.y + 3]
                await player.click((row.index(face(card)), pack.y + 3))
        assert ("♠" in player.lines[pack.y + 3], player.lines[pack.y].count("♣")) == (False, 13)
        await player.drag(player.place(1), player.place(2))
        await player.drag(player.place(2), player.place(1))
        await player.click_on("Done")
        await player.sees("This can be won.")
        assert player.game == game


@piloted
async def test_a_pasted_loss_is_explained_at_once(tmp_path):
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.press("e")
        await player.paste(ss.Game.deal(LOST_DEAL).to_text().replace("2H", "ZZ"))
        await player.sees("'ZZ'")
        await player.paste(ss.Game.deal(LOST_DEAL).table().replace("\n", "\r"))
        await player.press("enter")
        await player.sees("Why it is lost")
        assert player.game == ss.Game.deal(LOST_DEAL)


def test_spellings_and_corrections():
    assert names(typed("4c, 10H t♠|qd/a♥")) == "4C TH TS|QD|AH"
    draft = typed("4c 5c 6c")
    draft.go_to(0, 2)
    draft.erase()
    draft.paste("7d 8d\n")
    assert names(draft) == "4C 7D 8D 6C"
    with pytest.raises(ss.ParseError, match="'4x' is not a card"):
        draft.paste("9c 4x")
    assert names(draft) == "4C 7D 8D 6C"


DEAL = ss.Game.deal(24).to_text()


@pytest.mark.parametrize(
    ("right", "wrong", "question", "answer"),
    [
        ("4C", "4S", "The 4♠ is in columns 1 and 2. Which one is the missing 4♣?", "1"),
        ("AS", "4C", "The 4♣ is in columns 1 and 10. Which one is the missing A♠?", "0"),
        ("3C", "8C", "in column 1 more than once. Which one is the missing 3♣?", "up"),
        ("8C", "3C", "in column 1 more than once. Which one is the missing 8♣?", "down"),
        ("QH", "QH 2H", "The 2♥ is in columns 1 and 7. Which one is too many?", "1"),
    ],
)
@piloted
async def test_a_slip_is_marked_and_asked_about(tmp_path, right, wrong, question, answer):
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.type("e" + DEAL.replace(right, wrong).replace(" | ", "\n") + "\n\n\n5")
        await player.sees(question)
        assert player.view.marks == {ss.Card.parse(wrong[-2:]): Mark.STUCK}
        await player.press(answer, "enter")
        await player.sees("This can be won.")
        assert player.game.columns == ss.Game.deal(24).columns


@pytest.mark.parametrize("separator", [" | ", "\r"])
@piloted
async def test_two_pasted_slips_are_settled_by_clicks(tmp_path, separator):
    text = DEAL.replace("KS", "AS").replace("6D", "3D").replace(" | ", separator)
    async with playing(ss.Game.deal(1), tmp_path) as player:
        await player.press("e")
        await player.paste(text)
        await player.press("ctrl+d", "escape", "ctrl+d")
        await player.sees("The A♠ is in columns 1 and 10. Which one is the mistake?")
        await player.click(player.place(0))
        await player.sees("Missing: 6♦ and K♠.")
        await player.press("k", "s", "ctrl+d")
        await player.sees("Which one is the missing 6♦?")
        await player.click(player.place(1))
        await player.press("enter")
        await player.sees("This can be won.")
        assert player.game.columns == ss.Game.deal(24).columns


@pytest.mark.parametrize("run", ["K♠–10♠", "ks-ts", "KS - QS-10S"])
def test_a_run_is_typed_or_pasted_by_its_ends(run):
    pasted = Draft()
    pasted.paste(f"4c {run} 2h")
    assert names(typed(f"4c {run} 2h")) == names(pasted) == "4C KS QS JS TS 2H"


def test_backspace_takes_back_the_dash_of_a_run():
    draft = typed("ks-")
    draft.erase()
    draft.paste("7s")
    assert names(draft) == "KS 7S"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x", "'x' is not a card"),
        ("4x", "'4x' is not a card"),
        ("1s", "'1s' is not a card"),
        ("11", "'11' is not a card"),
        ("ß", "'ß' is not a card"),
        ("-", "'-' is not a card"),
        ("ks-7h", "K♠–7♥ is not a run"),
        ("7s-ks", "7♠–K♠ is not a run"),
        ("ks-|", "The run from the K♠ has no last card"),
        ("4|", "The 4 has no suit yet"),
        ("", "no card on the table"),
        ("4c 5h", "Still to place: 24 cards"),
    ],
)
def test_bad_input(text, message):
    with pytest.raises(ss.ParseError, match=message):
        typed(text).game()


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_every_format_can_be_pasted(format):
    for game in ss.Game.deal(24), game_of(PILE):
        draft = typed("4c")
        draft.paste(game.to_text(format))
        assert draft.game() == game
