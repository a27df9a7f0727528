"""Reads the words about a loss back as claims, and holds each against a `Visit`.

A sentence or a clause that no pattern here matches fails, so no claim goes unchecked.
"""

import re

from analysis.visiting import RANKS, rank
from simple_simon import reference

CARD = r"\w+[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"
MOVE = rf"{CARD}(?:[ –]{CARD})* (?:onto {CARD}|into empty column \d+|up to the foundation)"
NEVER_EMPTY = "[Nn]o column can ever be emptied"
EMPTY_TOO_LATE = "(?:[Ii]t|[Tt]he whole knot) is covered whenever a column is empty"

WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS = dict(zip(WORDS, range(1, 11), strict=True)) | {
    "ace": 1,
    "jack": 11,
    "queen": 12,
    "king": 13,
}
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}

CHECKS = {"sentence": [], "need": [], "result": []}
"""For each kind of text, its patterns with their checks."""


def claim(kind, pattern):
    def register(check):
        CHECKS[kind].append((re.compile(pattern), check))
        return check

    return register


def number(word):
    return int(word) if word.isdigit() else NUMBERS[word.lower()]


def cards_in(text):
    letters = str.maketrans("♣♦♥♠", "CDHS")
    return [name.translate(letters).replace("10", "T") for name in re.findall(CARD, text)]


def with_runs(text):
    """The cards that `text` lists, with each long run written out."""
    found = []
    for word in text.split():
        ends = cards_in(word)
        ranks = RANKS[rank(ends[-1]) - 1 : rank(ends[0])]
        found += [letter + ends[0][1] for letter in reversed(ranks)]
    return tuple(found)


def move_in(columns, words):
    """The legal move that `words` name."""
    moved, target = re.fullmatch(r"(.*?) (onto .*|into .*|up to .*)", words).groups()
    for src, dst, count in reference.legal_moves(columns):
        place = "up to the foundation" if dst is None else f"into empty column {dst + 1}"
        lands = cards_in(target) == [columns[dst][-1]] if dst is not None and columns[dst] else None
        if columns[src][-count:] == with_runs(moved) and (
            target == place if lands is None else lands
        ):
            return src, dst, count
    raise AssertionError(f"{words} is no legal move")


class Reader:
    """Checks words against one `visit`, and adds the names of the checks that it runs to `used`.

    For a review, `landing` is where the losing move went, as in `Visit.moves`.
    """

    def __init__(self, visit, used, landing=None):
        self.visit, self.used, self.landing = visit, used, landing
        self.subject = None
        """The card or cards that an earlier sentence spoke of."""
        self.knot, self.knot_size = [], 0
        """The cards whose needs have been given, and how many were announced."""
        self.exceptions = set()
        """The needed cards that can be open, until the words say why that is no use."""

    def read(self, text):
        for place in re.finditer(rf"({CARD}) in column (\d+)", text):
            assert self.visit.column_number(*cards_in(place[1])) == int(place[2]), place[0]
        for sentence in re.split(r"(?<=\.)\s", text):
            assert sentence.endswith(".")
            assert len(sentence.split()) <= 28 or " in column " in sentence, sentence
            self.check("sentence", sentence[:-1])
        assert len(set(self.knot)) == len(self.knot) == self.knot_size, text
        assert not self.exceptions, text

    def check(self, kind, text, *subject):
        for pattern, check in CHECKS[kind]:
            if match := pattern.fullmatch(text):
                self.used.add(check.__name__)
                assert check(self, self.visit, *subject, *match.groups()), text
                return True
        raise AssertionError(f"no check knows the {kind} {text!r}")


def are_buried(visit, blocker, cards, where):
    """`where` names the columns of exactly these `cards`, and none of them is ever open."""
    elsewhere = cards - set(visit.behind(blocker))
    return (
        not cards & visit.open
        and ("behind it" in where) == (elsewhere != cards)
        and list(map(int, re.findall(r"\d+", where)))
        == sorted({visit.column_number(card) for card in elsewhere})
    )


def open_too_late(visit, card, parents):
    return all(p in visit.open and (p, card) not in visit.open_while_heading for p in parents)


def needs(card, place):
    return rank(card) == 13 if place == "empty column" else number(place) == rank(card) + 1


