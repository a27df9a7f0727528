"""Reads the words about a line of play back as claims, and checks them in the reference engine."""

import re
from itertools import accumulate

import simple_simon as ss
from analysis.claims import CARD, MOVE, SUITS, cards_in, move_in, number, with_runs
from analysis.visiting import RANKS
from simple_simon import reference
from support import after, names

VERBS = {"emptied": "empty", "finished": "finish", "freed": "free", "joined": "join"}


def shows(columns, run):
    return any(column[-len(run) :] == run for column in columns)


def can_play(columns, words):
    """Whether the move in `words` is legal. Any empty column will do for another."""
    moved, target = re.fullmatch(r"(.*?) (?:onto (.*)|into empty .*|up to .*)", words).groups()
    goal = None if "up to" in words else with_runs(target or "")
    return any(
        columns[src][-count] == with_runs(moved)[0]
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
            return shows(columns, tuple(rank + SUITS[suit] for rank in RANKS[::-1]))
        case "join", ["the", suit, *faces]:
            run = with_runs(" ".join(faces))
            return shows(columns, run) and {card[1] for card in run} == {SUITS[suit]}
        case "free", ["the", card]:
            return shows(columns, with_runs(card))
        case "empt", ["column", number]:
            return not columns[int(number) - 1]
        case "make", ["way", "for", *words]:
            return can_play(columns, " ".join(words))
        case "wins", ["the", "game"]:
            return not any(columns)
    raise AssertionError(f"unknown claim: {claim}")


def check_goal(claim, tables, at):
    """The move at index `at` brings `claim` about, or leaves it so. It was not so at the start."""
    if left := re.fullmatch(r"leaves? (.+) (empty|free|joined)", claim):
        claim = f"{VERBS.get(left[2], left[2])} {left[1]}"
        if left[2] == "joined":  # Other cards may have been put on the run since.
            tables = [[it[:end] for it in table for end in range(len(it) + 1)] for table in tables]
        assert (holds(claim, tables[0]), holds(claim, tables[at + 1])) == (False, True), claim
        return
    assert (holds(claim, tables[at]), holds(claim, tables[at + 1])) == (False, True), claim


def count_of(word):
    return {"eleven": 11, "twelve": 12}.get(word.lower()) or number(word)


def check_route(sentences, game, moves):
    tables = list(accumulate(moves, reference.play, initial=names(game)))

    def is_move(words, at):
        return move_in(tables[at], words) == moves[at]

    def check_last(words, at):
        if suit := re.fullmatch(r"(the \w+) can go up to the foundation", words):
            return check_goal(f"finish {suit[1]}", tables, at)
        move, claim = re.fullmatch(rf"({MOVE}) (.+)", words).groups()
        assert is_move(move, at)
        return check_goal(claim, tables, at)

    first, *rest = sentences
    earlier = after(game.start, [move for turn in game.turns[:-1] for move in turn])
    goes_back = bool(game.turns) and after(game, moves[:1]).canonical_key == earlier.canonical_key
    assert first.startswith("Take back the last move: ") == goes_back
    first = first.replace("Take back the last move: move", "Move")
    move, claim = re.fullmatch(rf"Move ({MOVE})(?:(?: to|, which) (.+))?", first).groups()
    assert is_move(move, 0)
    if claim:
        check_goal(claim, tables, 0)
    for column in re.findall(r"(?<!into )(?:empt\w+|leaves?) column (\d+)", " ".join(sentences)):
        assert tables[0][int(column) - 1], "it is empty already"
    if len(rest) == 2:
        assert is_move(rest[0].removeprefix("Then move "), 1)
        more, claim = rest[1].split(" more moves ")
        assert len(moves) == 2 + count_of(more)
        check_goal(claim, tables, 1 + count_of(more))
    elif rest and (found := re.fullmatch(rf"Then move ({MOVE}), and (.+)", rest[0])):
        assert is_move(found[1], 1)
        check_last(found[2], 2)
    elif rest:
        check_last(rest[0].removeprefix("Then "), 1)
    assert len(rest) == 2 or len(moves) == 1 + len(rest) + (", and " in "".join(rest))
    assert (len(rest) <= 2, bool(rest)) == (True, len(moves) > 1)


def check_trap(sentence, game, losing):
    """Checks the words against the moves that are known to lose, and says which kind they are."""
    columns = names(game)
    legal = set(reference.legal_moves(columns))
    if sentence == "Any other first move loses":
        assert losing == legal - {ss.hint(game)}
        return "all others"
    if found := re.fullmatch(
        rf"Avoid moving the ((?:{CARD}|, | or )+) for now: that loses", sentence
    ):
        assert losing == {
            move for move in legal if columns[move[0]][-move[2]] in cards_in(found[1])
        }
        return "cards"
    pattern = rf"Avoid ({MOVE}) for now: it (?:loses|and (\w+) other moves? lose)"
    move, others = re.fullmatch(pattern, sentence).groups()
    assert move_in(columns, move) in losing
    assert len(losing) == 1 + count_of(others or "0")
    return "most tempting" if others else "one move"


def check_prospect(words, before, moves):
    """What a review says that the better move would have led to is true of its `moves`."""
    tables = list(accumulate(moves, reference.play, initial=names(before)))
    pattern = rf"(?: and|, and (?:(\w+) more moves? would|({MOVE}) would then) have) (\w+) (.+)"
    more, second, verb, what = re.fullmatch(pattern, words).groups()
    assert not second or move_in(tables[1], second) == moves[1]
    check_goal(f"{VERBS[verb]} {what}", tables, count_of(more) if more else int(bool(second)))
