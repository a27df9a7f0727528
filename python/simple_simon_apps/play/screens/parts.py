"""What the screens are made of."""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

T = TypeVar("T")

Gesture = events.Key | events.MouseDown | events.Paste


def keys(*pairs: tuple[str, str]) -> list[BindingType]:
    """Bindings that act before the next key is read, so that fast typing keeps its order."""
    return [Binding(key, action, priority=True) for key, action in pairs]


class Page(Screen[T]):
    ALLOW_SELECT = False

    playing: Timer | None = None
    """What makes the moves, while they play by themselves."""

    def stop_playing(self) -> None:
        if self.playing:
            self.playing.stop()
            self.playing = None

    def intercept(self, event: Gesture) -> bool:
        """Sees input before anything else does, and says whether it has used it up."""
        return False

    def action_close(self, result: T | None = None) -> None:
        if self.is_active:  # A second click may come while it is closing.
            self.dismiss(result)


class Command(Static):
    """A key and what it does. A click does the same."""

    def __init__(self, key: str = "", label: str = "", action: str = "") -> None:
        super().__init__()
        self.become(key, label, action)

    def become(self, key: str, label: str, action: str) -> None:
        self.key, self._action = key, action
        self.update(Content.assemble((key, "bold $accent"), " ", label))

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        await self.app.run_action(self._action, self.screen)


def commands(*rows: tuple[str, str, str]) -> Horizontal:
    """A line of commands, each given as its key, its label and its action."""
    return Horizontal(*(Command(*row) for row in rows), classes="commands")


class Line(Static):
    """Plain text, which is laid out anew only when it changes."""

    def __init__(self, text: str = "", classes: str = "") -> None:
        super().__init__(text, markup=False, classes=classes)
        self.text = text

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.update(text)


class Dialog(Page[T], ModalScreen[T]):
    """A box over the table. Esc or a click beside it puts it away."""

    BINDINGS: ClassVar = keys(("escape", "close"))

    def box(self, title: str, *content: Widget) -> Widget:
        close = commands(("Esc", "Close", "close"))
        box = VerticalScroll(*content, close, classes="dialog", can_focus=False)
        box.border_title = title
        return box

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()
