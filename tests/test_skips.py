import os
import subprocess
import sys

import pytest

from skips import is_expected
from support import TESTS


@pytest.mark.parametrize(
    ("reason", "on_linux", "elsewhere"),
    [
        ("fc-solve is not installed", True, True),
        ("Chromium is not installed", True, True),
        ("needs another program's file: samples/24.board", True, True),
        ("only on Windows", True, True),
        ("needs signals", False, True),
        ("could not import 'pyarrow': No module named 'pyarrow'", False, False),
    ],
)
def test_the_expected_skips(reason, on_linux, elsewhere):
    found = [is_expected(reason, platform) for platform in ("linux", "win32", "darwin")]
    assert found == [on_linux, elsewhere, elsewhere]


@pytest.mark.parametrize(
    ("ci", "summary"), [("true", "1 failed, 1 skipped, 1 error"), ("", "3 skipped")]
)
def test_an_unexpected_skip_fails_only_in_ci(ci, summary, tmp_path):
    (tmp_path / "test_module.py").write_text(
        "import pytest\npytest.importorskip('absent')\n", "utf-8"
    )
    (tmp_path / "test_tests.py").write_text(
        "import pytest\n"
        "def test_a(): pytest.importorskip('absent')\n"
        "def test_b(): pytest.skip('fc-solve is not installed')\n",
        "utf-8",
    )
    changes = {"CI": ci, "PYTHONPATH": str(TESTS), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "skips", "--continue-on-collection-errors"]
    finished = subprocess.run(
        command, cwd=tmp_path, env=os.environ | changes, capture_output=True, text=True, check=False
    )
    assert (summary in finished.stdout, finished.returncode) == (True, 1 if ci else 0)
