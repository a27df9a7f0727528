"""Plays the terminal game as a person does: it reads the screen, and sends keys and the mouse."""

import asyncio
import functools
from contextlib import asynccontextmanager

import pytest

import simple_simon as ss
from simple_simon._core import DEFAULT_MAX_MEMORY, Limits
from support import after

pytest.importorskip("textual")

from textual import events
from textual.geometry import Offset
from textual.keys import _character_to_key

from simple_simon_apps.play.app import SimpleSimonApp

SMALL, MEDIUM, LARGE = (80, 24), (120, 40), (160, 50)


class Player:
    """Events go to the app's own queue, as a terminal's do, and so may come in bursts."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.board = app, pilot, app.board

    @property
    def game(self):
        return self.board.game

    @property
    def view(self):
        return self.app.screen.table.view

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen's words, whatever lines they are on."""
        return " ".join(" ".join(self.lines).split())

    async def until(self, condition):
        for _ in range(6000):
            if condition():
                return
            await self.pilot.pause(0.01)
        pytest.fail("It did not happen. The screen:\n" + "\n".join(self.lines))

    async def sees(self, words):
        await self.until(lambda: " ".join(words.split()) in self.text)

    async def send(self, *all_events):
        for event in all_events:
            self.app.post_message(event)
        done = asyncio.Event()
        if self.app.call_later(done.set):
            await done.wait()
            await self.pilot.pause(0)

    async def press(self, *keys):
        await self.send(*map(_key, keys))

    async def type(self, text):
        await self.press(*("enter" if character == "\n" else character for character in text))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def mouse(self, *steps):
        await self.send(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind, (x, y) in steps))

    async def click(self, point, times=1):
        await self.mouse(*[(events.MouseDown, point), (events.MouseUp, point)] * times)

    async def click_on(self, words):
        """Clicks the lowest place on the screen that has those words."""
        await self.sees(words)
        y = max(y for y, line in enumerate(self.lines) if words in line)
        await self.click((self.lines[y].index(words), y))

    async def lift(self, start, end):
        await self.mouse((events.MouseDown, start), (events.MouseMove, end))

    async def drag(self, start, end):
        await self.lift(start, end)
        await self.mouse((events.MouseUp, end))

    def place(self, column, count=1):
        """Where the `count`-th card from the open end of a column is. `None` is the foundation."""
        places = self.app.screen.table.places
        if column is None:
            return places.foundation(0).offset
        cards = places.cards(column)
        return (cards[-count] if cards else places.slot(column)).offset + Offset(1, 0)

    async def by_keys(self, move):
        await self.press(str((move.src + 1) % 10))
        more = move.count - self.board.hand.held.cards
        target = "f" if move.dst is None else str((move.dst + 1) % 10)
        await self.press(*["up"] * more, *["down"] * -more, target)

    async def by_clicks(self, move):
        await self.click(self.place(move.src, move.count))
        await self.click(self.place(move.dst))

    async def by_dragging(self, move):
        await self.drag(self.place(move.src, move.count), self.place(move.dst))


def _key(name):
    if len(name) == 1:
        return events.Key("space" if name == " " else _character_to_key(name), name)
    return events.Key(name, None)


@asynccontextmanager
async def playing(game, folder, size=SMALL, max_nodes=None):
    """One run of the game."""
    app = SimpleSimonApp(game, folder, Limits(None, max_nodes, DEFAULT_MAX_MEMORY))
    async with app.run_test(size=size) as pilot:
        yield Player(app, pilot)


def piloted(scenario):
    """Makes a test of a coroutine."""

    @functools.wraps(scenario)
    def test(**fixtures):
        asyncio.run(scenario(**fixtures))

    return test


@functools.cache
def shortest_win(deal):
    return ss.solve(ss.Game.deal(deal), shortest=True).moves


def nearly_won(left, deal=2):
    """A deal with all but the last moves of its shortest win played."""
    return after(ss.Game.deal(deal), shortest_win(deal)[:-left])
