"""What an experiment plays, and what an agent's trouble costs."""

import json
import os
import sys

import pytest

from support.experiments import csv_bytes, csv_rows
from support.systems import needs_signals
from tickscope import Action, InputError, play
from tickscope.arena.experiments.runner import local_executor, play_missing
from tickscope.arena.experiments.updating import store_for


def troubled(trouble, settings=""):
    table = f"[[agents]]\nagent = 'mine.py:Troubled'\nparameters.trouble = '''{trouble}'''"
    return f"{settings}\n{table}"


def test_every_agent_meets_every_seed_and_plays_as_it_would_alone(lab):
    store = lab.run('agents = ["random", "mcts:ndp=true"]\nseeds = [7, -3]\nbudget = "60calls"')
    rows = store.rows()
    assert [(row.seed, row.level, row.agent) for row in rows] == [
        (seed, level, agent)
        for seed in (7, -3)
        for level in (0, 1)
        for agent in ("random", "mcts:ndp=true")
    ]
    for row in rows:
        alone = play(lab.folder / "hall.txt", row.agent, row.level, row.seed, "60calls")
        assert (row.outcome, row.score, row.ticks) == (alone.outcome, alone.score, alone.ticks)
        assert store.recording(row.row).actions == alone.actions


def test_the_rows_are_the_same_for_any_number_of_jobs(lab):
    lab.write("memory.py", "games = []")
    lab.write(
        "leaky.py",
        "import memory, random\n"
        "class Leaky:\n"
        "    def __init__(self): memory.games.append(self)\n"
        "    def act(self, state, budget):\n"
        "        turn = len(memory.games) + hash('text') + random.randrange(2)\n"
        "        return state.actions[turn % 4]\n",
    )
    text = 'agents = ["leaky.py", "mcts", "ea"]\nseeds = 3\nbudget = "60calls"'
    one, three = (lab.run(text, jobs=jobs, out=lab.folder / str(jobs)) for jobs in (1, 3))
    assert {row.status for row in one.rows()} == {"finished"}
    assert csv_bytes(one.folder) == csv_bytes(three.folder)


@pytest.mark.parametrize(
    ("trouble", "status", "problem"),
    [
        ("1 / 0", "crashed", "ZeroDivisionError"),
        ("raise SystemExit(4)", "crashed", "SystemExit"),
        (r'raise ValueError("two\nlines \ud800")', "crashed", "two lines"),
        ("os._exit(3)", "crashed", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "crashed", "died"),
        ("while True: pass", "hung", "did not answer"),
        ("time.sleep(600)", "hung", "did not answer"),
    ],
)
def test_trouble_costs_one_game_and_keeps_its_moves(lab, trouble, status, problem):
    patience = 2 if status == "hung" else 60
    store = lab.run(troubled(trouble, f'patience = {patience}\nbudget = "10calls"'))
    failed, next_game = store.rows()
    assert (failed.status, failed.outcome, failed.ticks) == (status, "loss", 2)
    assert problem in failed.problem
    assert next_game.status == "finished"
    recording = store.recording(failed.row)
    assert recording.actions == [Action.RIGHT] * 2
    assert problem in recording.bookmarks[0].note


def test_an_agent_that_cannot_be_made_loses_its_games(lab):
    lab.write("broken.py", "class B:\n def __init__(self): {}['key']\n def act(self, s, b): ...")
    store = lab.run('agents = ["broken.py"]')
    assert [(row.status, row.ticks) for row in store.rows()] == [("crashed", 0)] * 2
    assert "broken.py" in store.game_file(1).traceback
    assert store.recording(1).ticks == 0


def test_patience_is_for_a_tick_and_not_for_a_game(lab):
    lab.write(
        "slow.py",
        "import time\n"
        "class Slow:\n"
        "    def act(self, state, budget):\n"
        "        time.sleep(0.15)\n"
        "        return state.actions[0]\n",
    )
    (row,) = lab.run('agents = ["slow.py"]\nlevels = 0\npatience = 2\nbudget = "1calls"').rows()
    assert (row.status, row.ticks) == ("finished", 21)


