import json
import pickle
import random
import re
import tracemalloc

import pytest

import simple_simon as ss
from support import PILE, TESTS, after, game_of, random_game, shared

FIXTURES = TESTS / "fixtures"
KPAT = (FIXTURES / "game.kpat").read_bytes()
PYSOL = (FIXTURES / "game.pso").read_bytes()


def written(game, format):
    return game.to_text(format)


@pytest.mark.parametrize("format", ["fc-solve", "json", "solvitaire", "line"])
def test_every_format_round_trips(format):
    for game in [*map(random_game, range(200)), game_of("|||||||||")]:
        assert ss.Game.parse(written(game, format)) == game


def test_a_save_keeps_start_turns_and_deal(tmp_path):
    piled = game_of(PILE)
    piled.push_pile(0, 1, 3)
    for game in piled, random_game(3):
        game.save(tmp_path / "game")
        back = ss.load(tmp_path / "game")
        assert (back, back.start, back.turns, back.deal_id) == (
            game,
            game.start,
            game.turns,
            game.deal_id,
        )


@pytest.mark.parametrize("wrapper", ["```json\n{}```\n", "// from Solvitaire\n{}"])
def test_json_as_it_is_pasted(wrapper):
    game = ss.Game.deal(24)
    assert ss.Game.parse(wrapper.format(written(game, "solvitaire"))) == game


def test_a_long_history_loads():
    game = game_of(PILE)
    for _ in range(25_000):
        game.push(ss.Move(2, 9, 1))
        game.push(ss.Move(9, 2, 1))
    assert ss.Game.parse(written(game, "json")).history == game.history


@pytest.mark.parametrize("folder", [lambda: FIXTURES, lambda: shared("samples/saves")])
def test_real_saves_open_to_their_position(folder):
    for name, truth in json.loads((folder() / "truth.json").read_text()).items():
        game = ss.load(folder() / name)
        assert game == game_of(truth["columns"]) == after(game.start, game.history), name
        assert len(game.turns) == truth["player_moves"], name
        assert game.deal_id == (truth["deal"] and ss.Game.deal(truth["deal"]).deal_id), name


@pytest.mark.parametrize("name", ["pysol-freecell-24.pso", "kpat-freecell-24.kpat"])
def test_another_patience_is_refused_by_name(name):
    with pytest.raises(ss.ParseError, match=f"{name}: .*FreeCell"):
        ss.load(shared(f"samples/saves/{name}"))


def test_a_kpat_save_with_a_suit_gone_up():
    before, _, last_state = KPAT.replace(b' current="true"', b"").rpartition(b"<state>")
    game = ss.Game.parse(before + b'<state current="true">' + last_state)
    assert (game.foundations, len(game.turns)) == ({"H"}, 65)


def changed(**fields):
    return json.dumps({**json.loads(written(ss.Game.deal(24), "json")), **fields})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(version=2), "format version 2, not 1; it needs a newer simple-simon"),
        (changed(deal="25"), '"start" is not the layout of deal 25'),
        (changed(turns=[[[2, 5, 1]], [[0, 1, 1]]]), "move 2: 1-2 is illegal: KS cannot go on 6D"),
        (changed(turns=[[[2, 5]]]), "move 1 should have a src, a dst and a count"),
        (changed(start=None), '"start" should be a list, but is missing'),
        (changed()[:-40], "line 1: the JSON is cut off"),
        ('{"a": 1}', "neither a saved game"),
        ('{"tableau piles": [], "stock": ["AS"]}', "not of Simple Simon"),
        (KPAT[:3000], "the XML is cut off"),
        (KPAT.replace(b' current="true"', b""), "none of its states is marked as current"),
        (KPAT.replace(b"<state>", b'<state current="true">', 1), "two states are marked"),
        (re.sub(rb"<card [^>]*>", b"", KPAT, count=1), "its first state lacks"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><kpat-game/>', "entity declarations are refused"),
        (b'<dealer id="3"/>', "a KPat save of FreeCell"),
        (PYSOL[:700], "cut off"),
        (PYSOL[:-19], "cut off"),
        (pickle.dumps([1]), "not a PySolFC save"),
    ],
    ids=lambda value: value if len(value) < 70 and isinstance(value, str) else "",
)
def test_a_damaged_save_names_what_is_wrong(data, message):
    with pytest.raises(ss.ParseError, match=re.escape(message)):
        ss.Game.parse(data)


def test_a_pickle_runs_no_code(tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    with pytest.raises(ss.ParseError, match=r"refused '_?io\.open'"):
        ss.Game.parse(pickle.dumps("PySolFC") + pickle.dumps(Touch()))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("start", "unit", "message"),
    [
        (b"", b"AS " * 20, "too large"),
        (b'{"a":', b"[", "nested too deeply"),
        (b'<kpat-game game-type="simplesimon" deal-number="1">', b"<a>", "nested too deeply"),
        (b"\x80\x05)", b"\x85", "nested too deeply"),
        (b"\x80\x05", b"(", "nested too deeply"),
    ],
)
def test_an_excessive_file_is_refused_in_little_memory(tmp_path, start, unit, message):
    (tmp_path / "big").write_bytes(start + unit * 1_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ss.ParseError, match=message):
            ss.load(tmp_path / "big")
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "kind", ["pysol", "kpat", "table", *["fc-solve", "json", "solvitaire", "line"]]
)
def test_mutated_files_raise_only_parse_error(kind):
    game, generator = random_game(5), random.Random(kind)
    original = {"pysol": PYSOL, "kpat": KPAT, "table": game.table().encode()}.get(kind) or written(
        game, kind
    ).encode()
    refused = 0
    for _ in range(150):
        data = bytearray(original)
        for _ in range(generator.randint(1, 3)):
            at, source = generator.randrange(len(data)), generator.randrange(len(data))
            data[at : at + generator.choice([0, 1, 1, 9])] = generator.choice(
                [b"", generator.randbytes(1), data[source : source + 5]]
            )
        try:
            ss.Game.parse(bytes(data))
        except ss.ParseError:
            refused += 1
    assert refused > 40


def test_a_save_may_spell_its_deal_and_its_cards_in_any_way():
    save = ss.Game.deal(24).to_dict()
    start = [[name.replace("TH", "10♥").lower() for name in column] for column in save["start"]]
    game = ss.Game.from_dict(save | {"deal": "#24", "start": start})
    assert (game, game.deal_id) == (ss.Game.deal(24), "24")
