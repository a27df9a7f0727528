"""Surveys of a file of boards."""

import json
import shutil
from pathlib import Path

import pytest

import simple_simon as ss

pytest.importorskip("pyarrow")

GOLDEN = Path(__file__).parents[1] / "golden"
GAMES = [ss.Game.deal(number) for number in range(1, 8)]
LINES = [" | ".join(" ".join(map(str, column)) for column in game.columns) for game in GAMES]
TEXT = "\n".join(LINES) + "\n"


@pytest.fixture(autouse=True)
def tiny_parts(monkeypatch):
    monkeypatch.setattr("simple_simon._survey.folder.PART_SIZE", 3)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boards.txt").write_text(TEXT, "utf-8")
    return tmp_path / "boards.txt"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "rows"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("T", "10").replace("H", "♥").lower().encode(),
        "".join(f"| {line} |\n" for line in LINES).encode(),
    ],
    ids=["plain", "no last break", "Notepad", "PowerShell", "CR", "respelt", "outer bars"],
)
def test_rows_equal_the_results_of_solve(file, folder, rows, data):
    file.write_bytes(data)
    assert ss.survey(file, folder).to_dict()["done"] == 7
    assert [(row["deal"], row["verdict"], row["nodes"]) for row in rows(folder)] == [
        (str(number), result.verdict, result.nodes)
        for number, result in enumerate(map(ss.solve, GAMES), 1)
    ]
    assert ss.survey(file, folder).solved_now == 0


def test_blank_lines_and_comments_keep_their_numbers(cli, file, folder, rows):
    file.write_text(f"# Mine\n{LINES[0]}\n\n\n \n\n{LINES[5]}\n\n\n\n\n", "utf-8")
    for solved in 2, 0:
        counts = json.loads(cli("survey", "--boards", file, "--out", folder, "--json").out)
        assert (counts["total"], counts["done"], counts["solved_now"]) == (2, 2, solved)
    assert [row["deal"] for row in rows(folder)] == ["2", "7"]
    file.unlink()
    assert cli("report", folder).out.startswith("Boards in boards.txt\nWinnable: 50.000%")


def test_small_boards_get_par_and_grades(cli, file, folder, rows):
    file.write_text("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS ||||||||\n", "utf-8")
    ss.survey(file, folder, shortest=True, grade=True)
    found = [(r["length"], r["lower_bound"], r["limit"], r["difficulty"]) for r in rows(folder)]
    assert found == [(2, 2, None, "easy")]
    assert "Par is proved for 1 of 1" in cli("report", folder).out


def test_a_line_of_only_bars_is_an_empty_row(file, folder, rows):
    file.write_text(f"{LINES[0]}\n|||||||||\n | | \n{LINES[1]}\n", "utf-8")
    ss.survey(file, folder)
    assert [row["deal"] for row in rows(folder)] == ["1", "4"]


def test_an_old_survey_that_took_bars_for_a_won_game_is_still_finished(tmp_path, monkeypatch, rows):
    monkeypatch.undo()
    folder = shutil.copytree(GOLDEN / "survey-2-bars", tmp_path / "rows")
    (file := tmp_path / "boards.txt").write_text(f"{LINES[0]}\n|||||||||\n", "utf-8")
    assert (ss.survey(file, folder).solved_now, len(rows(folder))) == (0, 2)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (LINES[0].replace("AS", "XS"), "'XS'"),
        (LINES[0].replace("AS", "AH"), "duplicate card AH"),
        (LINES[0].replace("|", "", 1), "10 columns"),
        ("24", "'24'"),
        ("AS " * 5000, "too long"),
    ],
    ids=["unknown card", "duplicate", "nine columns", "deal id", "endless"],
)
def test_a_bad_line_is_named_before_any_work(cli, file, folder, line, fault):
    file.write_text(f"{TEXT}{line}\n{TEXT}", "utf-8")
    code, _, err = cli("survey", "--boards", file, "--out", folder)
    assert (code, folder.exists(), "line 1" in err) == (2, False, False)
    assert "boards.txt: line 8: " in err
    assert fault in err


def test_what_is_no_file_of_boards_is_refused(cli, file, folder, tmp_path):
    def error(*arguments):
        code, _, err = cli("survey", *arguments, "--out", folder)
        assert (code, folder.exists()) == (2, False)
        return err

    assert "write --boards before it" in error(file)
    assert "either a range" in error()
    assert "either a range" in error("1-5", "--boards", file)
    assert "this is a folder" in error("--boards", tmp_path)
    assert "absent.txt" in error("--boards", tmp_path / "absent.txt")
    with pytest.raises(ss.ParseError, match="give it as a Path"):
        ss.survey(str(file), folder)
    file.write_bytes(b"\n")
    assert "there is no board" in error("--boards", file)


@pytest.mark.parametrize("text", [TEXT + LINES[0], "\n" + TEXT, "\n".join(LINES[::-1])], ids=len)
def test_a_file_that_has_changed_is_refused(file, folder, snapshot, text):
    ss.survey(file, folder)
    before = snapshot(folder)
    assert ss.survey(shutil.copy(file, file.with_name("moved.txt")), folder).solved_now == 0
    file.write_text(text, "utf-8")
    with pytest.raises(ss.SurveyError, match=r"boards\.txt has changed"):
        ss.survey(file, folder)
    with pytest.raises(ss.SurveyError, match=r"the boards in boards\.txt, not of 1-7"):
        ss.survey("1-7", folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("name", ["_survey.lock", "deals-1.parquet"])
def test_boards_that_the_survey_could_replace_are_refused(cli, file, folder, name):
    ss.survey(file, folder)
    inside = Path(shutil.copy(file, folder / name))
    for out in folder, inside:
        code, _, err = cli("survey", "--boards", inside, "--out", out)
        assert (code, "keep them outside" in err, inside.read_text("utf-8")) == (2, True, TEXT)


def test_boards_may_be_kept_in_their_folder(file, folder):
    counts = ss.survey(file, folder)
    assert ss.survey(Path(shutil.move(file, folder)), folder).done == counts.done


def test_a_file_that_changes_during_the_survey_stops_it(file, folder):
    with pytest.raises(ss.SurveyError, match="changed during the survey"):
        ss.survey(file, folder, progress=lambda _: file.write_text("\n" + TEXT, "utf-8"))


def test_a_version_2_survey_of_boards_is_reported_and_resumed(cli, file, folder, monkeypatch):
    monkeypatch.undo()
    shutil.copytree(GOLDEN / "survey-2-boards", folder)
    assert "7 unknown" in cli("report", folder).out
    assert ss.survey(file, folder) == ss.SurveyCounts(7, 6, 1, 0, 7)