@needs_signals
def test_one_kill_from_outside_is_not_held_against_the_agent(lab):
    once = 'if not (HERE / "once").exists(): (HERE / "once").touch(); os.kill(os.getpid(), 15)'
    (row,) = lab.run(troubled(once, "levels = 0")).rows()
    assert (lab.folder / "once").exists()
    assert (row.status, row.outcome) == ("finished", "win")


def taking(milliseconds):
    """Trouble that sets the decision's clock forward, so that no test depends on a real one."""
    seconds = milliseconds / 1000
    processor = f"time.process_time = lambda real=time.process_time: real() + {seconds}"
    return f"time.sleep(0.001); budget._usage._began -= {seconds}; {processor}"


def test_a_late_move_is_played_as_nil(lab):
    store = lab.run(troubled(taking(10_100), 'levels = 0\nbudget = "10s"'))
    (row,) = store.rows()
    assert (row.status, row.outcome, row.late, row.ticks) == ("finished", "win", 1, 6)
    late = store.recording(1).moves[2]
    assert (late.action, late.decision.action) == (Action.NIL, Action.RIGHT)


def test_a_move_that_is_a_quarter_late_disqualifies(lab):
    (row,) = lab.run(troubled(taking(12_600), 'levels = 0\nbudget = "10s"')).rows()
    assert (row.status, row.outcome, row.late, row.ticks) == ("disqualified", "loss", 1, 2)


def test_time_makes_no_move_late_under_a_budget_of_calls(lab):
    (row,) = lab.run(troubled(taking(99_000), 'levels = 0\nbudget = "10calls"')).rows()
    assert (row.late, row.ticks) == (0, 5)


SPENDER = """\
from tickscope import Action, Agent

class Spender(Agent):
    \"""Walks right, and takes no notice of its budget.\"""

    at: int = 2  # The tick, or -1 for the preparation.
    calls: int = 0

    def spend(self, state):
        for _ in range(self.calls):
            state.copy().advance(Action.NIL)

    def prepare(self, state, budget):
        if self.at == -1:
            self.spend(state)

    def act(self, state, budget):
        if state.tick == self.at:
            self.spend(state)
        return Action.RIGHT
"""


@pytest.mark.parametrize(
    ("budget", "at", "calls", "expected"),
    [
        ("100calls", 2, 100, ("finished", 0, 5)),
        ("100calls", 2, 101, ("finished", 1, 6)),
        ("100calls", 2, 125, ("finished", 1, 6)),
        ("100calls", 2, 126, ("disqualified", 1, 2)),
        ("100calls", -1, 2500, ("finished", 0, 5)),
        ("100calls", -1, 2501, ("disqualified", 1, 0)),
        ("100calls,first=9000calls", -1, 9000, ("finished", 0, 5)),
        ("100calls,first=9000calls", 0, 9000, ("finished", 0, 5)),
        ("100calls,first=9000calls", 1, 9000, ("disqualified", 1, 1)),
    ],
)
def test_calls_are_held_as_time_is_and_play_can_do_the_same(lab, budget, at, calls, expected):
    spec = f"{lab.write('spender.py', SPENDER).as_posix()}:at={at},calls={calls}"
    store = lab.run(f'agents = ["{spec}"]\nlevels = 0\nbudget = "{budget}"')
    (row,) = store.rows()
    assert (row.status, row.late, row.ticks) == expected

    alone = play(lab.folder / "hall.txt", spec, budget=budget, strict=True)
    assert (alone.outcome, alone.score, alone.late) == (row.outcome, row.score, row.late)
    assert (alone.actions, alone.disqualification) == (store.recording(1).actions, row.problem)


