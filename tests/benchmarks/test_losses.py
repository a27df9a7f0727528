"""The hardest losses, and certificates."""

import random
import statistics
import subprocess
import sys

import pytest

import simple_simon as ss
from simple_simon import reference
from support import data_rows, game_of, timed

pytestmark = pytest.mark.benchmark(group="experiments")
HARDEST_DEAL = "ms866276000"


def test_the_slow_tail(once, figure):
    rows = [row[1] for row in data_rows("tail.tsv")]
    games = [game_of(row) if "|" in row else ss.Game.deal(row) for row in rows]
    solved = once(lambda: [timed(ss.solve, game) for game in games])
    figure("the tail, slowest solve", f"{max(seconds for _, seconds in solved):.3f} s")
    figure("the tail, slowest explain", f"{max(timed(ss.explain, g)[1] for g in games):.3f} s")
    in_full = max(timed(lambda game: str(ss.explain(game)), game)[1] for game in games)
    figure("the tail, slowest explain with its words", f"{in_full:.3f} s")
    assert all(result.verdict != "unknown" for result, _ in solved)


def test_the_hardest_deal(long, once, figure):
    game = ss.Game.deal(HARDEST_DEAL)
    result, solving = once(lambda: timed(ss.solve, game))
    proof, proving = timed(ss.prove, game)
    holds, checking = timed(reference.check_proof, game.columns, proof)
    figure(f"deal {HARDEST_DEAL}, solve", f"{solving:.2f} s, {result.nodes:,} nodes")
    figure(f"deal {HARDEST_DEAL}, prove", f"{proving:.2f} s, {len(proof) / 1000:.0f} kB")
    figure(f"deal {HARDEST_DEAL}, check_proof", f"{checking:.1f} s")
    assert holds


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
def test_the_memory_to_prove_the_hardest_deal(long, once, figure):
    program = (
        f"import simple_simon as ss; ss.prove(ss.Game.deal({HARDEST_DEAL!r})); "
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = int(once(lambda: subprocess.check_output([sys.executable, "-c", program])))
    figure(f"deal {HARDEST_DEAL}, a process that proves it", f"{kilobytes / 1024:.0f} MB")


def lost_tall_layouts(count):
    """Shuffled decks, dealt at random into one, two and three columns by turns."""
    draw, deck = random.Random(1), [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    while count:
        columns = [[] for _ in range(10)]
        for card in draw.sample(deck, len(deck)):
            columns[draw.randrange(1 + count % 3)].append(card)
        game = game_of(" | ".join(map(" ".join, columns)))
        if ss.solve(game).verdict == "unwinnable":
            count -= 1
            yield game


def test_explaining_tall_layouts(once, figure):
    def seconds(game):
        return timed(lambda: str(ss.explain(game)))[1]

    times = once(lambda: list(map(seconds, lost_tall_layouts(1500))))
    figure(
        f"{len(times):,} lost layouts of one to three columns, explain with its reasons",
        f"median {statistics.median(times):.3f} s, most {max(times):.2f} s",
    )


def test_every_certificate_of_200_000_deals(long, once, figure):
    deals = range(1, 200_001)
    results = zip(deals, ss.solve_many(deals), strict=True)
    lost = [ss.Game.deal(deal) for deal, result in results if not result.moves]

    def prove_and_check(game):
        proof, proving = timed(ss.prove, game)
        holds, checking = timed(reference.check_proof, game.columns, proof)
        assert holds
        return len(proof) / 1000, proving * 1000, checking * 1000

    rows = once(lambda: list(map(prove_and_check, lost)))
    names = "size in kB", "proving in ms", "checking in ms"
    for name, values in zip(names, zip(*rows, strict=True), strict=True):
        median, nearly_all = statistics.median(values), statistics.quantiles(values, n=100)[-1]
        spread = f"median {median:.2f}, 99 % {nearly_all:.1f}, most {max(values):.0f}"
        figure(f"{len(lost):,} certificates, {name}", f"{spread}, in all {sum(values):.0f}")
