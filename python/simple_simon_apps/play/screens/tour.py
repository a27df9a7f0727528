"""Shows a tour: a point at a time below the table, and then its moves."""

from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from ..table.widget import Table
from ..tours import Tour
from .parts import Command, Line, Page, keys

_OTHER_ROWS = 14
"""The header, the face of an open card, the label and the commands."""


class TourScreen(Page[bool]):
    """It changes no game. The result says whether to go back to a winnable position."""

    SECONDS_PER_MOVE = 1.2

    BINDINGS: ClassVar = keys(
        ("right,down,space,tab", "step(1)"),
        ("left,up,shift+tab", "step(-1)"),
        ("p", "play"),
        ("b", "go_back"),
        ("escape,enter,q,w,x", "close"),
    )

    def __init__(self, tour: Tour, can_go_back: bool = False) -> None:
        super().__init__()
        self._tour, self._scenes = tour, [*tour.points, *tour.moves]
        self._first_move = len(tour.points)
        self._lines = [Line(scene.text, "reason") for scene in tour.points]
        if tour.moves:
            self._lines.append(Line(tour.invitation, "reason"))
        self.table, self._label, self._play = Table(), Static(classes="label"), Command()
        self._at, self._can_go_back = 0, can_go_back

    def compose(self) -> ComposeResult:
        yield self.table
        yield Vertical(self._label, *self._lines, classes="reasons")
        with Horizontal(classes="commands"):
            yield Command("←", "Previous", "step(-1)")
            yield Command("→", "Next", "step(1)")
            yield self._play
            if self._can_go_back:
                yield Command("b", "Back to last winnable", "go_back")
            yield Command("Esc", "Close", "close")

    def on_mount(self) -> None:
        self._play.display = bool(self._tour.moves)
        self._show(0)
        if not self._first_move:
            self.action_play()

    def on_resize(self, event: events.Resize) -> None:
        """Lists all the points only if that leaves the table room."""
        width, height = event.size
        rows = sum(len(wrap(line.text, max(1, width - 4))) for line in self._lines)
        longest = max(len(column) for scene in self._scenes for column in scene.view.columns)
        self.set_class(rows + longest + _OTHER_ROWS <= height, "-listed")

    def _show(self, at: int) -> None:
        self._at, scene = at, self._scenes[at]
        self.table.show(scene.view)
        legend = [
            Content.assemble("   ", (f" {mark.sign} ", f"bold black on {mark.paper}"), f" {words}")
            for mark, words in scene.key
        ]
        self._label.update(Content.assemble((scene.label, "bold $accent"), *legend))
        for index, line in enumerate(self._lines):
            line.set_class(index == min(at, self._first_move), "current")
            if index == self._first_move:
                line.show(scene.text if at >= index else self._tour.invitation)
        if at == len(self._scenes) - 1:
            self.stop_playing()
        self._play.become("p", "Pause" if self.playing else f"Play {self._tour.name}", "play")

    def action_go_back(self) -> None:
        self.action_close(self._can_go_back)

    def action_step(self, step: int) -> None:
        self.stop_playing()
        self._show((self._at + step) % len(self._scenes))

    def action_play(self) -> None:
        if self.playing:
            self.action_step(0)
        elif self._tour.moves:
            self.playing = self.set_interval(self.SECONDS_PER_MOVE, self._play_next)
            is_paused = self._first_move <= self._at < len(self._scenes) - 1
            self._show(self._at if is_paused else self._first_move)

    def _play_next(self) -> None:
        if self.playing:
            self._show(self._at + 1)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Line):
            self.stop_playing()
            self._show(self._lines.index(event.widget))
