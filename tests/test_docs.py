"""The manual's code runs, its commands work and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from support.server import tickscope
from tickscope import load_recording
from tickscope.app.cli import app, with_default_command

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# Others serve until stopped, take minutes or reach the network, so only their options are checked.
QUICK = re.compile(r"(play|replay|check|agents|games$|export .*\.html)")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [
        shlex.split(line, comments=True) for line in lines if line.startswith(("tickscope", "cp "))
    ]


def pages_with(find):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if find(page)], ids=lambda page: page.name
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in ("examples", "experiments", "games", "lessons"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "docs" / "images").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_runs(page, checkout):
    (checkout / "page.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, "-P", "page.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pages_with(commands)
def test_the_commands_work(page, checkout):
    (checkout / "my-lessons").mkdir()
    own_lesson = blocks(ROOT / "docs" / "lessons.md", "toml")[0]
    (checkout / "my-lessons" / "coin.toml").write_text(own_lesson, encoding="utf-8")
    for program, *arguments in commands(page):
        if program == "cp":
            shutil.copy(*arguments)
        elif QUICK.match(" ".join(arguments)):
            done = tickscope(*arguments, input="continue\n")
            assert done.returncode == 0, (arguments, done.stderr)
        else:
            name, *rest = with_default_command(arguments)
            typer.main.get_command(app).commands[name].make_context(name, rest)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tutorials_story_is_true(checkout):
    (edit,) = blocks(ROOT / "docs" / "tutorial.md", "diff")
    fault, fix = (line[1:] for line in edit.splitlines())
    source = (checkout / "examples" / "my_mcts.py").read_text()
    assert source.count(fault) == 1
    tickscope("play", "manor", "--agent", "examples/my_mcts.py", "--save", "lost.json")
    lost = load_recording("lost.json")
    assert (lost.outcome, lost.ticks, lost.actions[11].name) == ("loss", 12, "LEFT")

    (checkout / "fixed.py").write_text(source.replace(fault, fix))
    answer = tickscope(
        "replay", "lost.json", "--tick=11", "--pdb", "--agent=fixed.py", input="continue\n"
    )
    assert "it plays DOWN" in answer.stdout
