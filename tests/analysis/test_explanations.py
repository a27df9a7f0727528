"""Explanations, and what a review says of the losing move, against visiting every position."""

import copy
import inspect
import json
import pickle
import random
import re
import threading
from contextlib import suppress
from itertools import islice

import pytest

import simple_simon as ss
from analysis.claims import CHECKS, Reader, move_in
from analysis.routes import check_prospect
from analysis.visiting import TooManyError, Visit, pinned_in
from simple_simon import _core, reference
from support import HARD_LOST_DEAL, LOST_DEAL, TESTS, after, data_rows, game_of, names, thrown_away

LAYOUTS = [game_of(text) for _, text in data_rows("losses.tsv")]
LOST_BY_A_CARD_THAT_MOVES_ON = (
    "5C KC 6H 5H 5D 5S 2H 8S | QH 4H TC 3C AC 9S | JS AH 8H 3H 8D KD 7S 6D | "
    "7C 8C 9H 6S 9D 3D JD TH | 7D QD 7H QS KH TS | 9C QC 2C 6C AD | 4C JH 4D | JC 4S 2D | "
    "TD 3S 2S AS | KS"
)
OF_REVIEWS = {
    "afterwards",
    "buried_for_good",
    "conflict_afterwards",
    "filled_for_good",
    "out_of_reach",
    "unfinished_afterwards",
    "used_up",
}
WITH_NO_KNOWN_LAYOUT = {"each_suit_alone", "must_move", "conflict_of_more"}


def named(cards):
    return set(map(str, cards))


def visited(games, most):
    """Each of `games` that has at most so many positions, with its visit."""
    for game in games:
        with suppress(TooManyError):
            yield game, Visit(names(game), most)


def check_explanation(game, visit, used):
    why = ss.explain(game)
    assert (visit.is_won, named(why.stuck)) == (False, visit.stuck)
    assert [str(reason.card) for reason in why.reasons] == visit.blockers
    for reason in why.reasons:
        assert named(reason.buried) == visit.parents(str(reason.card)) - visit.open
    columns = names(game)
    for move in why.best_try:
        columns = reference.play(columns, move)
    assert len(visit.pinned - pinned_in(columns)) == visit.most_lifts
    assert visit.most_lifts or not why.best_try

    text = why.to_dict()["text"]
    assert len(text.split()) <= 90
    for words in text, *(reason["text"] for reason in why.to_dict()["reasons"]):
        Reader(visit, used).read(words)


def test_each_kind_of_loss_is_explained_exactly():
    used = set()
    deals = (ss.Game.deal(row[0]) for row in data_rows("verdicts.tsv")[:150])
    cases = [*visited(LAYOUTS, 5000), *visited(deals, 200)]
    for game, visit in cases:
        check_explanation(game, visit, used)
    checks = {check.__name__ for kind in CHECKS.values() for _, check in kind}
    assert checks - used == OF_REVIEWS | WITH_NO_KNOWN_LAYOUT
    assert len(cases) > len(LAYOUTS) + 90


def test_open_cards_are_of_no_use_to_cards_that_stay_covered():
    game, used = ss.load(TESTS / "fixtures/faults/open-cards.json"), set()
    check_explanation(game, Visit(names(game)), used)
    assert "But the 4♦ and 9♦ can never be uncovered to reach them." in str(ss.explain(game))


