"""Inputs that are easy to misread: the files in ``fixtures/faults``, and others of their kinds."""

import json
import re
from random import Random

import pytest

import simple_simon as ss
from formats import writing
from formats.writing import FORMS
from support import TESTS, after, game_of, names

FAULTS = TESTS / "fixtures" / "faults"
DEAL = ss.Game.deal(24)
END = game_of("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS ||||||||")
PLAYED = after(DEAL, map(ss.Move.parse, ["3-6", "5-8", "7-5"]))
EARLY = after(ss.Game.deal(1161), map(ss.Move.parse, ["9-1", "4-1", "7-4"]))


def text_of(name):
    return (FAULTS / name).read_text("utf-8")


def columns_of(name):
    return ss.Game.from_columns(text_of(name).splitlines())


def written(form, game=PLAYED):
    return "".join(f"{line}\n" for line in FORMS[form](game, str))


def refusal(text):
    with pytest.raises(ss.ParseError) as caught:
        ss.Game.parse(text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("rows-ten-deep.txt", columns_of("rows-ten-deep.board")),
        ("rows-plain.csv", EARLY),
        ("columns-header.csv", EARLY),
        ("words.txt", DEAL),
        ("suit-first.txt", DEAL),
        ("no-spaces.txt", DEAL),
        ("numeric-ranks.json", DEAL),
        ("end.board", END),
        ("symbol-foundations.txt", END),
        ("card-glyphs.txt", END),
        ("solvitaire-print.txt", END),
        ("legacy.kpat", END),
    ],
)
def test_a_file_gives_its_position(name, game):
    assert ss.load(FAULTS / name) == game


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("rows-closed-up.txt", ["the short rows are ambiguous", "Write - for each gap"]),
        ("rows-ten-closed-up.txt", ["ambiguous", "- for each gap"]),
        ("rows-played.txt", ["ambiguous", "- for each gap"]),
        ("rows-fresh-deal.txt", ["3D may be in column 9 or in column 10", "- for each gap"]),
        ("duplicate.txt", ["line 8: duplicate card 9C", "missing card 9S"]),
        ("two-duplicates.txt", ["duplicate card 5D", "duplicate card 9C", "missing cards 5H 9S"]),
        ("typo.txt", ["line 1: unknown card 'QG'", "missing card QH, the only one", "such as 7C"]),
        ("german.txt", ["line 1: unknown card 'D♥'", "line 8: unknown card 'D♦'", "the queen Q"]),
    ],
)
def test_a_file_is_refused_with_every_fault(name, parts):
    message = refusal(text_of(name))
    assert [part for part in parts if part not in message] == []
    assert "DH" not in message


@pytest.mark.parametrize(
    ("name", "deal", "turns"),
    [
        ("titled-save.txt", "24", 26),
        ("python2.pso", "777", 3),
        ("seed-zero.pso", None, 2),
        ("legacy.kpat", None, 0),
        ("legacy-resaved.kpat", None, 0),
        ("fast-keys.kpat", "24", 1),
    ],
)
def test_a_save_keeps_its_deal_and_its_turns(name, deal, turns):
    game = ss.load(FAULTS / name)
    assert (game.deal_id, len(game.turns)) == (deal, turns)


def test_what_the_saves_hold():
    assert ss.review(ss.load(FAULTS / "titled-save.txt")).move_number == 26
    assert ss.load(FAULTS / "python2.pso") == columns_of("python2.board")
    assert ss.load(FAULTS / "fast-keys.kpat").history == (ss.Move(4, 7, 1), ss.Move(6, 4, 1))
    assert names(ss.load(FAULTS / "legacy-resaved.kpat"))[7] == ("7S", "9C", "QD", "JD")


