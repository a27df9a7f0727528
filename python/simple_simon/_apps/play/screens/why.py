"""Why a game is lost: a reason at a time below the table, and then the best try."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from .... import Card, Game, Move
from ...._analysis.explain import Details, Explanation
from ...._limits import OPTIONS, Limit, reached
from ...._words import Role, Text, count
from ...games import along
from ..table.view import Mark, View
from ..table.widget import Table
from .parts import Command, Line, Page, keys

_MARKS = {
    Role.STUCK: Mark.STUCK,
    Role.BURIED: Mark.NEEDED,
    Role.NEEDED: Mark.NEEDED,
    Role.NAMED: Mark.NAMED,
}
_LEGEND = {Mark.STUCK: "stuck", Mark.NEEDED: "what it needs", Mark.NAMED: "also named"}
_OTHER_ROWS = 14
"""The header, the face of an open card, the label and the commands."""


@dataclass(frozen=True)
class _Scene:
    label: str
    text: str
    view: View


class WhyScreen(Page[bool]):
    """The best try is played on a copy. The result says whether to go back to a winnable game."""

    SECONDS_PER_MOVE = 0.8

    BINDINGS: ClassVar = keys(
        ("right,down,space,tab", "step(1)"),
        ("left,up,shift+tab", "step(-1)"),
        ("p", "play"),
        ("b", "close(True)"),
        ("escape,enter,q,w", "close"),
    )

    def __init__(self, game: Game, why: Explanation, view: View, can_go_back: bool) -> None:
        super().__init__()
        found = why._details()
        limit = found if isinstance(found, Limit) else None
        heart, reasons, moves, ending = Details(why._text) if isinstance(found, Limit) else found
        note = f" There are no details, as {reached(limit, OPTIONS)}." if limit else ""
        self._scenes = [_Scene("Why it is lost", heart + note, replace(view, marks=_marks(heart)))]
        self._scenes += [
            _Scene(f"Reason {number} of {len(reasons)}", it._text, _marking(view, it._text))
            for number, it in enumerate(reasons, 1)
        ]
        self._first_move = len(self._scenes)
        self._lines = [Line(scene.text, "reason") for scene in self._scenes]
        if moves:
            self._scenes += _best_try(game, moves, ending, view)
            self._invitation = f"The best try takes {count(len(moves), 'move')}."
            self._lines.append(Line(self._invitation, "reason"))
        self.table, self._label, self._play = Table(), Static(classes="label"), Command()
        self._at, self._can_go_back = 0, can_go_back
        self._playing: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.table
        yield Vertical(self._label, *self._lines, classes="reasons")
        with Horizontal(classes="commands"):
            yield Command("←", "Previous", "step(-1)")
            yield Command("→", "Next", "step(1)")
            yield self._play
            if self._can_go_back:
                yield Command("b", "Back to last winnable", "close(True)")
            yield Command("Esc", "Close", "close")

    def on_mount(self) -> None:
        self._play.display = len(self._scenes) > self._first_move
        self._show(0)

    def on_resize(self, event: events.Resize) -> None:
        """Lists all the reasons only if that leaves the table room."""
        width, height = event.size
        rows = sum(len(wrap(line.text, max(1, width - 4))) for line in self._lines)
        longest = max(len(column) for scene in self._scenes for column in scene.view.columns)
        self.set_class(rows + longest + _OTHER_ROWS <= height, "-listed")

    def _show(self, at: int) -> None:
        self._at, scene = at, self._scenes[at]
        self.table.show(
            replace(scene.view, status="✗ lost" if at < self._first_move else "best try")
        )
        legend = [
            Content.assemble("   ", (f" {mark.sign} ", f"bold black on {mark.paper}"), f" {words}")
            for mark, words in _LEGEND.items()
            if at < self._first_move and mark in scene.view.marks.values()
        ]
        self._label.update(Content.assemble((scene.label, "bold $accent"), *legend))
        for index, line in enumerate(self._lines):
            line.set_class(index == min(at, self._first_move), "current")
            if index == self._first_move:
                line.show(scene.text if at >= index else self._invitation)
        if at == len(self._scenes) - 1:
            self._stop()
        self._play.become("p", "Pause" if self._playing else "Play best try", "play")

    def _stop(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None

    def action_step(self, step: int) -> None:
        self._stop()
        self._show((self._at + step) % len(self._scenes))

    def action_play(self) -> None:
        if self._playing:
            self.action_step(0)
        elif len(self._scenes) > self._first_move:
            self._playing = self.set_interval(self.SECONDS_PER_MOVE, self._play_next)
            is_paused = self._first_move <= self._at < len(self._scenes) - 1
            self._show(self._at if is_paused else self._first_move)

    def _play_next(self) -> None:
        if self._playing:
            self._show(self._at + 1)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Line):
            self._stop()
            self._show(self._lines.index(event.widget))


def _marks(text: Text) -> dict[Card, Mark]:
    return {card: _MARKS[role] for card, role in text.roles.items()}


def _marking(view: View, reason: Text) -> View:
    blocker = next(card for card, role in reason.roles.items() if role is Role.STUCK)
    return replace(view, marks=_marks(reason), in_sight=blocker)


def _best_try(game: Game, moves: tuple[Move, ...], ending: str, view: View) -> Iterator[_Scene]:
    """The table before each move, and after the last."""
    games = along(game, moves)
    views = [replace(view, columns=each.columns, foundations=each.foundations) for each in games]
    for at, move in enumerate(moves):
        marks = dict.fromkeys(games[at].columns[move.src][-move.count :], Mark.CHOSEN)
        marked = replace(views[at], marks=marks, targets=frozenset([move.dst]))
        label = f"Best try, move {at + 1} of {len(moves)}"
        yield _Scene(label, f"Move {games[at].describe(move)}.", marked)
    marked = replace(views[-1], marks=dict.fromkeys(games[-1].pinned, Mark.STUCK))
    yield _Scene("The end of the best try", ending, marked)
