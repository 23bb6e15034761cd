"""`tickscope play --save` keeps the run, however it ends."""

import signal
import sys

import pytest

from support.experiments import Lab
from support.server import wait_until
from support.systems import needs_links
from support.tiny import agent_source
from tickscope import Action, load_recording

PLAY = ["play", "hall.txt", "--save", "run.json", "--save-actions", "run.txt"]


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKSCOPE_HOME", str(tmp_path / "home"))
    return Lab(tmp_path / "lab")


def debugged(lab, tick, agent):
    words = ["replay", "run.json", "--tick", str(tick), "--pdb", "--agent", agent]
    process = lab.start(*words, stdin=-1)
    return "".join(process.communicate("continue\nwhere\n"))


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("1/0", "ZeroDivisionError"),
        ("os.chdir('..');1/0", "ZeroDivisionError"),
        ("os._exit(7)", "exited with status 7"),
    ],
)
def test_a_crash_keeps_the_run_up_to_there(lab, trouble, said):
    ended = lab.command(*PLAY, "--agent", f"mine.py:Troubled:trouble={trouble}")
    assert (ended.returncode, ended.stdout) == (1, "")
    assert said in ended.stderr
    assert "replay run.json --tick 2 --pdb" in ended.stderr
    assert load_recording(lab.folder / "run.json").actions == [Action.RIGHT] * 2
    assert (lab.folder / "run.txt").read_text().count("ACTION_RIGHT") == 2


@pytest.mark.parametrize(
    ("act", "more", "tick"),
    [
        ("1 / (3 - state.tick)", "", 3),
        ("pass", "def prepare(self, state, budget):\n    1 / 0", 0),
        ("pass", "def __init__(self):\n    1 / 0", 0),
        ("pass", "def explain(self):\n    1 / 0", 0),
    ],
)
def test_pdb_then_reaches_the_crash(lab, act, more, tick):
    lab.write("bad.py", agent_source(f"{act}\nreturn Action.RIGHT", more=more))
    assert f"--tick {tick} --pdb" in lab.command(*PLAY, "--agent", "bad.py").stderr
    said = debugged(lab, tick, "bad.py")
    assert "ZeroDivisionError" in said
    assert "-> 1 / " in said


def test_an_agent_that_does_not_load_leaves_an_earlier_run_alone(lab):
    lab.command(*PLAY, "--agent", "mine.py:Right")
    lab.write("bad.py", "def (")
    assert "SyntaxError" in lab.command(*PLAY, "--agent", "bad.py").stderr
    assert load_recording(lab.folder / "run.json").outcome == "win"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_the_run_up_to_there(lab, ending):
    stall = "(HERE/'stalled').touch();time.sleep(600)"
    process = lab.start(
        *(*PLAY, "--agent", f"mine.py:Troubled:trouble={stall}"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until((lab.folder / "stalled").exists)
    process.send_signal(ending)
    _, said = process.communicate()
    assert (process.returncode, "Traceback" in said) == (130, False)
    assert load_recording(lab.folder / "run.json").ticks == 2


@pytest.mark.parametrize("other", ["x", "sub/../x", "link", "hard"])
@needs_links
def test_one_file_cannot_take_both(lab, other):
    (lab.folder / "sub").mkdir()
    (lab.folder / "link").symlink_to("x")
    if other == "hard":
        (lab.folder / "hard").hardlink_to(lab.write("x", ""))
    ended = lab.command("play", "hall.txt", "--save", "x", "--save-actions", other)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "the same file" in ended.stderr
