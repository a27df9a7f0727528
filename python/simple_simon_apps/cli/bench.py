"""``bench``: the Rust engine beside the pure-Python reference, and beside Freecell Solver."""

import functools
import platform

import click

from simple_simon import Game, __version__
from simple_simon._core import count

from ..bench import engines
from ..bench.peer import PEER_ITERATIONS, NoPeerError, peer_solver
from ..bench.race import Race, decided, our_solver, race, total
from ..bench.timing import DisagreementError, Times, duration, rounded
from .options import LimitOptions, json_option, limit_options
from .output import Exit, complain, emit, print_table, say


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
    own search. Deals that either side leaves undecided are reported apart.

    Times are the processor's, for one pass over the deals. The two sides take turns for a few
    rounds: the speed-up is the median round's, and the spread runs from the least to the greatest.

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
        listing, playing = engines.listing(games), engines.playing(games)
        counted, sequences = engines.measure(engines.counting(games, depth))
        listed, played = engines.measure(listing)[0], engines.measure(playing)[0]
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
        document = {
            "deals": deals,
            "machine": _machine(),
            "legal_moves": {"positions": listing.size, **_times_json(listed)},
            "play": {"moves": playing.size, **_times_json(played)},
            "perft": {"depth": depth, "sequences": sequences, **_times_json(counted)},
            "solve": _race_json(solving, "python"),
        }
        if peer:
            document["peer"] = against_peer and _race_json(against_peer, "peer")
        emit(document)
    else:
        say("{processor}; {python}; simple-simon {release}".format(**_machine()))
        same_work = [
            (f"Listing moves in {listing.size:,} positions", listed),
            (f"Checking and playing {playing.size:,} moves", played),
            (f"Perft({depth}): {sequences:,} sequences", counted),
        ]
        _print_times(f"Deals 1-{deals}", "Python", solving, *same_work)
        say("The first three rows are the same work. In solving, each has its own search.")
        _print_others(solving, "Python", f"stops at {count(cap, 'node')}")
        if against_peer:
            say("")
            _print_times("Beside Freecell Solver", "Peer", against_peer)
            why = f"proves no loss and stops at {PEER_ITERATIONS:,} iterations"
            _print_others(against_peer, "The peer", why)
    if no_peer:
        complain(no_peer)
    return Exit.SUCCESS


@functools.cache
def _machine() -> dict[str, str]:
    from cpuinfo import get_cpu_info

    return {
        "processor": get_cpu_info().get("brand_raw", platform.machine()),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "release": __version__,
    }


def _times_json(times: Times, them: str = "python") -> dict[str, object]:
    seconds = {"rust_seconds": times.ours, f"{them}_seconds": times.theirs}
    return {**seconds, "speedup": times.speedup, "spread": times.spread}


def _race_json(result: Race, them: str) -> dict[str, object]:
    ours, theirs = decided(result.both + result.others)
    others = total(result.others)
    return {
        "rust_decided": ours,
        f"{them}_decided": theirs,
        "both_decided": len(result.both),
        **_times_json(result.total, them),
        "rust_nodes": sum(ours.nodes for ours, _ in result.both),
        f"{them}_nodes": sum(theirs.nodes for _, theirs in result.both),
        "median": _times_json(result.median, them),
        "others": {
            "deals": len(result.others),
            "rust_seconds": others.ours,
            f"{them}_seconds": others.theirs,
        },
    }


def _cells(times: Times) -> list[str]:
    if times.speedup is None or times.spread is None:
        return ["-"] * 4
    speedup = f"{rounded(times.speedup)}x{'' if times.is_steady else '?'}"
    spread = "-".join(map(rounded, times.spread))
    return [duration(times.ours), duration(times.theirs), speedup, spread]


def _print_times(title: str, them: str, result: Race, *before: tuple[str, Times]) -> None:
    rows = [
        *before,
        (f"Solving the {len(result.both):,} that both decide", result.total),
        ("The median deal among those", result.median),
    ]
    headers = title.ljust(35), "Rust", them, "Speed-up", "Spread"
    print_table(headers, ([label, *_cells(times)] for label, times in rows))
    if not all(times.is_steady for _, times in rows):
        say("? marks a spread too wide to trust. Run it again on a quieter machine.")


def _print_others(result: Race, them: str, why: str) -> None:
    if result.others:
        (ours, theirs), times = decided(result.others), total(result.others)
        say(
            f"\nNot compared: {count(len(result.others), 'deal')}. "
            f"Rust decided {ours:,} of them in {duration(times.ours)}.\n"
            f"{them} decided {theirs:,} in {duration(times.theirs)}; it {why}."
        )
