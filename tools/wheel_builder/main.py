"""The command line of `tools/wheels`."""

import argparse
import fcntl
import os
import platform
import shlex
from pathlib import Path

from . import trial
from .build import WHEELS, build_sdist, build_wheel
from .systems import NEEDS, system_for
from .toolchain import ROOT, Failure, Toolchain, require, say


def _arguments() -> argparse.Namespace:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(
        prog="tools/wheels",
        description="Builds the source distribution and the wheels, runs each wheel that this "
        "machine can run, and checks that they give the same answers.",
        epilog="Example: tools/wheels manylinux windows --wine-tests",
    )
    add = parser.add_argument
    add("wheels", nargs="*", metavar="WHEEL", help=f"{', '.join(WHEELS)} (default: all)")
    add("--out", type=Path, default=ROOT / "dist", metavar="FOLDER", help="default: dist")
    add(
        "--cache",
        type=Path,
        default=caches / "simple-simon-wheels",
        metavar="FOLDER",
        help="where the toolchain and the builds are kept (default: %(default)s)",
    )
    add("--no-run", action="store_true", help="only build")
    add(
        "--wine-tests",
        nargs="?",
        const="",
        metavar="ARGUMENTS",
        help="also run the test suite on the Windows wheel; --wine-tests='-x tests/apps' passes "
        "arguments to pytest",
    )
    arguments = parser.parse_args()
    arguments.wheels = list(dict.fromkeys(arguments.wheels or WHEELS))
    if unknown := [name for name in arguments.wheels if name not in WHEELS]:
        parser.error(f"there is no wheel called {unknown[0]}; choose from {', '.join(WHEELS)}")
    if arguments.wine_tests is not None and (arguments.no_run or "windows" not in arguments.wheels):
        parser.error("--wine-tests needs the wheel windows, and cannot go with --no-run")
    return arguments


def main() -> int:
    arguments = _arguments()
    try:
        if platform.machine() != "x86_64":
            raise Failure("it needs x86-64. For this system alone, run: pip wheel . -w dist")
        needs = [package for name in arguments.wheels for package in WHEELS[name].needs]
        if not arguments.no_run:
            needs += [package for name in arguments.wheels for package in NEEDS.get(name, ())]
        require(needs)
        for folder in arguments.cache, arguments.out:
            folder.mkdir(parents=True, exist_ok=True)
        with open(arguments.cache / "lock", "w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Failure(f"another run is using {arguments.cache}") from None
            _build_and_try(Toolchain(arguments.cache.resolve()), arguments)
    except (Failure, OSError) as error:
        say(f"tools/wheels: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _build_and_try(toolchain: Toolchain, arguments: argparse.Namespace) -> None:
    out = arguments.out.resolve()
    print(f"{build_sdist(toolchain, out).name}: the source of the wheels", flush=True)
    built, answered = {}, {}
    for name in arguments.wheels:
        say(f"Building {name}")
        built[name] = wheel = build_wheel(toolchain, name, out)
        system = None if arguments.no_run else system_for(toolchain, name)
        if system:
            answered[name] = trial.answers(toolchain, system, wheel)
        print(f"{wheel.name}: {f'run {system.how}' if system else 'only built'}", flush=True)
    if len(answered) > 1:
        trial.compare(answered)
        print(f"The {len(answered)} that were run agree on every verdict, line and node count.")
    if arguments.wine_tests is not None and (system := system_for(toolchain, "windows")):
        say("Running the tests under Wine")
        words = shlex.split(arguments.wine_tests)
        trial.test_under_wine(toolchain, system, built["windows"], words)
