"""The solver at the player's elbow: searches that run off the screen's thread."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Literal, TypeVar, get_args

from textual.dom import DOMNode

from simple_simon import UndecidedError
from simple_simon._core import Limits

T = TypeVar("T")

Purpose = Literal["verdict", "question", "rating"]


class Advisor:
    """Runs at most one search for each purpose. They share the memory limit."""

    def __init__(
        self, owner: DOMNode, timeout: float | None, max_nodes: int | None, max_memory: int | None
    ) -> None:
        self._owner = owner
        self._running = {purpose: Event() for purpose in get_args(Purpose)}
        share = max_memory and max_memory // len(self._running)
        self._limits = timeout, max_nodes, share

    def ask(
        self,
        purpose: Purpose,
        search: Callable[[Limits], T],
        answer: Callable[[T], object],
        undecided: Callable[[UndecidedError], object],
    ) -> None:
        """Calls `search` with the limits, and then one of the others unless it is cancelled."""
        self.cancel(purpose)
        cancel = self._running[purpose] = Event()

        def deliver(reply: Callable[[], object]) -> None:
            if not cancel.is_set():
                reply()

        def work() -> None:
            try:
                reply = partial(answer, search(Limits(*self._limits, cancel)))
            except UndecidedError as error:
                reply = partial(undecided, error)
            self._owner.call_later(deliver, reply)

        self._owner.run_worker(work, thread=True)

    def cancel(self, *purposes: Purpose) -> None:
        """Stops the searches for those purposes, or else all."""
        for purpose in purposes or self._running:
            self._running[purpose].set()
