"""Who may import whom."""

import ast
import graphlib
import importlib.util
import subprocess
import sys

import simple_simon as ss
from support import TESTS

SOURCE = TESTS.parent / "python"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}
MAY_REACH_INSIDE = {
    "simple_simon.reference.": ("simple_simon_apps.bench",),
    "simple_simon._survey": tuple(
        f"simple_simon_apps.{name}" for name in ("report", "cli.report", "cli.survey")
    ),
}


def imports_of(module):
    """The full name of everything that `module` imports, wherever it does so."""
    path = MODULES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def test_no_import_runs_in_a_circle():
    def module_of(name):
        is_extension = name.startswith("simple_simon._core")
        return name if name in MODULES or is_extension else name.rpartition(".")[0]

    graph = {module: set(map(module_of, imports_of(module))) - {module} for module in MODULES}
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= set(MODULES)


def test_the_library_imports_the_applications_only_to_run_them():
    library = [module for module in MODULES if not module.startswith("simple_simon_apps")]
    users = [it for it in library if any("simple_simon_apps" in name for name in imports_of(it))]
    assert users == ["simple_simon.__main__"]


def test_the_applications_use_only_public_names_and_the_extension():
    public = {f"simple_simon.{name}" for name in [*ss.__all__, "reference", "__version__"]}
    for module in (module for module in MODULES if module.startswith("simple_simon_apps")):
        inside = [prefix for prefix, users in MAY_REACH_INSIDE.items() if module.startswith(users)]
        for name in set(imports_of(module)) - public:
            if name.startswith("simple_simon."):
                assert name.startswith(("simple_simon._core", *inside)), f"{module}: {name}"


def test_import_loads_no_third_party_package():
    code = (
        "import sys; a = set(sys.modules); from simple_simon import *; print(*set(sys.modules) - a)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"simple_simon"}


def test_the_extension_imports_nothing_of_the_package():
    code = """if True:
        import importlib.util as util, sys
        spec = util.spec_from_file_location("_core", sys.argv[1])
        spec.loader.exec_module(core := util.module_from_spec(spec))
        print(core.Move(7, 2, 1), "simple_simon" in sys.modules)"""
    command = [sys.executable, "-c", code, ss._core.__file__]
    assert subprocess.check_output(command, text=True).split() == ["8-3", "False"]
