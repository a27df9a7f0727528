"""`distances` and `annotate` against `solve`, and each claim in a note against the reference."""

import json
import pickle
import random
import re
import threading
from itertools import pairwise

import pytest

import simple_simon as ss
from analysis.claims import CARD, MOVE, cards_in, move_in
from analysis.routes import check_goal, count_of, holds
from simple_simon import _core, reference
from support import LOST_DEAL, TESTS, after, game_of, names, thrown_away

WON = TESTS / "fixtures/faults/won.json"
TIGHT_DEAL = 46_903_720


def shortest(game):
    result = ss.solve(game, shortest=True)
    assert result.limit is None
    return len(result.moves) if result.winnable else None


def rough_game(seed):
    """The solver's moves among random ones, from 25 moves into a deal."""
    rng, start = random.Random(seed), ss.Game.deal(seed)
    game = ss.Game.from_columns(after(start, ss.solve(start).moves[:25]).columns)
    while game.legal_moves and len(game.turns) < 40 + 10 * seed:
        win = ss.solve(game).moves
        game.push(win[0] if win and rng.random() < 0.8 else rng.choice(game.legal_moves))
    return game


@pytest.mark.parametrize("deal", [2, 3, 4, LOST_DEAL])
@pytest.mark.parametrize("played", [0, 30])
def test_distances_are_those_of_solving_each_move(deal, played):
    game = after(ss.Game.deal(deal), ss.solve(deal).moves[:played])
    alone = {move: shortest(after(game, [move])) for move in game.legal_moves}
    assert ss.distances(game) == {move: n if n is None else n + 1 for move, n in alone.items()}


def test_distances_at_the_end_and_at_a_limit():
    last = game_of(" ".join(rank + "S" for rank in "KQJT98765432A") + "|" * 9)
    assert (ss.distances(last)[ss.Move(0, None, 13)], ss.distances(after(last, ["1-F"]))) == (1, {})
    assert ss.distances(last)[ss.Move(0, 1, 13)] == 2
    for limit, keywords in ("nodes", {"max_nodes": 5000}), ("memory", {"max_memory": 10**6}):
        with pytest.raises(ss.UndecidedError, match=limit[:4]):
            ss.distances(TIGHT_DEAL, **keywords)


def check_words(note, number, before, turn, plan):
    """Gives the kind of note. `plan` is the better line, where the core hands that out."""
    text, columns = note.to_dict()["text"], names(before)
    assert len(text.split()) <= 30
    action, rest = re.fullmatch(rf"Turn {number}(?:, (.+?),)? (.+)\.", text).groups()
    if pile := re.fullmatch(rf"the ({CARD}) pile onto ({CARD})", action or ""):
        head, parent = cards_in(action)
        assert any((parent, head) in pairwise(it) for it in names(after(before, turn)))
    elif action and "pile" not in action:
        assert [move_in(columns, action)] == list(turn)
    if found := re.fullmatch(r"wasted nothing\. The shortest win then takes (\d+) moves?", rest):
        assert (note.cost, note.to_win) == (0, int(found[1]))
        return "free"
    if rest in ("won the game", "came when the game was already lost"):
        assert (note.to_win, note.better) == (0 if rest[0] == "w" else None, None)
        return rest[:3]
    pattern = rf"(?:lost the game|cost (\d+) moves?)\. Better was ({MOVE})(?:, (.+))?"
    cost, better, point = re.fullmatch(pattern, rest).groups()
    assert (cost and int(cost), move_in(columns, better)) == (note.cost, note.better)
    if far := re.fullmatch(r"the first of (\w+) moves that (.+)", point or ""):
        assert not holds(far[2], columns)
        if plan:
            assert holds(far[2], names(after(before, plan[: count_of(far[1])])))
            return "milestone"
    elif point:
        check_goal(point.removeprefix("which "), [columns, reference.play(columns, note.better)], 0)
    return "pile" if pile else "costly" if cost else "losing"


def check_notes(game):
    notes, _, costliest = _core.annotate(game, _core.Limits(None, None, None).budget())
    plans, kinds = {number: plan for number, _, plan in costliest}, set()
    before, needed = game.start, shortest(game.start)
    for number, (note, turn) in enumerate(zip(notes, game.turns, strict=True), 1):
        later = after(before, turn)
        assert (note.to_win, note.exact) == (shortest(later), True)
        assert note.cost == (None if note.to_win is None else len(turn) + note.to_win - needed)
        assert (note.better is None) == (needed is None or note.cost == 0)
        for line in filter(None, [note.better and [note.better], plans.get(number)]):
            assert len(line) + shortest(after(before, line)) == needed
        kinds.add(check_words(note, number, before, turn, plans.get(number)))
        before, needed = later, note.to_win
    return kinds


