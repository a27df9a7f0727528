"""The board with the solver at the player's elbow: the rating, the verdict and the questions."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from threading import Event
from typing import ClassVar, TypeVar

from textual import work

from simple_simon import Game, Limit, Plan, UndecidedError, Verdict, _core
from simple_simon._core import Budget, Limits, count, short_win

from ...games import NODES_FOR_PEOPLE, OPTIONS, Loss, Notes, reached, review_words
from .. import tours
from ..rating import graded, with_par
from ..session import Session
from ..store.keeper import Keeper
from .board import BoardScreen
from .parts import keys
from .tour import TourScreen

T = TypeVar("T")

_SEARCHES = 3
"""A rating, a verdict and a question may run at once. They share the memory limit."""

_QUESTIONS = [
    ("h", "Hint", "ask('hint')"),
    ("l", "Winnable?", "verdict"),
    ("w", "Why lost?", "ask('why')"),
    ("s", "Watch solver", "ask('play_on')"),
    ("b", "Back to last winnable", "ask('go_back')"),
]


class CoachScreen(BoardScreen):
    """Each question is searched in the background, and dropped if the position changes first."""

    BUTTONS: ClassVar = [_QUESTIONS, *BoardScreen.BUTTONS]
    BINDINGS: ClassVar = keys(
        *((key, do) for key, _, do in _QUESTIONS), ("p", "ask('plan')"), ("x", "ask('traps')")
    )

    def __init__(self, session: Session, keeper: Keeper, limits: Limits) -> None:
        super().__init__(session, keeper)
        share = limits.max_memory and limits.max_memory // _SEARCHES
        self._limits = limits.timeout, limits.max_nodes, share
        self._shows_verdict = False

    async def search(self, find: Callable[[Limits], T]) -> T:
        """Runs `find` off the screen's thread. It stops when the worker that waits is cancelled."""
        cancel = Event()
        try:
            return await asyncio.to_thread(find, Limits(*self._limits, cancel))
        finally:
            cancel.set()

    def begin(self, session: Session, message: str = "") -> None:
        self._shows_verdict = self.keeper.profile.settings.show_winnable
        super().begin(session, message)
        self._rate(self.game.start)

    def changed(self, message: str = "") -> None:
        self.workers.cancel_group(self, "question")
        self.show_verdict(self._shows_verdict)
        super().changed(message)
        self.workers.cancel_group(self, "lesson")
        if self.game.is_won:
            self._name_costliest_turn(self.game)

    @work(group="lesson")
    async def _name_costliest_turn(self, won: Game) -> None:
        with suppress(UndecidedError):
            notes = await self.search(lambda limits: Notes.of(won, limits.budget()))
            for _, (text, _), _ in notes.costliest[:1]:
                self.say(text)

    def pause(self) -> None:
        self.workers.cancel_group(self, "question")
        super().pause()

    @work(group="rating", exclusive=True)
    async def _rate(self, start: Game) -> None:
        self.rated(await self.search(partial(graded, start)))
        if self.rating.grade:
            self.rated(await self.search(partial(with_par, start, self.rating.grade)))

    def action_verdict(self) -> None:
        self.show_verdict(not self._shows_verdict)
        self.keeper.profile.choose(show_winnable=self._shows_verdict)
        self.hand.empty()
        shows = "now shows" if self._shows_verdict else "no longer shows"
        self.say(f"The header {shows} whether the game can still be won.")

    def show_verdict(self, is_shown: bool) -> None:
        self.workers.cancel_group(self, "verdict")
        self._shows_verdict = is_shown
        self.verdict = "○ thinking" if is_shown and not self.game.is_won else ""
        if self.verdict:
            self._find_verdict()

    @work(group="verdict")
    async def _find_verdict(self) -> None:
        try:
            self.verdict = "✗ lost" if await self._answer(_core.is_lost) else "● winnable"
        except UndecidedError as error:
            self.verdict = f"? unknown: raise {OPTIONS.get(error.limit)}"
        self.redraw()

    def action_ask(self, question: str) -> None:
        if self.game.is_won:
            self.say("This game is won.")
        else:
            self.ask(getattr(self, question))

    @work(group="question", exclusive=True)
    async def ask(self, question: Callable[[], Awaitable[object]]) -> None:
        self.say("Thinking…")
        try:
            await question()
        except UndecidedError as error:
            self.say(f"The solver cannot tell: {reached(error.limit)}.")

    async def _answer(self, find: Callable[[Game, Budget], T]) -> T:
        """Searches the game. Every answer tells whether it can be won, which counts as help."""
        game = self.game
        found = await self.search(lambda limits: find(game, limits.budget()))
        if self.session.count_verdict():
            self.save()
        return found

    def _say_lost(self) -> None:
        self.say(f"This game cannot be won. w says why{self.way_back}.")

    async def hint(self, lead: str = "Hint:") -> tuple[Plan, str | None, Limit | None] | None:
        """Also gives its plan, its trap and what cut it short. Showing those is no further hint."""
        plan, text, trap, limit = await self._answer(_core.advise)
        if plan is None:
            self._say_lost()
            return None
        self.session.count_hint()
        self.save()
        buttons = [("Enter", "Play it", "hand('play_obvious')")]
        if len(plan.moves) > 1:
            buttons.append(("p", "Show plan", "ask('plan')"))
        if trap:
            buttons.append(("x", "Show traps", "ask('traps')"))
        self.hand.suggest(plan.moves[0])
        self.say(f"{lead} {text}")
        self.offer(*buttons)
        return plan, trap, limit

    async def judge(self) -> None:
        """The verdict on a position that was entered, with a hint or with the reasons."""
        if not await self.hint("This can be won."):
            await self.why()

    async def plan(self) -> None:
        if advice := await self.hint():  # It is on show when the player comes back.
            tour = tours.of_plan(self.game, advice[0].moves, self.plain_view())
            self.app.push_screen(TourScreen(tour))

    async def traps(self) -> None:
        if advice := await self.hint():
            plan, trap, limit = advice
            self.hand.empty()
            if plan.losing_moves is None:
                raise UndecidedError(Limit(limit or ""))
            self.say(trap or "No move loses the game here.")
            if trap:
                tour = tours.of_traps(self.game, trap, plan.losing_moves, self.plain_view())
                self.app.push_screen(TourScreen(tour))

    async def why(self) -> None:
        loss = await self._answer(lambda it, b: Loss.of(it, b) if _core.is_lost(it, b) else None)
        if loss is None:
            return self.say("This game is not lost: it can still be won. h gives a hint.")
        self.hand.empty()
        self._say_lost()
        screen = TourScreen(tours.of_loss(self.game, loss, self.plain_view()), bool(self.way_back))
        self.app.push_screen(screen, lambda back: self.action_ask("go_back") if back else None)

    async def go_back(self) -> None:
        review, (text, _), _, rewound = await self._answer(_core.review)
        if review.losing_move is None:
            return self.say(review_words(review, text))
        turns = self.session.undo_to(review.losing_move)
        self.session.count_hint()  # The review names a move that keeps the win.
        self.changed(f"Took back {count(turns, 'turn')}. {rewound}")

    async def play_on(self) -> None:
        result = await self._answer(lambda game, budget: short_win(game, NODES_FOR_PEOPLE, budget))
        if result.verdict is Verdict.WINNABLE:
            self.play_out(result.moves, by_solver=True)
        elif result.limit:
            raise UndecidedError(result.limit)
        else:
            self._say_lost()
