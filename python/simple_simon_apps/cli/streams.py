"""Standard output and error that end the program in one way when their reader has gone.

click and rich each catch `BrokenPipeError` and exit with 1, and Windows raises ``EINVAL`` in its
place, which other faults raise too. So a closed pipe is dealt with below them all, at the write.
"""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

from .output import Exit

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Output(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # What is still buffered would fail again as Python shuts down.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if error.errno in (errno.EPIPE, errno.EINVAL):
                sys.exit(Exit.CLOSED_PIPE)
            raise


def guard_streams() -> None:
    """Also escapes the characters that a stream's encoding lacks, where Python would raise."""
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if not isinstance(stream, io.TextIOWrapper):
            continue
        stream.reconfigure(errors="backslashreplace")
        if stream is getattr(sys, f"__{name}__") and not stream.isatty():
            guarded = io.TextIOWrapper(
                io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False)),
                stream.encoding,
                stream.errors,
                line_buffering=stream.line_buffering or stream.write_through,
            )
            setattr(sys, name, guarded)
