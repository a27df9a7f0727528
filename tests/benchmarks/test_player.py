"""Shortest wins, plans, reviews and grades, on one thread."""

import random
import statistics
from collections import Counter
from itertools import chain

import pytest

import simple_simon as ss
from support import after, timed

pytestmark = pytest.mark.benchmark(group="experiments")


@pytest.fixture(scope="module")
def winnable():
    """A thousand deals that nothing was fitted on."""
    games = map(ss.Game.deal, range(2_000_001, 2_002_000))
    return [game for game in games if ss.solve(game).moves][:1000]


def test_shortest_wins(long, winnable, once, figure):
    full = once(lambda: [ss.solve(game, shortest=True, timeout=10) for game in winnable])
    for seconds in 1, 10:
        proved = sum(result.optimal and result.seconds <= seconds for result in full)
        figure(f"proved shortest within {seconds} s", f"{proved} of {len(full)}")
    figure("median time to the proof", f"{statistics.median(r.seconds for r in full):.3f} s")
    figure("mean time", f"{statistics.mean(r.seconds for r in full):.3f} s")
    figure("mean lower bound", f"{statistics.mean(r.lower_bound for r in full):.3f}")
    figure("mean length at 10 s", f"{statistics.mean(len(r.moves) for r in full):.3f}")
    plain = [ss.solve(game) for game in winnable]
    figure("mean length of a plain solve", f"{statistics.mean(len(r.moves) for r in plain):.3f}")
    assert all(len(q.moves) >= f.lower_bound for q, f in zip(plain, full, strict=True))


def test_endgames(winnable, once, figure):
    games = [after(game, ss.solve(game).moves[:-45]) for game in winnable]
    results = once(lambda: [ss.solve(game, shortest=True, timeout=0.1) for game in games])
    proved = sum(result.optimal for result in results)
    figure("45 moves from the end, proved within 100 ms", f"{proved} of {len(games)}")
    assert all(len(result.moves) <= 200 for result in results)


def test_plans(long, winnable, once, figure):
    generator = random.Random(1)
    wins = ((game, ss.solve(game).moves) for game in winnable)
    anywhere = [after(game, win[: generator.randrange(len(win))]) for game, win in wins]
    plans = once(lambda: [[timed(ss.plan, game) for game in it] for it in (winnable, anywhere)])
    for name, found in zip(["a fresh deal", "a position along a win"], plans, strict=True):
        median = statistics.median(seconds for _, seconds in found)
        figure(f"median plan for {name}", f"{median * 1e3:.1f} ms")
    figure("words in a plan", word_counts(plan for plan, _ in chain(*plans)))
    assert all(plan for plan, _ in chain(*plans))


def word_counts(answers):
    texts = list(map(str, answers))
    words = [len(text.split()) for text in texts]
    sentence = max(len(part.split()) for text in texts for part in text.split("."))
    return f"median {statistics.median(words)}, most {max(words)}, most in a sentence {sentence}"


def test_words_for_a_loss(once, figure):
    generator, deals, games = random.Random(2), [], []
    for game in map(ss.Game.deal, range(3_000_001, 3_100_000)):
        win = ss.solve(game).moves
        if not win:
            deals.append(game)
        elif len(games) < 1000:
            game = after(game, win[: generator.randrange(30)])
            if losing := [m for m, verdict in ss.analyze(game).items() if verdict == "unwinnable"]:
                games.append(after(game, [generator.choice(losing)]))
        if len(deals) == 1000:
            break
    figure("words for a lost deal", once(lambda: word_counts(map(ss.explain, deals))))
    figure("words for a game thrown away", word_counts(map(ss.explain, games)))
    figure("words in a review", word_counts(map(ss.review, games)))
    assert len(games) == 1000


def test_reviews(winnable, once, figure):
    generator, games = random.Random(1), [game.copy() for game in winnable]
    for game in games:
        while game.legal_moves and len(game.history) < 60:
            game.push(generator.choice(game.legal_moves))
    reviews = once(lambda: [timed(ss.review, game) for game in games if len(game.history) == 60])
    lost = [seconds for review, seconds in reviews if review.status == "thrown_away"]
    figure(
        "median review of 60 random moves",
        f"{statistics.median(lost) * 1e3:.2f} ms, {len(lost)} games thrown away",
    )
    assert {review.status for review, _ in reviews} <= {"thrown_away", "winnable"}


def test_grades(winnable, once, figure):
    grades = Counter(once(lambda: [ss.difficulty(game) for game in winnable]))
    figure("grades", ", ".join(f"{g} {grades[g] / len(winnable):.0%}" for g in ss.Difficulty))
    assert None not in grades
