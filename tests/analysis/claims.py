"""Reads the words about a loss back as claims, and holds each against a `Visit`.

A sentence or a clause that no pattern here matches fails, so no claim goes unchecked.
"""

import re

from analysis.visiting import RANKS, rank

CARD = r"\w+[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"
PLACED = rf"{CARD} in column \d+"
PINNED = r"(?:(\w+) of )?the (\w+) cards? that lies? on a wrong rank"
ROOM = r"(A column can be emptied|Columns? [\d, and]+ (?:is|are) empty)"
NEVER_EMPTY = "[Nn]o column can ever be emptied"
COVERED = "covered whenever a column is empty"

WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS = dict(zip(WORDS, range(1, 11), strict=True)) | {"jack": 11, "queen": 12, "king": 13}
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}

CHECKS = {"sentence": [], "need": [], "unfinished": []}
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


class Reader:
    """Checks words against one `visit`, and adds the names of the checks that it runs to `used`.

    For a review, `landing` is where the losing move went, as in `Visit.moves`.
    """

    def __init__(self, visit, used, landing=None):
        self.visit, self.used, self.landing = visit, used, landing
        self.subject = None
        """The card or cards that an earlier sentence spoke of."""

    def read(self, text):
        for place in re.finditer(rf"({CARD}) in column (\d+)", text):
            assert self.visit.column_number(*cards_in(place[1])) == int(place[2]), place[0]
        for sentence in re.split(r"(?<=\.)\s", text):
            assert sentence.endswith(".")
            self.check("sentence", sentence[:-1])

    def check(self, kind, text, *subject):
        for pattern, check in CHECKS[kind]:
            if match := pattern.fullmatch(text):
                self.used.add(check.__name__)
                assert check(self, self.visit, *subject, *match.groups()), text
                return True
        raise AssertionError(f"no check knows the {kind} {text!r}")


def has_room(visit, words):
    empty = [str(n) for n, column in enumerate(visit.columns, 1) if not column]
    return visit.has_room and re.findall(r"\d+", words) == empty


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


@claim("sentence", rf"(?:{ROOM}, but|{NEVER_EMPTY}, and) the best play moves only {PINNED}")
def some_lifts(_, visit, room, lifts, pinned):
    counts = visit.most_lifts, len(visit.pinned)
    is_right = has_room(visit, room) if room else not visit.has_room
    return is_right and 0 < counts[0] < counts[1] and (number(lifts), number(pinned)) == counts


@claim("sentence", rf"(?:{ROOM}, but|{NEVER_EMPTY}, and) no play moves {PINNED}")
def no_lifts(_, visit, room, __, pinned):
    is_right = has_room(visit, room) if room else not visit.has_room
    return is_right and (visit.most_lifts, len(visit.pinned)) == (0, number(pinned))


@claim("sentence", rf"The best play moves {PINNED}, but {NEVER_EMPTY}")
def all_lifts_and_no_room(_, visit, __, pinned):
    return visit.most_lifts == len(visit.pinned) == number(pinned) and not visit.has_room


@claim("sentence", rf"The best play moves {PINNED}, but then {NEVER_EMPTY}")
def all_lifts_and_then_no_room(_, visit, __, pinned):
    lifts_all = visit.most_lifts == len(visit.pinned) == number(pinned)
    return lifts_all and frozenset() not in visit.left_with_room


@claim("sentence", ROOM)
def room(_, visit, words):
    return has_room(visit, words)


@claim("sentence", rf"There is no legal move, so {NEVER_EMPTY}")
def no_move(_, visit):
    return not visit.has_moves and not visit.has_room


@claim(
    "sentence", rf"No card lies on a wrong rank, but (there is no legal move, so )?{NEVER_EMPTY}"
)
def none_pinned(_, visit, no_move):
    return not visit.pinned and not visit.has_room and visit.has_moves == (no_move is None)


@claim("sentence", r"(\w+) columns? (?:is|are) blocked for good")
def blocked_columns(_, visit, columns):
    return len(visit.blockers) == number(columns)


@claim("sentence", rf"(\w+) columns? \w+ blocked for good, (?:each )?by a card that is {COVERED}")
def blocked_in_spite_of_room(_, visit, columns):
    return len(visit.blockers) == number(columns) and visit.heading_with_room.isdisjoint(
        visit.blockers
    )


