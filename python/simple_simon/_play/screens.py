"""The dialogs: help, a long answer, and choosing a game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from .._analysis.difficulty import Difficulty
from .._errors import ParseError
from .._game import Game

HELP = """\
Build each suit down from king to ace, and send it up. Four suits win.
A run of one suit moves onto any card one rank higher, or into an empty
column. A pile of mixed suits moves too, if empty columns make room for it.

Mouse     Click a card, then where it goes. A double click makes the
          obvious move. The words in the bottom line are buttons.
1-9, 0    Choose a column's cards, then the column that they go to
← → Space The same, with a cursor
↑ ↓       Take more cards, or fewer
Enter     Make the obvious move          Esc  Put the cards back
f         Send a finished suit up        u r  Undo, redo
g         New deal, or restart           q    Quit; the game is kept
h         Hint; Enter plays it           l    Lamp: can it still be won?
w         Why is it lost?                b    Back to where it could be won
s         Watch the solver finish; any key stops it"""

DIALOG_CSS = """
ModalScreen { align: center middle; background: black 40%; }
.dialog { width: 80; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
          border: round #ffd23f; background: #10281e; color: white; }
.dialog Horizontal { height: 1; margin-bottom: 1; }
.dialog Button { min-width: 3; width: auto; margin-right: 1; }
GameMenu .dialog { width: 56; }
GameMenu Input { width: 30; margin-right: 1; }
"""


class Notice(ModalScreen[None]):
    """A text that any click, Enter or Esc puts away."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,enter,space,q,question_mark", "dismiss")]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = self.heading, "Esc closes"
            yield Static(self.text, markup=False)

    def on_click(self) -> None:
        self.dismiss()


class GameMenu(ModalScreen[Game | Difficulty | str]):
    """Gives a deal, a grade of deal to draw, or ``"restart"``."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("right,down", "app.focus_next"),
        ("left,up", "app.focus_previous"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Game", "Arrows or Tab, then Enter"
            yield Static("A new deal that can be won:")
            with Horizontal():
                for grade in Difficulty:
                    yield Button(grade.name.title(), id=grade.name, compact=True)
            yield Static("A deal by its number:", id="prompt", markup=False)
            with Horizontal():
                yield Input(placeholder="24, ms40000, solvitaire:24", compact=True)
                yield Button("Deal", id="deal", compact=True)
            with Horizontal():
                for key in "1234567890←":
                    button = Button(key, name=key, compact=True)
                    button.can_focus = False
                    yield button
            with Horizontal():
                yield Button("Restart this game", id="restart", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        button, number = event.button, self.query_one(Input)
        if button.name:
            number.value = number.value[:-1] if button.name == "←" else number.value + button.name
        elif button.id == "deal":
            self.on_input_submitted()
        elif button.id and button.id in Difficulty.__members__:
            self.dismiss(Difficulty[button.id])
        else:
            self.dismiss(button.id if button.id == "restart" else None)

    def on_input_submitted(self) -> None:
        try:
            self.dismiss(Game.deal(self.query_one(Input).value))
        except ParseError as error:
            self.query_one("#prompt", Static).update(str(error))
