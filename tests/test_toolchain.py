"""Which compiler a build asks for, on imitations of each system."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def asks_for_zig(tmp_path, monkeypatch):
    """On a system that has only the given programs, each of which ends with the given status."""
    monkeypatch.syspath_prepend(ROOT)
    backend = importlib.import_module("toolchain.backend")

    def ask(system, programs):
        for name, status in programs.items():
            (tmp_path / name).write_text(f'#!/bin/sh\n: > "$0.ran"\nexit {status}\n')
            (tmp_path / name).chmod(0o755)
        with monkeypatch.context() as patch:
            patch.setenv("PATH", str(tmp_path))
            patch.setenv("CC", "cc -pthread")
            patch.setattr(sys, "platform", system)
            return any("ziglang" in name for name in backend.get_requires_for_build_wheel())

    return ask


@pytest.mark.parametrize(
    ("system", "programs", "expected"),
    [
        ("linux", {"cc": 0}, False),
        ("linux", {"cc": 1}, True),
        ("linux", {}, True),
        ("darwin", {"cc": 0, "xcode-select": 0}, False),
        ("darwin", {"cc": 1, "xcode-select": 0}, True),
        ("win32", {"cc": 0, "cl": 0}, True),
    ],
)
def test_zig_is_asked_for_where_no_compiler_will_do(asks_for_zig, system, programs, expected):
    assert asks_for_zig(system, programs) == expected


def test_a_macs_stub_of_a_compiler_is_never_run(asks_for_zig, tmp_path):
    assert asks_for_zig("darwin", {"cc": 1, "xcode-select": 2})
    assert [path.name for path in tmp_path.glob("*.ran")] == ["xcode-select.ran"]


@pytest.mark.long
def test_missing_headers_get_a_plain_message(tmp_path):
    script = (
        "import runpy, sysconfig, setuptools.command.build_ext, Cython.Build;"
        f"sysconfig.get_path = lambda name: {str(tmp_path)!r};"
        "runpy.run_path('setup.py')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode != 0
    assert "sudo apt install python3." in done.stderr
    assert "Traceback" not in done.stderr
