"""The hardest losses, and certificates."""

import statistics

import pytest

import simple_simon as ss
from simple_simon import reference
from support import data_rows, game_of, timed

pytestmark = pytest.mark.benchmark(group="experiments")


def test_the_slow_tail(once, figure):
    rows = [row[1] for row in data_rows("tail.tsv")]
    games = [game_of(row) if "|" in row else ss.Game.deal(row) for row in rows]
    solved = once(lambda: [timed(ss.solve, game) for game in games])
    figure("the tail, slowest solve", f"{max(seconds for _, seconds in solved):.3f} s")
    figure("the tail, slowest explain", f"{max(timed(ss.explain, g)[1] for g in games):.3f} s")
    in_full = max(timed(lambda game: str(ss.explain(game)), game)[1] for game in games)
    figure("the tail, slowest explain with its words", f"{in_full:.3f} s")
    assert all(result.verdict != "unknown" for result, _ in solved)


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