@pytest.mark.parametrize("seed", [0, 10**20, 1 << 999 | 1 << 1000, 1 << 1000 | 1 << 33, 1 << 5000])
def test_a_pysol_seed_that_is_no_deal(seed):
    game = ss.Game.parse(writing.pysol(PLAYED, seed))
    assert (game, game.history, game.deal_id) == (PLAYED, PLAYED.history, None)


@pytest.mark.parametrize("seed", range(40))
def test_quick_kpat_moves_that_share_a_state(seed):
    """The state lists only where each card ended up, by column."""
    random = Random(seed)
    start = writing.random_history(random)
    game = start.copy()
    for _ in range(random.choice([2, 2, 3])):
        if game.legal_moves:
            game.push(random.choice(game.legal_moves))
    state = "".join(
        f'<move pile="store{i}" position="{depth}"><card suit="{card.suit.name.lower()}" '
        f'rank="{card.rank.name.lower()}"/></move>'
        for i, (old, new) in enumerate(zip(start.columns, game.columns, strict=True))
        for depth, card in enumerate(new)
        if old[depth : depth + 1] != (card,)
    )
    text = written("KPat", start).replace(' current="true"', "")
    read = ss.Game.parse(text.replace("</kpat", f'<state current="true">{state}</state></kpat'))
    assert (read, read.history[: len(start.history)]) == (game, start.history)