def test_notes_are_those_of_solving_each_position_and_their_words_are_true():
    lost, _ = thrown_away()
    games = [ss.load(WON), after(lost, lost.legal_moves[:1]), *map(rough_game, [1, 2, 3, 5, 7])]
    kinds = set().union(*map(check_notes, games))
    assert kinds == {"free", "won", "cam", "losing", "costly", "pile", "milestone"}


def test_the_costs_of_a_win_add_up_to_its_moves_over_par():
    costs = {n: it.cost for n, it in enumerate(ss.annotate(ss.load(WON)), 1) if it.cost}
    assert costs == {25: 8, 21: 2, 31: 2} | dict.fromkeys([6, 9, 12, 13, 30, 32, 42, 51], 1)
    assert ss.annotate(24) == ss.annotate(LOST_DEAL) == ()


def test_what_a_limit_leaves_unproved_is_marked_and_worded_with_a_doubt():
    game = after(ss.Game.deal(TIGHT_DEAL), ss.solve(TIGHT_DEAL).moves)
    cancel = threading.Event()
    cancel.set()
    for limits in {"max_nodes": 200_000}, {"max_memory": 3 * 10**6}, {"max_nodes": 0}:
        notes = ss.annotate(game, **limits)
        assert (len(notes), notes[0].exact, notes[-1].to_win) == (len(game.turns), False, 0)
        for note in notes:
            has_doubt = re.search("may have|seems", str(note)) is not None
            assert (note.cost >= 0, has_doubt) == (True, not note.exact and note.to_win > 0)
            assert len(str(note).split()) <= 30
    with pytest.raises(ss.UndecidedError):
        ss.annotate(after(ss.Game.deal(1), ["9-4"]), cancel=cancel)


def test_a_note_is_a_plain_value():
    note = ss.annotate(ss.load(WON))[24]
    again = pickle.loads(pickle.dumps(note))
    assert (again, hash(again), str(again)) == (note, hash(note), str(note))
    fields = {"to_win": note.to_win, "cost": 8, "better": note.better.to_dict(), "exact": True}
    assert json.loads(json.dumps(note.to_dict())) == fields | {"text": str(note)}


@pytest.mark.parametrize("deal", [2, 3, 4, 24])
def test_following_hints_wins_at_par(deal):
    game = ss.Game.deal(deal)
    while move := ss.hint(game):
        game.push(move)
    assert (game.is_won, len(game.history)) == (True, shortest(game.start))


def test_review_names_the_three_costliest_turns_and_its_page_steps_through_them(cli, tmp_path):
    notes = ss.annotate(ss.load(WON))
    worst = [str(notes[number - 1]) for number in (25, 21, 31)]
    lines = ["This game is won.", "", "Par is 61, and this win took 81 moves.", *worst, ""]
    assert cli("review", WON, "--html", tmp_path / "page.html") == (0, "\n".join(lines), "")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert re.findall(r">What went wrong at turn (\d+)</button", page) == ["25", "21", "31"]
    assert json.loads(cli("review", WON, "--json").out)["notes"] == [it.to_dict() for it in notes]
    assert "Par is" not in cli("review", WON, "--max-nodes", 1000).out


def test_hint_lists_what_every_move_costs(cli):
    words, costs = cli("hint", 1, "--all").out.split("\n\n")
    distances = ss.distances(1)
    assert (words, costs.split("\n")[0]) == (
        str(ss.plan(1)),
        "The shortest win takes 67 moves. What each move adds:",
    )
    listed = {ss.Move.parse(row.split()[1]): row.split()[0] for row in costs.splitlines()[1:]}
    assert listed == {move: str(n - 67) if n else "loses" for move, n in distances.items()}
    printed = json.loads(cli("hint", 1, "--all", "--json").out)["distances"]
    assert printed == [{"move": move.to_dict(), "distance": n} for move, n in distances.items()]
    code, out, err = cli("hint", 1, "--all", "--json", "--max-nodes", 20_000)
    assert (code, json.loads(out)["distances"], "not proved" in err) == (0, None, True)


def test_a_picture_marks_a_set_of_cards():
    game = ss.Game.deal(101)
    for cards in ss.explain(game).stuck, ["4H", ss.Card.parse("KC")], ():
        marked = re.findall(
            r'data-card="(\w+)"[^>]*><rect[^>]*class="marked"', game.svg(mark=cards)
        )
        assert sorted(marked) == sorted(map(str, cards))
    with pytest.raises(ss.ParseError):
        game.svg(mark=["4H", "nothing"])
