"""The cache, and the programs that are installed into it or onto the system."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

RUST = "1.94.0"
"""A release for which conda-forge has the standard library of each of `_RUST_TARGETS`."""

_RUST_TARGETS = ["aarch64-unknown-linux-gnu", "x86_64-apple-darwin", "aarch64-apple-darwin"]
_PYTHON_TOOLS = ["maturin>=1.9.4,<2", "ziglang", "uv", "auditwheel", "patchelf", "wheel"]

_DEBIAN = {
    "gcc-mingw-w64-x86-64": "x86_64-w64-mingw32-gcc",
    "libc6-arm64-cross": "/usr/aarch64-linux-gnu/lib/ld-linux-aarch64.so.1",
    "make": "make",
    "musl": "/lib/ld-musl-x86_64.so.1",
    "musl-tools": "musl-gcc",
    "qemu-user": "qemu-aarch64",
    "wine": "wine",
    "wine64": "wineserver",
}
"""Debian's packages, each with a program or file that shows that it is installed."""

Word = str | Path


class Failure(Exception):
    """Something that the user must put right. The message says how."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*words: Word, env: Mapping[str, Word] | None = None, cwd: Path | None = None) -> str:
    """Runs a program with `env` added to the environment, and returns its standard output."""
    command = list(map(str, words))
    finished = subprocess.run(
        command, env=environment(env), cwd=cwd, input=b"", capture_output=True, check=False
    )
    if finished.returncode:
        lines = (finished.stdout + finished.stderr).decode(errors="replace").splitlines()
        ending = "\n".join(lines[-40:])
        raise Failure(f"{shlex.join(command)} exited with {finished.returncode}:\n{ending}")
    return finished.stdout.decode(errors="replace")


def environment(added: Mapping[str, Word] | None) -> dict[str, str]:
    """Ours, less what would lead a build or a Python to anything but what is being tried."""
    steering = ("PYTHON", "PYO3_", "VIRTUAL_ENV", "CONDA_PREFIX", "RUSTFLAGS", "CARGO_PROFILE_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    return kept | {name: str(value) for name, value in (added or {}).items()}


def require(packages: Iterable[str]) -> None:
    """Checks for micromamba, and installs those of Debian's `packages` that are missing."""
    faults = []
    if not shutil.which("micromamba"):
        faults.append(
            "micromamba is not on the PATH. It is one program and needs no root: see "
            "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
        )
    missing = sorted(
        name
        for name in set(packages)
        if not (shutil.which(_DEBIAN[name]) or os.path.exists(_DEBIAN[name]))
    )
    if missing and not (os.geteuid() == 0 and shutil.which("apt-get")):
        faults.append(
            "Some system packages are missing, and installing them takes root. On Debian or "
            f"Ubuntu, run:\n    sudo apt-get install {' '.join(missing)}\n"
            "Or name only the wheels that need none: tools/wheels manylinux macos free-threaded"
        )
    if faults:
        raise Failure("\n".join(faults))
    if missing:
        say(f"Installing {', '.join(missing)}")
        run("apt-get", "update")
        quiet = {"DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "install", "--yes", "--no-install-recommends", *missing, env=quiet)


class Toolchain:
    """Each part is installed when it is first asked for, and kept in `cache`."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache

    def folder(self, name: str, recipe: object, make: Callable[[Path], object]) -> Path:
        """A folder that `make` fills, and fills again if `recipe` changes or it was cut off."""
        folder, stamp = self.cache / name, self.cache / f"{name}.made"
        if not (folder.exists() and stamp.exists() and stamp.read_text() == repr(recipe)):
            say(f"Installing {name} into {self.cache}")
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            stamp.write_text(repr(recipe))
        return folder

    def conda(self, name: str, *packages: str, platform: str = "linux-64") -> Path:
        def make(folder: Path) -> None:
            options = f"--yes --override-channels --channel conda-forge --platform {platform}"
            root = {"MAMBA_ROOT_PREFIX": self.cache / "mamba"}
            run("micromamba", "create", "--prefix", folder, *options.split(), *packages, env=root)

        return self.folder(name, packages, make)

    def rust(self) -> Path:
        """The folder of cargo and rustc."""
        parts = ["rust", "rust-src", *(f"rust-std-{target}" for target in _RUST_TARGETS)]
        return self.conda("rust", *(f"{part}={RUST}" for part in parts)) / "bin"

    def python(self) -> Path:
        return self.conda("python", "python=3.11", "pip") / "bin" / "python"

    def free_threaded_python(self) -> Path:
        return self.conda("python-free-threaded", "python-freethreading=3.14") / "bin" / "python"

    def tools(self) -> Path:
        """The folder of maturin, uv and the other programs from PyPI."""

        def make(folder: Path) -> None:
            run(self.python(), "-m", "venv", folder)
            run(folder / "bin" / "pip", "install", *_PYTHON_TOOLS)

        return self.folder("tools", _PYTHON_TOOLS, make) / "bin"

    def tool(
        self, name: str, *words: Word, env: Mapping[str, Word] | None = None, cwd: Path = ROOT
    ) -> str:
        """Runs one of `tools`, with our Rust first on the path."""
        path = os.pathsep.join([str(self.tools()), str(self.rust()), *os.get_exec_path()])
        ours: dict[str, Word] = {"PATH": path, "UV_SYSTEM_CERTS": "1", "UV_LINK_MODE": "copy"}
        return run(self.tools() / name, *words, env={**ours, **(env or {})}, cwd=cwd)
