"""The figures of `report`."""

import json
import os
import statistics
import subprocess

import pytest

import simple_simon as ss
from support import COMMAND

pytest.importorskip("pyarrow")

from simple_simon_apps.report.summary import wilson


def test_the_wilson_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_report(cli, tmp_path, small_parts, rows, snapshot):
    folder = tmp_path / "rows"
    limit = statistics.median_low(result.nodes for result in ss.solve_many(range(1, 1001)))
    counts = ss.survey("1-1000", folder, max_nodes=limit)
    before, table = snapshot(folder), rows(folder)
    code, out, _ = cli("report", folder, "--json", "--plot", tmp_path / "plot.png")
    summary = json.loads(out)
    assert (code, summary["complete"], summary["unknown"]) == (0, True, counts.unknown)
    assert summary["interval"] == [
        wilson(counts.winnable, 1000)[0],
        wilson(1000 - counts.unwinnable, 1000)[1],
    ]
    lengths = [row["length"] for row in table if row["length"]]
    assert summary["length"]["median"] == statistics.median_low(lengths)
    assert summary["length"]["max"] == max(lengths)
    hardest = sorted(table, key=lambda row: -row["nodes"])[:10]
    assert [row["deal"] for row in summary["hardest"]] == [row["deal"] for row in hardest]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert "95% interval" in cli("report", folder).out
    assert snapshot(folder) == before


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_plot_takes_a_name_in_any_script(cli, tmp_path, caplog, recwarn, suffix):
    (file := tmp_path / "盤面 לוחות बोर्ड 🂡🙂 \U00030edd $x^$.txt").write_text(
        "Founds: C-K D-K H-K S-K", "utf-8"
    )
    ss.survey(file, tmp_path / "rows")
    code, _, err = cli("report", tmp_path / "rows", "--plot", tmp_path / f"plot.{suffix}")
    assert (code, err, caplog.text, list(map(str, recwarn))) == (0, "", "", [])


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("name", ["_survey.json", "deals-1.parquet"])
@pytest.mark.parametrize("real", ["inside", "outside"])
def test_a_plot_never_replaces_a_file_of_the_survey(cli, tmp_path, snapshot, name, real):
    ss.survey("1-5", folder := tmp_path / "rows")
    plot, before = tmp_path / "plot.png", snapshot(folder)
    if real == "inside":
        plot.symlink_to(folder / name)
    else:
        (folder / name).rename(plot)
        (folder / name).symlink_to(plot)
    code, out, err = cli("report", folder, "--plot", plot)
    assert (code, out, "--plot" in err, snapshot(folder)) == (2, "", True, before)


@pytest.mark.skipif(os.name != "posix", reason="needs a broken pipe")
def test_the_text_and_the_plot_do_not_fail_together(cli, tmp_path):
    ss.survey("1-5", folder := tmp_path / "rows")
    code, out, err = cli("report", folder, "--plot", tmp_path / "absent" / "plot.svg")
    assert (code, "Winnable" in out, "plot.svg" in err) == (2, True, True)

    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "report", folder, "--plot", tmp_path / "plot.svg"]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (ended.returncode, ended.stderr, (tmp_path / "plot.svg").exists()) == (141, b"", True)