def first_moves(visit):
    return reference.legal_moves(visit.columns)


def moved_later(visit):
    now = {card for src, _, count in first_moves(visit) for card in visit.columns[src][-count:]}
    return visit.carried - now


@claim("sentence", "There is no legal move: nothing fits anywhere, and no column is empty")
def no_move(_, visit):
    return not visit.has_moves and all(visit.columns)


@claim("sentence", rf"The only moves? (?:is|are) ({MOVE}(?:(?:, | and ){MOVE})*)")
def only_moves(_, visit, moves):
    named = [move_in(visit.columns, words) for words in re.findall(MOVE, moves)]
    return len(named) == len(set(named)) and set(named) == set(first_moves(visit))


@claim("sentence", rf"Only (the {CARD}|an? \w+) can move, onto (the {CARD}|an? \w+)")
def only_one_rank(_, visit, heads, targets):
    def are(cards, words):
        if named := cards_in(words):
            return cards == set(named)
        return len(cards) > 1 and set(map(rank, cards)) == {number(words.split()[1])}

    columns, moves = visit.columns, first_moves(visit)
    return are({columns[src][-count] for src, _, count in moves}, heads) and are(
        {columns[dst][-1] for _, dst, _ in moves}, targets
    )


@claim("sentence", r"(?:(.+), and after|After) that nothing new can(?: move)?")
def nothing_new(reader, visit, start):
    return not moved_later(visit) and (start is None or reader.check("sentence", start))


@claim("sentence", rf"Later the ({CARDS}) can move too, but no other card ever does")
def little_new(_, visit, faces):
    return set(cards_in(faces)) == moved_later(visit)


@claim("sentence", r"(\w+) cards form a knot")
def knot(reader, _, size):
    reader.knot_size = number(size)
    return reader.knot_size > 1


@claim("sentence", rf"The ({CARD}) can never move")
def knot_of_one(reader, visit, face):
    [reader.subject], reader.knot_size = cards_in(face), 1
    return reader.subject not in visit.carried


NEED = rf"(?:[Tt]he ({CARDS})|It) needs? an? (empty column|\w+)"


@claim("sentence", rf"((?:{NEED}(?:, and |, )?)+)")
def knot_needs(reader, visit, text, *_):
    for faces, place in re.findall(NEED, text):
        cards = cards_in(faces) or [reader.subject]
        assert rank(cards[0]) not in map(rank, reader.knot), "one rank, one sentence"
        assert all(card in visit.blockers and needs(card, place) for card in cards)
        reader.knot += cards
    return True


@claim("sentence", rf"(.+ an empty column), but ({NEVER_EMPTY}|{EMPTY_TOO_LATE})")
def knot_of_kings(reader, _, kings, room):
    return reader.check("sentence", kings) and reader.check("sentence", room)


def wanted(reader, word):
    """All that the knot needs, which is of the rank `word` if there is one."""
    cards = {parent for card in reader.knot for parent in reader.visit.parents(card)}
    assert word is None or set(map(rank, cards)) == {number(word)}
    return cards


def never_in_time(reader, parents):
    pairs = {(p, card) for card in reader.knot for p in parents & reader.visit.parents(card)}
    return pairs.isdisjoint(reader.visit.open_while_heading)


@claim(
    "sentence",
    r"(?:But )?[Ee]very (?:card they need|(\w+)) is "
    r"buried (behind it|behind the knot|for good)"
    rf"(?:, except the ({CARDS})(?:, which \w+ open only while (.+) covered)?)?",
)
def knot_buries(reader, visit, word, place, faces, covered):
    others = set(cards_in(faces or ""))
    reader.exceptions = set() if covered else others
    buried = wanted(reader, word) - others
    assert others == wanted(reader, word) & visit.open
    if place != "for good":
        # The blocker that covers each one is in the knot, though its need may be told later.
        covers = {b for b in visit.blockers if buried & set(visit.behind(b))}
        kings = {card for card in covers if rank(card) == 13}
        assert buried <= {card for b in covers for card in visit.behind(b)}
        assert covers - kings <= set(reader.knot)
        assert len(reader.knot) + len(kings) == reader.knot_size
    return are_the_wanting(reader, covered or "") and never_in_time(reader, others)


