"""Drives the browser game in Chromium as a player would. ``SIMPLE_SIMON_PAGE`` names its file."""

import json
import math
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from support import chromium, game_of

PHONE, TALL_PHONE, ON_ITS_SIDE, DESKTOP = (360, 640), (390, 750), (640, 360), (1280, 720)

UNRATED = """
    window.Worker = class extends Worker {
        postMessage(message) {
            if (message.grade) this.onmessage({ data: { error: "" } });
            else super.postMessage(message);
        }
    };
"""
"""Workers that leave out the grade and the par, which cost more than all the advice."""

COLUMNS = """() => [...document.querySelectorAll("[data-column]")].map(column =>
    [...column.querySelectorAll("[data-card]")].map(card => card.dataset.card).join(" "))"""


def page_file():
    if not os.environ.get("SIMPLE_SIMON_PAGE"):
        pytest.skip("the page is not built: set SIMPLE_SIMON_PAGE to a file from tools/web")
    return Path(os.environ["SIMPLE_SIMON_PAGE"]).resolve(strict=True)


def holding(items):
    """A script that puts `items` into an empty `localStorage`."""
    texts = {key: it if isinstance(it, str) else json.dumps(it) for key, it in items.items()}
    fill = f"Object.assign(localStorage, {json.dumps(texts)})"
    return f"if (location.href != 'about:blank' && !localStorage.length) {fill};"


def face(card):
    """`10♥`, as the page writes it."""
    return str(card).replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠"))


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

    def visit(address="", size=PHONE, *, before=None, motion="reduce", host=None, **options):
        is_phone = size != DESKTOP
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=is_phone,
            is_mobile=is_phone,
            reduced_motion=motion,
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda event: faults.append(event.error))
        own = (host or page_file().as_uri(), "blob:", "data:")
        context.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
        if before:
            context.add_init_script(before)
        return Tab(context, is_phone, host).open(address)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


class Tab:
    def __init__(self, context, is_phone, host=None):
        self.page, self.is_phone = context.new_page(), is_phone
        self.url = host or page_file().as_uri()
        self.last_press = (math.inf, math.inf), 0
        self.devtools = context.new_cdp_session(self.page)

    def open(self, address=""):
        self.page.goto(self.url + address)
        self.page.wait_for_selector("body.ready", state="attached")
        return self

    def another(self, address=""):
        return Tab(self.page.context, self.is_phone, self.url).open(address)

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

    def button(self, name):
        """In the dialog, if one is open. The name may be a pattern."""
        screen = self.page.locator("//dialog[@open] | //main[not(//dialog[@open])]")
        return screen.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        self.page.bring_to_front()  # A tab behind another draws only once a second.
        for name in names:
            button = self.button(name) if isinstance(name, str | re.Pattern) else name
            button.scroll_into_view_if_needed()
            box = button.bounding_box()
            with self.deliberately(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2):
                button.tap() if self.is_phone else button.click()

    @contextmanager
    def deliberately(self, x, y):
        """Leaves a pause before a press that would otherwise make a double tap with the last."""
        place, when = self.last_press
        if math.dist(place, (x, y)) < 24:
            time.sleep(max(0, when + 0.5 - time.monotonic()))
        yield
        self.last_press = (x, y), time.monotonic()

    def touch(self, kind, *points, at=None):
        """One event of the fingers: "Start", "Move" or "End". `at` is its time, in seconds."""
        fingers = [{**point, "id": i} for i, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self.devtools.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))

    def swipe(self, *points):
        self.touch("Start", points[0])
        for point in points[1:]:
            self.touch("Move", point)
        self.touch("End")

    def plan(self):
        """The second step of a hint."""
        self.ask("Hint")
        return self.ask("Hint")

    def review(self):
        """Opens the review, and gives each turn's cost once all have come."""
        self.press("Menu", "Review")
        self.page.wait_for_selector("#review[aria-busy=false]")
        return self.page.eval_on_selector_all("[data-turn]", "it => it.map(it => it.dataset.cost)")

    def shared(self):
        self.press("Menu", "Share or save")
        texts = [field.input_value() for field in self.page.locator("#share input").all()]
        self.press("Close")
        return texts

    def kept(self):
        """The menu's list of games, each as its title and its facts."""
        self.press("Menu")
        rows = self.page.locator("#games li > :first-child").all_inner_texts()
        self.press("Close")
        return [tuple(part.strip() for part in row.split("\n")) for row in rows]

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
        point = self.middle(f'[data-card="{card}"]')
        with self.deliberately(**point):
            finger(**point)

    def drag(self, card, column):
        """To a column counted from 0, or with `None` to the foundations."""
        start = self.middle(f'[data-card="{card}"]')
        end = self.middle("#homes" if column is None else f'[data-column="{column + 1}"]')
        if self.is_phone:
            with self.deliberately(**start):
                self.swipe(start, end)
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
        return {name.lower(): [int(count) for count in counts] for name, *counts, _ in rows}

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")
