"""A class gets a table of marks, and each student a page that gives nothing away."""

import shlex
from collections import defaultdict
from io import BytesIO
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from support.tiny import agent_source
from tickscope import InputError
from tickscope.app.marking import save_marks
from tickscope.arena.experiments.experiment import Experiment, Student
from tickscope.arena.experiments.outputs import check_class_folder
from tickscope.arena.experiments.report.comparisons import compare
from tickscope.arena.experiments.report.disclosure import failure_note
from tickscope.arena.experiments.report.marks import marks_workbook
from tickscope.arena.experiments.report.page_names import page_names
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.arena.measuring.measures import Measures

CLASS = 'agents = ["class/*/agent.py"]\n'
TELLING = agent_source("print('printed'); raise ValueError(f'height {state.height}')")
LINE = len(TELLING.rstrip().splitlines())


def class_of(lab, names):
    """An experiment with these students, made without loading any agent."""
    experiment = lab.read('agents = ["random"]\npublic_levels = [0]')
    folders = {name: Path("/home/A Lecturer/class", name) for name in names}
    configs = [
        experiment.configs[0].model_copy(update={"name": name, "file": folder / "agent.py"})
        for name, folder in folders.items()
    ]
    students = [
        Student(
            name=name, path=folder, agents={name: "agent.py"}, line_counts={f"{name}/agent.py": 20}
        )
        for name, folder in folders.items()
    ]
    return Experiment(**dict(experiment) | {"configs": configs, "students": students})


def row_of(trial, outcome="loss", score=0, ticks=0, status="crashed", problem=""):
    return Row(
        row=trial.row,
        agent=trial.config.name,
        game="hall",
        level=trial.level,
        seed=1,
        budget="9calls",
        calls=0,
        overruns=0,
        late=0,
        outcome=outcome,
        score=score,
        ticks=ticks,
        status=status,
        problem=problem,
    )


def note_of(experiment, row, traceback="", **fields):
    trial = experiment.trial(row)
    return failure_note(row_of(trial, **fields), traceback, trial.config, experiment.students[0])


def pages(lab, text):
    save_marks(Report.of(lab.run(text)))
    return {path.stem: path.read_text("utf-8") for path in (lab.out / "students").glob("*.html")}


def test_names_stay_text_and_the_ranks_are_the_reports(lab):
    endings = {
        "=1+1": ("loss", 0, 1, "crashed", "=Error\x07"),
        "1-2": ("loss", 1, 2, "finished"),
        "007": ("win", 2, 83, "finished"),
        "201912345678901234": ("win", 2, 75, "finished"),
        "Núñez; 王芳": ("win", 3, 99, "finished"),
        "#N/A": ("win", 2, 75, "finished"),
    }
    experiment = class_of(lab, endings)
    experiment.students.append(Student(name="absent", path=Path("absent"), missing_files=["a.py"]))
    rows = [row_of(trial, *endings[trial.config.name]) for trial in experiment.trials()]
    results = Results(experiment, rows)
    workbook = load_workbook(BytesIO(marks_workbook(results, defaultdict(Measures))))
    headings, *lines = workbook["Marks"].values
    marks = [dict(zip(headings, line, strict=True)) for line in lines]
    assert [(each["Student"], each["Rank"], each["Mean ticks to win"]) for each in marks] == [
        ("Núñez; 王芳", 1, 99),
        ("201912345678901234", 2, 75),
        ("#N/A", 2, 75),
        ("007", 4, 83),
        ("1-2", 5, None),
        ("=1+1", 6, None),
        ("absent", None, None),
    ]
    assert results.of("1-2")["length"].isna().all()
    assert workbook["Runs"].max_row == len(rows) + 1
    assert {cell.data_type for sheet in workbook for line in sheet for cell in line} == {"s", "n"}


def test_a_csv_file_says_that_it_is_unicode(lab):
    store = Store(lab.folder, class_of(lab, ["王芳"]))
    rows = [row_of(trial) for trial in store.experiment.trials()]
    store.save_rows(rows)
    assert (lab.folder / "results.csv").read_bytes().startswith(b"\xef\xbb\xbfrow,")
    assert store.rows() == rows


def test_pages_show_only_public_levels_and_go_with_their_students(lab):
    lab.write("class/Añá 1/agent.py", TELLING)
    lab.write("class/bobby/agent.py", "def (")
    lab.write("class/cyril/notes.txt", "")
    written = pages(lab, CLASS)
    assert sorted(written) == ["Añá 1", "bobby", "cyril"]
    for name, page in written.items():
        for secret in (*(written.keys() - {name}), str(lab.folder), "hall", "height 3", "height 4"):
            assert secret not in page
        assert not BeautifulSoup(page, "html.parser").select("script, a, img, [href^=http]")
    assert "It raised ValueError." in written["Añá 1"]
    assert f"agent.py, line {LINE}." in written["Añá 1"]
    assert "SyntaxError" in written["bobby"]
    assert "no <samp>agent.py</samp>" in written["cyril"]

    (lab.folder / "class/bobby").rename(lab.folder / "gone")
    lab.write("results/trial/students/mine.html", "My own notes")
    written = pages(lab, CLASS + "public_levels = [0]")
    assert sorted(written) == ["Añá 1", "cyril", "mine"]
    assert "height 3" not in written["Añá 1"]
    command = BeautifulSoup(written["Añá 1"], "html.parser").select_one("code").text
    lab.write("agent.py", TELLING)
    assert "ValueError: height 3" in lab.command(*shlex.split(command)[1:]).stderr

    lab.write("results/trial/marks.xlsx", "With my own column")
    with pytest.raises(InputError, match=r"marks\.xlsx is not as tickscope wrote it"):
        check_class_folder(lab.out, [])