@pytest.mark.parametrize("form", ["json", "KPat"])
@pytest.mark.parametrize(
    "wrapper",
    [
        "My game\n\n{}\nStuck on the 9H. Any ideas?\n",
        "# notes\n```xml\n{}```\n",
        "Here it is: {}",
        "\ufeff\n\n  {}",
    ],
)
def test_a_save_among_other_text_keeps_its_moves(form, wrapper):
    text = wrapper.format(written(form))
    for pasted in text, text.replace("\n  ", "\n\xa0\xa0"), text.replace("\n", "\r\n"):
        assert ss.Game.parse(pasted).history == PLAYED.history


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (written("json").split("\n", 5)[5], "either that is damaged"),
        (written("json").replace("{", "").split('"turns"')[0], "lies outside the saved game"),
        (written("columns") + " [1, 3, 1],\n", "belongs to a saved game whose start is missing"),
        ("My game\n" + written("json")[:-40], "the JSON is cut off"),
        (written("KPat").split("\n", 2)[2], "belongs to a KPat save whose start is missing"),
        (written("json") * 2, "lies outside the saved game"),
        (written("json") + written("columns"), "lies outside the saved game"),
        (written("columns") + written("KPat"), "lies outside the saved game"),
        (written("json") + "9-10 1-2\n", "lies outside the saved game"),
        (written("json").replace("\n}", ', "turns": []}'), "'turns' has two values"),
        (text_of("one-based.sol"), "line 1: '-=-=-=-=-=-=-=-=-=-=-=-' belongs to a solution"),
        (written("columns") + "Move 1 cards from stack 4 to stack 7\n", "belongs to a solution"),
        (written("columns") + "Moves: 3-6 5-8x2\n", "belongs to a solution"),
        (written("columns") + "58 36 107 24 52\n", "belongs to a solution"),
        (written("table") + "  1. 3-6      8♦ onto 9♦\n", "belongs to a solution"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_part_of_another_format_is_never_a_board(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("before", ["", "    ", ","])
@pytest.mark.parametrize("between", [" ", "\t", ", ", "      "])
def test_a_fresh_deal_in_gapless_rows_is_refused_however_it_is_spaced(before, between):
    rows = text_of("rows-fresh-deal.txt").splitlines(keepends=True)
    assert "- for each gap" in refusal("".join(before + row.replace(" ", between) for row in rows))


def test_boards_in_a_message():
    assert ss.Game.parse(re.sub("(?m)^", "> ", written("table"))) == PLAYED
    assert ss.Game.parse("Queen of Hearts\n" + written("columns")) == PLAYED
    assert ss.Game.parse(re.sub(r", ([^,]*\n)", r" and \1", text_of("words.txt"))) == DEAL
    assert ss.Game.parse("Foundations: 🂾 🃞 🃎\n" + text_of("card-glyphs.txt")) == END


def test_lists_and_lines():
    assert ss.Game.parse(json.dumps(names(END), indent=1)) == END
    assert ss.Game.parse(json.dumps([" ".join(column) for column in names(END)])) == END
    assert written("line", END) == "KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS" + " | " * 8 + "\n"
    assert "with | between them, found 9" in refusal(written("line", END)[:-4])
    assert "expected 10 columns, found 9" in refusal(json.dumps(names(END)[:9]))


def test_json_lists_every_fault():
    message = refusal(written("solvitaire").replace("QH", "QG").replace("9S", "9C"))
    assert all(part in message for part in ["'QG'", "duplicate card 9C", "missing cards QH 9S"])


def test_a_fault_in_the_cards_comes_with_one_in_the_layout():
    message = refusal(text_of("rows-closed-up.txt").replace("QC", "QX"))
    assert ("unknown card 'QX'" in message, "ambiguous" in message) == (True, True)
    assert "unknown card 'QG'\n" in refusal(text_of("no-spaces.txt").replace("QH", "QG"))


def test_ten_rows_under_a_mistyped_number_line_are_not_columns():
    rows = written("rows closed up by ' '", ss.load(FAULTS / "rows-ten-deep.txt"))
    for numbers in "1 2 3 4 5 6 7 8 9 1O", "1 2 3 4 5 6 8 9 10", "A B C D E F G H I J":
        assert "may be a column, or a row" in refusal(f"{numbers}\n{rows}")


@pytest.mark.parametrize("gap", ["   ", "  -"])
def test_ten_rows_with_gaps_are_rows(gap):
    text = text_of("rows-ten-deep.txt").replace("  .", gap)
    assert ss.Game.parse(text) == columns_of("rows-ten-deep.board")


def test_columns_that_could_be_rows():
    """With the ace played, no line is longer than the one before, and the last is blank."""
    game = ss.Game.from_columns([DEAL.columns[0] + DEAL.columns[9], *DEAL.columns[1:9], []])
    export = written("columns, blank if empty", game)
    assert ss.Game.parse(export) == game
    assert "may be a column, or a row" in refusal(export + "\n")
    assert ss._core.read(export + "\n", is_columns=True)[0].key() == game.key


@pytest.mark.parametrize("between", ["\t\t", " - ", " " * 6])
def test_wide_even_spacing_is_no_gap(between):
    game = after(DEAL, [ss.Move.parse("3-6"), ss.Move.parse("5-8")])
    game = ss.Game.from_columns(sorted(game.columns, key=len, reverse=True))
    assert ss.Game.parse(written("columns", game).replace(" ", between)) == game


def test_labels_out_of_order_are_refused():
    first, second, *rest = written("columns, numbered").splitlines()
    assert "not numbered in order" in refusal("\n".join([second, first, *rest]))
    mirrored = written("rows marked, numbered").replace("1 2 3", "2 1 3")
    assert "not numbered in order" in refusal(mirrored)


def test_the_boards_in_the_manual():
    docs = TESTS.parent / "docs"
    pages = "".join((docs / name).read_text("utf-8") for name in ("boards.md", "reference.md"))
    columns, rows, line = re.findall(r"```text.*\n([^`]*)```", pages)
    assert ss.Game.parse(columns) == ss.Game.parse(rows) == after(DEAL, [ss.Move.parse("3-6")])
    assert ss.Game.parse(line) == END
    assert refusal(columns.replace("QH", "QG").replace("9S", "9C")).splitlines() == [
        "line 1: unknown card 'QG'",
        "line 8: duplicate card 9C, which is also on line 2",
        "lines 1-10: missing cards QH 9S",
        "A card is its rank and its suit (C, D, H or S), such as 7C, 10H or A♠",
    ]
