"""Choosing a game."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input

from simple_simon import Difficulty, Game, ParseError
from simple_simon._core import count

from ..session import Session, name_of
from .parts import Dialog, Gesture, Line, keys


class GameMenu(Dialog[Session | Difficulty | str]):
    """Gives a game, a grade of deal to draw, or the name of an action for the board."""

    MOST_GAMES = 4
    """How many unfinished games it has room for on the smallest screen."""

    BINDINGS: ClassVar = keys(("down", "app.focus_next"), ("up", "app.focus_previous"))

    def __init__(self, others: Sequence[Session]) -> None:
        super().__init__()
        self._others = {f"game {index}": session for index, session in enumerate(others)}
        self._number = Input(
            placeholder="24, ms40000, solvitaire:24", select_on_focus=False, compact=True
        )
        self._fault = Line(classes="warning")

    def compose(self) -> ComposeResult:
        def row(*buttons: tuple[str, str]) -> Horizontal:
            return Horizontal(*(Button(label, name=name, compact=True) for label, name in buttons))

        keypad = Horizontal(*(Button(key, name=key, compact=True) for key in "1234567890←"))
        keypad.can_focus_children = False
        self._fault.display = False
        others = [
            Button(_label(session.game, is_first=not index), name=name, compact=True)
            for index, (name, session) in enumerate(self._others.items())
        ]
        yield self.box(
            "Game",
            Line("A new deal that can be won"),
            row(*((grade.name.title(), grade.name) for grade in Difficulty)),
            Line("A deal by its number: just type it"),
            self._fault,
            Horizontal(self._number, Button("Deal", name="deal", compact=True)),
            keypad,
            *([Vertical(*others)] if others else []),
            row(("Restart this game", "restart"), ("Enter a position", "app.enter")),
            row(("Statistics", "app.statistics"), ("Settings", "app.settings")),
        )

    def on_mount(self) -> None:
        self.set_focus(self.query(Button).first())

    def intercept(self, event: Gesture) -> bool:
        """Whatever is typed goes to the number, wherever the focus is."""
        is_typing = self.focused is self._number
        if isinstance(event, events.Paste):
            self._type(event.text.strip())
        elif not isinstance(event, events.Key):
            return False
        elif event.is_printable:
            self._type((event.character or "").strip())
        elif event.key == "backspace":
            self._type("←")
        elif event.key == "enter" and is_typing:
            self._deal()
        elif event.key in ("left", "right") and not (is_typing and self._number.value):
            (self.focus_next if event.key == "right" else self.focus_previous)()
        else:
            return False
        return True

    def _type(self, text: str) -> None:
        self.set_focus(self._number)
        if text == "←":
            self._number.action_delete_left()
        else:
            self._number.insert_text_at_cursor(text)

    def _deal(self) -> None:
        try:
            self.action_close(Session.of(Game.deal(self._number.value)))
        except ParseError as error:
            self._fault.show(str(error) if self._number.value else "Type a deal's number first.")
            self._fault.display = True

    def on_button_pressed(self, event: Button.Pressed) -> None:
        name = str(event.button.name)
        if len(name) == 1:
            self._type(name)
        elif name == "deal":
            self._deal()
        elif name in self._others:
            self.action_close(self._others[name])
        else:
            self.action_close(Difficulty.__members__.get(name, name))


def _label(game: Game, is_first: bool) -> str:
    which = "Previous" if is_first else "Earlier"
    return f"{which} game: {name_of(game)}, {count(len(game.history), 'move')}"
