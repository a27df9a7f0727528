"""Building the source distribution, and each wheel from it."""

import shutil
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from .toolchain import Failure, Toolchain, Word


class Wheel(NamedTuple):
    target: str
    """Rust's name for the system."""
    flags: str
    """For `maturin build`. `-Zbuild-std` compiles a standard library that conda-forge lacks."""
    needs: tuple[str, ...] = ()
    """The Debian packages that building it takes."""


_MANYLINUX = "--zig --compatibility manylinux2014"
WHEELS = {
    "manylinux": Wheel("x86_64-unknown-linux-gnu", _MANYLINUX),
    "aarch64": Wheel("aarch64-unknown-linux-gnu", _MANYLINUX),
    "musllinux": Wheel(
        "x86_64-unknown-linux-musl", "--zig --compatibility musllinux_1_2 -Zbuild-std", ("musl",)
    ),
    "windows": Wheel("x86_64-pc-windows-gnu", "-Zbuild-std", ("gcc-mingw-w64-x86-64",)),
    "macos": Wheel("universal2-apple-darwin", "--zig"),
    "free-threaded": Wheel("x86_64-unknown-linux-gnu", _MANYLINUX),
}


def build_sdist(toolchain: Toolchain, out: Path) -> Path:
    """Packs the checkout, and unpacks it as the source of the wheels."""
    with tempfile.TemporaryDirectory() as scratch:
        toolchain.tool("maturin", "sdist", "--out", scratch)
        sdist = _deliver(Path(scratch), out)
    _unpack(sdist, toolchain.cache / "source")
    return sdist


def _unpack(sdist: Path, source: Path) -> None:
    """Touches only the files that differ, so that cargo rebuilds just what has changed."""
    wanted = set()
    with tarfile.open(sdist) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                file, data = source.joinpath(*Path(member.name).parts[1:]), content.read()
                wanted.add(file)
                if not file.exists() or file.read_bytes() != data:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data)
    for file in set(source.rglob("*")) - wanted:
        if file.is_file():
            file.unlink()


def build_wheel(toolchain: Toolchain, name: str, out: Path) -> Path:
    wheel = WHEELS[name]
    words: list[Word] = ["build", "--target", wheel.target, *wheel.flags.split()]
    env: dict[str, Word] = {"CARGO_TARGET_DIR": toolchain.cache / "target" / name}
    if "-Zbuild-std" in words:
        env["RUSTC_BOOTSTRAP"] = "1"
    if name == "free-threaded":
        words += ["--interpreter", toolchain.free_threaded_python()]
    with tempfile.TemporaryDirectory() as scratch:
        toolchain.tool("maturin", *words, "--out", scratch, env=env, cwd=toolchain.cache / "source")
        (built,) = Path(scratch).iterdir()
        if name == "musllinux":
            _rename_libc(toolchain, built)
        if "linux" in wheel.target:
            _audit(toolchain, built)
        return _deliver(Path(scratch), out)


def _rename_libc(toolchain: Toolchain, wheel: Path) -> None:
    """zig links against `libc.so`, but the musllinux policy knows the library by Alpine's name."""
    with tempfile.TemporaryDirectory() as scratch:
        toolchain.tool("wheel", "unpack", "--dest", scratch, wheel)
        (tree,) = Path(scratch).iterdir()
        (library,) = tree.rglob("*.so")
        toolchain.tool("patchelf", "--replace-needed", "libc.so", "libc.musl-x86_64.so.1", library)
        wheel.unlink()
        toolchain.tool("wheel", "pack", "--dest-dir", wheel.parent, tree)


def _audit(toolchain: Toolchain, wheel: Path) -> None:
    """Checks that the wheel needs no more of a system than the tag in its name says."""
    env = {"LD_LIBRARY_PATH": "/lib/x86_64-linux-musl"} if "musl" in wheel.name else {}
    report = toolchain.tool("auditwheel", "show", wheel, env=env)
    tags = wheel.stem.split("-")[-1].split(".")
    if not any(f'following platform tag: "{tag}"' in " ".join(report.split()) for tag in tags):
        raise Failure(f"auditwheel does not accept the tag of {wheel.name}:\n{report}")


def _deliver(scratch: Path, out: Path) -> Path:
    (file,) = scratch.iterdir()
    return Path(shutil.copyfile(file, out / file.name))
