"""The game in play: the table, a line that talks to the player, and the commands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.timer import Timer

from simple_simon import Game, Move
from simple_simon._core import count, record_of

from ..advisor import Advisor
from ..coach import Coach
from ..hand import Hand
from ..rating import Rating, rate
from ..session import Session, clock, name_of
from ..store.keeper import Keeper
from ..table.view import Mark, View
from ..table.widget import Table
from ..tours import Tour
from .ending import Ending
from .parts import Command, Gesture, Line, Page, commands, keys
from .tour import TourScreen

_COMMANDS = [
    [
        ("h", "Hint", "coach('hint')"),
        ("l", "Winnable?", "verdict"),
        ("w", "Why lost?", "coach('why')"),
        ("s", "Watch solver", "coach('watch')"),
        ("b", "Back to last winnable", "coach('go_back')"),
    ],
    [
        ("u", "Undo", "undo"),
        ("r", "Redo", "redo"),
        ("f", "Send suit up", "hand('send_up')"),
        ("g", "Game menu", "app.menu"),
        ("e", "Enter position", "app.enter"),
        ("?", "Help", "app.help"),
        ("q", "Quit", "app.quit"),
    ],
]
_GREETING = "Drag the cards, click them, or type their columns' numbers. ? shows the rules."
_NO_MOVE = "No move is left."
_RESUMED = "This game goes on where you left it. g restarts it or deals anew; ? shows the rules."


class BoardScreen(Page[None]):
    SECONDS_PER_TICK = 1.0
    SECONDS_PER_SOLVER_MOVE = 0.45
    SECONDS_PER_FINISHING_MOVE = 0.12

    BINDINGS: ClassVar = keys(
        *((key.replace("?", "question_mark"), do) for row in _COMMANDS for key, _, do in row),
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
        ("p", "coach('plan')"),
        ("x", "coach('traps')"),
        ("n", "app.next_deal"),
        ("t", "app.statistics"),
        ("o", "app.settings"),
    )

    def __init__(self, session: Session, keeper: Keeper, limits: dict[str, Any]) -> None:
        super().__init__()
        self.session, self.rating, self._keeper = session, Rating(), keeper
        self.advisor = Advisor(self, **limits)
        self.coach = Coach(self)
        self.hand = Hand(lambda: self.game, self._play, self.say)
        self.table = Table(self.hand)
        self.shows_verdict = keeper.profile.settings.show_winnable
        self._message, self._warning = Line(classes="message"), Line(classes="warning")
        self._offers, self._ending = [Command() for _ in range(3)], Ending()
        self._finish: list[Move] = []
        self._playing: Timer | None = None

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def can_go_back(self) -> bool:
        """Whether an earlier position is known to be winnable, as a start with a grade is."""
        return bool(self.game.history) and self.rating.grade is not None

    def compose(self) -> ComposeResult:
        yield Container(self.table, self._ending, id="felt")
        yield self._warning
        yield Horizontal(self._message, Container(*self._offers, id="offers"), classes="talk")
        for row in _COMMANDS:
            yield commands(*row)

    def on_mount(self) -> None:
        self.set_interval(self.SECONDS_PER_TICK, self.tick)
        is_resumed = self.session.saved and self.game.history
        self.begin(self.session, _RESUMED if is_resumed else _GREETING)

    def begin(self, session: Session, message: str = "") -> None:
        self._stop_playing()
        self.session, self.rating = session, Rating()
        self.shows_verdict = self._keeper.profile.settings.show_winnable
        rate(self.game.start, self.rating, self.advisor, self._rated)
        self.changed(message)

    def _rated(self) -> None:
        self._keeper.record(self.session, self.rating)
        if self._message.text.startswith(_NO_MOVE):
            self._message.show(self._remark())
        self.redraw()

    def tick(self) -> None:
        if self.is_active and self.app.app_focus and not self.game.is_won:
            self.session.seconds += 1
            self.redraw()

    def save(self) -> None:
        self._keeper.autosave.save(self.session)
        self._keeper.record(self.session, self.rating)

    def changed(self, message: str = "") -> None:
        """Follows every change of the position."""
        self.advisor.cancel("question")
        self.hand.empty()
        self.coach.show_verdict(self.shows_verdict)
        self._finish = record_of(self.game).plain_finish()
        self.save()
        self.say("" if self.game.is_won else message)

    def say(self, message: str) -> None:
        """With no `message`, it says what there is to say about the position."""
        self.offer(*[("a", "Finish for me", "finish")] * bool(self._finish and not self._playing))
        self._message.show(message or self._remark())
        self.redraw()

    def _remark(self) -> str:
        if self._finish:
            return f"The rest needs no thought: {count(len(self._finish), 'more move')}."
        if record_of(self.game).finished_suit():
            return "A suit is finished: f or a double click on its king sends it up."
        if not (self.game.legal_moves or self.game.is_won):
            back = "; b goes back to the last winnable position" if self.can_go_back else ""
            return f"{_NO_MOVE} u undoes one{back}." if self.game.history else _NO_MOVE
        return ""

    def offer(self, *buttons: tuple[str, str, str]) -> None:
        """Puts buttons, each a key, a label and an action, beside this message."""
        for command, button in zip_longest(self._offers, buttons):
            command.display = button is not None
            if button:
                command.become(*button)

    def plain_view(self) -> View:
        """The cards with no marks, as the settings have them."""
        settings = self._keeper.profile.settings
        return View(
            self.game.columns,
            self.game.foundations,
            name_of(self.game),
            large_cards=settings.large_cards,
            four_colors=settings.four_colors,
        )

    def redraw(self) -> None:
        view, held = self.plain_view(), self.hand.cards
        status = [self.coach.verdict, count(len(self.game.history), "move")]
        if self._keeper.profile.settings.show_clock:
            status.append(clock(self.session.seconds))
        self.table.show(
            replace(
                view,
                rating=" · ".join(self.rating.words()),
                status=" · ".join(filter(None, status)),
                cursor=self.hand.cursor if self.hand.shows_cursor else None,
                marks=dict.fromkeys(held, Mark.CHOSEN),
                targets=frozenset(move.dst for move in self.hand.moves),
                in_sight=held[0] if held else None,
            )
        )
        for command in self.query(Command):
            if command.key == "b":
                command.visible = not self.rating.is_lost  # The other buttons keep their places.
        self._ending.show(self.session, self.rating, self._keeper.profile)
        self._warning.show("\n".join(self._keeper.folder.unread))
        self._warning.display = bool(self._keeper.folder.unread)

    def show_tour(self, tour: Tour, *, is_lost: bool = False) -> None:
        screen = TourScreen(tour, is_lost and self.can_go_back)
        self.app.push_screen(screen, lambda goes_back: self.coach.go_back() if goes_back else None)

    def _play(self, move: Move) -> None:
        self._keeper.folder.unread.clear()
        self.session.play(move)
        self.changed()
        if self._finish and self._keeper.profile.settings.finish_unasked:
            self.action_finish()

    def play_out(self, moves: Sequence[Move], *, by_solver: bool) -> None:
        """Plays a win move by move, until the player steps in."""
        self._stop_playing()
        self.advisor.cancel("question")
        pause = self.SECONDS_PER_SOLVER_MOVE if by_solver else self.SECONDS_PER_FINISHING_MOVE
        self._playing = self.set_interval(pause, partial(self._play_next, iter(moves), by_solver))
        self.hand.empty()
        self.say("Any key stops the solver." if by_solver else "")

    def _play_next(self, moves: Iterator[Move], by_solver: bool) -> None:
        if self._playing and (move := next(moves, None)):
            words = self.game.describe(move)
            self.session.play(move, by_solver=by_solver)
            self.changed(f"{words}. Any key stops {'the solver' if by_solver else 'it'}.")
        if self.game.is_won:
            self._stop_playing()

    def _stop_playing(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None

    def intercept(self, event: Gesture) -> bool:
        if not self._playing:
            return False
        self._stop_playing()
        self.say("Your move.")
        return isinstance(event, events.Key) and event.key not in ("q", "ctrl+c", "ctrl+q")

    def pause(self) -> None:
        """Drops whatever would go on behind another screen."""
        self._stop_playing()
        self.advisor.cancel("question")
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

    def show_verdict(self, is_shown: bool) -> None:
        self.shows_verdict = is_shown
        self.coach.show_verdict(is_shown)
        self.redraw()

    def action_verdict(self) -> None:
        self.show_verdict(not self.shows_verdict)
        self._keeper.profile.choose(show_winnable=self.shows_verdict)
        self.hand.empty()
        shows = "now shows" if self.shows_verdict else "no longer shows"
        self.say(f"The header {shows} whether the game can still be won.")

    def action_coach(self, method: str) -> None:
        """Textual sends a key's action only to a widget, so this passes it to the coach."""
        getattr(self.coach, method)()

    def action_hand(self, method: str, *arguments: int) -> None:
        getattr(self.hand, method)(*arguments)
        self.redraw()

    def action_put_back(self) -> None:
        self.table.let_go()
        self.hand.put_back()

    def action_scroll_back(self, rows: int) -> None:
        self.table.scroll_back(rows)
