import io
import sys
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

from simple_simon_apps import cli as program
from skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

Finished = namedtuple("Finished", "code out err")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = program.run(list(map(str, arguments)))
        return Finished(code, *capsys.readouterr())

    return run
