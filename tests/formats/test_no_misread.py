"""A text gives the game that was written or an error, never another game.

The suite runs a seeded sample. For a long run, name the number of cases:

    SIMPLE_SIMON_CASES=100000 pytest tests/formats/test_no_misread.py
"""

import os
import re
from collections import Counter
from random import Random

import pytest

import simple_simon as ss
from formats import writing
from formats.writing import FORMS, SPELLINGS, TITLES

pytestmark = pytest.mark.filterwarnings("ignore:.*these rows show no gaps")

CASES = int(os.environ.get("SIMPLE_SIMON_CASES", "2000"))
CARD = re.compile(r"(?i)(10|[2-9atjqk])[cdhs♠-♧]|[cdhs](10|[2-9atjqk])|[🂡-🃞]|\w of ")
HEADING = re.compile(
    r"F\w*:|[a-zO]:$|(?:(?:\[\]|K[CDHS])\s*){4}$|.*(?:Deal|Friday|phone|copy|ounda|Piles)"
)


def lose_a_line(lines, random):
    del lines[random.randrange(len(lines))]


def add_a_line(lines, random):
    line = random.choice(["", "", ":", "-", "---", "```", *TITLES, random.choice(lines)])
    lines.insert(random.randint(0, len(lines)), line)


def squeeze(lines, random):
    pattern, plain = random.choice([(r"\s+", " "), (" +", " "), ("\t+", "\t"), (r"^\s+|\s+$", "")])
    for i in range(len(lines)) if random.random() < 0.7 else [random.randrange(len(lines))]:
        lines[i] = re.sub(pattern, plain, lines[i])


def mistype_a_header(lines, random):
    i = random.choice([0, 0, random.randrange(min(3, len(lines)))])
    at = random.randint(0, len(lines[i]))
    typo = random.choice(["", "", *"0189Oolx "])
    lines[i] = lines[i][:at] + typo + lines[i][at + random.randint(0, 1) :]


def wrap(lines, random):
    above, below = random.choice([([], [""]), (["```"], ["```"]), ([random.choice(TITLES)], [])])
    lines[:] = [*above, *[""] * random.randint(0, 1), *lines, *below]


DAMAGES = [lose_a_line, add_a_line, squeeze, mistype_a_header, wrap]


def case(seed):
    """A game, its form's name and spelling, the damage done, and the lines that result."""
    random = Random(seed)
    name = random.choice([*FORMS, *[*writing.SAVE_FORMS, "table"] * 2])
    is_save = name in writing.SAVE_FORMS
    game = writing.random_history(random) if is_save else writing.random_position(random)
    spelling = random.choice(["letters", "tens", "symbols", *SPELLINGS])
    if spelling == "words" and "commas" not in name:
        spelling = "tens"
    lines = FORMS[name](game, SPELLINGS[spelling])
    damages = random.choices(DAMAGES, k=random.choice([0, 1, 1, 1, 2]))
    for damage in damages:
        if lines:
            damage(lines, random)
    return game, name, spelling, damages, lines


def parse(text):
    try:
        return ss.Game.parse(text)
    except ss.ParseError:
        return None


def is_around(line):
    """Whether `line` is a title, a comment, a fence or a heading, mistyped or not."""
    if HEADING.match(line):
        return True
    is_label_or_numbers = ":" in line or len(re.findall(r"\d\b", line)) > 5
    return not (CARD.search(line) or is_label_or_numbers) and re.search(r"[\w`#=]|---", line)


def core(lines):
    """`lines` without what may stand around or among any form, and without trailing spaces."""
    kept = [re.sub(r"(\t\[\])+$|\[\]", "", x).rstrip(" ") for x in lines if not is_around(x)]
    kept = [re.sub(" *; *", ";", line) for line in kept]
    return "\n".join(line if line.strip(",;\t") else "" for line in kept).strip("\n")


def rows_of(lines):
    """Just the lines with cards: rows may have number lines and blank lines, or lack them."""
    return [line for line in core(lines).splitlines() if CARD.search(line)]


