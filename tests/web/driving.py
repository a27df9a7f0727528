"""Drives the browser game in Chromium as a player would. ``SIMPLE_SIMON_PAGE`` names its file."""

import os
from pathlib import Path
from urllib.parse import quote

import pytest

from support import chromium, game_of

PHONE, ON_ITS_SIDE, DESKTOP = (360, 640), (640, 360), (1280, 720)

COLUMNS = """() => [...document.querySelectorAll("[data-column]")].map(column =>
    [...column.querySelectorAll("[data-card]")].map(card => card.dataset.card).join(" "))"""


def page_file():
    if not os.environ.get("SIMPLE_SIMON_PAGE"):
        pytest.skip("the page is not built: set SIMPLE_SIMON_PAGE to a file from tools/web")
    return Path(os.environ["SIMPLE_SIMON_PAGE"]).resolve(strict=True)


def board(game):
    return "#board=" + quote(game if isinstance(game, str) else game.to_text())


@pytest.fixture(scope="module")
def browser():
    page_file()
    yield from chromium()


@pytest.fixture
def visit(browser):
    """Opens the page in a new profile. It must raise no error, and make no request."""
    contexts, faults = [], []

    def visit(address="", size=PHONE, *, before=None, motion="reduce"):
        is_phone = size != DESKTOP
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=is_phone,
            is_mobile=is_phone,
            reduced_motion=motion,
        )
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda event: faults.append(event.error))
        own = (page_file().as_uri(), "blob:", "data:")
        context.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
        if before:
            context.add_init_script(before)
        return Tab(context, is_phone).open(address)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


class Tab:
    def __init__(self, context, is_phone):
        self.page, self.is_phone = context.new_page(), is_phone
        self.devtools = context.new_cdp_session(self.page)

    def open(self, address=""):
        self.page.goto(page_file().as_uri() + address)
        self.page.wait_for_selector("body.ready", state="attached")
        return self

    def another(self, address=""):
        return Tab(self.page.context, self.is_phone).open(address)

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body.ready", state="attached")

    @property
    def game(self):
        """The position on the table."""
        return game_of("|".join(self.page.evaluate(COLUMNS)))

    @property
    def status(self):
        return self.page.get_by_role("status").inner_text()

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def sees(self, words):
        self.page.get_by_text(words).locator("visible=true").first.wait_for()

    def press(self, *names):
        for name in names:
            button = self.page.get_by_role("button", name=name, exact=True)
            button.tap() if self.is_phone else button.click()

    def ask(self, *names):
        self.press(*names)
        self.page.wait_for_selector("#message[data-state=said]")
        return self.status

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def paste(self, text):
        self.press("Menu", "Paste or open")
        self.page.fill("#pasted", text)
        self.press("Open")

    def middle(self, selector):
        return self.page.evaluate(
            """selector => {
                const box = document.querySelector(selector).getBoundingClientRect();
                return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
            }""",
            selector,
        )

    def tap(self, card):
        finger = self.page.touchscreen.tap if self.is_phone else self.page.mouse.click
        finger(**self.middle(f'[data-card="{card}"]'))

    def drag(self, card, column):
        """To a column counted from 0, or with `None` to the foundations."""
        start = self.middle(f'[data-card="{card}"]')
        end = self.middle("#homes" if column is None else f'[data-column="{column + 1}"]')
        if self.is_phone:
            for kind, points in ("Start", [start]), ("Move", [end]), ("End", []):
                event = {"type": f"touch{kind}", "touchPoints": points}
                self.devtools.send("Input.dispatchTouchEvent", event)
        else:
            mouse = self.page.mouse
            mouse.move(**start), mouse.down(), mouse.move(**end, steps=2), mouse.up()

    def play(self, game, move):
        """Makes `move` on the table and in `game`."""
        self.drag(game.columns[move.src][-move.count], move.dst)
        game.push(move)

    def totals(self):
        """Each grade's games: played, won, unaided and at par."""
        self.press("Menu")
        rows = [row.split() for row in self.page.locator("#totals tr").all_inner_texts()]
        self.press("Close")
        return {name.lower(): [int(count) for count in counts] for name, *counts in rows}

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")