def test_explanations_are_short():
    texts = [str(ss.explain(row[0])) for row in data_rows("verdicts.tsv")[150:350]]
    lengths = sorted(len(text.split()) for text in texts)
    assert (lengths[len(lengths) // 2] <= 45, lengths[-1] <= 90) == (True, True)
    assert max(len(part.split()) for text in texts for part in text.split(".")) <= 28


def losing_moves(game):
    """`game` after each move that throws it away."""
    if ss.solve(game).verdict == "winnable":
        verdicts = ss.analyze(game).items()
        yield from (after(game, [move]) for move, verdict in verdicts if verdict == "unwinnable")


def steps_back(game):
    """Each layout from which one move, onto a card or into an empty column, makes `game`."""
    columns = game.columns
    for src, column in enumerate(columns):
        for dst in set(range(10)) - {src}:
            for count in range(1, min(len(column), 3) + 1):
                earlier = list(columns)
                earlier[src], earlier[dst] = column[:-count], columns[dst] + column[-count:]
                if ss.Move(dst, src, count) in (start := ss.Game.from_columns(earlier)).legal_moves:
                    yield after(start, [(dst, src, count)])


def check_review(game, visit, used):
    before, move = after(game.start, game.history[:-1]), game.history[-1]
    onto = None if move.dst is None else names(before)[move.dst]
    landing = "up" if onto is None else onto[-1] if onto else "column"
    found, _, plan, _ = _core.review(game, _core.Limits(None, None, None).budget())
    assert len(found.to_dict()["text"].split()) <= 70
    pattern = r"Turn (\d+), (.+), lost the game\. (.+) Instead, (.+) would have kept the win(.+)\."
    number, losing, text, advice, prospect = re.fullmatch(pattern, found.to_dict()["text"]).groups()
    assert (int(number), move_in(names(before), losing)) == (len(game.turns), move)
    assert move_in(names(before), advice) == found.advice
    check_prospect(prospect, before, plan)
    reader = Reader(visit, used, landing)
    reader.read(text)

    wanting = [card for card in visit.blockers if landing in visit.parents(card)]
    advised = names(before)[found.advice.src][-found.advice.count]
    if wanting:
        assert reader.subject in wanting
    elif advised in visit.stuck:
        used.add("advised")
        assert reader.subject == advised


def test_a_review_says_exactly_what_the_losing_move_blocked():
    games = [after(game_of(LOST_BY_A_CARD_THAT_MOVES_ON), ["6-8"])]
    [text] = (row[2] for row in data_rows("positions.tsv") if row[0].startswith("lost if"))
    games += losing_moves(game_of(text))
    assert any(game.history[-1].dst is None for game in games)
    for deal in range(1, 60):
        game = ss.Game.deal(deal)
        win = ss.solve(game).moves
        games += losing_moves(after(game, win[: random.Random(deal).randrange(30)]))
    cases, used = list(visited(games, 200)), set()
    for layout, visit in visited(LAYOUTS, 500):
        ways = (game for game in steps_back(layout) if ss.solve(game.start).verdict == "winnable")
        cases += [(game, visit) for game in islice(ways, 4)]
    for game, visit in cases:
        check_review(game, visit, used)
    assert len(cases) > 50
    assert used >= {*OF_REVIEWS, "advised", "no_room"}


def test_a_limit_takes_only_the_comparison_from_a_review():
    game, _ = thrown_away()
    reviews = [ss.review(game, max_nodes=int(1.3**power)) for power in range(55)]
    texts = {str(found) for found in reviews if found.status == "thrown_away"}
    assert str(ss.review(game)) in texts
    assert any(re.fullmatch(r"Turn [^.]+\. Instead, [^.]+ kept the win\.", text) for text in texts)


def test_the_words_for_a_deal():
    why = ss.explain(LOST_DEAL).to_dict()
    assert why["text"] == "Only a six can move, onto the 7♦, and after that nothing new can."
    assert why["reasons"][0]["text"] == (
        "The 2♦ in column 1 needs a 3, but all four are buried, in columns 2, 3 and 6."
    )
    assert str(ss.explain(46)).startswith("There is no legal move")
    assert ss.explain(ss.Game.deal(24)) is ss.explain(game_of("|||||||||")) is None


def test_an_explanation_is_a_plain_value():
    why, again = (ss.explain(ss.Game.deal(LOST_DEAL)) for _ in range(2))
    assert (why, hash(why), repr(why)) == (again, hash(again), repr(again))
    back = pickle.loads(pickle.dumps(why))
    assert why == copy.deepcopy(why) == back != ss.explain(LAYOUTS[0])
    assert (back.reasons, back.best_try, back.to_dict()) == (
        why.reasons,
        why.best_try,
        why.to_dict(),
    )


def test_a_pickle_of_a_later_version_is_refused():
    why = ss.explain(ss.Game.deal(LOST_DEAL))
    with pytest.raises(ValueError, match="version 5 needs a newer simple-simon"):
        why.__setstate__({**why.__getstate__(), "_version": 5})


def test_later_moves_and_a_later_cancel_change_nothing():
    game, cancel = ss.Game.deal(101), threading.Event()
    expected, why = ss.explain(game).to_dict(), ss.explain(game, cancel=cancel)
    game.push(game.legal_moves[0])
    cancel.set()
    assert why.to_dict() == expected


def least_explanation(game, keyword):
    for power in range(100):
        with suppress(ss.UndecidedError):
            return ss.explain(game, **{keyword: int(1.25**power)})


@pytest.mark.parametrize(("keyword", "limit"), [("max_nodes", "node"), ("max_memory", "memory")])
def test_a_limit_holds_for_the_details_too(keyword, limit):
    why = least_explanation(1065, keyword)
    for field in "reasons", "best_try":
        with pytest.raises(ss.UndecidedError, match=f"{limit} limit"):
            getattr(why, field)
    assert (why.stuck, why.to_dict()["reasons"]) == (ss.explain(1065).stuck, None)


def test_details_that_a_limit_stopped_leave_fewer_words():
    assert least_explanation(LOST_DEAL, "max_nodes").to_dict()["text"] == (
        "The 2♦, 4♣, 7♦, 10♦, K♣, J♦, 9♣ and J♥ can never move, nor can the cards behind them."
    )


def test_nothing_is_searched_once_the_call_has_returned(monkeypatch):
    game, cancel = ss.Game.deal(HARD_LOST_DEAL), threading.Event()
    why = ss.explain(game, cancel=cancel)
    cancel.set()
    for name, value in list(vars(_core).items()):
        if inspect.isbuiltin(value) and name not in ("printable", "reached"):
            monkeypatch.delattr(_core, name)
    assert str(why) == why.to_dict()["text"] == str(pickle.loads(pickle.dumps(why)))


def test_the_hardest_losses_are_explained_within_modest_limits():
    for game in map(ss.Game.deal, [HARD_LOST_DEAL, 10630]):
        why = ss.explain(game, max_nodes=10_000_000, max_memory=32_000_000)
        assert why.stuck <= after(game, why.best_try).pinned
        assert len(why.best_try) < 70


def test_the_command_explains_a_loss(cli):
    why = ss.explain(ss.Game.deal(LOST_DEAL))
    code, out, err = cli("explain", LOST_DEAL)
    words, table, best_try = out.split("\n\n")
    assert (code, err, words) == (3, "", f"Deal 6 is unwinnable.\n{why}")
    assert re.findall(r"\[(.+?)\]", table) == ["7♦"]
    assert ss.Game.deal(LOST_DEAL).describe(why.best_try[0]) in best_try
    assert best_try.endswith("That leaves 36 cards out of order, and no play leaves fewer.\n")
    reasons = "\n".join(map(str, why.reasons))
    assert cli("explain", LOST_DEAL, "--all").out == "\n\n".join([words, table, reasons, best_try])
    printed = json.loads(cli("explain", LOST_DEAL, "--json").out)
    assert printed == {"verdict": "unwinnable", "limit": None, **why.to_dict()}


@pytest.mark.parametrize(
    ("arguments", "code", "verdict", "words"),
    [
        ([24], 0, "winnable", "Deal 24 is winnable, so there is no loss to explain."),
        ([LOST_DEAL, "--max-nodes", 0], 4, "unknown", "raise it with --max-nodes."),
    ],
)
def test_the_command_with_no_loss_to_explain(cli, arguments, code, verdict, words):
    said = cli("explain", *arguments)
    assert (said.code, words in said.out) == (code, True)
    assert json.loads(cli("explain", *arguments, "--json").out) == {
        "verdict": verdict,
        "limit": "nodes" if verdict == "unknown" else None,
        **dict.fromkeys(["stuck", "reasons", "best_try"]),
        "text": said.out.strip(),
    }


def test_the_command_says_how_far_a_limit_let_it_get(cli):
    runs = [cli("explain", 101, "--max-nodes", int(1.3**power)) for power in range(45)]
    complaints = {re.sub(r".*, but |:.*", "", run.err).strip() for run in runs if run.code == 3}
    assert complaints == {"not explained", "not explained in full", ""}
