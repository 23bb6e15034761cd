"""What an experiment plays, and what an agent's trouble costs."""

import pytest

from support.experiments import csv_bytes, csv_rows
from tickscope import Action, InputError, play
from tickscope.arena.experiments.replay import recording_of
from tickscope.arena.experiments.runner import play_missing, this_machine
from tickscope.arena.experiments.store import store_for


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
        assert recording_of(store, row.row).actions == alone.actions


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
    recording = recording_of(store, failed.row)
    assert recording.actions == [Action.RIGHT] * 2
    assert problem in recording.bookmarks[0].note


def test_an_agent_that_cannot_be_made_loses_its_games(lab):
    lab.write("broken.py", "class B:\n def __init__(self): {}['key']\n def act(self, s, b): ...")
    store = lab.run('agents = ["broken.py"]')
    assert [(row.status, row.ticks) for row in store.rows()] == [("crashed", 0)] * 2
    assert "broken.py" in store.run(1).traceback
    assert recording_of(store, 1).ticks == 0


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


def test_one_kill_from_outside_is_not_held_against_the_agent(lab):
    once = 'if not (HERE / "once").exists(): (HERE / "once").touch(); os.kill(os.getpid(), 15)'
    (row,) = lab.run(troubled(once, "levels = 0")).rows()
    assert (lab.folder / "once").exists()
    assert (row.status, row.outcome) == ("finished", "win")


def taking(milliseconds):
    """Trouble that sets the decision's clock forward, so that no test depends on a real one."""
    return f"time.sleep(0.001); budget._ledger._began -= {milliseconds / 1000}"


def test_a_late_move_is_played_as_nil(lab):
    store = lab.run(troubled(taking(10_100), 'levels = 0\nbudget = "10s"'))
    (row,) = store.rows()
    assert (row.status, row.outcome, row.late, row.ticks) == ("finished", "win", 1, 6)
    late = recording_of(store, 1).branch.moves[2]
    assert (late.action, late.decision.action) == (Action.NIL, Action.RIGHT)


def test_a_move_that_is_a_quarter_late_disqualifies(lab):
    (row,) = lab.run(troubled(taking(12_600), 'levels = 0\nbudget = "10s"')).rows()
    assert (row.status, row.outcome, row.late, row.ticks) == ("disqualified", "loss", 1, 2)


def test_no_move_is_late_under_a_budget_of_calls(lab):
    (row,) = lab.run(troubled(taking(99_000), 'levels = 0\nbudget = "10calls"')).rows()
    assert (row.late, row.ticks) == (0, 5)


def test_an_edit_to_the_agent_stops_the_experiment(lab):
    plan = lab.plan('agents = ["mine.py:Right"]')
    lab.write("mine.py", (lab.folder / "mine.py").read_text().replace("RIGHT", "LEFT"))
    with store_for(plan, lab.out) as store, pytest.raises(InputError, match="code of mine"):
        list(play_missing(store, this_machine(1)))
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
