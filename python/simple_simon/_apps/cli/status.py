"""A line on standard error that says what a long search is doing."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .sources import is_terminal

QUIET_SECONDS = 0.5
"""Work that is shorter than this shows no progress."""


@contextmanager
def status(text: Callable[[], str]) -> Iterator[None]:
    """At a terminal, keeps `text` and the seconds so far on show until the block ends."""
    started, is_done = time.monotonic(), threading.Event()

    def show() -> None:
        while not is_done.wait(QUIET_SECONDS):
            line = f"{text()} ({time.monotonic() - started:.0f} s)"
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
        if time.monotonic() - started >= QUIET_SECONDS:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    if not is_terminal(sys.stderr):
        yield
        return
    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()
