"""A line on standard error that says what a long search is doing."""

import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from ..games import is_terminal

QUIET_SECONDS = 0.5
"""Work that is shorter than this shows no progress."""


def progress(text: Callable[[], str]) -> AbstractContextManager[object]:
    """At a terminal, keeps `text` and the seconds so far on show until the block ends."""
    if not is_terminal(sys.stderr):
        return nullcontext()
    from rich.console import Console
    from rich.live import Live

    def line() -> str:
        seconds = time.monotonic() - started
        return f"{text()} ({seconds:.0f} s)" if seconds >= QUIET_SECONDS else ""

    started, console = time.monotonic(), Console(stderr=True, highlight=False)
    return Live(get_renderable=line, console=console, transient=True, redirect_stdout=False)
