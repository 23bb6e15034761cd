"""Users' agents in the debugger: whatever they do, the run is kept."""

import json
import time
from contextlib import contextmanager
from urllib.request import Request, urlopen

import psutil
import pytest

from support.server import Client, server_in_thread, wait_until
from support.tiny import CORRIDOR, DOWN, LEFT, NIL, RIGHT, UP, agent_source, write_agent
from tickscope.app.runs.registry import RunLimits
from tickscope.arena.workers.worker import WorkerLimits

STRICT = RunLimits(worker=WorkerLimits(patience=2, memory=300 * 2**20))


@contextmanager
def debugging(agent, tick=0, budget="50calls", limits=None):
    with server_in_thread(agents=[agent], limits=limits) as (url, _), Client(url) as client:
        client.url = url
        client.open(CORRIDOR, "mine.py:Mine", budget, tick=tick)
        yield client


@pytest.mark.parametrize(
    ("misdeed", "message", "trace"),
    [
        ("raise ValueError('no idea')", "ValueError: no idea", 'mine.py", line 7'),
        ("return None", "act returned None, which is not an Action", ""),
        ("while True: pass", "Is it in an endless loop?", "while True: pass"),
        ("import time; time.sleep(999)", "did not answer", "time.sleep"),
        ("hoard = [b'x' * 10**7 for _ in iter(int, 1)]", "limit of 300 MB of memory", ""),
        ("import os; os._exit(3)", "process died: it exited with status 3", ""),
        ("raise SystemExit", "SystemExit", ""),
        ("state.sprites(hidden=True)", "not open to agents", "hidden=True"),
    ],
)
def test_a_failure_pauses_the_run_which_can_go_on(tmp_path, misdeed, message, trace):
    act = f"if state.tick == 2:\n    print('about to')\n    {misdeed}\nreturn Action.RIGHT"
    with debugging(write_agent(tmp_path, act), limits=STRICT) as client:
        frame = client.play_to_rest()
        failure = frame["failure"]
        assert (frame["tick"], frame["action"], len(client.timeline)) == (2, None, 2)
        assert message in failure["message"]
        assert trace in failure["traceback"]
        assert "driver.py" not in failure["traceback"]

        client.send("force", actions=[NIL])
        client.settled(3)
        assert client.play_to_rest()["board"]["outcome"] == "win"


def test_a_worker_killed_in_mid_decision_costs_nothing_not_even_the_agents_memory(tmp_path):
    act = f"""
        self.steps.append(state.tick)
        marker = Path({str(tmp_path / "pid")!r})
        if state.tick == 3 and not marker.exists():
            marker.write_text(str(os.getpid()))
            time.sleep(99)
        print(self.steps)
        return Action.UP
    """
    parts = {
        "head": "import os, time\nfrom pathlib import Path",
        "more": "def prepare(self, *_):\n    self.steps = []",
    }
    with debugging(write_agent(tmp_path, act, **parts), tick=2) as client:
        client.send("step")
        pid = wait_until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        psutil.Process(int(pid)).kill()
        assert "killed" in client.until(lambda frame: frame["failure"])["failure"]["message"]
        client.send("retry")
        assert (
            client.until(lambda frame: frame["decision"])["decision"]["output"] == "[0, 1, 2, 3]\n"
        )


def test_saving_the_file_decides_again_with_the_agents_memory(tmp_path):
    def source(choice):
        act = (
            f"self.count += 1\nprint(self.count)\nreturn {choice} if state.tick == 3 else Action.UP"
        )
        return agent_source(
            act, head="import helper", more="def __init__(self):\n    self.count = 0"
        )

    (tmp_path / "helper.py").write_text("from tickscope import Action\nCHOICE = Action.LEFT\n")
    agent = tmp_path / "mine.py"
    agent.write_text(source("Action.UP"))
    with debugging(agent, tick=6) as client:
        client.seek(3)
        agent.write_text(source("Action.RIGHT"))
        frame = client.until(lambda frame: frame["superseded"] and frame["decision"])
        assert (frame["superseded"]["action"], frame["action"], frame["decision"]["output"]) == (
            UP,
            RIGHT,
            "4\n",
        )
        assert [branch["ticks"] for branch in frame["branches"]] == [7, 4]

        agent.write_text(source("Action.RIGHT +"))
        (problem,) = client.next("agents")["problems"]
        assert "SyntaxError" in problem["message"]
        agent.write_text(source("Action.RIGHT"))  # As it was, so nothing is decided again.
        while client.next("agents")["problems"]:  # A save may be noticed half done, and so twice.
            pass
        assert client.seek(3)["decision"]["id"] == frame["decision"]["id"]

        agent.write_text(source("helper.CHOICE"))
        client.until(lambda frame: frame["action"] == LEFT)
        (tmp_path / "helper.py").write_text("from tickscope import Action\nCHOICE = Action.NIL\n")
        client.until(lambda frame: frame["action"] == NIL)