def wanting(reader):
    """The cards of the knot that need a card which can be open."""
    return {card for card in reader.knot if reader.visit.parents(card) & reader.visit.open}


def are_the_wanting(reader, words):
    return set(cards_in(words)) in (wanting(reader), set())


@claim("sentence", rf"But the ({CARDS}) can never be uncovered to reach (?:it|them)")
def open_cards_out_of_reach(reader, visit, faces):
    had_exceptions, reader.exceptions = bool(reader.exceptions), set()
    is_all = set(cards_in(faces)) == wanting(reader)
    return had_exceptions and is_all and visit.heading.isdisjoint(cards_in(faces))


@claim(
    "sentence",
    rf"But the ({CARDS}) can never be uncovered(, and every card that the others need is buried)?",
)
def knot_stays_covered(reader, visit, faces, others):
    cards = set(cards_in(faces))
    has_others = any(rank(card) < 13 for card in set(reader.knot) - cards)
    return cards == wanting(reader) and not cards & visit.heading and has_others == bool(others)


@claim("sentence", r"But every (?:card they need|(\w+)) is buried, or open only while (.+) covered")
def knot_is_never_served(reader, _, word, covered):
    return are_the_wanting(reader, covered) and never_in_time(reader, wanted(reader, word))


@claim("sentence", NEVER_EMPTY)
def no_room(_, visit):
    return not visit.has_room


@claim("sentence", EMPTY_TOO_LATE)
def room_at_the_wrong_time(reader, visit):
    return visit.has_room and visit.heading_with_room.isdisjoint(reader.knot)


@claim("sentence", rf"The ({CARD}) in column \d+ needs an? ([^,]+), but (.+)")
def blocker(reader, visit, face, place, why):
    [card] = cards_in(face)
    return card in visit.blockers and needs(card, place) and reader.check("need", why, card)


@claim("need", r"(?:all (\w+) are|both are) buried(.+)")
def all_buried(_, visit, card, count, where):
    parents = visit.parents(card)
    return len(parents) == number(count or "two") and are_buried(visit, card, parents, where)


@claim("need", rf"stays covered, as the ({CARD}) never finds another (\w+)")
def stays_covered(_, visit, card, face, need):
    [cover] = cards_in(face)
    lies_on = visit.behind(cover)
    return (
        card not in visit.heading
        and card in lies_on
        and cover in visit.heading - visit.moved
        and rank(lies_on[-1]) == rank(cover) + 1 == number(need)
        and (rank(card) == 13 or visit.parents(card) & visit.open)
    )


@claim("need", rf"the ({CARDS}) \w+ open only while the ({CARD}) is covered")
def all_at_the_wrong_time(_, visit, card, opened, face):
    parents = set(cards_in(opened))
    is_all = parents == visit.parents(card)
    return cards_in(face) == [card] and is_all and open_too_late(visit, card, parents)


@claim(
    "need",
    rf"the ({CARDS}) \w+ open only while the ({CARD}) is covered, "
    r"and the other (\w+) (?:is|are) buried(.+)",
)
def some_at_the_wrong_time(_, visit, card, opened, face, count, where):
    parents = set(cards_in(opened))
    others = visit.parents(card) - parents
    return (
        cards_in(face) == [card]
        and parents < visit.parents(card)
        and open_too_late(visit, card, parents)
        and len(others) == number(count)
        and are_buried(visit, card, others, where)
    )


@claim("need", "there is never one")
def king_without_room(_, visit, card):
    return not visit.has_room


@claim("need", "is covered whenever there is one")
def king_covered(_, visit, card):
    return visit.has_room and card not in visit.heading_with_room


@claim("need", r"(.+ one), and the (\w+) can never be finished")
def king_without_its_suit(reader, visit, card, why, suit):
    return SUITS[suit] == card[1] not in visit.finished and reader.check("need", why, card)


def exclude_one_another(visit, cards):
    return cards <= visit.moved & visit.pinned and all(left & cards for left in visit.left)


@claim("sentence", rf"The ({CARDS}) both have to move, but only one of them can")
def conflict_of_two(reader, visit, faces):
    reader.subject = set(cards_in(faces))
    return len(reader.subject) == 2 and exclude_one_another(visit, reader.subject)


