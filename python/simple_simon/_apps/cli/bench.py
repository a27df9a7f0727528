"""``bench``: the Rust engine beside the pure-Python reference, and beside Freecell Solver."""

from typing import NamedTuple

import click

from ..._game import Game
from ..._words import count
from ..bench import engines
from ..bench.peer import PEER_ITERATIONS, NoPeerError, peer_solver
from ..bench.race import (
    DisagreementError,
    Race,
    Times,
    decided,
    duration,
    our_solver,
    race,
    rounded,
    total,
)
from .options import LimitOptions, json_option, limit_options
from .output import Exit, complain, emit, say


class _Row(NamedTuple):
    key: str
    label: str
    facts: dict[str, object]
    times: Times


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
@click.option("--peer", is_flag=True, help="Also time Freecell Solver, or say how to get it.")
@limit_options
@json_option
def bench(deals: int, depth: int, peer: bool, limits: LimitOptions, as_json: bool) -> int:
    """Time the Rust engine beside the pure-Python reference.

    Three rows give both the same work, on one thread: listing the legal moves along the deals'
    wins, playing those wins, and counting move sequences (perft). Then each solves the deals by its
    own search, and that speed-up is split into fewer nodes and less time for a node. Deals that
    either side leaves undecided are reported apart.

    The limits hold for solving each deal. The reference heeds only the node limit, and has one of
    5,000 unless told. Freecell Solver stops at 100,000 iterations.

    \b
    Example:
      simple-simon bench --deals 50 --peer
    """
    games = [Game.deal(number) for number in range(1, deals + 1)]
    cap = engines.REFERENCE_NODES if limits["max_nodes"] is None else limits["max_nodes"]
    ours = our_solver(**limits)
    try:
        rows = _rules_rows(games, depth)
        solving = race(games, ours, engines.reference_solver(cap))
    except DisagreementError as error:
        raise click.ClickException(f"the engines disagree on {error}; please report this") from None
    against_peer, no_peer = None, None
    if peer:
        try:
            against_peer = race(games, ours, peer_solver())
        except NoPeerError as error:
            no_peer = str(error)
        except DisagreementError as error:
            raise click.ClickException(
                f"Freecell Solver disagrees on {error}; please report this"
            ) from None

    if as_json:
        document: dict[str, object] = {"deals": deals}
        document |= {row.key: row.facts | _times_json(row.times, "python") for row in rows}
        document["solve"] = _race_json(solving, "python")
        if peer:
            document["peer"] = against_peer and _race_json(against_peer, "peer")
        emit(document)
    else:
        same_work = [_cells(row.label, row.times) for row in rows]
        searches = _race_rows(solving, ": mostly the language")
        _print_table(f"Deals 1-{deals}", "Python", same_work + searches)
        say("The first three rows are the same work. In solving, each has its own search.")
        _print_others(solving, "Python", f"stops at {count(cap, 'node')}")
        if against_peer:
            say("")
            _print_table("Beside Freecell Solver", "Peer", _race_rows(against_peer))
            _print_others(
                against_peer,
                "The peer",
                f"proves no loss and stops at {PEER_ITERATIONS:,} iterations",
            )
    if no_peer:
        complain(no_peer)
    return Exit.SUCCESS


def _rules_rows(games: list[Game], depth: int) -> list[_Row]:
    listing, playing = engines.listing(games), engines.playing(games)
    perft_times, sequences = engines.measure(engines.counting(games, depth))
    return [
        _Row(
            "legal_moves",
            f"Listing the moves of {listing.size:,} positions",
            {"positions": listing.size},
            engines.measure(listing)[0],
        ),
        _Row(
            "play",
            f"Checking and playing {playing.size:,} moves",
            {"moves": playing.size},
            engines.measure(playing)[0],
        ),
        _Row(
            "perft",
            f"Perft({depth}): counting {sequences:,} sequences",
            {"depth": depth, "sequences": sequences},
            perft_times,
        ),
    ]


def _cells(label: str, times: Times) -> list[str]:
    if times.speedup is None:
        return [label, "-", "-", "-"]
    return [label, *map(duration, times), f"{rounded(times.speedup)}x"]


def _race_rows(result: Race, cause: str = "") -> list[list[str]]:
    """The total's speed-up is the product of those for the nodes and for the time of each."""
    ours, theirs = result.nodes
    fewer = f"{rounded(theirs / ours)}x" if ours else "-"
    return [
        _cells(f"Solving the {len(result.both):,} that both decide: total", result.total),
        ["  nodes searched: the method", f"{ours:,}", f"{theirs:,}", fewer],
        _cells(f"  time for a node{cause}", result.per_node),
        _cells("The median deal among those", result.median),
    ]


def _times_json(times: Times, them: str) -> dict[str, object]:
    return {"rust_seconds": times.ours, f"{them}_seconds": times.theirs, "speedup": times.speedup}


def _race_json(result: Race, them: str) -> dict[str, object]:
    ours, theirs = decided(result.both + result.others)
    others = total(result.others)
    return {
        "rust_decided": ours,
        f"{them}_decided": theirs,
        "both_decided": len(result.both),
        **_times_json(result.total, them),
        "rust_nodes": result.nodes[0],
        f"{them}_nodes": result.nodes[1],
        "median": _times_json(result.median, them),
        "others": {
            "deals": len(result.others),
            "rust_seconds": others.ours,
            f"{them}_seconds": others.theirs,
        },
    }


def _print_table(title: str, them: str, rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headers = (Column(name, justify="right", no_wrap=True) for name in ("Rust", them, "Speed-up"))
    table = Table(Column(title, min_width=42), *headers, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    Console().print(table)


def _print_others(result: Race, them: str, why: str) -> None:
    if result.others:
        (ours, theirs), times = decided(result.others), total(result.others)
        say(
            f"\nNot compared: {count(len(result.others), 'deal')}. "
            f"Rust decided {ours:,} of them in {duration(times.ours)}.\n"
            f"{them} decided {theirs:,} in {duration(times.theirs)}; it {why}."
        )
