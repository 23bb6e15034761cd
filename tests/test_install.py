"""Installing as users do: into a new environment, and running from another folder.

Compiling takes minutes, so two wheels serve all the tests. One is built with no compiler at hand, for
the oldest Python that we allow. The other is built from a git URL, for the newest.
"""

import json
import shutil
import sys
import tomllib
import zipfile
from urllib.request import urlopen

import pytest

from support.installing import (
    ROOT,
    clone,
    new_environment,
    pip,
    run,
    shared_folder,
    uv,
    without_compiler,
)
from support.manual import commands
from support.server import Client, Server
from tickscope.app.cli import with_default_command

pytestmark = pytest.mark.long

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OLDEST_PYTHON = PROJECT["requires-python"].removeprefix(">=")
NEWEST_PYTHON = ROOT / ".venv" / "newest-python" / "bin" / "python"
EXACTNESS_TESTS = (
    "tests/engine/test_traces.py",
    "tests/engine/test_outside_traces.py",
    "tests/engine/test_numbers.py",
    "tests/agents/test_signatures.py",
)


@pytest.fixture(scope="module")
def zig_wheel(tmp_path_factory):
    with shared_folder(tmp_path_factory, "built by zig") as folder:
        if not any(folder.glob("*.whl")):
            work = tmp_path_factory.mktemp("with spaces")
            run(sys.executable, "-m", "build", "--sdist", "--outdir", work, clone(work / "source"))
            (sources,) = work.glob("*.tar.gz")
            python = new_environment(work / "env", OLDEST_PYTHON)
            environment = without_compiler() | {"TMPDIR": str(work)}
            pip(python, "wheel", "--no-deps", "--wheel-dir", folder, sources, env=environment)
        return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def newest_wheel(tmp_path_factory):
    if not NEWEST_PYTHON.exists():
        pytest.skip("`sh scripts/provide.sh newest-python` has not provided a Python")
    with shared_folder(tmp_path_factory, "built from git") as folder:
        if not any(folder.glob("*.whl")):
            work = tmp_path_factory.mktemp("git")
            url = f"git+{clone(work / 'source').as_uri()}"
            python = new_environment(work / "env", NEWEST_PYTHON)
            pip(python, "wheel", "--no-deps", "--wheel-dir", folder, url)
        return next(folder.glob("*.whl"))


@pytest.fixture(autouse=True)
def cached_bytecode(monkeypatch):
    """uv compiles no library, so without a cache each new process would."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def empty(tmp_path, monkeypatch):
    folder = tmp_path / "empty"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def install(wheel, python, folder):
    python = new_environment(folder / "env", python)
    uv("pip", "install", "--python", python, wheel)
    return python


def run_tests(python, *paths):
    """Our own tests, on the package that is installed for that Python."""
    uv("pip", "install", "--python", python, "pytest", "pytest-timeout")
    run(python, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider", *paths, cwd=ROOT)


def assert_serves(python, *arguments):
    with Server(*arguments, python=python) as server, Client(server.url) as client:
        for path in ("/", "/static/art/glyphs/index.js", "/static/styles/tokens.css", "/results"):
            assert urlopen(server.url + path).status == 200
        assert len(json.load(urlopen(f"{server.url}/api/lessons"))) >= 8
        client.send("open", game="crypt")
        client.next("run")
        frame = client.settled(0)
        assert not frame["failure"]
        assert frame["evidence"]["views"]


def assert_works(python, folder):
    """Something of each part that stands on a library."""

    def tickscope(*arguments):
        return run(shutil.which("tickscope", path=python.parent), *arguments)

    assert "experiment" in tickscope("--help")
    assert "--agent" in tickscope("play", "--help")
    tickscope("examples")
    played = tickscope("play", "crypt", "--agent=astar", "--json", "--save=run.json")
    assert json.loads(played)["outcome"] == "win"
    tickscope("export", "run.json", "--out=run.html")
    assert (folder / "run.html").stat().st_size > 100_000
    played = tickscope("play", "pantry", "--agent=examples/java/mine/Agent.java", "--json")
    assert json.loads(played)["outcome"] == "loss"
    (folder / "short.toml").write_text(
        'games = ["crypt", "crossing"]\nlevels = [0]\nseeds = 3\nbudget = "100calls"\n'
        'agents = [{ agent = "astar" }, { agent = "random" }]'
    )
    tickscope("experiment", "short.toml", "--out=short")
    written = {path.name for path in (folder / "short").iterdir()}
    assert {"results.csv", "report.html", "tables.tex", "boxplots.pdf"} <= written
    shutil.rmtree("examples/assignment/submissions/sample-broken")  # It would fail the command.
    tickscope("experiment", "examples/assignment/marking.toml", "--out=marking")
    assert any((folder / "marking").glob("*.xlsx"))
    assert_serves(python, "--agent=examples/my_mcts.py")


def test_the_wheel_holds_one_package(zig_wheel):
    names = zipfile.ZipFile(zig_wheel).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"tickscope"}
    assert {"tickscope/py.typed", "tickscope/engine/core/state.pyi"} <= set(names)
    assert any(name.endswith("LICENSE") for name in names)
    examples = run("git", "ls-files", "examples", "experiments", cwd=ROOT).splitlines()
    assert {f"tickscope/{name}" for name in examples} <= set(names)


def test_the_engine_that_zig_built_is_exact(zig_wheel, tmp_path):
    run_tests(install(zig_wheel, OLDEST_PYTHON, tmp_path), *EXACTNESS_TESTS)


def test_the_readmes_commands_need_no_checkout(zig_wheel, tmp_path, empty):
    python = install(zig_wheel, OLDEST_PYTHON, tmp_path)
    for program, *arguments in commands(ROOT / "README.md"):
        if with_default_command(arguments)[0] == "serve":
            assert_serves(python, *arguments)
        elif not any("://" in argument for argument in arguments):  # Tests download no games.
            run(shutil.which(program, path=python.parent), *arguments)
    assert (empty / "results" / "first" / "report.html").exists()
    assert (empty / "run.html").exists()


def test_the_lowest_versions_that_we_allow(zig_wheel, tmp_path, empty):
    python = new_environment(tmp_path / "env", OLDEST_PYTHON)
    lowest = ["--resolution=lowest-direct", "--only-binary=:all:", *PROJECT["dependencies"]]
    uv("pip", "install", "--python", python, *lowest)
    uv("pip", "install", "--python", python, "--no-deps", zig_wheel)
    assert_works(python, empty)


def test_the_newest_python(newest_wheel, tmp_path, empty):
    assert_works(install(newest_wheel, NEWEST_PYTHON, tmp_path), empty)


def test_the_probes_read_the_newest_pythons_bytecode(newest_wheel, tmp_path):
    python = install(newest_wheel, NEWEST_PYTHON, tmp_path)
    run_tests(python, "tests/finding", "--ignore-glob=*java*", "tests/agents/test_signatures.py")
