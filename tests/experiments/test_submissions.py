"""A pattern takes a class, and one that does not load costs only its own rows."""

import shutil

import pytest

from support.experiments import csv_bytes
from support.tiny import agent_source
from tickscope import InputError
from tickscope.app.report_page import debugger_command
from tickscope.arena.experiments.submissions import find_submissions

CLASS = 'agents = ["class/*/agent.py"]\nlevels = 0\n'
RIGHT = agent_source("return Action.RIGHT")


def test_the_others_play_and_a_mended_one_plays_alone(lab):
    for name, text in {"ana": RIGHT, "bob": "def (", "cy": "X = 1"}.items():
        lab.write(f"class/{name}/agent.py", text)
    store = lab.run(CLASS)
    ana, bob, cy = store.rows()
    assert (ana.agent, ana.outcome) == ("ana", "win")
    assert (bob.agent, bob.status, cy.status) == ("bob", "crashed", "crashed")
    assert "does not load. SyntaxError" in bob.problem
    assert "defines no agent" in cy.problem
    assert store.replay(bob).ticks == 0

    lab.write("class/bob/agent.py", RIGHT)
    assert lab.update(CLASS).splitlines()[:-1] == ["Replacing 1 row: the code of bob has changed."]
    assert store.rows() == [ana, cy]
    store = lab.run(CLASS)
    assert [row.outcome for row in store.rows()] == ["win", "win", "loss"]
    assert "--agent" not in debugger_command(store)


@pytest.mark.long
def test_a_hang_on_import_gives_the_same_rows_every_time(lab):
    lab.write("class/ana/agent.py", "import time\ntime.sleep(600)")
    (row,) = lab.run(CLASS + "patience = 1").rows()
    assert row.status == "hung"
    lab.run(CLASS + "patience = 1", out=lab.folder / "fresh")
    assert csv_bytes(lab.out) == csv_bytes(lab.folder / "fresh")


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs a JDK")
def test_a_compiler_error_is_the_reason(lab):
    lab.write("class/ana/src/mine/Agent.java", "package mine;\npublic class Agent { int x }")
    store = lab.run('agents = ["class/*/src/**/Agent.java"]\nlevels = 0')
    (row,) = store.rows()
    assert store.experiment.configs[0].compile_error.startswith("Agent.java:2: ")
    assert (row.agent, row.status) == ("ana", "crashed")
    assert "Agent.java:2" in row.problem


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("class/*/agent.py:Mine:depth=2", ["Ana [1]"]),
        ("class/*/**/agent.py", ["Ana [1]", "bob/a/agent.py", "bob/b/agent.py"]),
        ("class/**/a/agent.py", ["bob"]),
        ("class/*/*/agent.py", ["bob/a", "bob/b"]),
        ("class/*.py", ["cy"]),
    ],
)
def test_submissions_are_named_by_folder(lab, pattern, names):
    for name in ("Ana [1]/agent", "bob/b/agent", "bob/a/agent", ".old/agent", "cy", "._cy"):
        lab.write(f"class/{name}.py", "")
    assert [each.name for each in find_submissions(pattern, lab.folder)] == names


def test_nobody_drops_out_in_silence(lab, capsys):
    lab.write("class/bob/bot.py", "")
    with pytest.raises(InputError, match=r"no agent file matches .class/\*/agent\.py"):
        lab.read(CLASS)
    lab.write("class/ana/agent.py", "")
    students = lab.read(CLASS).students
    assert [(each.name, each.agents, each.missing_files) for each in students] == [
        ("ana", {"ana": "agent.py"}, []),
        ("bob", {}, ["agent.py"]),
    ]
    said = capsys.readouterr().err
    assert "bob has no agent.py" in said
    assert "Submissions run with your rights" in said


def test_two_patterns_are_two_ways_to_hand_in_one_task(lab, capsys):
    for name in ("ana/agent", "bob/bot", "cy/agent", "cy/bot"):
        lab.write(f"class/{name}.py", "")
    students = lab.read('agents = ["class/*/agent.py", "class/*/bot.py"]').students
    assert [list(each.agents) for each in students] == [
        ["ana"],
        ["cy/agent.py", "cy/bot.py"],
        ["bob"],
    ]
    assert "has no" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("levels", "message"), [("[0]", "give public_levels by game"), ("{ hal = [0] }", "'hall'")]
)
def test_public_levels_must_be_unmistakable(lab, levels, message):
    with pytest.raises(InputError, match=message):
        lab.read(f'agents = ["random"]\ngames = ["hall.txt", "crypt"]\npublic_levels = {levels}')


def test_one_that_rewrites_what_it_reads_costs_only_its_own_rows(lab):
    act = "NOTES.write_text(NOTES.read_text() + '1')\nreturn Action.RIGHT"
    head = "from pathlib import Path\nNOTES = Path(__file__).with_name('notes')"
    lab.write("class/ana/agent.py", agent_source(act, head=head))
    lab.write("class/ana/notes", "")
    lab.write("class/bob/agent.py", RIGHT)
    ana, bob = lab.run(CLASS).rows()
    assert (ana.status, bob.outcome) == ("crashed", "win")
    assert ana.problem.startswith("notes changes whenever ana plays")
    assert lab.update(CLASS) == ""


@pytest.mark.long
def test_a_hang_on_import_is_waited_for_again_only_after_a_change(lab):
    lab.write("class/ana/agent.py", f"import helper\n{RIGHT}")
    lab.write("class/ana/helper.py", "import time\nopen('tries', 'a').write('1')\ntime.sleep(600)")
    lab.experiment(CLASS + "patience = 1")
    for _ in range(2):
        assert "Loading submissions: 1 of 1" in lab.command("experiment", "trial.toml").stderr
    assert (lab.folder / "tries").read_text() == "1"
    lab.write("class/ana/helper.py", "")
    assert lab.command("experiment", "trial.toml").returncode == 0
