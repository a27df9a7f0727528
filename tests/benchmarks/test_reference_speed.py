"""Whether the reference is a fair opponent: beside a plain engine on lists of ints."""

from collections import Counter

import pytest

import simple_simon as ss
from simple_simon import reference
from simple_simon_apps.bench import engines, timing

pytestmark = pytest.mark.benchmark(group="experiments")
GAMES = [ss.Game.deal(deal) for deal in range(1, 21)]


def as_ints(game):
    """A card is 16 × its suit + its rank, so a run counts down by one."""
    return [[16 * "CDHS".index(it.suit) + it.rank for it in column] for column in game.columns]


def play(columns, src, dst, count):
    source = columns[src]
    if not 0 < count <= len(source):
        raise ValueError
    for i in range(1, count):
        if source[-i - 1] != source[-i] + 1:
            raise ValueError
    if dst is None:
        if count != 13:
            raise ValueError
    else:
        target = columns[dst]
        if target and target[-1] & 15 != (source[-count] & 15) + 1:
            raise ValueError
        target += source[-count:]
    del source[-count:]


def moves_of(columns):
    moves = []
    for src, source in enumerate(columns):
        for count in range(1, len(source) + 1):
            if count > 1 and source[-count] != source[-count + 1] + 1:
                break
            wanted = (source[-count] & 15) + 1
            for dst, target in enumerate(columns):
                if not target or target[-1] & 15 == wanted:
                    moves.append((src, dst, count))
            if count == 13:
                moves.append((src, None, 13))
    return moves


def perft(columns, depth):
    moves = moves_of(columns)
    if depth == 1:
        return len(moves)
    total = 0
    for src, dst, count in moves:
        source, target = columns[src], [] if dst is None else columns[dst]
        target += source[-count:]
        del source[-count:]
        total += perft(columns, depth - 1)
        source += target[-count:]
        del target[-count:]
    return total


def test_playing(once, figure):
    wins = [(as_ints(game), list(map(tuple, ss.solve(game).moves))) for game in GAMES]

    def plain():
        won = 0
        for start, line in wins:
            columns = [column[:] for column in start]
            for src, dst, count in line:
                play(columns, src, dst, count)
            won += not any(columns)
        return won

    theirs = engines.playing(GAMES).python
    times = once(lambda: timing.compare(plain, theirs))
    figure("the reference's time against a plain engine's, playing", f"{times.speedup:.2f}x")
    assert plain() == theirs()


def test_perft(once, figure):
    starts, theirs = list(map(as_ints, GAMES)), engines.counting(GAMES, 5).python

    def plain():
        return sum(perft(start, 5) for start in starts)

    times = once(lambda: timing.compare(plain, theirs))
    figure("the reference's time against a plain engine's, perft", f"{times.speedup:.2f}x")
    assert plain() == theirs()


def test_the_share_that_it_decides(long, once, figure):
    deals = range(800_000_001, 800_000_501)
    verdicts = once(lambda: [reference.solve(reference.deal(n), 5_000)[0] for n in deals])
    figure("the reference on 500 deals, within 5,000 nodes", str(dict(Counter(verdicts))))
    for result, verdict in zip(ss.solve_many(deals), verdicts, strict=True):
        assert verdict in (result.verdict, "unknown")
