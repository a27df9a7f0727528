"""The page of ``solve --html``, in a real browser."""

import html
import json
import re

import pytest

import simple_simon as ss
from simple_simon_apps import cli as _cli
from support import LOST_DEAL, ONE_COLUMN, after, chromium, names, thrown_away

PHONES = [(320, 568), (390, 844), (568, 320)]
DESKTOP = (1280, 720)

NO_STUCK_CARD = (
    "KC | KD QD JS TC | 7S 6C 5H 4D 3H 2S AH | QS JD TS 9D 8D 7C 6D | "
    "QH JC TH 9S 8C 7H 6H 5S 4C 3S 2C AC | QC JH TD 9H 8S | 5C 4H 3C 2D AD | "
    "9C 8H 7D 6S 5D 4S 3D 2H AS | KS | KH"
)
"""A loss with neither reasons nor a best try, so that its page has one scene."""

LAYOUT = """() => {
  const box = element => element.getBoundingClientRect();
  const cards = [...document.querySelectorAll("[data-card]")];
  const numbers = [...document.querySelectorAll("#table > text")].map(box);
  return numbers.map(({ x, width, bottom }) => cards
    .filter(card => box(card).top > bottom - 4 && box(card).left < x + width / 2)
    .filter(card => box(card).right > x + width / 2)
    .sort((a, b) => box(a).top - box(b).top)
    .map(card => card.dataset.card));
}"""

BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"

BOXES_IN_EVERY_SCENE = """() => scenes.map((_, index) => {
  const slider = document.getElementById("slider");
  slider.value = index;
  slider.dispatchEvent(new Event("input"));
  const table = document.getElementById("table").getBoundingClientRect();
  const cards = [...document.querySelectorAll("[data-card] rect")];
  return JSON.stringify([
    cards.every(card => card.getBoundingClientRect().bottom <= table.bottom),
    ...["table", "slider", "next", "list"].map(id => document.getElementById(id))
      .map(element => element.getBoundingClientRect()),
  ]);
})"""


