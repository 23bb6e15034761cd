"""Building and installing tickscope as users do, from what is committed."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    command = list(map(str, command))
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


def new_environment(folder, python=sys.executable):
    """The Python of an empty virtual environment."""
    uv("venv", "--python", python, folder)
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def pip(python, *arguments, **options):
    return run(sys.executable, "-m", "pip", "--python", python, *arguments, **options)


def without_compiler():
    """An environment in which no program at all can be found."""
    return {name: value for name, value in os.environ.items() if name != "CC"} | {"PATH": ""}


def clone(folder):
    run("git", "clone", ROOT, folder)
    return folder


@contextmanager
def shared_folder(tmp_path_factory, name):
    """One for all of xdist's workers, which take turns in it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(f"{folder}.lock"):
        folder.mkdir(exist_ok=True)
        yield folder
