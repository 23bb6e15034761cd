"""The example assignment is carried out with the commands of "Running a course"."""

import csv
import shlex
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from support.manual import blocks, commands
from support.server import tickscope

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "course.md"
EXAMPLE = ROOT / "examples" / "assignment"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path / "examples" / "assignment")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def carry_out(is_wanted):
    """Not the commands that serve until they are stopped, which have no name."""
    finished = []
    for program, *arguments in filter(is_wanted, commands(PAGE)):
        if program == "cp":
            shutil.copytree(*arguments[1:])
        elif not arguments[0].startswith("-"):
            finished.append(tickscope(*arguments))
    return finished


def is_lecturers(command):
    return any(word.startswith("course") for word in command)


def test_the_student_gets_figures_and_pictures(folder):
    for done in carry_out(lambda command: not is_lecturers(command)):
        assert done.returncode == 0, done.stderr
    with (folder / "results/figures/measures.csv").open(encoding="utf-8-sig") as file:
        runs = list(csv.DictReader(file))
    assert [run["route_length"] for run in runs] == ["16", "16", "16", "16"]
    assert all(int(run["nodes_expanded"]) > 16 for run in runs)
    assert (folder / "route.svg").read_text("utf-8").count("<svg") == 1


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs a JDK")
@pytest.mark.parametrize(
    ("shortening", "wins"),
    [
        pytest.param("levels = 1\ncount_nodes = false\n", (2, 0), id="one level of each kind"),
        pytest.param("", (4, 1), id="whole", marks=pytest.mark.long),
    ],
)
def test_the_lecturer_gets_marks_and_pages(folder, shortening, wins):
    with (folder / "examples/assignment/marking.toml").open("a", encoding="utf-8") as file:
        file.write(shortening)
    (done,) = carry_out(is_lecturers)
    assert done.returncode == 3, done.stderr
    assert "with your rights" in done.stderr
    assert "--agent" not in done.stdout
    assert len(done.stdout.splitlines()) < 30
    assert "Loading submissions: 4 of 4" in done.stderr
    out = folder / "results" / "marking"
    marks = [line[1:4] for line in load_workbook(out / "marks.xlsx")["Marks"].values][1:]
    every, few = wins
    assert marks == [
        ("sample-shortest", 1, every),
        ("sample-java", 1, every),
        ("sample-longer", 3, every),
        ("sample-broken", 4, few),
    ]
    ranking = done.stdout.partition("\nRanking\n")[2].partition("\n\n")[0].splitlines()[-4:]
    assert [line.split()[:2] for line in ranking] == [[name, str(rank)] for name, rank, _ in marks]

    page = (out / "students" / "sample-broken.html").read_text("utf-8")
    assert "agent.py, line 12" in page
    assert "It raised KeyError." in page
    assert "tickscope play orchard.txt --level" in page
    for secret in ("(3, 3)", "(11, 6)", "(8, 5)", "exam", "sample-longer", str(folder)):
        assert secret not in page


def test_the_page_and_the_example_agree():
    assert blocks(PAGE, "toml") == [(EXAMPLE / "marking.toml").read_text("utf-8")]
    rules = {(EXAMPLE / name).read_bytes() for name in ("handout/orchard.txt", "hidden/exam.txt")}
    assert len(rules) == 1
    words = shlex.split(blocks(PAGE, "sh")[-1].replace("\\\n", ""))
    assert (EXAMPLE / words[words.index("experiment") + 1]).is_file()
