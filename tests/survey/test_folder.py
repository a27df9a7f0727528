"""A survey and its report count only their own rows."""

import json
import os
import random
import shutil
from dataclasses import replace

import pytest

import simple_simon as ss

pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

pytestmark = pytest.mark.usefixtures("small_parts")

SPAN = "40001-40200"
FIRST, SECOND = "deals-40001.parquet", "deals-40101.parquet"


@pytest.fixture
def folder(tmp_path):
    ss.survey(SPAN, tmp_path / "rows")
    return tmp_path / "rows"


@pytest.fixture
def assert_refused(cli, folder, snapshot):
    def check(name):
        before = snapshot(folder)
        for command in ["survey", SPAN, "--out", folder, "--timeout", 99], ["report", folder]:
            code, out, err = cli(*command)
            assert (code, out, err.count("\n")) == (2, "", 1)
            assert f"{name} does not belong to the survey of {SPAN}" in err
        assert snapshot(folder) == before

    return check


@pytest.mark.parametrize(
    "name",
    [
        "deals-40001 (copy).parquet",
        "deals-40001.parquet.bak",
        "deals-040001.parquet",
        "deals-40002.parquet",
        "deals-40201.parquet",
        "Copy of deals-40001.PARQUET",
    ],
)
def test_a_stray_copy_is_refused(folder, assert_refused, name):
    shutil.copy(folder / FIRST, folder / name)
    assert_refused(name)


@pytest.mark.parametrize("span", ["40001-40100", "ms40101-40200", "40102-40201", "1-100"])
def test_a_part_with_other_deals_is_refused(tmp_path, folder, assert_refused, span):
    ss.survey(span, tmp_path / "other")
    shutil.copy(next((tmp_path / "other").glob("*.parquet")), folder / SECOND)
    (folder / FIRST).write_bytes(b"Even this stays where it is.")
    with pytest.raises(ss.SurveyError, match=f"{SECOND} does not belong .* it holds deal"):
        ss.survey(SPAN, folder)
    (folder / FIRST).unlink()
    assert_refused(SECOND)


def test_other_things_under_the_name_of_a_part_are_refused(folder, assert_refused):
    pq.write_table(pq.read_table(folder), folder / FIRST)
    assert_refused(FIRST)
    pq.write_table(pa.table({"price": [1.5]}), folder / FIRST)
    assert_refused(FIRST)
    (folder / FIRST).unlink()
    (folder / FIRST).mkdir()
    assert_refused(FIRST)


@pytest.mark.skipif(os.name != "posix", reason="needs control codes in a file's name")
def test_control_codes_in_a_name_are_spelt_out(folder, assert_refused):
    (folder / "\x1b[2J\n.parquet").touch()
    assert_refused(r"\x1b[2J\n.parquet")


def edited(**changes):
    """Changes the row of a file's first winnable deal, and leaves the file well formed."""

    def damage(file):
        table = pq.read_table(file)
        rows = table.to_pylist()
        next(row for row in rows if row["verdict"] == "winnable").update(changes)
        pq.write_table(pa.Table.from_pylist(rows, table.schema), file)

    return damage


def with_a_column_spoilt(file):
    column = pq.read_metadata(file).row_group(0).column(4)
    data = bytearray(file.read_bytes())
    data[column.data_page_offset - 5] ^= 1
    file.write_bytes(data)


DAMAGE = {
    "empty": lambda file: file.write_bytes(b""),
    "cut off": lambda file: file.write_bytes(file.read_bytes()[:-100]),
    "a flipped bit": with_a_column_spoilt,
    "a deal twice": edited(deal="40200"),
    "no deal": edited(deal=None),
    "codes in a deal": edited(deal="\x1b[2J", nodes=10**15),
    "a deal in codes": edited(deal="\x1c40101"),
    "codes in a verdict": edited(verdict="\x1b[2J", length=None),
    "no verdict": edited(verdict=None),
    "a win with no length": edited(length=None),
    "a loss with a length": edited(verdict="unwinnable"),
    "no nodes": edited(nodes=None),
    "negative nodes": edited(nodes=-1),
    "endless seconds": edited(seconds=float("inf")),
    "seconds not a number": edited(seconds=float("nan")),
    "a win with a limit": edited(limit="time"),
    "a value with no limit": edited(limit_value=1.0),
    "unknown with no limit": edited(verdict="unknown", length=None),
    "codes in a limit": edited(verdict="unknown", length=None, limit="\x1b[2J"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_part_is_set_aside_and_redone(cli, folder, assert_each_deal_once, damage):
    sound = ss.survey(SPAN, folder)
    damage(folder / SECOND)
    damaged = (folder / SECOND).read_bytes()

    code, out, err = cli("report", folder)
    assert (code, out, err.strip().isprintable()) == (2, "", True)
    assert f"{SECOND} is damaged" in err

    code, out, err = cli("survey", SPAN, "--out", folder, "--json")
    counts = json.loads(out)
    assert (code, counts["solved_now"], counts["winnable"]) == (0, 100, sound.winnable)
    assert "set aside as _deals-40101.damaged-1" in err
    assert (folder / "_deals-40101.damaged-1").read_bytes() == damaged
    assert_each_deal_once(folder, 40001, 40200)


def test_what_was_set_aside_is_never_overwritten(folder, caplog):
    for content in b"once", b"twice":
        (folder / FIRST).write_bytes(content)
        ss.survey(SPAN, folder)
    assert [file.read_bytes() for file in sorted(folder.glob("*.damaged-*"))] == [b"once", b"twice"]
    assert caplog.text.count("is damaged") == 2


def test_no_flipped_bit_changes_the_counts(folder):
    sound, data, generator = (
        ss.survey(SPAN, folder),
        (folder / FIRST).read_bytes(),
        random.Random(1),
    )
    for _ in range(50):
        spoilt = bytearray(data)
        spoilt[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
        (folder / FIRST).write_bytes(spoilt)
        assert replace(ss.survey(SPAN, folder), solved_now=0) == sound


def test_files_that_desktops_leave_are_ignored(cli, tmp_path):
    for name in ".DS_Store", "Thumbs.db", "desktop.ini", ".directory", f"._{FIRST}":
        (tmp_path / name).write_bytes(b"\0")
    assert ss.survey(SPAN, tmp_path).solved_now == 200
    assert ss.survey(SPAN, tmp_path).solved_now == 0
    assert json.loads(cli("report", tmp_path, "--json").out)["deals"] == 200


def test_other_folders_are_refused_and_left_alone(cli, tmp_path, folder):
    (other := tmp_path / "other").mkdir()
    (other / "notes.txt").write_bytes(b"mine")
    assert "it holds notes.txt" in cli("survey", "1-9", "--out", other).err
    assert os.listdir(other) == ["notes.txt"]
    assert "is not a survey" in cli("report", other).err
    assert f"a survey of {SPAN}, not of ms{SPAN}" in cli("survey", f"ms{SPAN}", "--out", folder).err
