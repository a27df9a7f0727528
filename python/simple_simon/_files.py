"""Writing files so that a crash leaves the old content or the new, never a part."""

import contextlib
import os
import stat

StrPath = str | os.PathLike[str]

TEMPORARY_SUFFIX = ".tmp"


def write_atomically(path: StrPath, data: bytes) -> None:
    """Replaces the file at `path`, keeping its permissions and any link that leads to it."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # A pipe or a device must not be replaced.
                device.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: str, data: bytes) -> None:
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}{TEMPORARY_SUFFIX}")
    with contextlib.suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))  # Renaming alone would not heed its permissions.
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(temporary, target)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