def test_an_agent_that_does_not_repeat_is_found_out(tmp_path):
    act = """
        for _ in range(1 + time.perf_counter_ns() // 1000 % 99_991):
            state.copy().advance(Action.UP)
        return Action.UP
    """
    with debugging(write_agent(tmp_path, act, head="import time")) as client:
        frame = client.whole()
        assert "decides differently" in frame["detail_remark"]
        assert frame["evidence"]["heat"] == [[1, 1, frame["decision"]["calls"], 0]]


def test_an_agent_that_cannot_be_copied_is_replayed_from_its_start(tmp_path):
    act = (
        "self.count += 1\nfor _ in budget:\n    state.copy().rollout(self.count)\nreturn Action.UP"
    )
    more = "def __init__(self):\n    self.count, self.lock = 0, threading.Lock()"
    with debugging(
        write_agent(tmp_path, act, head="import threading", more=more), tick=6
    ) as client:
        client.seek(2)
        assert client.whole()["has_full_evidence"]


def test_an_agent_with_no_budget_loop_steps_by_simulation(tmp_path):
    act = "for action in state.actions:\n    state.copy().advance(action)\nreturn Action.UP"
    with debugging(write_agent(tmp_path, act)) as client:
        assert client.frame["evidence"]["simulations"] == 4
        client.send("inside", step=3)
        evidence = client.until(lambda frame: frame["moment"])["evidence"]
        assert evidence["views"][0]["nodes"][0]["visits"] == 3
        assert (evidence["simulation"]["route"], evidence["simulation"]["outcome"]) == (
            [[1, 2]],
            "loss",
        )


def test_an_agent_can_ask_for_a_pause_and_overruns_are_marked(tmp_path):
    act = """
        if state.tick == 2:
            budget.pause("look here")
        for _ in range(99 * (state.tick == 4)):
            state.copy().advance(Action.UP)
        return Action.UP
    """
    with debugging(write_agent(tmp_path, act)) as client:
        assert client.play_to_rest()["stopped_by"] == "The agent asked for a pause: look here"
        client.send("breaks", conditions=[{"kind": "overrun"}])
        assert client.play_to_rest()["tick"] == 4
        assert [entry.get("overran", False) for entry in client.timeline] == [False] * 4 + [True]


def test_long_catching_up_shows_progress_and_can_be_cancelled(tmp_path):
    slow = tmp_path / "slow"
    # Asked with `exists`, the new file would count as an edit.
    act = f"time.sleep(0.3 * os.access({str(slow)!r}, os.F_OK))\nreturn Action.UP"
    with debugging(write_agent(tmp_path, act, head="import os, time"), tick=25) as client:
        saved = urlopen(f"{client.url}/api/runs/{client.run['id']}/recording").read()
        slow.touch()
        client.send(
            "attach", **json.load(urlopen(Request(f"{client.url}/api/runs?name=run.json", saved)))
        )
        client.next("run")
        client.send("seek", tick=25)
        assert client.until(lambda frame: frame["catching_up"])["catching_up"][1] == 26
        client.send("cancel")
        frame = client.until(lambda frame: frame["is_cancelled"] and not frame["catching_up"])
        assert (frame["has_full_evidence"], frame["decision"]["action"]) == (False, UP)


def test_a_recording_opens_without_its_agent_and_says_so(tmp_path, server):
    with debugging(write_agent(tmp_path, "return Action.RIGHT"), tick=3) as client:
        saved = urlopen(f"{client.url}/api/runs/{client.run['id']}/recording").read()
    with Client(server.url) as client:
        client.send(
            "attach", **json.load(urlopen(Request(f"{server.url}/api/runs?name=run.json", saved)))
        )
        client.next("run")
        frame = client.seek(3)
        assert "add --agent mine.py" in frame["remarks"][0]
        assert (frame["action"], frame["board"]["score"]) == (RIGHT, 2)