@pytest.mark.parametrize(
    ("problem", "traceback", "kind", "place"),
    [
        ("wAbw: x", 'File "/c/ana/agent.py", line 7, in wAbw', "an exception", "agent.py, line 7"),
        ("KeyError: 'wAbw'", 'File "/c/ana/wAbw.py", line 7', "KeyError", ""),
        ("It does not load. wAbw", 'File "/c/ana/agent.py", line 11011', "an exception", ""),
        ("java.lang.NullPointerException: wAbw", "", "NullPointerException", ""),
    ],
)
@pytest.mark.parametrize("row", [1, 2], ids=["public", "hidden"])
def test_no_text_of_a_submission_is_passed_on(lab, row, problem, traceback, kind, place):
    note = note_of(class_of(lab, ["ana"]), row, traceback, problem=problem)
    assert (note.kind, note.place, note.compile_error) == (f"It raised {kind}.", place, "")


@pytest.mark.parametrize(
    "traceback",
    [
        "\tat java.util.List.get(List.java:3)\n\tat m.A.act(/c (1)/ana/m/A.java:9)\n"
        "\tat m.A.go(/c (1)/ana/m/A.java:2)\n",
        "C:\\c (1)\\ana\\m\\A.java:9: error: ';' expected\n",
    ],
)
def test_a_java_failure_has_its_own_innermost_line(lab, traceback):
    experiment = class_of(lab, ["ana"])
    experiment.students[0].line_counts = {"ana/m/A.java": 9}
    assert note_of(experiment, 2, traceback).place == "m/A.java, line 9"


def test_a_memory_eater_is_not_said_to_hang(lab):
    note = note_of(class_of(lab, ["ana"]), 1, status="hung", problem="over 2,048 MB of memory")
    assert note.label == "too much memory"


def test_only_a_true_syntax_error_is_quoted(lab):
    lab.write("class/ana/agent.py", "import helper")
    lab.write("class/ana/helper.py", "\nif True")
    lab.write("class/bob/agent.py", "raise SyntaxError('sec' + 'ret', (__file__, 1, 1, ''))")
    lab.write("class/cy/agent.py", "")
    written = pages(lab, CLASS + 'budget = "100calls,first=5000calls"')
    assert "helper.py:2: SyntaxError: expected" in written["ana"]
    assert "It raised SyntaxError." in written["bob"]
    assert "secret" not in written["bob"]
    assert "no subclass of tickscope.Agent" in written["cy"]
    assert "100 calls a move, with 5,000 to prepare" in written["cy"]


def test_marks_do_not_outlive_their_rows(lab):
    for name in ("ana", "bob"):
        lab.write(f"class/{name}/agent.py", "")
    pages(lab, CLASS)
    lab.update(CLASS)
    assert (lab.out / "marks.xlsx").exists()

    (lab.folder / "class/bob").rename(lab.folder / "class/cy")
    lab.update(CLASS)  # And then it is stopped.
    assert not [*lab.out.glob("marks.xlsx"), *lab.out.glob("students/*.html")]
    save_marks(Report.of(Store.open(lab.out)))
    assert load_workbook(lab.out / "marks.xlsx").sheetnames[0] == "Unfinished marks"


def test_page_names_suit_every_system():
    names = ["Ana", "ana", "a:b", "a?b", "é", "e\u0301", "CON", "nul.x", "..", "王" * 80, "王芳"]
    files = page_names([Student(name=name, path=Path("class", name)) for name in names])
    assert len({file.lower() for file in files}) == len(names)
    assert all(set(file).isdisjoint(":?\u0301") and len(file.encode()) < 255 for file in files)
    assert files[6:9] == ["_CON.html", "_nul.x.html", "__.html"]
    assert files[-1] == "王芳.html"


def test_the_command_names_a_bundled_game_as_such(lab):
    lab.write("class/ana/agent.py", "")
    written = pages(lab, CLASS + 'games = ["crypt"]\nlevels = 0\npublic_levels = [0]')
    assert "tickscope play crypt --level 0 --agent agent.py" in written["ana"]


def test_a_large_class_is_compared_with_its_best(lab):
    experiment = class_of(lab, "abcdefg")
    for config in experiment.configs:
        config.is_submission = True
    rows = [row_of(trial, score=int(trial.config.name == "e")) for trial in experiment.trials()]
    assert {each.other for each in compare(Results(experiment, rows))} == {"e"}
