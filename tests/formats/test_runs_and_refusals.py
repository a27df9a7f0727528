"""Runs typed by their ends, and the refusals of gapless rows, other games and floods of faults."""

import json
import re
from random import Random

import pytest

import simple_simon as ss
from formats import writing
from formats.writing import FORMS
from simple_simon._core import faces
from support import TESTS, game_of

pytestmark = pytest.mark.filterwarnings("error")

FAULTS = TESTS / "fixtures" / "faults"
DEAL = ss.Game.deal(24)
MIRRORED = ss.load(FAULTS / "mirrored-rows.board")
ROWS = (FAULTS / "mirrored-rows.txt").read_text()
END = game_of("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS ||||||||")


def refusal(read, given):
    with pytest.raises(ss.ParseError) as caught:
        read(given)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        *(ROWS.replace(" ", between) for between in ["  ", "\t", ",", " | "]),
        "1 2 3 4 5 6 7 8 9 10\n" + ROWS,
        " 1  2  3  4  5  6  7  8  9 10\n" + ROWS,
        "".join(f"Row {n}: {row}\n" for n, row in enumerate(ROWS.splitlines(), 1)),
        "".join(f"{line.strip()}\n" for line in MIRRORED.table().replace(".", " ").splitlines()),
    ],
)
def test_the_gapless_rows_of_a_fresh_deal_are_refused(text):
    """They may be dealt from either end. The error names both, and what settles it."""
    assert re.search("column 9 or in column 10. Write - for each gap", refusal(ss.Game.parse, text))


@pytest.mark.parametrize("game", [DEAL, MIRRORED, ss.Game.from_columns(DEAL.columns)])
def test_a_fresh_deal_from_either_end_is_read_where_its_gaps_show(game):
    forms = [*writing.COLUMN_FORMS, "Solvitaire's print", "rows marked", "rows with commas"]
    texts = ["\n".join(FORMS[name](game, str)) for name in [*forms, "rows flush right, numbered"]]
    texts += [game.to_text(name) for name in ("table", "fc-solve", "line", "json", "solvitaire")]
    texts += [game.table(color=True), game.table(ascii=True)]
    assert all(ss.Game.parse(text) == game for text in texts)


@pytest.mark.parametrize("seed", range(5))
def test_runs_as_we_print_them_can_be_typed(seed):
    game = ss.Game.deal(seed + 1)
    for move in ss.solve(game).moves[:-1]:
        game.push(move)
        columns = list(map(faces, game.columns))
        text = "\n".join(column or ":" for column in columns)
        plain = text.translate(str.maketrans("♣♦♥♠–", "CDHS-"))
        assert all(ss.Game.parse(x) == game for x in (text, plain.lower(), " | ".join(columns)))


@pytest.mark.parametrize("text", ["KS-7S\n6S-AS", "KS-QS JS-9S-7S\n6S 5S 4S-AS"])
def test_short_runs_and_blank_columns(text):
    assert ss.Game.parse(text + "\n" * 9) == END


def test_a_dash_is_still_a_gap_where_the_cards_between_are_written():
    columns = ["KS 7S", "QS JS TS", "9S 8S", *(rank + "S" for rank in "65432A"), ":"]
    dashed = "\n".join(columns).replace(" ", "-")
    assert ss.Game.parse(dashed) == ss.Game.parse("\n".join(columns))


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ("KS - 7S\n6S-AS", "missing cards 8S 9S TS JS QS"),
        ("7S-KS\n6S-AS", "missing cards 8S 9S TS JS QS"),
        ("KS-7H\n6S-AS", "line 1: a column cannot have a gap in it"),
        ("KS-7S\n8S-AS", "line 2: duplicate card 8S"),
        ("1 2 3 4 5 6 7 8 9 10\nKS-7S\n6S-AS", "line 2: this is marked as a column"),
    ],
)
def test_what_is_no_run(columns, fault):
    assert fault in refusal(ss.Game.parse, columns + "\n:" * 8)


@pytest.mark.parametrize(
    ("suits", "name"),
    [("SSSS", "one suit"), ("SHSH", "two suits"), ("CDHS" * 2, "two packs"), ("SS", "one suit")],
)
def test_another_game_is_refused_in_one_line(suits, name):
    deck = [rank + suit for suit in suits for rank in "A23456789TJQK"]
    Random(1).shuffle(deck)
    columns = [deck[i::10] for i in range(10)]
    table = type("Table", (), {"columns": [list(map(ss.Card.parse, c)) for c in columns]})
    table.start, table.history, table.foundations, table.deal_id = table, (), (), 1
    texts = [
        "\n".join(writing.columns(table, str)),
        "\n".join(writing.rows(table, str, 1, gap="-")),
        " | ".join(map(" ".join, columns)),
        json.dumps(columns),
        json.dumps({"tableau piles": columns}),
        json.dumps({**DEAL.to_dict(), "start": columns}),
        "\n".join(writing.kpat(table, str)),
        "\n".join(writing.old_kpat(table, str)),
        writing.pysol(table, 1),
    ]
    messages = [refusal(ss.Game.parse, text) for text in texts]
    messages += [refusal(ss.Game.from_columns, columns), refusal(ss.Game.from_deck, deck)]
    assert all(re.fullmatch(f".*this is a game with {name}, .*", text) for text in messages)


def test_a_slip_does_not_hide_another_game_nor_make_one():
    one_suit = (FAULTS / "one-suit.txt").read_text()
    assert "with one suit" in refusal(ss.Game.parse, one_suit.replace("4S", "4D", 1))
    assert "duplicate card" in refusal(ss.Game.parse, END.to_text("line").replace("2S", "3S"))


@pytest.mark.parametrize(
    ("read", "given"),
    [
        (ss.Game.parse, "QG\n" * 33_000),
        (ss.Game.parse, "AS\n" * 33_000),
        (ss.Game.parse, "Founds: H-5\n" * 3000),
        (ss.Game.parse, json.dumps([["QG", "AS"]] * 33_000)),
        (ss.Game.from_columns, ["QG AS"] * 33_000),
        (ss.Game.from_deck, ["QG", "AS"] * 33_000),
    ],
    ids=range(6),
)
def test_an_error_lists_at_most_20_faults(read, given):
    lines = refusal(read, given).splitlines()
    assert (len(lines), "and more of the same" in lines) == (20, True)


def test_a_restarted_pysol_game_has_its_moves_and_no_deal():
    game = ss.load(FAULTS / "restarted.pso")
    assert game == ss.load(FAULTS / "restarted.board")
    assert (game.deal_id, game.history != (), game.start != game) == (None, True, True)


def test_a_duplicate_in_a_kpat_save_is_named_with_its_line():
    lines = FORMS["KPat"](DEAL, str)
    lines[5] = lines[4]
    assert (
        refusal(ss.Game.parse, "\n".join(lines)) == "line 6: the save is damaged: duplicate card 4C"
    )
