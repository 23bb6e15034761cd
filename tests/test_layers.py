"""Imports run one way: engine ← agents ← arena ← app."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["engine", "agents", "arena", "app"]
IMPORT = re.compile(r"^\s*(?:from|import|cimport) tickscope(?:\.| import )([\w.]+)", re.MULTILINE)


def imports_of(layer):
    sources = (
        path for path in (ROOT / layer).rglob("*") if path.suffix in (".py", ".pyx", ".pxd", ".pyi")
    )
    return [
        (path, name)
        for path in sources
        for name in IMPORT.findall(path.read_text(encoding="utf-8"))
    ]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_above_it(layer):
    above = LAYERS[LAYERS.index(layer) + 1 :]
    found = imports_of(layer)
    assert found
    assert [(path, name) for path, name in found if name.split(".")[0] in above] == []


def test_agents_use_only_the_engines_public_api():
    private = ("engine.core", "engine.language", "engine.tables")
    assert [(path, name) for path, name in imports_of("agents") if name.startswith(private)] == []


def test_the_command_starts_without_heavy_imports():
    script = "import sys, tickscope.app.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"tickscope.engine", "fastapi", "pydantic", "numpy"}.isdisjoint(loaded)
