"""``bench``: the Rust engine beside the pure-Python reference."""

import time
from collections.abc import Callable
from typing import TypeVar

import click

from .. import reference
from .._game import Game, perft
from .._result import Verdict
from .._solving import solve
from .options import LimitOptions, json_option, limit_options
from .output import Exit, emit

T = TypeVar("T")

_REFERENCE_NODES = 5_000
"""Where the reference gives up on a deal, unless --max-nodes says otherwise."""


@click.command()
@click.option(
    "--deals",
    default=20,
    type=click.IntRange(min=1),
    help="Use deals 1 to N.",
    metavar="N",
    show_default=True,
)
@click.option("--depth", default=5, type=click.IntRange(1, 12), help="Of perft.", show_default=True)
@limit_options
@json_option
def bench(deals: int, depth: int, limits: LimitOptions, as_json: bool) -> int:
    """Time the Rust engine beside the pure-Python reference.

    Both count move sequences (perft) and solve the same deals, on one thread. The limits hold for
    each deal; the reference heeds only the node limit, and has one of 5,000 unless told.
    """
    games = [Game.deal(number) for number in range(1, deals + 1)]
    boards = [[[str(card) for card in column] for column in game.columns] for game in games]
    cap = _REFERENCE_NODES if limits["max_nodes"] is None else limits["max_nodes"]

    sequences, rust_perft = _timed(lambda: sum(perft(game, depth) for game in games))
    check, python_perft = _timed(lambda: sum(reference.perft(board, depth) for board in boards))
    ours, rust_solve = _timed(lambda: [solve(game, **limits).verdict for game in games])
    theirs, python_solve = _timed(lambda: [reference.solve(board, cap)[0] for board in boards])
    pairs = [pair for pair in zip(ours, theirs, strict=True) if Verdict.UNKNOWN not in pair]
    if sequences != check or any(a != b for a, b in pairs):
        raise click.ClickException("the two engines disagree; please report this")

    decided = [deals - ours.count(Verdict.UNKNOWN), deals - theirs.count(Verdict.UNKNOWN)]
    if as_json:
        emit({
            "deals": deals,
            "perft": {"depth": depth, "sequences": sequences, **_times(rust_perft, python_perft)},
            "solve": {
                "rust_decided": decided[0],
                "python_decided": decided[1],
                **_times(rust_solve, python_solve),
            },
        })  # fmt: skip
    else:
        _print_table(
            f"Deals 1-{deals}",
            (f"perft({depth}): {sequences:,} sequences", rust_perft, python_perft),
            (f"solve: Rust decided {decided[0]}, Python {decided[1]}", rust_solve, python_solve),
        )
    return Exit.SUCCESS


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def _times(rust: float, python: float) -> dict[str, float]:
    return {"rust_seconds": rust, "python_seconds": python, "speedup": python / rust}


def _print_table(title: str, *rows: tuple[str, float, float]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headers = (Column(name, justify="right") for name in ("Rust", "Python", "Speed-up"))
    table = Table(title, *headers, box=None, pad_edge=False)
    for task, rust, python in rows:
        table.add_row(
            task, f"{rust * 1e3:,.2f} ms", f"{python * 1e3:,.0f} ms", f"{python / rust:,.0f}x"
        )
    Console().print(table)
