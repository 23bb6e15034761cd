"""Imports run one way: engine ← agents ← arena ← app, and in no circle between modules."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["engine", "agents", "arena", "app"]
PACKAGE = "tickscope"

CYTHON_IMPORT = re.compile(
    r"^ *((?:from +[\w.]+ +)?c?import +(?:\([^)]*\)|[\w.*][\w.*, ]*$|[\w.*][\w.*, ]*(?=#)))", re.M
)


def source_files(folders):
    """Each module's files, by its name. A .pyx file, its .pxd and its .pyi are one module."""
    files = defaultdict(list)
    for package, folder in folders.items():
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".pyx", ".pxd", ".pyi"):
                name = ".".join([package, *path.relative_to(folder).with_suffix("").parts])
                files[name.removesuffix(".__init__")].append(path)
    return files


def imported_names(module, path):
    """All that a file imports, wherever it does so: `from a import b` gives a.b."""
    text = path.read_text(encoding="utf-8")
    if path.suffix in (".pyx", ".pxd"):
        text = "\n".join(CYTHON_IMPORT.findall(text)).replace("cimport ", "import ")
    package = module.split(".") if path.stem == "__init__" else module.split(".")[:-1]
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(source, names, level):
                parents = package[: len(package) + 1 - level] if level else []
                yield from (".".join(filter(None, [*parents, source, each.name])) for each in names)
            case ast.Call(function, [ast.Constant(str(name)), *_]):
                if ast.unparse(function).endswith(("import_module", "__import__")):
                    yield name


def import_graph(folders):
    """The modules that each takes something from. To reach a submodule takes nothing of its package."""
    files = source_files(folders)

    def module_of(name):
        while name and name not in files:
            name = name.rpartition(".")[0]
        return name

    return {
        module: {module_of(name) for path in paths for name in imported_names(module, path)}
        - {"", module}
        for module, paths in files.items()
    }


def reachable(graph, start):
    found, waiting = set(), [start]
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def cycles(graph):
    reach = {module: reachable(graph, module) for module in graph}
    groups = {
        frozenset(other for other in reach[module] if module in reach[other]) for module in graph
    }
    return sorted(sorted(group) for group in groups if group)


@pytest.fixture(scope="module")
def graph():
    layers = {f"{PACKAGE}.{layer}": ROOT / layer for layer in LAYERS}
    return import_graph({PACKAGE: ROOT / "src" / PACKAGE} | layers)


def within(modules, *parts):
    prefixes = tuple(f"{PACKAGE}.{part}." for part in parts)
    return sorted(module for module in modules if f"{module}.".startswith(prefixes))


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_reaches_none_above_it(graph, layer):
    above = LAYERS[LAYERS.index(layer) + 1 :]
    assert within(graph, layer)
    # The root may know every layer. Taking a layer's names back from it makes a cycle.
    graph = graph | {PACKAGE: set()}
    for module in within(graph, layer):
        assert within(reachable(graph, module), *above) == [], module


def test_agents_use_only_the_engines_public_api(graph):
    for module in within(graph, "agents"):
        assert within(graph[module], "engine.core", "engine.language", "engine.tables") == []


def test_no_modules_import_each_other(graph):
    assert cycles(graph) == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("b.py", "import p.a"),
        ("b.py", "from . import a"),
        ("b.py", "def f():\n    from .a import x"),
        ("b.py", "if TYPE_CHECKING:\n    from p.a import x"),
        ("b.py", "importlib.import_module('p.a')"),
        ("b.py", "from p import x"),
        ("b.py", "import p"),
        ("b.pyi", "from p import a"),
        ("b.pxd", "from p.a cimport (\n    x, y,\n)"),
        ("b.pyx", "cimport p.a  # Why."),
        ("b.pyx", "cdef f():\n    from p import a as z"),
    ],
)
def test_any_kind_of_import_can_close_a_cycle(tmp_path, file, text):
    (tmp_path / "__init__.py").write_text("from p.a import x")
    (tmp_path / "a.py").write_text("from p import b")
    (tmp_path / file).write_text("")
    assert cycles(import_graph({"p": tmp_path})) == []
    (tmp_path / file).write_text(text)
    (cycle,) = cycles(import_graph({"p": tmp_path}))
    assert {"p.a", "p.b"} <= set(cycle)


@pytest.mark.parametrize("module", ["tickscope", "tickscope.app.cli"])
def test_it_starts_without_heavy_imports(module):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"tickscope.engine", "fastapi", "pydantic", "pydantic_core", "numpy"}.isdisjoint(loaded)