def test_a_renamed_class_plays_on_and_an_old_tick_can_be_decided_by_the_new_code(tmp_path):
    agent = write_agent(tmp_path, "return Action.UP")
    with debugging(agent, tick=2) as client:
        agent.write_text(agent_source("return Action.LEFT").replace("Mine", "Better"))
        frame = client.until(lambda frame: frame["action"] == LEFT)
        assert frame["controller"]["agent"] == "mine.py:Better"
        client.seek(1)
        assert client.whole()["is_outdated"]
        client.send("renew")
        assert client.until(lambda frame: frame["action"] == LEFT)["tick"] == 1


def test_breakpoint_pauses_the_run_and_points_to_pdb(tmp_path):
    agent = write_agent(tmp_path, "if state.tick == 2:\n    breakpoint()\nreturn Action.UP")
    with debugging(agent) as client:
        frame = client.play_to_rest()
        assert frame["tick"] == 2
        assert "breakpoint() on line 6 of mine.py" in frame["stopped_by"]


def test_states_kept_from_an_earlier_tick_are_in_the_tried_tree(tmp_path):
    act = """
        if state.tick == 0:
            self.kept = state.copy()
            self.kept.follow([Action.RIGHT, Action.RIGHT, Action.DOWN])
        else:
            self.kept.copy().advance(Action.LEFT)
        return Action.RIGHT
    """
    with debugging(write_agent(tmp_path, act), tick=1) as client:
        evidence = client.frame["evidence"]
        assert [node["action"] for node in evidence["views"][0]["nodes"][1:]] == [
            RIGHT,
            DOWN,
            LEFT,
        ]
        assert evidence["heat"] == [[2, 2, 1, 0]]
        client.send("inside", step=1)
        ghost = client.until(lambda frame: frame["moment"])["evidence"]["simulation"]
        assert ghost["route"] == [[3, 1], [3, 2], [2, 2]]


def test_a_module_or_data_file_first_used_in_act_is_reloaded_even_if_it_was_missing(tmp_path):
    act = "from parts import helper\nreturn helper.choose()"
    with debugging(write_agent(tmp_path, act)) as client:
        assert "No module named 'parts'" in client.frame["failure"]["message"]
        (tmp_path / "move.txt").write_text("LEFT")
        helper = tmp_path / "parts" / "helper.py"
        helper.parent.mkdir()
        helper.write_text("from tickscope import Action\ndef choose(): return Action.UP")
        client.until(lambda frame: frame["action"] == UP)

        read = f"open({str(tmp_path / 'move.txt')!r}).read()"
        helper.write_text(f"from tickscope import Action\ndef choose(): return Action[{read}]")
        client.until(lambda frame: frame["action"] == LEFT)
        (tmp_path / "move.txt").write_text("RIGHT")
        client.until(lambda frame: frame["action"] == RIGHT)


def test_what_an_agent_writes_itself_is_no_edit(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("")
    act = f"log = Path({str(log)!r})\nlog.write_text(log.read_text() + 'x')\nreturn Action.UP"
    with debugging(write_agent(tmp_path, act, head="from pathlib import Path"), tick=3) as client:
        decision = client.frame["decision"]["id"]
        time.sleep(1)  # Several looks at the files.
        client.seek(2)
        assert client.seek(3)["decision"]["id"] == decision


def test_two_agents_of_one_run_share_no_module(tmp_path):
    files = []
    for name, action in (("one", "UP"), ("two", "LEFT")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "helper.py").write_text(f"ACTION = {action!r}")
        files.append(tmp_path / name / f"{name}.py")
        files[-1].write_text(agent_source("import helper\nreturn Action[helper.ACTION]"))
    with server_in_thread(agents=files) as (url, _), Client(url) as client:
        client.open(CORRIDOR, "one.py:Mine", "50calls")
        assert client.frame["action"] == UP
        client.send("swap", controller={"agent": "two.py:Mine", "budget": "50calls"})
        frame = client.until(
            lambda frame: frame["controller"]["agent"] == "two.py:Mine" and frame["decision"]
        )
        assert frame["action"] == LEFT


@pytest.mark.parametrize("remembers", [True, False])
def test_the_allowance_is_for_an_agents_own_first_move_whenever_it_joins(tmp_path, remembers):
    act = "print(budget.limit.amount)\nreturn Action.UP"
    agent = write_agent(tmp_path, act, more=f"remembers = {remembers}")
    with debugging(agent, tick=2) as client:
        client.send(
            "swap", controller={"agent": "mine.py:Mine", "budget": "60calls,first=900calls"}
        )
        client.until(lambda frame: frame["decision"] and frame["decision"]["output"] == "900\n")
        client.send("step")
        assert client.settled(3)["decision"]["output"] == "60\n"
