"""The small dialogs: help, statistics and settings."""

from collections.abc import Callable, Collection
from typing import ClassVar

from rich.table import Table
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Checkbox, Static

from ..look import GOLD
from ..session import clock
from ..store.profile import Settings
from ..store.statistics import GRADES, Score, totals
from .parts import Dialog, Line, keys

_HELP = """\
Build each suit down from king to ace, and send it up. Four suits win.
A run of one suit moves onto any card one rank higher, or into an empty
column. Each column's run is the white cards at its open end. A pile of
mixed suits moves too, if empty columns make room for it.
Par is the length of the shortest win.

[k]Mouse[/]      Drag cards, or click them and then where they go. A double
           click makes the obvious move. Every command is a button.
[k]1-9, 0[/]     Choose a column's cards, then the column that they go to
[k]← → Space[/]  The same, with a cursor    [k]↑ ↓[/]  Take more cards, or fewer
[k]Enter[/]      Make the obvious move      [k]Esc[/]  Put the cards back

[k]u r[/]  Undo, redo                  [k]h p x[/]  Hint; its plan; the traps
[k]f[/]    Send a finished suit up     [k]l[/]  Show whether it can be won
[k]a[/]    Finish, when it is plain    [k]w[/]  Why is it lost?
[k]g[/]    New deal, or restart        [k]b[/]  Back to the last winnable position
[k]e[/]    Enter a position            [k]s[/]  Watch the solver; any key stops it
[k]t o[/]  Statistics, settings        [k]q[/]  Quit; the game is kept
"""

_SETTINGS = {
    "show_winnable": "Show whether the game can still be won",
    "show_clock": "Show the clock",
    "large_cards": "Large cards when there is room",
    "four_colors": "A colour for each suit",
    "finish_unasked": "Finish a plain game without asking",
}


class Help(Dialog[None]):
    BINDINGS: ClassVar = keys(("enter,space,q,question_mark", "close"))

    def compose(self) -> ComposeResult:
        text = Content.from_markup(_HELP.replace("[k]", "[bold $accent]"))
        yield self.box("Simple Simon", Static(text))


class Statistics(Dialog[None]):
    BINDINGS: ClassVar = keys(("enter,space,q,t", "close"))

    def __init__(self, scores: Collection[Score]) -> None:
        super().__init__()
        self._scores = scores

    def compose(self) -> ComposeResult:
        table = Table("Grade", box=None, header_style=f"bold {GOLD}", pad_edge=False, expand=True)
        for heading in "Played", "Won", "Share", "No hints", "At par", "Best time":
            table.add_column(heading, justify="right")
        for grade in (*GRADES, None):
            sums = totals(self._scores, grade)
            table.add_row(
                (grade or "other").title(),
                str(sums.played),
                str(sums.won),
                f"{sums.won / sums.played:.0%}" if sums.played else "–",
                str(sums.without_hints),
                str(sums.at_par),
                "–" if sums.best_seconds is None else clock(sums.best_seconds),
            )
        note = (
            "Each deal counts once, with your best result. The solver's wins are not yours. "
            "Only wins with no help count for par and the best time. "
            "Other games are entered positions and deals with no grade."
        )
        yield self.box("Statistics", Static(table), Line(note, "note"))


class SettingsDialog(Dialog[None]):
    BINDINGS: ClassVar = keys(
        ("down", "app.focus_next"), ("up", "app.focus_previous"), ("q,o", "close")
    )

    def __init__(self, settings: Settings, choose: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._settings, self._choose = settings, choose

    def compose(self) -> ComposeResult:
        boxes = (
            _Switch(label, getattr(self._settings, name), name=name, compact=True)
            for name, label in _SETTINGS.items()
        )
        yield self.box("Settings", *boxes, Line("Space or a click changes one.", "note"))

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self._choose(str(event.checkbox.name), event.value)


class _Switch(Checkbox):
    """Textual's own shows its state by colour alone."""

    def render(self) -> Content:
        style = "reverse" if self.has_focus else ""
        return Content.assemble(
            ("[x] " if self.value else "[ ] ", "bold $accent"), (self.label.plain, style)
        )
