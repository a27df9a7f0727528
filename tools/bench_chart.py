"""Runs the benchmarks of ``simple-simon bench --peer``, and draws the README's chart from them.

    python tools/bench_chart.py

It needs matplotlib and Freecell Solver, and a machine that is doing nothing else.
"""

import math
import sys
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

import simple_simon as ss
from simple_simon_apps.bench import engines
from simple_simon_apps.bench.peer import NoPeerError, peer_solver
from simple_simon_apps.bench.race import Race, our_solver, race
from simple_simon_apps.bench.timing import Times, duration, rounded

PATH = Path(__file__).parent.parent / "docs" / "bench.svg"
REFERENCE_DEALS, PEER_DEALS, DEPTH = 20, 1000, 5
INK, FAINT, COLORS = "#1f2328", "#59636e", ("#2a6fb0", "#c2620a")

Rows = list[tuple[str, Times]]


def solving(result: Race) -> Rows:
    return [
        (f"Solving the {len(result.both):,} that both decide: total", result.total),
        ("The median deal among those", result.median),
    ]


def measure() -> dict[str, Rows]:
    peer = peer_solver()
    many = [ss.Game.deal(deal) for deal in range(1, PEER_DEALS + 1)]
    few = many[:REFERENCE_DEALS]
    tasks = {
        "Listing legal moves": engines.listing(few),
        "Checking and playing moves": engines.playing(few),
        f"Counting move sequences: perft({DEPTH})": engines.counting(few, DEPTH),
    }
    return {
        f"Against the pure-Python reference, on deals 1 to {REFERENCE_DEALS}": [
            *((label, engines.measure(task)[0]) for label, task in tasks.items()),
            *solving(race(few, our_solver(), engines.reference_solver())),
        ],
        f"Against Freecell Solver, on deals 1 to {PEER_DEALS:,}": solving(
            race(many, our_solver(), peer)
        ),
    }


def draw(groups: dict[str, Rows]) -> Figure:
    """Bars from 1× on a logarithmic scale, on an opaque ground that suits light and dark pages."""
    figure = Figure(figsize=(8.4, 4.2), facecolor="white")
    axes = figure.add_axes((0.37, 0.13, 0.47, 0.84), xscale="log")
    y, most = 0.0, 1.0

    def write(x: float, text: str, color: str, weight: str = "normal", align: str = "left") -> None:
        place = mpl.transforms.blended_transform_factory(figure.transFigure, axes.transData)
        axes.text(x, y, text, transform=place, color=color, weight=weight, ha=align, va="center")

    for (title, rows), color in zip(groups.items(), COLORS, strict=True):
        write(0.02, title, color, "bold")
        write(0.98, "Ours / theirs", FAINT, align="right")
        for label, times in rows:
            y += 1
            speedup = times.theirs / times.ours
            most = max(most, speedup)
            bar = axes.barh(y, speedup - 1, 0.62, left=1, color=color)
            axes.bar_label(bar, [f"{rounded(speedup)}×"], padding=4, color=INK, weight="bold")
            write(0.02, label, INK)
            seconds = f"{duration(times.ours)} / {duration(times.theirs)}"
            write(0.98, seconds.replace("us", "µs"), FAINT, align="right")
        y += 1.4

    powers = [10**power for power in range(int(math.log10(most)) + 1)]
    axes.set(xlim=(1, most * 9), ylim=(y - 0.7, -0.6))
    axes.set_xticks(powers, [f"{power:,}×" for power in powers])
    axes.set_xlabel("How many times as fast, on one thread (logarithmic scale)", color=INK)
    axes.tick_params(which="both", colors=FAINT, left=False, labelleft=False)
    axes.minorticks_off()
    axes.spines[["left", "top", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(FAINT)
    return figure


def main() -> None:
    try:
        groups = measure()
    except NoPeerError as error:
        sys.exit(str(error))
    for title, rows in groups.items():
        print(title)
        for label, (ours, theirs, _) in rows:
            print(f"  {label}: {duration(ours)} / {duration(theirs)}, {rounded(theirs / ours)}x")
    with mpl.rc_context({"svg.hashsalt": "bench"}):
        draw(groups).savefig(PATH, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