def is_well_formed(lines, name, spelling, read):
    """Whether the damage left a faultless text of the game that was read."""
    if name == "json":  # A turn was lost or repeated.
        text = "".join(line for line in lines if line.lstrip()[:1] in '{}[]"')
        return "".join(FORMS[name](read, str)).replace(" ", "") in text.replace(" ", "")
    spell = SPELLINGS[spelling]
    as_columns = [form(read, spell) for form in writing.COLUMN_FORMS.values()]
    if core(lines) in map(core, as_columns):
        return True
    unmarked = [["" if x in (":", "-") else x for x in each] for each in [lines, *as_columns]]
    if sum(not is_around(line) for line in lines) == 10 and core(unmarked[0]) in map(
        core, unmarked[1:]
    ):
        return True  # Ten lines may mix marks and blank lines for their empty columns.
    flush_left = (writing.rows(read, spell, 0, " " * n, align=str.ljust) for n in range(1, 5))
    as_rows = [*(form(read, spell) for form in writing.ROW_FORMS.values()), *flush_left]
    return rows_of(lines) in map(rows_of, as_rows)


def is_by_convention(lines, read):
    """Whether the text is ten lines or a fresh deal's rows, with no gap, and was read as such."""
    cards = "\n".join(re.sub(r"^\||[\s,;|.-]+$", "", line) for line in rows_of(lines))
    if re.search(r"(?m)[-.]|([,;|\t]) *\1|^ *[,;|\t]| {6}", cards):
        return False
    kept = list(filter(None, core(lines).splitlines()))
    is_ten_lines = len(kept) == 10 and all(CARD.search(x) or x in (":", "-") for x in kept)
    return is_ten_lines or [len(x) for x in read.columns] == [8, 8, 8, 7, 6, 5, 4, 3, 2, 1]


def misread(seed):
    """What came of a case: ``same``, ``refused``, ``exempt``, or else the misread text."""
    game, name, spelling, damages, lines = case(seed)
    text = "".join(f"{line}\n" for line in lines)
    read = parse(text)
    if read is None:
        return "refused"
    if read == game and (name not in writing.SAVE_FORMS or read.history == game.history):
        return "same"
    if is_well_formed(lines, name, spelling, read) or is_by_convention(lines, read):
        return "exempt"
    return f"{seed}: {name}, {[damage.__name__ for damage in damages]}\n{text}"


def test_a_damaged_text_is_never_another_game():
    outcomes = Counter(map(misread, range(CASES)))
    print(counts := {key: outcomes.pop(key, 0) for key in ("same", "refused", "exempt")})
    assert not outcomes, "\n".join(outcomes)
    assert counts["same"] > CASES / 2
    assert counts["exempt"] < CASES / 25


@pytest.mark.parametrize("seed", [8650, 10834, 14956, 24233, 57650, 68271, 84644, 95488, 97782])
def test_rare_cases_that_the_sample_would_miss(seed):
    assert misread(seed) in ("same", "refused")


@pytest.mark.parametrize("name", sorted(FORMS.keys() - writing.CLOSED_FORMS.keys()))
def test_every_sound_form_is_read(name):
    game = ss.Game.deal(24)
    for move in "3-6", "5-8", "7-5":
        game.push(ss.Move.parse(move))
    for spelling in SPELLINGS.keys() - (set() if "commas" in name else {"words"}):
        assert ss.Game.parse("\n".join(FORMS[name](game, SPELLINGS[spelling])) + "\n") == game


def test_a_damaged_pysol_save_is_never_another_game():
    for seed in range(CASES // 20):
        random = Random(seed)
        game = writing.random_history(random)
        data = writing.pysol(game, int(game.deal_id) | 1 << 1000)
        assert ss.Game.parse(data).history == game.history
        at = random.randrange(len(data))
        for damaged in data[:at], data[:at] + data[at + 1 :], data.replace(b"\n", b"\r\n"):
            read = parse(damaged)
            assert read is None or (read, read.history) == (game, game.history), seed