@claim("sentence", rf"The ({CARDS}) all have to move")
def must_move(reader, visit, faces):
    reader.subject = set(cards_in(faces))
    return reader.subject <= visit.pinned


@claim("sentence", "Each of them can, but never all in one game")
def conflict_of_more(reader, visit):
    return exclude_one_another(visit, reader.subject)


def go_only(visit, cards, ways):
    places = {*cards_in(ways), *re.findall(r"column|\bup\b", ways)}
    return all({place for c, place in visit.lifts if c == card} == places for card in cards)


@claim("sentence", r"Each can go only (.+)")
def conflict_for_one_place(reader, visit, ways):
    return go_only(visit, reader.subject, ways)


@claim("sentence", rf"The ({CARDS}) can go only (.+)")
def conflict_for_several_places(reader, visit, faces, ways):
    return set(cards_in(faces)) < reader.subject and go_only(visit, cards_in(faces), ways)


@claim(
    "sentence",
    r"The cards (are|can be put) in order of rank, but (?:then )?no column can be emptied to sort "
    "them by suit",
)
def no_room_to_sort(_, visit, verb):
    lifts_all = frozenset() in visit.left and (verb == "are") == (not visit.pinned)
    return lifts_all and frozenset() not in visit.left_with_room


@claim("sentence", r"(?:[Nn]o suit can ever|[Tt]he ([a-z, ]+) can never) be finished")
def unfinished(_, visit, suits):
    never = {card[1] for card in visit.cards} - visit.finished
    named = {SUITS[suit] for suit in re.findall(r"\w+s", suits)} if suits else never
    return named == never and (suits or not visit.finished)


@claim("sentence", "[Tt]he suits cannot all be finished")
def each_suit_alone(_, visit):
    return not visit.is_won


@claim("sentence", rf"The ({CARD}) needs the ({CARD}), but the ({CARD}) never leaves it")
def true_parent_covered(_, visit, *faces):
    card, parent, cover = cards_in(" ".join(faces))
    is_parent = parent == RANKS[rank(card)] + card[1]
    return is_parent and visit.behind(cover)[-1] == parent and cover not in visit.moved | {card}


@claim(
    "sentence", rf"The ({CARD}) needs the ({CARD}), but that is open only while the \1 is covered"
)
def true_parent_at_the_wrong_time(_, visit, *faces):
    card, parent = cards_in(" ".join(faces))
    is_parent = parent == RANKS[rank(card)] + card[1]
    return is_parent and card not in visit.joined and open_too_late(visit, card, [parent])


@claim("sentence", rf"It buried the ({CARD}) for good, and now (.+)")
def buried_for_good(reader, visit, face, result):
    is_buried = cards_in(face) == [reader.landing] and reader.landing in visit.cards - visit.open
    return is_buried and reader.check("result", result, None)


@claim("sentence", r"It filled the last empty column for good, and now (.+)")
def filled_for_good(reader, visit, result):
    is_filled = reader.landing == "column" and not visit.has_room
    return is_filled and reader.check("result", result, "empty column")


@claim("sentence", r"It used up an? (empty column|\w+), and now (.+)")
def used_up(reader, _, place, result):
    landing = reader.landing
    is_used = landing == "column" if place == "empty column" else rank(landing) == number(place)
    return is_used and reader.check("result", result, place)


@claim("sentence", r"After it, (.+)")
def afterwards(reader, _, result):
    return reader.check("result", result, None)


@claim("result", rf"the ({CARD}) can never reach (?:one|an? (.+))")
def out_of_reach(reader, visit, taken, face, place):
    [reader.subject] = cards_in(face)
    return reader.subject in visit.blockers and needs(reader.subject, place or taken)


@claim("result", rf"the ({CARDS}) cannot (both|all) move")
def conflict_afterwards(_, visit, __, faces, word):
    cards = set(cards_in(faces))
    return (word == "both") == (len(cards) == 2) and exclude_one_another(visit, cards)


@claim("result", r"(.+ be finished)")
def unfinished_afterwards(reader, _, __, text):
    return reader.check("sentence", text)
