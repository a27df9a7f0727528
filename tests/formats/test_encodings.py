"""From bytes to text."""

import pytest

import simple_simon as ss
from formats import writing
from formats.writing import FORMS, SPELLINGS
from support import TESTS, after

GAME = after(ss.Game.deal(24), map(ss.Move.parse, ["3-6", "5-8", "7-5"]))
BOARD = GAME.to_text("fc-solve")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("spelling", ["letters", "symbols", "glyphs"])
def test_every_form_in_unicode(spelling, encoding):
    for name in sorted(FORMS.keys() - writing.CLOSED_FORMS.keys()):
        text = "\n".join(FORMS[name](GAME, SPELLINGS[spelling]))
        assert ss.Game.parse(text.encode(encoding)) == GAME, name


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Partie célèbre", "cp1252"),
        ("Моя игра в пятницу", "cp1251"),
        ("Моя игра", "koi8-r"),
        ("Το παιχνίδι μου", "cp1253"),
        ("金曜日のゲーム", "shift_jis"),
        ("金曜日のゲーム", "euc-jp"),
    ],
)
def test_a_title_in_any_script(title, encoding):
    for chosen in encoding, "utf-8", "utf-16":
        assert ss.Game.parse(f"{title}\n{BOARD}".encode(chosen)) == GAME


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_utf_32_and_unmarked_utf_16_are_refused(encoding):
    with pytest.raises(ss.ParseError, match="Save a text as UTF-8"):
        ss.Game.parse(BOARD.encode(encoding))


def test_garbled_suit_symbols_are_named_as_the_cause():
    with pytest.raises(ss.ParseError, match="suit symbols were garbled") as caught:
        ss.load(TESTS / "fixtures" / "faults" / "powershell-show.txt")
    assert "Deal 24" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "cp1252", "mac-roman", "ascii"])
def test_symbols_garbled_in_other_ways(encoding):
    garbled = GAME.table().encode().decode(encoding, "replace")
    with pytest.raises(ss.ParseError, match="suit symbols were garbled"):
        ss.Game.parse(garbled)
