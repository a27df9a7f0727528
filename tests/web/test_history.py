"""Finished games, the statistics, and the backup. ``golden/browser-backup-1.json`` is one."""

import json
import re

import pytest

import simple_simon as ss
from support import TESTS, after
from web.driving import holding

BACKUP = TESTS / "golden" / "browser-backup-1.json"
ITEMS = json.loads(BACKUP.read_text())["items"]
GAMES = [
    ("Deal 1", "6 Mar 2027 · Expert · Unfinished after 1 move"),
    ("Deal 19", "5 Mar 2027 · Hard · Lost after 6 moves"),
    ("Deal 24", "4 Mar 2027 · Easy · Won, 2 over par"),
]


def as_stored(items):
    return {f"simple-simon:{key}": value for key, value in items.items()}


def backup_of(tab):
    with tab.page.expect_download() as download:
        tab.press("Menu", "Back up")
    tab.press("Close")
    return download.value.path().read_text()


def restore(tab, contents, *way):
    """Says what the page said."""
    contents = contents if isinstance(contents, bytes) else contents.encode()
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Menu", *(way or ["Restore"]))
    chooser.value.set_files({"name": "<b>.json", "mimeType": "text/plain", "buffer": contents})
    tab.page.wait_for_selector(".fault:not(:empty), body:not(:has(dialog[open]))", state="attached")
    faults = "".join(tab.page.locator(".fault").all_inner_texts())
    if faults:
        tab.press("Close")
    return faults or tab.status


def with_items(items):
    return json.dumps({"format": "simple-simon-backup", "version": 1, "items": items})


@pytest.fixture
def veteran(visit):
    """A phone that holds what the golden backup does."""
    return visit("#deal=2", before=holding(as_stored(ITEMS)), timezone_id="UTC")


def test_a_win_is_kept_with_its_date_grade_and_result_and_can_be_reviewed(visit):
    tab, game = visit("#deal=1", timezone_id="UTC"), ss.Game.deal(24)
    win = ss.solve(game, shortest=True).moves
    tab.page.clock.set_system_time("2027-03-04T12:00:00Z")
    tab.paste(after(game, win[:-1]).to_text("json"))
    tab.sees(f"par {len(win)}")
    tab.press("Finish", "Undo", "Redo", "Undo", "Undo")
    tab.page.clock.set_system_time("2027-03-09T12:00:00Z")
    later = tab.another("#deal=2")
    later.press("Menu", re.compile("^Deal 24"), "Review")
    later.sees("this win took no more")
    assert later.kept() == [("Deal 24", "4 Mar 2027 · Easy · Won at par")]


def test_a_game_is_deleted_only_on_request_and_can_be_brought_back(veteran):
    assert veteran.kept() == GAMES
    veteran.press("Menu", "Delete", "Bring back", "Close")
    assert veteran.kept() == GAMES
    veteran.press("Menu", re.compile("^Deal 24"), "Menu")
    veteran.press(veteran.page.get_by_role("button", name="Delete").last, "Close")
    veteran.reload()
    assert (veteran.kept(), veteran.totals()["easy"][1]) == (GAMES[:2], 1)


def test_a_long_history_is_listed_in_parts(visit):
    items = {f"game:{i}": ITEMS["game:3-3"] | {"updated": i} for i in range(205)}
    tab = visit("#deal=2", before=holding(as_stored(items)))
    tab.press("Menu", "Older games")
    assert tab.page.locator("#games li").count() == 205


def test_the_statistics_show_the_moves_over_par_and_their_trend(visit):
    score = {"version": 1, "grade": "easy", "par": 60, "moves": 60}
    overs = [20, 16, 7, 4]
    items = {f"score:{9 - i}": score | {"first": 60 + it, "won": i} for i, it in enumerate(overs)}
    tab = visit("#deal=1", before=holding(as_stored(items)))
    tab.press("Menu")
    assert tab.text("#totals tr:first-child").split() == ["Easy", "4", "4", "0", "0", "11.8"]
    tab.sees("Moves over par: 5.5 in your last 2 wins, and 18.0 in the 2 before.")
    assert tab.page.get_attribute("#bars", "aria-label").endswith("20, 16, 7, 4")


