"""The examples in the README and the docs run as they are printed, and the links hold."""

import doctest
import re
import shlex

import pytest

from support import TESTS

README, TUTORIAL = TESTS.parent / "README.md", TESTS.parent / "docs" / "tutorial.md"
PAGES = [README, *sorted((TESTS.parent / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def run_python(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)[:2]
    assert (failed, tried > 0) == (0, True)


def run_commands(page, cli):
    commands = re.findall(r"^\$ simple-simon (.*)\n([^$]*)", "".join(blocks(page, "console")), re.M)
    assert commands
    for arguments, printed in commands:
        code, out, _ = cli(*shlex.split(arguments))
        assert code in (0, 3), arguments
        assert doctest.OutputChecker().check_output(printed, out, doctest.ELLIPSIS), out


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "pycon") and page != TUTORIAL],
    ids=lambda page: page.name,
)
def test_examples(page):
    run_python(page)


def test_the_tutorial(cli):
    run_python(TUTORIAL)
    run_commands(TUTORIAL, cli)


def test_the_manuals_commands(cli):
    run_commands(TUTORIAL.with_name("commands.md"), cli)


def test_the_readmes_commands(cli, tmp_path):
    (board,) = blocks(README, "text")
    (tmp_path / "table.txt").write_text(board, "utf-8")
    run_commands(README, cli)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
