"""The whole game: its screens, and the ways from one to another."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.filter import LineFilter

from simple_simon import Difficulty, Game, _core
from simple_simon._core import DEFAULT_MAX_MEMORY, Limits

from .draft import Draft
from .look import THEME, AsciiOnly
from .rating import winnable_deal
from .screens.coach import CoachScreen
from .screens.dialogs import Help, SettingsDialog, Statistics
from .screens.entry import EntryScreen
from .screens.menu import GameMenu
from .screens.parts import Gesture, Page, keys
from .session import Session
from .store.keeper import Keeper

T = TypeVar("T")

_NO_LIMITS = Limits(None, None, DEFAULT_MAX_MEMORY)


class SimpleSimonApp(App[None]):
    """Plays `game`, or else goes on with the one saved in `folder`."""

    TITLE = "Simple Simon"
    CSS_PATH = "look.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar = keys(("ctrl+c", "quit"))

    def __init__(self, game: Game | None, folder: Path, limits: Limits = _NO_LIMITS) -> None:
        super().__init__()
        self._stand_ins = [] if _core.printable("♠", sys.stdout) == "♠" else [AsciiOnly()]
        self.register_theme(THEME)
        self.theme = THEME.name
        self.keeper = Keeper(folder)
        session = self.keeper.open(game) or Session.of(winnable_deal(Difficulty.EASY, _NO_LIMITS))
        self.board = CoachScreen(session, self.keeper, limits)
        self._draft = Draft()

    def run_on_standard_output(self) -> None:
        """Textual draws on standard error, which the player may have sent to a log."""
        streams, stderr = vars(sys), sys.__stderr__
        streams["__stderr__"] = sys.__stdout__
        try:
            self.run()
        finally:
            streams["__stderr__"] = stderr

    def get_default_screen(self) -> CoachScreen:
        return self.board

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._stand_ins]

    def on_unmount(self) -> None:
        self.keeper.close(self.board.session)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Gesture) and not event.is_forwarded:
            page = self.screen
            if isinstance(page, Page) and page.intercept(event):
                return
        await super().on_event(event)

    async def _open(
        self, page: Page[T], then: Callable[[T], Awaitable[None]] | None = None
    ) -> None:
        """Shows `page`, and reads no more input until it is ready."""

        async def closed(result: T | None) -> None:
            if then and result is not None:
                await then(result)

        if self.board.is_active:
            self.board.pause()
            await self.push_screen(page, closed)

    async def action_help(self) -> None:
        await self._open(Help())

    async def action_statistics(self) -> None:
        self.keeper.profile.sync()
        await self._open(Statistics(self.keeper.profile.scores.values()))

    async def action_settings(self) -> None:
        await self._open(SettingsDialog(self.keeper.profile.settings, self._set))

    def _set(self, name: str, value: bool) -> None:
        self.keeper.profile.choose(**{name: value})
        if name == "show_winnable":
            self.board.show_verdict(value)
        self.board.redraw()

    async def action_menu(self) -> None:
        others = self.keeper.autosave.others(self.board.session, GameMenu.MOST_GAMES)
        await self._open(GameMenu(others), self._chose)

    async def _chose(self, choice: Session | Difficulty | str) -> None:
        if isinstance(choice, Session):
            self._begin(choice)
        elif isinstance(choice, Difficulty):
            self.board.ask(partial(self._draw, choice))
        else:
            await self.run_action(choice, self.board)

    def action_next_deal(self) -> None:
        if self.board.game.is_won:
            self.board.ask(partial(self._draw, self.board.rating.grade or Difficulty.EASY))
        else:
            self.board.say("This game is not over. g has the new deals.")

    async def _draw(self, grade: Difficulty) -> None:
        self._begin(Session.of(await self.board.search(partial(winnable_deal, grade))))

    async def action_enter(self) -> None:
        await self._open(EntryScreen(self._draft, self.board.plain_view()), self._entered)

    async def _entered(self, game: Game) -> None:
        self._begin(Session.of(game))
        self.board.show_verdict(True)
        self.board.ask(self.board.judge)

    def _begin(self, session: Session) -> None:
        self.keeper.autosave.leave(self.board.session)
        self.board.begin(session)