@pytest.mark.parametrize(
    "way",
    [pytest.param(["Restore"], marks=pytest.mark.essential), ["Paste or open", "Choose a file"]],
)
def test_a_backup_is_restored_whole_and_written_again_alike(visit, way):
    tab = visit("#deal=2", timezone_id="UTC")
    said = restore(tab, BACKUP.read_text(), *way)
    assert said == "Restored 3 games and the statistics of 3 deals."
    assert (tab.kept(), backup_of(tab)) == (GAMES, BACKUP.read_text())
    assert tab.page.locator("body.four-colours").count() == 0
    assert restore(tab, BACKUP.read_text(), *way).startswith("Restored 0 games and the stat")
    assert backup_of(tab) == BACKUP.read_text()


def test_restoring_keeps_the_longer_copy_of_a_game_or_both_lines(visit, veteran):
    other = visit("#deal=2", before=holding(as_stored(ITEMS)))
    start = ss.Game.from_dict(ITEMS["game:1-1"]["game"])
    first, second = start.copy(), start.copy()
    for tab, game, choice in (veteran, first, 0), (other, second, -1):
        tab.press("Menu", re.compile("^Deal 1 "))
        tab.play(game, game.legal_moves[choice])
        tab.paste("2")
    mine, theirs = backup_of(veteran), backup_of(other)

    fresh = visit("#deal=2")
    for text, count in (BACKUP.read_text(), 3), (mine, 3), (BACKUP.read_text(), 3), (theirs, 4):
        restore(fresh, text)
        assert len(fresh.kept()) == count
    restore(fresh, theirs)
    games = [
        it["game"] for key, it in json.loads(backup_of(fresh))["items"].items() if "1-1" in key
    ]
    assert {ss.Game.from_dict(it).history for it in games} == {first.history, second.history}
    assert len(games) == 2


def test_restoring_keeps_the_best_of_each_score_and_this_browsers_settings(veteran):
    ours = ITEMS["score:24"]
    theirs = ours | {"moves": 67, "unaided": None, "first": 80, "won": ours["won"] - 1}
    settings = {"version": 1, "fourColours": True, "light": True}
    restore(veteran, with_items({"score:24": theirs, "settings": settings}))
    items = json.loads(backup_of(veteran))["items"]
    assert items["score:24"] == theirs | {"unaided": ours["unaided"]}
    assert items["settings"] == settings | {"fourColours": False}


def test_what_version_1_stored_goes_through_a_backup(visit):
    old = visit(before=holding(json.loads((TESTS / "golden" / "browser-1.json").read_text())))
    old.paste("2")
    new = visit("#deal=2")
    restore(new, backup_of(old))
    assert (new.kept(), new.totals()) == (old.kept(), old.totals())
    assert len(new.kept()) == 2


def test_a_bad_backup_is_named_and_changes_nothing(veteran):
    text, stored = BACKUP.read_text(), veteran.stored()
    for contents, fault in [
        (text[:900], "the backup is damaged or cut short"),
        (text.replace('"version": 1', '"version": 2', 1), "the backup needs a newer page"),
        (with_items([]), "the backup is damaged"),
        ('["simple-simon-backup"]', "the backup is damaged"),
        (ss.Game.deal(1).to_text("json"), "it is not a backup of this game"),
        (bytes(range(256)), "it is not a backup of this game"),
        ("", "it is not a backup of this game"),
    ]:
        assert restore(veteran, contents) == f"<b>.json could not be opened: {fault}."
    assert veteran.stored() == stored


def test_the_sound_part_of_a_backup_is_restored(visit):
    game = ITEMS["game:1-1"]
    illegal = game | {"game": game["game"] | {"turns": [[[0, 1, 1]]]}}
    bad = {"game:a": illegal, "game:b": game | {"version": 3}, "game:c": None, "tab": game}
    tab = visit("#deal=2")
    said = restore(tab, ("\ufeff" + with_items(ITEMS | bad)).encode("utf-16-le"))
    assert said.startswith("Restored 3 games")
    assert said.endswith("Left out as damaged, or as needing a newer page: 4 items.")
    assert tab.stored().keys() == as_stored(ITEMS).keys()


def test_a_backup_that_does_not_fit_says_so(visit):
    tab = visit("#deal=2")
    tab.page.evaluate("""() => { for (let size = 1 << 23; size; size >>= 1)
        try { localStorage.setItem("filler" + size, "x".repeat(size)) } catch {} }""")
    assert restore(tab, BACKUP.read_text()).endswith("could not store 7 items, so keep the file.")
