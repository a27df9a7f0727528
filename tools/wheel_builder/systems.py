"""A Python for each kind of wheel that this machine can run, natively or by emulation."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .toolchain import Failure, Toolchain, Word, run

NEEDS = {
    "aarch64": ("qemu-user", "libc6-arm64-cross"),
    "musllinux": ("musl", "musl-tools", "make"),
    "windows": ("wine", "wine64", "gcc-mingw-w64-x86-64"),
}
"""The Debian packages that running each wheel takes."""


class System(NamedTuple):
    python: list[Word]
    """The command that starts it."""
    version: str
    platform: str
    """As `uv` names it."""
    how: str
    env: Mapping[str, Word] = {}


def system_for(toolchain: Toolchain, wheel: str) -> System | None:
    match wheel:
        case "manylinux":
            return System([toolchain.python()], "3.11", "x86_64-manylinux2014", "natively")
        case "free-threaded":
            python = toolchain.free_threaded_python()
            return System([python], "3.14", "x86_64-manylinux2014", "natively, without the GIL")
        case "aarch64":
            folder = toolchain.conda("python-aarch64", "python=3.11", platform="linux-aarch64")
            qemu = [_path_of("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu"]
            python = folder / "bin" / "python3.11"
            return System([*qemu, python], "3.11", "aarch64-manylinux2014", "under qemu")
        case "musllinux":
            folder = toolchain.folder("python-musl", _MUSL_MODULES, _build_musl_python)
            python = folder / "python"
            return System([python], "3.11", "x86_64-unknown-linux-musl", "on a Python for musl")
        case "windows":
            return _windows(toolchain)
    return None


def _path_of(program: str) -> str:
    return shutil.which(program) or program


_MUSL_MODULES = """
    _contextvars _json _opcode _posixsubprocess _random _sha2 _sha512 _struct array binascii fcntl
    math select unicodedata
"""
"""Those of Python's modules in C that the package, click and rich import."""


def _build_musl_python(folder: Path) -> None:
    """conda-forge has no Python for musl, so this compiles Debian's source, unoptimised."""
    if not shutil.which("apt-get"):
        raise Failure("running this wheel takes Debian's source of Python; pass --no-run")
    apt = folder / "apt"
    (apt / "lists" / "partial").mkdir(parents=True)
    archives = run("apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main")
    (apt / "sources").write_text("\n".join(sorted(set(archives.splitlines()))) + "\n")
    settings = {
        "Dir::Etc::sourcelist": apt / "sources",
        "Dir::Etc::sourceparts": "/dev/null",
        "Dir::State::lists": apt / "lists",
        "Dir::Cache": apt,
    }
    own_lists = [f"-o{name}={value}" for name, value in settings.items()]
    package = Path("/usr/bin/python3").resolve().name
    run("apt-get", *own_lists, "update")
    run("apt-get", *own_lists, "source", "--tar-only", "--only-source", package, cwd=apt)
    run("tar", "-xf", *apt.glob("*.orig.tar.?z"), "--strip-components=1", cwd=folder)
    shutil.rmtree(apt)
    # musl-gcc would report glibc's multiarch triplet, which configure refuses.
    compiler = folder / "cc"
    compiler.write_text('#!/bin/sh\n[ "$1" = --print-multiarch ] || exec musl-gcc "$@"\n')
    compiler.chmod(0o755)
    flags = "--without-ensurepip --disable-test-modules --with-pkg-config=no OPT=-DNDEBUG"
    run("./configure", f"CC={compiler}", *flags.split(), cwd=folder)
    # A plain make would compile the modules against glibc's headers, so they are built in.
    recipes = (folder / "Modules" / "Setup.stdlib").read_text().splitlines()
    wanted = [line for line in recipes if line.partition(" ")[0] in _MUSL_MODULES.split()]
    (folder / "Modules" / "Setup.local").write_text("\n".join(["*static*", *wanted, ""]))
    run("make", "Makefile", cwd=folder)
    run("make", f"-j{os.cpu_count()}", "pybuilddir.txt", cwd=folder)


_PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
"""Rust's library imports this from bcryptprimitives.dll, which Wine 8 lacks."""


def _windows(toolchain: Toolchain) -> System:
    # Python 3.12 crashes under Wine 8, and numpy needs the C runtime that comes with Python.
    home = toolchain.conda("python-windows", "python=3.11", platform="win-64")
    for stray in "lib", "bin":  # They would hide Lib, as Windows ignores case.
        shutil.rmtree(home / stray, ignore_errors=True)
    env: dict[str, Word] = {
        "WINEPREFIX": toolchain.cache / "wine",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "WINEPATH": f"Z:{home};Z:{home}/Library/bin;Z:{home}/Scripts".replace("/", "\\"),
    }

    def make(prefix: Path) -> None:
        for words in ["wineboot", "-i"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "-w"]:
            run(*words, env=env)
        source = prefix / "prng.c"
        source.write_text(_PROCESS_PRNG)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")

    toolchain.folder("wine", 1, make)
    python: list[Word] = [_path_of("wine"), home / "python.exe"]
    return System(python, "3.11", "x86_64-pc-windows-msvc", "under Wine", env)
