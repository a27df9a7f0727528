"""Surveys that store each win."""

import json
import shutil
from pathlib import Path

import pytest

import simple_simon as ss

pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

GOLDEN = Path(__file__).parents[1] / "golden" / "survey-3"
"""``survey 1-20 --moves --max-nodes 100``, which leaves some deals unknown."""


def text_of(result):
    return " ".join(map(str, result.moves)) if result.verdict == "winnable" else None


def test_the_moves_are_those_of_solve(cli, tmp_path, rows):
    assert cli("survey", "1-20", "--moves", "--out", tmp_path).code == 0
    assert [row["moves"] for row in rows(tmp_path)] == [*map(text_of, ss.solve_many(range(1, 21)))]
    assert json.loads((tmp_path / "_survey.json").read_text("utf-8"))["version"] == 3
    assert "moves" not in json.loads(cli("report", tmp_path, "--json").out)["hardest"][0]
    assert "of wins (moves), not of verdicts" in cli("survey", "1-20", "--out", tmp_path).err


def test_a_board_that_is_won_already_has_no_moves(tmp_path, rows):
    (file := tmp_path / "boards.txt").write_text("Founds: C-K D-K H-K S-K", "utf-8")
    for solved in 1, 0:
        assert ss.survey(file, tmp_path / "rows", moves=True).solved_now == solved
    assert rows(tmp_path / "rows")[0]["moves"] == ""


def test_a_retry_keeps_the_moves_of_the_shortest_win(tmp_path, rows):
    lengths = []
    for limits in {"max_nodes": 1000}, {"max_nodes": 200_000}, {"timeout": 0}, {"timeout": 1e-3}:
        ss.survey("1-5", tmp_path, shortest=True, moves=True, **limits)
        lengths.append([row["length"] for row in rows(tmp_path)])
        for row in filter(lambda row: row["length"], rows(tmp_path)):
            game = ss.Game.deal(row["deal"])
            for move in row["moves"].split():
                game.push(move)
            assert (game.is_won, len(row["moves"].split())) == (True, row["length"])
    won_at_first = [list(each) for each in zip(*lengths, strict=True) if each[0]]
    assert all(each == sorted(each, reverse=True) for each in won_at_first)
    assert any(first > second for first, second, *_ in won_at_first)


@pytest.mark.parametrize(
    ("verdict", "spoil"),
    [
        ("winnable", lambda moves: None),
        ("winnable", lambda moves: moves + " 1-2"),
        ("winnable", lambda moves: moves + "\x1b[2J"),
        ("unknown", lambda moves: ""),
    ],
    ids=["none", "one more", "codes", "no win"],
)
def test_impossible_moves_are_damage(cli, tmp_path, verdict, spoil):
    file = shutil.copytree(GOLDEN, tmp_path / "rows") / "deals-01.parquet"
    table = pq.read_table(file)
    rows = table.to_pylist()
    row = next(row for row in rows if row["verdict"] == verdict)
    row["moves"] = spoil(row["moves"])
    pq.write_table(pa.Table.from_pylist(rows, table.schema), file)
    assert "a row's moves is impossible" in cli("report", file.parent).err


def test_a_version_3_survey_is_reported_and_resumed(cli, tmp_path, rows):
    folder = shutil.copytree(GOLDEN, tmp_path / "rows")
    wins = [row for row in rows(folder) if row["moves"]]
    assert f"{len(wins)} winnable" in cli("report", folder).out
    counts = ss.survey("1-20", folder, moves=True)
    assert (counts.winnable, 0 < counts.solved_now < 20) == (18, True)
    assert all(row in rows(folder) for row in wins)
