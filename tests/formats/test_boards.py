import re

import pytest

import simple_simon as ss
from support import game_of, names, random_game, shared

GAME = ss.Game.deal(24)
LINES = [" ".join(column) for column in names(GAME)]
BOARD = "\n".join(LINES) + "\n"
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def padded(separator):
    return "\n".join(separator.join([*column, *[""] * (8 - len(column))]) for column in names(GAME))


def down_the_page(separator, filler=""):
    rows = [
        [column[i] if i < len(column) else filler for column in names(GAME)[::-1]] for i in range(8)
    ]
    return "\n".join(separator.join(row) for row in [[f"{n:>2}" for n in range(1, 11)], *rows])


@pytest.mark.parametrize(
    "text",
    [
        BOARD.rstrip(),
        BOARD.lower(),
        BOARD.replace("T", "10"),
        BOARD.translate(SYMBOLS),
        re.sub("([♣♦♥♠])", "\\1\ufe0f", BOARD.translate(SYMBOLS)),
        re.sub("([♣♦♥♠])", " \\1", BOARD.translate(SYMBOLS)),
        BOARD.translate(SYMBOLS).replace(" ", ""),
        *(BOARD.replace(" ", separator) for separator in [",", ", ", ";", "\t", "\xa0", "   "]),
        *(BOARD.replace("\n", end) for end in ["\r\n", "\r", "\n\n", " \n", "\r\r\n"]),
        padded(","),
        "My game,,,\n,,,\n" + padded(";") + "\n;;;;\n",
        re.sub(r"(\w\w)", r'"\1"', BOARD).replace(" ", ","),
        "Deal 24 as dealt\n\n" + BOARD + "\n\nTyped on Friday\n",
        "PySolFC game\n" + BOARD,
        "<script>alert(1)</script>\n" + BOARD,
        "Foundations: H-0 C-0 D-0 S-0 \nFreecells:\n" + "".join(f": {line}\n" for line in LINES),
        "".join(f"{number}: {line}\n" for number, line in enumerate(LINES, 1)),
        "\ufeff" + BOARD,
        ("Partie célèbre\n" + BOARD.replace(" ", "\xa0")).encode("cp1252"),
    ],
)
def test_boards_as_people_type_and_save_them(text):
    assert ss.Game.parse(text) == GAME


@pytest.mark.parametrize(
    "text", [down_the_page(","), down_the_page("\t"), down_the_page("  ", "  ")]
)
def test_columns_that_run_down_the_page(text):
    assert ss.Game.parse(text).columns == GAME.columns[::-1]


@pytest.mark.parametrize("seed", range(60))
def test_the_printed_table_reads_back(seed):
    game = random_game(seed)
    for text in game.table(), game.table(color=True), game.table(ascii=True):
        assert ss.Game.parse(text) == game
    assert (
        ss.Game.parse("\n".join(" ".join(line.split()) for line in game.table().splitlines()))
        == game
    )


@pytest.mark.parametrize("place", range(10))
@pytest.mark.parametrize("heading", ["", "Founds: C-K D-K H-K\n", "A title\n"])
def test_blank_lines_keep_the_column_numbers(place, heading):
    columns = [SPADES if i == place else "" for i in range(10)]
    assert ss.Game.parse(heading + "".join(f"{c}\n" for c in columns)) == ss.Game.from_columns(
        columns
    )


def test_a_won_game():
    assert ss.Game.parse("Founds: C-K D-K H-K S-K\n") == game_of("|||||||||")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the text is empty"),
        (" \n\n", "the text is empty"),
        ("hello", "line 1: expected 10 columns of cards, found 'hello'"),
        (BOARD.replace("AS", "4C"), "line 10: duplicate card 4C, which is also on line 1"),
        (BOARD.replace(" 3D", ""), "lines 1-10: missing card 3D"),
        (BOARD.replace("QH", "QX"), "line 1: unknown card 'QX'"),
        (BOARD.replace("AS", "1S"), "line 10: unknown card '1S'"),
        (BOARD.replace("2C 3D", "two clovers"), "line 9: unknown card 'two'"),
        (BOARD.replace("\nAS", " AS"), "lines 1-9: expected 10 columns, one to a line, found 9"),
        (BOARD.replace("2C ", "2C\n"), "expected 10 columns, one to a line, found 11"),
        ("Founds: H-5\n" + BOARD, "line 1: 'H-5' is neither a finished suit"),
        ("Founds: H-K\n" + BOARD, "line 1: the hearts are finished, but"),
        ("Founds: H-0\n" + SPADES + "\n" * 10, "line 1: the hearts are missing"),
        ("Freecells: AS\n" + BOARD, "line 1: Simple Simon has no free cells"),
        (
            "\n" + BOARD.replace("\nAS", " AS") + "\n",
            "two ways: column 10 is empty, or column 1 is empty",
        ),
        (
            BOARD.replace("\nAS", " AS").replace("KS\n", "KS\n\n").replace("6D\n", "6D\n\n"),
            "two ways: column 3 is empty, or column 2 is empty",
        ),
        (GAME.table().replace(" Q♥", "   "), "line 5: 3♣ has a gap above it in column 1"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a binary file"),
    ],
)
def test_a_bad_board_names_the_cause_and_the_place(text, message):
    with pytest.raises(ss.ParseError, match=re.escape(message)):
        ss.Game.parse(text)


def test_the_shared_boards():
    assert ss.load(shared("samples/24.board")) == GAME
    assert ss.load(shared("samples/solvitaire-1.json")) == ss.Game.deal("solvitaire:1")
    for name, empty in ("empty-column", 3), ("finished-suit", 8):
        board = shared(f"samples/pysol-request-{name}.txt").read_text().split("stdin:\n")[1]
        assert [i for i, column in enumerate(ss.Game.parse(board).columns) if not column] == [empty]
