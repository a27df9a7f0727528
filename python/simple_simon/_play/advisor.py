"""The solver at the player's elbow: searches that run off the screen's thread."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any, TypeVar

from textual.app import App

from .._analysis.deals import any_seed, find_deals
from .._analysis.difficulty import Difficulty
from .._game import Game
from .._limits import UndecidedError

T = TypeVar("T")


class Advisor:
    """Runs at most one search for each purpose. They share the memory limit."""

    PURPOSES = ("lamp", "question")

    def __init__(
        self,
        app: App[None],
        on_undecided: Callable[[UndecidedError], None],
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
    ) -> None:
        self._app = app
        self._on_undecided = on_undecided
        share = max_memory and max_memory // len(self.PURPOSES)
        self._limits = {"timeout": timeout, "max_nodes": max_nodes, "max_memory": share}
        self._running = {purpose: Event() for purpose in self.PURPOSES}

    def ask(self, purpose: str, search: Callable[..., T], answer: Callable[[T], None]) -> None:
        """Calls `search` with the limits, and `answer` with its result unless it is cancelled."""
        self.cancel(purpose)
        cancel = self._running[purpose] = Event()

        def deliver(reply: Callable[[], None]) -> None:
            if not cancel.is_set():
                reply()

        def work() -> None:
            try:
                reply = partial(answer, search(**self._limits, cancel=cancel))
            except UndecidedError as error:
                reply = partial(self._on_undecided, error)
            self._app.call_later(deliver, reply)

        self._app.run_worker(work, thread=True)

    def cancel(self, *purposes: str) -> None:
        for purpose in purposes or self.PURPOSES:
            self._running[purpose].set()


def winnable_deal(wanted: Difficulty, **limits: Any) -> Game:
    """A deal of that grade, drawn at random."""
    deal, _ = next(find_deals(difficulty=wanted, seed=any_seed(), **limits))
    return Game.deal(deal)
