"""The examples in the README and the docs run as they are printed, and the links hold."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from simple_simon_apps import cli
from support import TESTS

PAGES = [TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").rglob("*.md"))]

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}"
)


def blocks(page):
    """Each block's language, the file that it stands for if any, and its text."""
    return re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```", page.read_text("utf-8"), re.MULTILINE)


def run_pycon(text, names):
    example = doctest.DocTestParser().get_doctest(text, names, "the page", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        example, clear_globs=False
    )
    assert (failed, tried > 0) == (0, True)
    names.update(example.globs)


def run_console(text):
    if os.name == "nt" or not shutil.which("bash"):
        pytest.skip("the examples are written for a POSIX shell, which Windows lacks")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"}
    for command, printed in re.findall(r"^\$ (.*)\n([^$]*)", text, re.MULTILINE):
        options = {"capture_output": True, "encoding": "utf-8", "env": environment}
        ran = subprocess.run(["bash", "-o", "pipefail", "-c", command], check=False, **options)
        code = re.search(r"# exits with (\d+)$", command)
        assert ran.returncode == (int(code[1]) if code else 0), command + ran.stderr
        assert printed.strip() != "...", f"{command} should show some of its output"
        assert doctest.OutputChecker().check_output(printed, ran.stdout, doctest.ELLIPSIS), (
            ran.stdout
        )


def check_options(text):
    """For commands that install, need a terminal or take minutes."""
    for line in re.findall(r"(?:^|&& )simple-simon ([^|&>\n]*)", text, re.MULTILINE):
        name, *arguments = shlex.split(line)
        cli._commands.get_command(None, name).make_context(name, arguments)
    for path in re.findall(r"^(tools/\S+)", text, re.MULTILINE):
        assert (TESTS.parent / path).exists()


@each_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "survey" in page.name:
        pytest.importorskip("pyarrow")
    names = {}
    for language, file, text in blocks(page):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "pycon":
            run_pycon(text, names)
        elif language == "console":
            run_console(text)
        elif language == "sh":
            check_options(text)
        else:
            assert language in ("text", "json", "bat"), "no test knows how to run this"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_code_names_only_pages_that_exist():
    root = TESTS.parent
    for folder, pattern in ("python", "*.py"), ("rust", "*.rs"), ("tools", "*"):
        for path in filter(Path.is_file, (root / folder).rglob(pattern)):
            for page in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes()):
                assert (root / page.decode()).exists(), path


def test_no_dask_command_that_we_suggest_opens_a_dashboard_to_the_network():
    for path in *PAGES, *(TESTS.parent / "python").rglob("*.py"):
        for command in re.findall(r"dask (?:scheduler|worker) .*", path.read_text("utf-8")):
            assert "--dashboard-address 127.0.0.1:" in command, path