def test_the_command_applies_the_rules_only_when_strict(lab):
    lab.write("spender.py", SPENDER)
    words = ["play", "hall.txt", "--agent", "spender.py:calls=999", "--budget", "9calls", "--json"]
    lenient, strict = (json.loads(lab.command(*words, *more).stdout) for more in ([], ["--strict"]))
    assert (lenient["outcome"], lenient["ticks"], lenient["overruns"]) == ("win", 5, 1)
    assert (strict["outcome"], strict["ticks"], strict["late"]) == ("loss", 2, 1)
    assert "999 calls" in strict["disqualification"]


def test_crashes_lead_the_summary_and_set_the_exit_status(lab):
    lab.experiment(troubled("1 / 0"))
    for more in ([], ["--report-only"]):
        ended = lab.command("experiment", "trial.toml", *more)
        assert ended.returncode == 3
        assert ended.stdout.startswith("1 of 2 runs failed (1 crashed).")
    page = (lab.out / "report.html").read_text("utf-8")
    assert page.index("1 of 2 runs failed") < page.index("<table")


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_journal_that_cannot_be_written_stops_the_experiment_with_no_row(lab):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    lab.experiment(troubled(full, "levels = 0"))
    ended = lab.command("experiment", "trial.toml")
    assert (ended.returncode, csv_rows(lab.out)) == (1, [])
    assert "cannot be written: File too large" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_a_full_disk_is_not_the_agents_crash_even_if_it_meets_it_first(lab):
    with pytest.raises(InputError, match="No space left"):
        lab.run(troubled('raise OSError(28, "No space left on device")', "levels = 0"))
    assert csv_rows(lab.out) == []


@pytest.mark.parametrize("method", ["spawn", "fork"][: 1 + hasattr(os, "fork")])
def test_calls_cannot_be_made_out_of_sight_in_another_process(lab, method):
    pool = f"__import__('multiprocessing').get_context('{method}').Pool(1)"
    (row,) = lab.run(troubled(f"{pool}.apply(repr, [state])", "levels = 0")).rows()
    assert (row.status, row.ticks) == ("disqualified", 2)
    assert "another process" in row.problem


def test_a_result_that_cannot_be_written_stops_the_experiment_with_no_row(lab):
    (lab.out / "runs" / "1.json.gz").mkdir(parents=True)
    with pytest.raises(InputError, match="cannot be written"):
        lab.run('agents = ["random"]')
    assert csv_rows(lab.out) == []


def test_a_worker_that_cannot_start_is_not_the_agents_crash(lab, monkeypatch):
    experiment = lab.read('agents = ["random"]')
    monkeypatch.setenv("PYTHONPATH", str(lab.write("broken/psutil.py", "exit(5)").parent))
    with (
        store_for(experiment, lab.out) as store,
        pytest.raises(InputError, match="could not start"),
    ):
        list(play_missing(store, local_executor(1)))
    assert store.rows() == []


def test_an_edit_to_the_agent_stops_the_experiment(lab):
    experiment = lab.read('agents = ["mine.py:Right"]')
    lab.write("mine.py", (lab.folder / "mine.py").read_text().replace("RIGHT", "LEFT"))
    with store_for(experiment, lab.out) as store, pytest.raises(InputError, match="code of mine"):
        list(play_missing(store, local_executor(1)))
    assert store.rows() == []


def test_names_that_look_like_formulas_stay_text(lab):
    names = ["=1+1", "+x", "-x", "@SUM(A1)", " =x", "'=x", 'a,"b"', "'plain"]
    lab.add_game("=cmd")
    tables = "".join(f"[[agents]]\nagent = 'random'\nname = '''{name}'''\n" for name in names)
    store = lab.run(f'games = ["=cmd.txt"]\nlevels = 0\nseeds = [-1]\n{tables}')
    written = csv_rows(lab.out)
    assert not any(row["agent"].strip()[0] in "=+-@" for row in written)
    assert {(row["game"], row["seed"]) for row in written} == {("'=cmd", "-1")}
    assert [row.agent for row in store.rows()] == names
