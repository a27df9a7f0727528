"""What `help` and editors show of the public names: docstrings, their examples, and types."""

import ast
import doctest
import enum
import inspect
import re
import subprocess
import sys
import typing
from itertools import pairwise
from pathlib import Path

import pytest

import simple_simon as ss
from simple_simon import reference

PACKAGE = Path(ss.__file__).parent


def public_values():
    """Each public module, class, function, method and property, by its name."""
    for module in ss, reference:
        yield module.__name__, module
        for name in sorted(set(module.__all__) - {"DealId"}):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, value
            if inspect.isclass(value) and not issubclass(value, enum.Enum):
                for member in vars(value):
                    found = getattr(value, member)
                    is_code = inspect.isroutine(found) or inspect.isdatadescriptor(found)
                    if is_code and not member.startswith("_"):
                        yield f"{path}.{member}", found


PUBLIC = dict(public_values())
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isroutine(value)]
CLASSES = [name for name, value in PUBLIC.items() if inspect.isclass(value)]


def class_statements(pattern):
    for path in PACKAGE.rglob(pattern):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and node.name in ss.__all__:
                yield node


def test_everything_has_a_docstring():
    assert [name for name, value in PUBLIC.items() if not inspect.getdoc(value)] == []
    assert [name for name in CLASSES if not PUBLIC[name].__doc__] == []


def test_every_field_has_a_docstring():
    fields = {}
    for node in class_statements("*.py"):
        for statement, following in pairwise([*node.body, None]):
            if isinstance(statement, ast.AnnAssign) and not statement.target.id.startswith("_"):
                fields[f"{node.name}.{statement.target.id}"] = isinstance(following, ast.Expr)
    assert {"Card.rank", "Review.advice", "SurveyCounts.total"} <= set(fields)
    assert [name for name, is_documented in fields.items() if not is_documented] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_each_argument_and_has_an_example(name):
    prose, prompt, _ = inspect.getdoc(PUBLIC[name]).partition(">>>")
    arguments = set(inspect.signature(PUBLIC[name]).parameters) - {"self"}
    arguments -= (
        {"timeout", "max_nodes", "max_memory", "cancel"}
        if "of `solve`" in " ".join(prose.split())
        else set()
    )
    assert {word for word in arguments if not re.search(f"`{word}`| {word}:", prose)} == set()
    assert prompt


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in (PUBLIC[name].__doc__ or "")])
def test_examples(name, tmp_path, monkeypatch):
    if "survey" in name.lower():
        pytest.importorskip("pyarrow")
    monkeypatch.chdir(tmp_path)
    parser, runner = doctest.DocTestParser(), doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    examples = parser.get_doctest(inspect.getdoc(PUBLIC[name]), {"ss": ss}, name, None, 0)
    failed, tried = runner.run(examples)[:2]
    assert (failed, tried > 0) == (0, True)


def test_the_annotations_can_be_read_at_run_time():
    hints = {name: typing.get_type_hints(PUBLIC[name]) for name in FUNCTIONS + CLASSES}
    for name, value in PUBLIC.items():
        if isinstance(value, property):
            hints[name] = typing.get_type_hints(value.fget)
    assert hints["simple_simon.Game.deal"]["id"] == ss.DealId
    assert hints["simple_simon.solve"]["return"] is ss.Result
    assert hints["simple_simon.Review"]["advice"] == ss.Move | None


@pytest.mark.parametrize("command", ["solve", "hint", "review", "deals", "play"])
def test_the_help_of_a_command_gives_an_example(command, cli):
    assert re.search(rf"Example:\n +simple-simon {command} ", cli(command, "--help").out)


PROGRAM = """\
from typing import assert_type

import simple_simon as ss


def first_cards(deal: ss.DealId) -> tuple[ss.Card, ...]:
    game = ss.Game.deal(deal)
    move = ss.solve(game).moves[0]
    src, dst, count = move
    assert_type((src, dst, count), tuple[int, int | None, int])
    assert_type((move[0], move[1], move.count), tuple[int, int | None, int])
    assert_type(sorted(game.legal_moves), list[ss.Move])
    assert_type(ss.solve(24).winnable, bool)
    assert_type(ss.plan("ms24"), ss.Plan | None)
    assert_type(ss.Difficulty("easy"), ss.Difficulty)
    game.push(move.to_dict())
    game.push((src, dst, count))
    game.push("8-3x2")
    ss.reference.play(game.columns, move)
    for other in ss.reference.legal_moves(game.columns):
        game.push(other)
        print(game.describe(other), game.svg(other))
    ss.Game.from_columns(ss.reference.play(game.columns, (src, dst, count)))
    assert_type(next(ss.find_deals(range(1, 9), difficulty="easy")), tuple[str, ss.Difficulty])
    assert_type(ss.review(game).advice, ss.Move | None)
    assert_type(ss.solve(game).verdict, ss.Verdict)
    return game.columns[src][-count:] if dst is None else game.columns[dst]


first_cards(24)
first_cards("ms40000")
if ss.solve(24):
    first_cards(2.5)
"""


@pytest.mark.parametrize(
    "checker",
    [("mypy", "--strict"), ("pyright", "--pythonpath", sys.executable)],
    ids=lambda checker: checker[0],
)
def test_type_checkers_refuse_only_the_last_line(checker, tmp_path, monkeypatch):
    pytest.importorskip(checker[0])
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # Or it asks for a newer version.
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    command = [sys.executable, "-m", *checker, "program.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    lines = set(re.findall(r"program\.py:(\d+)", ran.stdout))
    assert lines == {str(PROGRAM.count("\n"))}, ran.stdout + ran.stderr
