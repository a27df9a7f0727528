"""The game in play: the table, a line that talks to the player, and the commands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from simple_simon import Game, Move
from simple_simon._core import count, record_of

from ..hand import Hand
from ..rating import LOST, Rating
from ..session import Session, clock, name_of
from ..store.keeper import Keeper
from ..table.view import Mark, View
from ..table.widget import Table
from .ending import Ending
from .parts import Command, Gesture, Line, Page, commands, keys

_COMMANDS = [
    ("u", "Undo", "undo"),
    ("r", "Redo", "redo"),
    ("f", "Send suit up", "hand('send_up')"),
    ("g", "Game menu", "app.menu"),
    ("e", "Enter position", "app.enter"),
    ("?", "Help", "app.help"),
    ("q", "Quit", "app.quit"),
]
_GREETING = "Drag the cards, click them, or type their columns' numbers. ? shows the rules."
_NO_MOVE = "No move is left."
_RESUMED = "This game goes on where you left it. g restarts it or deals anew; ? shows the rules."


class BoardScreen(Page[None]):
    """It never searches. `CoachScreen` adds the solver, which gives the rating and the verdict."""

    SECONDS_PER_TICK = 1.0
    SECONDS_PER_SOLVER_MOVE = 0.45
    SECONDS_PER_FINISHING_MOVE = 0.12

    BUTTONS: ClassVar = [_COMMANDS]
    BINDINGS: ClassVar = keys(
        *((key.replace("?", "question_mark"), do) for key, _, do in _COMMANDS),
        *((str((column + 1) % 10), f"hand('choose', {column})") for column in range(10)),
        ("space", "hand('choose')"),
        ("left", "hand('move_cursor', -1)"),
        ("right", "hand('move_cursor', 1)"),
        ("up", "hand('take_more', 1)"),
        ("down", "hand('take_more', -1)"),
        ("enter", "hand('play_obvious')"),
        ("escape", "put_back"),
        ("pageup", "scroll_back(5)"),
        ("pagedown", "scroll_back(-5)"),
        ("a", "finish"),
        ("n", "app.next_deal"),
        ("t", "app.statistics"),
        ("o", "app.settings"),
    )

    def __init__(self, session: Session, keeper: Keeper) -> None:
        super().__init__()
        self.session, self.rating, self.keeper = session, Rating(), keeper
        self.verdict = ""
        """Whether the game can be won, in the header's words; empty when that is not shown."""
        self.hand = Hand(lambda: self.game, self._play, self.say)
        self.table = Table(self.hand)
        self._message, self._warning = Line(classes="message"), Line(classes="warning")
        self._offers, self._ending = [Command() for _ in range(3)], Ending()
        self._finish: list[Move] = []

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def way_back(self) -> str:
        """The offer of an earlier position, if one is known to be winnable, as a graded one is."""
        is_known = self.game.history and self.rating.grade
        return "; b goes back to the last winnable position" if is_known else ""

    def compose(self) -> ComposeResult:
        yield Container(self.table, self._ending, id="felt")
        yield self._warning
        yield Horizontal(self._message, Container(*self._offers, id="offers"), classes="talk")
        for row in self.BUTTONS:
            yield commands(*row)

    def on_mount(self) -> None:
        self.set_interval(self.SECONDS_PER_TICK, self.tick)
        is_resumed = self.session.saved and self.game.history
        self.begin(self.session, _RESUMED if is_resumed else _GREETING)

    def begin(self, session: Session, message: str = "") -> None:
        self.stop_playing()
        self.session, self.rating = session, Rating()
        self.changed(message)

    def rated(self, rating: Rating) -> None:
        self.rating = rating
        self.keeper.record(self.session, self.rating)
        if self._message.text.startswith(_NO_MOVE):
            self._message.show(self._remark())
        self.redraw()

    def tick(self) -> None:
        if self.is_active and self.app.app_focus and not self.game.is_won:
            self.session.seconds += 1
            self.redraw()

    def save(self) -> None:
        self.keeper.autosave.save(self.session)
        self.keeper.record(self.session, self.rating)

    def changed(self, message: str = "") -> None:
        """Follows every change of the position."""
        self.hand.empty()
        self._finish = record_of(self.game).plain_finish()
        self.save()
        self.say("" if self.game.is_won else message)

    def say(self, message: str) -> None:
        """With no `message`, it says what there is to say about the position."""
        self.offer(*[("a", "Finish for me", "finish")] * bool(self._finish and not self.playing))
        self._message.show(message or self._remark())
        self.redraw()

    def _remark(self) -> str:
        if self._finish:
            return f"The rest needs no thought: {count(len(self._finish), 'more move')}."
        if record_of(self.game).finished_suit():
            return "A suit is finished: f or a double click on its king sends it up."
        if not (self.game.legal_moves or self.game.is_won):
            return f"{_NO_MOVE} u undoes one{self.way_back}." if self.game.history else _NO_MOVE
        return ""

    def offer(self, *buttons: tuple[str, str, str]) -> None:
        """Puts buttons, each a key, a label and an action, beside this message."""
        for command, button in zip_longest(self._offers, buttons):
            command.display = button is not None
            if button:
                command.become(*button)

    def plain_view(self) -> View:
        """The cards with no marks, as the settings have them."""
        settings = self.keeper.profile.settings
        return View(
            self.game.columns,
            self.game.foundations,
            name_of(self.game),
            large_cards=settings.large_cards,
            four_colors=settings.four_colors,
        )

    def redraw(self) -> None:
        view, held = self.plain_view(), self.hand.cards
        status = [self.verdict, count(len(self.game.history), "move")]
        if self.keeper.profile.settings.show_clock:
            status.append(clock(self.session.seconds))
        self.table.show(
            replace(
                view,
                rating=str(self.rating),
                status=" · ".join(filter(None, status)),
                cursor=self.hand.cursor if self.hand.shows_cursor else None,
                marks=dict.fromkeys(held, Mark.CHOSEN),
                targets=frozenset(move.dst for move in self.hand.moves),
                in_sight=held[0] if held else None,
            )
        )
        for command in self.query(Command):
            if command.key == "b":
                command.visible = self.rating != LOST  # The other buttons keep their places.
        self._ending.show(self.session, self.rating, self.keeper.profile)
        self._warning.show("\n".join(self.keeper.folder.unread))
        self._warning.display = bool(self.keeper.folder.unread)

    def _play(self, move: Move) -> None:
        self.keeper.folder.unread.clear()
        self.session.play(move)
        self.changed()
        if self._finish and self.keeper.profile.settings.finish_unasked:
            self.action_finish()

    def play_out(self, moves: Sequence[Move], *, by_solver: bool) -> None:
        """Plays a win move by move, until the player steps in."""
        self.pause()
        gap = self.SECONDS_PER_SOLVER_MOVE if by_solver else self.SECONDS_PER_FINISHING_MOVE
        self.playing = self.set_interval(gap, partial(self._play_next, iter(moves), by_solver))
        self.say("Any key stops the solver." if by_solver else "")

    def _play_next(self, moves: Iterator[Move], by_solver: bool) -> None:
        if self.playing and (move := next(moves, None)):
            words = self.game.describe(move)
            self.session.play(move, by_solver=by_solver)
            self.changed(f"{words}. Any key stops {'the solver' if by_solver else 'it'}.")
        if self.game.is_won:
            self.stop_playing()

    def intercept(self, event: Gesture) -> bool:
        if not self.playing:
            return False
        self.stop_playing()
        self.say("Your move.")
        return isinstance(event, events.Key) and event.key not in ("q", "ctrl+c", "ctrl+q")

    def pause(self) -> None:
        """Drops whatever is going on: the moves that play, and the cards in the hand."""
        self.stop_playing()
        self.action_put_back()

    def action_restart(self) -> None:
        self.session.restart()
        self.changed("Back at the start. u brings your game back.")

    def action_undo(self) -> None:
        if step := self.session.undo():
            self.changed("The restart is undone." if step == "restart" else "")
        else:
            self.say("There is nothing to undo.")

    def action_redo(self) -> None:
        if step := self.session.redo():
            self.changed("Back at the start." if step == "restart" else "")
        else:
            self.say("There is nothing to redo.")

    def action_finish(self) -> None:
        if self._finish:
            self.play_out(self._finish, by_solver=False)
        elif not self.game.is_won:
            self.say("This game still needs thought. h gives a hint.")

    def action_hand(self, method: str, *arguments: int) -> None:
        """Textual sends a key's action only to a widget, so this passes it to the hand."""
        getattr(self.hand, method)(*arguments)
        self.redraw()

    def action_put_back(self) -> None:
        self.table.let_go()
        self.hand.put_back()

    def action_scroll_back(self, rows: int) -> None:
        self.table.scroll_back(rows)
