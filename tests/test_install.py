"""Installing as users do: into a new environment, and running from another folder."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest

from support.server import Client, Server

pytestmark = pytest.mark.long

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "tickscope"
    run("git", "clone", ROOT, folder)
    return folder


def install(requirement, folder):
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", requirement)
    return scripts / "tickscope"


def assert_works(command, folder):
    played = run(command, "play", "crypt", "--agent=astar", "--json", "--save=run.json", cwd=folder)
    assert json.loads(played)["outcome"] == "win"
    run(command, "export", "run.json", "--out=run.html", cwd=folder)
    assert (folder / "run.html").stat().st_size > 100_000
    shutil.copy(ROOT / "experiments" / "first.toml", folder)
    run(command, "experiment", "first.toml", "--out=results", cwd=folder)
    assert list((folder / "results").glob("*.csv"))

    with Server(python=command.with_name("python")) as server, Client(server.url) as client:
        for path in ("/", "/static/art/glyphs/index.js", "/static/styles/tokens.css", "/results"):
            assert urlopen(server.url + path).status == 200
        assert len(json.load(urlopen(f"{server.url}/api/lessons"))) >= 8
        assert client.open("crypt")["evidence"]["views"]


def test_a_wheel_built_from_the_source_distribution(clone, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, clone)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"tickscope"}
    assert {"tickscope/py.typed", "tickscope/engine/core/state.pyi"} <= set(names)
    assert any(name.endswith("LICENSE") for name in names)
    assert_works(install(wheel, tmp_path), tmp_path)


def test_a_git_url(clone, tmp_path):
    assert_works(install(f"git+{clone.as_uri()}", tmp_path), tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_a_missing_compiler_gets_a_plain_message(clone):
    command = [sys.executable, "setup.py", "build_ext"]
    environment = os.environ | {"CC": "no-such-compiler"}
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    assert done.returncode != 0
    assert "needs a C compiler" in done.stderr
    assert "Traceback" not in done.stderr