@claim(
    "sentence",
    rf"[Tt]he ({CARD}) in column \d+ (?:can never move: it )?needs an? ([^,]+), but (.+)",
)
def blocker(reader, visit, face, need, why):
    [card] = cards_in(face)
    reader.subject = card
    needs = rank(card) == 13 if need == "empty column" else number(need) == rank(card) + 1
    return card in visit.blockers and needs and reader.check("need", why, card)


@claim("sentence", rf"It is also {COVERED}")
def covered_in_spite_of_room(reader, visit):
    return visit.has_room and reader.subject not in visit.heading_with_room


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


@claim(
    "sentence", rf"[Tt]he ({PLACED}(?:(?:,| and) the {PLACED})+) can each move, but no line (.+)"
)
def rivals(reader, visit, faces, moves):
    cards = reader.subject = set(cards_in(faces))
    return (
        moves == ("moves both" if len(cards) == 2 else "moves them all")
        and cards <= visit.moved & visit.pinned
        and all(left & cards for left in visit.left)
    )


def go_only(visit, cards, ways):
    places = {*cards_in(ways), *re.findall(r"column|\bup\b", ways)}
    return all({place for c, place in visit.lifts if c == card} == places for card in cards)


@claim("sentence", r"Each can go only (.+)")
def rivals_for_one_place(reader, visit, ways):
    return go_only(visit, reader.subject, ways)


@claim("sentence", rf"The ({CARDS} can go only .+)")
def rivals_for_several_places(reader, visit, text):
    parts = [part.split(" only ") for part in text.split("; ")]
    named = {card for faces, _ in parts for card in cards_in(faces)}
    return named == reader.subject and all(go_only(visit, cards_in(a), b) for a, b in parts)


@claim("sentence", r"(?:[Nn]o suit can ever|[Tt]he ([a-z, ]+) can never) be finished: (.+)")
def unfinished(reader, visit, suits, why):
    never = {card[1] for card in visit.cards} - visit.finished
    named = {SUITS[suit] for suit in re.findall(r"\w+s", suits)} if suits else never
    return named == never and (suits or not visit.finished) and reader.check("unfinished", why)


@claim("sentence", "[Ee]ach suit can be finished, but no line finishes them all")
def each_suit_alone(_, visit):
    return visit.finished == {card[1] for card in visit.cards} and not visit.is_won


@claim("unfinished", "each card can get onto the next of its suit, but never all at once")
def each_card_alone(_, visit):
    return visit.joined == {card for card in visit.cards if rank(card) < 13}


@claim("unfinished", rf"the ({PLACED}) needs the ({PLACED}), which the ({CARD}) never leaves")
def true_parent_covered(_, visit, *faces):
    card, parent, cover = cards_in(" ".join(faces))
    is_parent = parent == RANKS[rank(card)] + card[1]
    return is_parent and visit.behind(cover)[-1] == parent and cover not in visit.moved | {card}


@claim("unfinished", rf"the ({PLACED}) needs the ({PLACED}), which is open only while the (.+)")
def true_parent_at_the_wrong_time(_, visit, *faces):
    card, parent, covered = cards_in(" ".join(faces))
    is_parent = parent == RANKS[rank(card)] + card[1]
    never_joins = card not in visit.joined and open_too_late(visit, card, [parent])
    return is_parent and covered == card and never_joins


@claim("sentence", rf"Move \d+ covered the ({CARD}) for good")
def covered_for_good(reader, visit, face):
    return cards_in(face) == [reader.landing] and reader.landing in visit.cards - visit.open


@claim("sentence", r"Move \d+ filled the last empty column for good")
def filled_for_good(reader, visit):
    return reader.landing == "column" and not visit.has_room


@claim("sentence", rf"After move \d+, {NEVER_EMPTY}, and (.+)")
def no_room_afterwards(reader, visit, rest):
    return not visit.has_room and reader.check("sentence", rest)


@claim("sentence", r"(?:From then on|After move \d+,) (.+)")
def afterwards(reader, _, rest):
    return reader.check("sentence", rest)