@pytest.fixture(scope="module")
def browser():
    yield from chromium()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The pages of a win and of a loss, by deal."""
    folder = tmp_path_factory.mktemp("pages")
    paths = {deal: folder / f"{deal}.html" for deal in (24, LOST_DEAL)}
    for deal, path in paths.items():
        _cli.run(["solve", str(deal), "--html", str(path)])
    return paths


@pytest.fixture
def visit(browser):
    """Opens a file, which must raise no error and ask for nothing else."""
    pages, faults = [], []

    def visit(path, size=DESKTOP, **options):
        options = {"reduced_motion": "reduce", "has_touch": size in PHONES, **options}
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, is_mobile=size in PHONES, **options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.clock.install()
        page.clock.pause_at("2100-01-01")
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def win(cli):
    return [ss.Move(**move) for move in json.loads(cli("solve", 24, "--json").out)["moves"]]


def table(page):
    """The columns as they are drawn."""
    return tuple(map(tuple, page.evaluate(LAYOUT)))


def label(page):
    return page.inner_text("#caption b")


def tinted(page, tint):
    found = page.locator(f"[data-card].{tint}").evaluate_all("gs => gs.map(g => g.dataset.card)")
    return set(map(ss.Card.parse, found))


def test_each_move_is_shown_and_played(visit, files, win):
    page, game = visit(files[24], PHONES[0]), ss.Game.deal(24)
    for move in win:
        assert (table(page), page.inner_text(".move")) == (names(game), game.describe(move))
        page.keyboard.press("ArrowRight")
        game.push(move)
    assert (table(page), page.is_disabled("#next")) == (names(game), True)
    assert "Won in 67 moves" in page.inner_text("#caption")


@pytest.mark.parametrize(
    ("deal", "sizes"), [(24, PHONES), (LOST_DEAL, PHONES), (24, [DESKTOP])], ids=str
)
def test_the_page_fits_and_stands_still(visit, files, deal, sizes):
    page = visit(files[deal], sizes[0])
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        assert page.evaluate("document.documentElement.scrollWidth") == width
        cloth, slider, *buttons = page.locator("#table, nav > *").evaluate_all(BOXES)
        assert (len({box["y"] for box in buttons}), slider["width"] >= 240) == (1, True)
        for box in cloth, slider, *buttons:
            assert min(box["width"], box["height"]) >= 44
            assert box["bottom"] <= height + 1
        (rank,) = page.locator("[data-card='8D'] text").evaluate_all(BOXES)
        assert rank["height"] >= 14
        (boxes,) = set(page.evaluate(BOXES_IN_EVERY_SCENE))
        assert json.loads(boxes)[0], "a card hangs over the table's edge"


@pytest.mark.parametrize("size", [PHONES[0], DESKTOP], ids=str)
def test_the_list_leads_to_a_move_and_a_reload_stays_there(visit, files, win, cli, size):
    page = visit(files[24], size)
    headings = re.findall("Step .*", cli("solve", 24).out)
    assert page.locator("#list h2").all_inner_texts()[:-1] == headings
    page.locator("#list li button").nth(40).click()
    assert page.locator("#table").bounding_box()["y"] >= 0
    page.reload()
    assert table(page) == names(after(ss.Game.deal(24), win[:40]))
    assert (label(page), page.inner_text("[aria-current=true] i")) == ("Move 41 of 67", "41")
    page.locator("#list h2 button").nth(1).click()
    assert headings[1] in page.inner_text("#caption")


@pytest.mark.parametrize("size", [PHONES[1], DESKTOP], ids=str)
def test_a_tall_screen_keeps_the_current_move_in_view(visit, files, size):
    page = visit(files[24], size)
    for place in "50", "20":
        page.fill("#slider", place)
        pane, row = page.locator("#list, [aria-current=true]").evaluate_all(BOXES)
        assert pane["top"] <= row["top"] < row["bottom"] <= pane["bottom"] <= size[1]
    assert page.evaluate("document.documentElement.scrollHeight") == size[1]


def test_the_buttons_the_keys_and_the_address(visit, files):
    page = visit(files[24], PHONES[1], reduced_motion="no-preference")
    for button, key, place in [
        ("#last", "End", "Won"),
        ("#back", "ArrowLeft", "Move 67 of 67"),
        ("#first", "Home", "Move 1 of 67"),
        ("#next", "ArrowRight", "Move 2 of 67"),
    ]:
        before = page.input_value("#slider")
        page.click(button)
        clicked = label(page)
        page.fill("#slider", before)
        page.keyboard.press(key)
        assert clicked == label(page) == place
    for fragment, place in ("999", "Won"), ("nonsense", "Move 1 of 67"):
        page.goto(f"{files[24].as_uri()}#{fragment}")
        page.reload()
        assert label(page) == place


def test_autoplay(visit, files):
    page = visit(files[24], PHONES[1])
    page.click("#play")
    page.clock.run_for(3500)
    assert (label(page), page.inner_text("#play")) == ("Move 5 of 67", "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert (label(page), page.inner_text("#play")) == ("Move 5 of 67", "Play")
    page.select_option("#pace", label="Fast")
    page.fill("#slider", "60")
    page.click("#play")
    page.clock.run_for(2500)
    assert (label(page), page.inner_text("#play")) == ("Won", "Play")


def test_a_loss_marks_each_reason_and_plays_its_best_try(visit, files):
    page, game = visit(files[LOST_DEAL], PHONES[1], color_scheme="dark"), ss.Game.deal(LOST_DEAL)
    why = ss.explain(game)
    assert str(why).startswith(page.inner_text(".text"))
    for reason in why.reasons:
        page.tap("#next")
        assert (page.inner_text(".text"), table(page)) == (str(reason), names(game))
        assert (tinted(page, "stuck"), tinted(page, "buried")) == ({reason.card}, reason.buried)
    page.tap("#play")
    assert label(page) == f"Move 1 of {len(why.best_try)}"
    page.clock.run_for(1000 * len(why.best_try))
    end = after(game, why.best_try)
    assert (table(page), tinted(page, "left")) == (names(end), end.pinned)


@pytest.mark.parametrize(
    "layout", [ONE_COLUMN, "|" * 9, NO_STUCK_CARD], ids=["one column", "won", "no stuck card"]
)
def test_odd_tables(visit, cli, tmp_path, layout):
    cli("solve", "-", "--html", tmp_path / "page.html", stdin=layout)
    page = visit(tmp_path / "page.html", PHONES[1])
    assert table(page) == names(ss.Game.parse(layout))
    page.locator("#list li button").last.tap()
    assert page.is_disabled("#next")


def test_a_preview_that_runs_no_scripts_has_the_moves_and_no_dead_buttons(browser, files, win):
    page = browser.new_page(java_script_enabled=False)
    page.goto(files[24].as_uri())
    assert page.locator("#list small").all_inner_texts()[:-1] == list(map(str, win))
    assert (page.is_visible("#marks .from"), page.is_visible("#play")) == (True, False)
    page.close()


def test_the_page_is_one_file(files):
    for path in files.values():
        assert not re.search(r"\b(src|href)=|url\(|@import|//\w", path.read_text("utf-8"))


def test_the_page_has_symbols_whatever_the_terminal(cli, tmp_path, files, monkeypatch):
    monkeypatch.setattr(
        "simple_simon_apps.cli.output.printable", lambda it, _: ss._core.in_ascii(it)
    )
    for deal in 24, LOST_DEAL:
        assert cli("solve", deal, "--html", tmp_path / "page.html").out.isascii()
        assert (tmp_path / "page.html").read_bytes() == files[deal].read_bytes()


def test_a_loss_whose_details_reach_a_limit_still_gets_words_and_a_page(cli, tmp_path):
    for nodes in (int(1.3**power) for power in range(99)):
        code, out, err = cli(
            "solve", LOST_DEAL, "--max-nodes", nodes, "--html", tmp_path / "page.html"
        )
        if (tmp_path / "page.html").exists():
            break
    assert (code, "not explained in full" in err) == (3, True)
    words = html.unescape(re.sub("<.*?>", "", (tmp_path / "page.html").read_text("utf-8")))
    assert (out.splitlines()[1] in words, "the node limit was reached" in words) == (True, True)


def test_no_page_without_a_verdict(cli, tmp_path):
    code, _, err = cli("solve", LOST_DEAL, "--max-nodes", 0, "--html", tmp_path / "page.html")
    assert (code, "was not written" in err, list(tmp_path.iterdir())) == (4, True, [])


def test_a_review_steps_through_the_losing_turn_and_then_the_better_plan(cli, visit, tmp_path):
    game, losing = thrown_away()
    game.save(tmp_path / "game.json")
    assert cli("review", tmp_path / "game.json", "--html", tmp_path / "page.html").code == 3
    before, page = after(game.start, game.history[:losing]), visit(tmp_path / "page.html")
    assert (table(page), label(page)) == (names(before), f"Turn {losing + 1}")
    page.click("#next")
    assert table(page) == names(after(before, [game.history[losing]]))
    assert str(ss.review(game)) in page.inner_text("#caption")
    assert tinted(page, "stuck")
    page.click("#next")
    _, _, plan, _ = ss._core.review(game, ss._core.Limits(None, None, None).budget())
    for played in range(len(plan) + 1):
        page.click("#next")
        assert table(page) == names(after(before, plan[:played]))
    page.click("#next")
    costs = [note.cost or 0 for note in ss.annotate(game)]
    assert label(page) == f"Turn {costs.index(max(costs)) + 1}"
