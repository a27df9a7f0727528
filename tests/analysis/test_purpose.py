"""Every claim of a hint or a step's heading is read back and checked in the reference engine."""

import random
import re
import threading
import time

import pytest
from hypothesis import given, settings

import simple_simon as ss
from simple_simon import reference
from simple_simon._analysis.purpose import advise, purpose
from simple_simon._analysis.steps import steps
from support import LOST_DEAL, SLOW_DEAL, after, game_of, layouts, names, random_game

SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
RANKS = "KQJT98765432A"


def cards(text):
    """The names of the cards that `text` lists, with each long run written out."""
    found = []
    for word in text.split():
        ends = [str(ss.Card.parse(end)) for end in word.split("–")]
        ranks = RANKS[RANKS.index(ends[0][0]) : RANKS.index(ends[-1][0]) + 1]
        found += [rank + ends[0][1] for rank in ranks]
    return tuple(found)


def shows(columns, run):
    return any(column[-len(run) :] == run for column in columns)


def can_play(columns, words):
    """Whether the move in `words` is legal. Any empty column will do for another."""
    moved, target = re.fullmatch(r"(.*?) (?:onto (.*)|into empty .*|up to .*)", words).groups()
    goal = None if "up to" in words else cards(target or "")
    return any(
        columns[src][-count] == cards(moved)[0]
        and goal == (None if dst is None else columns[dst][-1:])
        for src, dst, count in reference.legal_moves(columns)
    )


def holds(claim, columns):
    """Whether the state that `claim` brings about is that of `columns`."""
    verb, what = claim.split(" ", 1)
    match verb.lower()[:4], what.split():
        case "fini", _:
            suits = {SUITS[word] for word in re.findall("|".join(SUITS), what)} or set("CDHS")
            return not any(card[1] in suits for column in columns for card in column)
        case "join", ["all", "the", suit]:
            return shows(columns, tuple(rank + SUITS[suit] for rank in RANKS))
        case "join", ["the", suit, *faces]:
            run = cards(" ".join(faces))
            return shows(columns, run) and {card[1] for card in run} == {SUITS[suit]}
        case "free", ["the", card]:
            return shows(columns, cards(card))
        case "empt", ["column", number]:
            return not columns[int(number) - 1]
        case "make", ["way", "for", *words]:
            return can_play(columns, " ".join(words))
        case "wins", ["the", "game"]:
            return not any(columns)
    raise AssertionError(f"unknown claim: {claim}")


def check(reason, game, move):
    before, then = names(game), reference.play(game.columns, move)
    claims = re.split(", | and ", reason.removeprefix("It ").removesuffix("."))
    for claim in claims:
        assert (holds(claim, before), holds(claim, then)) == (False, True), reason
    if not then[move.src] and any(then):
        assert f"empties column {move.src + 1}" in claims
    if move.dst is not None and before[move.dst]:
        joins = before[move.dst][-1][1] == before[move.src][-1][1]
        assert claims[0].startswith("joins") == joins


def some(moves):
    return random.Random(0).sample(moves, min(6, len(moves)))


@settings(max_examples=30)
@given(layouts(suits=(1, 4)))
def test_what_any_move_achieves(game):
    for move in some(game.legal_moves):
        for following in None, *some(after(game, [move]).legal_moves):
            check(purpose(game, move, following), game, move)


@pytest.mark.parametrize("seed", range(12))
def test_hints_to_the_end_of_a_game(seed):
    game = random_game(seed)
    while advice := advise(game):
        assert advice.move == ss.hint(game)
        check(advice.reason, game, advice.move)
        game.push(advice.move)
        if way := re.search(r"makes way for (.*)\.", advice.reason):
            assert way[1] == game.describe(ss.hint(game))
    assert ss.hint(game) is None


@pytest.mark.parametrize("deal", [1, 2, 3, 4, 5, 7, 8, 9, SLOW_DEAL])
def test_the_count_of_winning_moves(deal):
    game = ss.Game.deal(deal)
    for _ in range(12):
        advice, legal = advise(game), reference.legal_moves(game.columns)
        results = [ss.solve(after(game, [move])) for move in legal]
        assert advice.winning_moves == sum(r.verdict is ss.Verdict.WINNABLE for r in results)
        game.push(advice.move)


def test_a_hint_in_words():
    game = ss.Game.deal(24)
    assert str(advise(game)) == (
        "Move 8♦ onto 9♦ (3-6). It joins the diamonds 9♦ 8♦ and frees the 4♥. "
        "All 7 legal moves keep the win."
    )
    last = game_of(" ".join(rank + "S" for rank in RANKS) + "|" * 9)
    assert advise(last).reason == "It finishes the last suit and wins the game."
    assert advise(ss.Game.deal(LOST_DEAL)) is advise(after(last, ["1-F"])) is None


def test_a_limit_that_leaves_a_hint_leaves_advice():
    counts = set()
    for deal in 1, 24, SLOW_DEAL:
        game = ss.Game.deal(deal)
        for nodes in 0, 30, 100, 300, 1000, 10_000, 100_000:
            try:
                move = ss.hint(game, max_nodes=nodes)
            except ss.UndecidedError:
                with pytest.raises(ss.UndecidedError):
                    advise(game, max_nodes=nodes)
                continue
            advice = advise(game, max_nodes=nodes)
            check(advice.reason, game, move)
            assert advice.winning_moves in (None, advise(game).winning_moves)
            assert ("A limit left open" in str(advice)) == (advice.winning_moves is None)
            counts.add(advice.winning_moves is None)
    assert counts == {True, False}


def test_the_searches_share_the_timeout(monkeypatch):
    given_time = []

    def slow(search):
        def timed(game, **limits):
            given_time.append(limits["timeout"])
            time.sleep(0.02)
            return search(game, **limits)

        return timed

    for search in ss.hint, ss.analyze:
        monkeypatch.setattr(f"simple_simon._analysis.purpose.{search.__name__}", slow(search))
    advise(ss.Game.deal(24), timeout=60)
    assert [left <= 60 - 0.015 * i for i, left in enumerate(given_time)] == [True] * 3


def test_advice_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(ss.UndecidedError):
        advise(ss.Game.deal(24), cancel=cancel)


@pytest.mark.parametrize("seed", range(40))
def test_steps_end_where_their_headings_come_true(seed):
    game = random_game(seed) if seed % 2 else ss.Game.deal(seed + 1)
    moves = ss.solve(game).moves
    tables = [names(after(game, moves[:i])) for i in range(len(moves) + 1)]
    found = steps(game, moves)
    assert [i for step in found for i in step.span] == list(range(len(moves)))
    for number, (heading, span) in enumerate(found, 1):
        claim = heading.removeprefix(f"Step {number}: ")
        assert [holds(claim, tables[i]) for i in (span[-1], span.stop)] == [False, True], heading
        assert len(span) <= 12
    headings = " ".join(step.heading for step in found if ": Finish" in step.heading)
    left = {suit for suit in SUITS if moves and SUITS[suit] not in game.foundations}
    assert set(re.findall("|".join(SUITS), headings)) == left
    if moves and all(game.columns):
        first_empty = next(i for i, columns in enumerate(tables) if not all(columns))
        assert first_empty in [step.span.stop for step in found]


def test_suits_that_go_up_together_share_a_step():
    game = game_of("|".join(" ".join(rank + suit for rank in RANKS) for suit in "CDH") + "|" * 7)
    (step,) = steps(game, [ss.Move(i, None, 13) for i in range(3)])
    assert step.heading == "Step 1: Finish the clubs, the diamonds and the hearts"
