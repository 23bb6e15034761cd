"""No worker, and nothing that its agent starts, outlives the command or the worker itself."""

import json
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from support.experiments import RULES, Lab
from support.server import Client, Server, has_ended, tickscope, wait_until
from support.tiny import CORRIDOR

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")

AGENT = """\
import json, os, subprocess, time
from pathlib import Path
from tickscope import Action, Agent, parameter

HERE = Path(__file__).parent


class Stuck(Agent):
    reach: int = parameter(1, 0, 9)

    def act(self, state, budget):
        if (HERE / "gate").exists():
            pids = {
                "worker": os.getpid(),
                "child": subprocess.Popen(["sleep", "300"]).pid,
                "orphan": int(subprocess.getoutput("sleep 300 >/dev/null 2>&1 & echo $!")),
                "detached": subprocess.Popen(["sleep", "300"], start_new_session=True).pid,
                "fork": os.fork() or time.sleep(300) or os._exit(0),  # It holds the worker's pipes.
            }
            (HERE / "draft").write_text(json.dumps(pids))
            (HERE / "draft").rename(HERE / "pids")
            sum(range(10**11))  # One C call, which holds the GIL.
        return Action.RIGHT
"""
PLAN = 'games = ["hall.txt"]\nlevels = 0\n'
COMMANDS = {
    "experiment": "experiment trial.toml --jobs 1",
    "tune": "tune tuning.toml --jobs 1",
    "export": "export run.json --agent stuck.py --out run.html",
}


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
    lab.add_game("yard", RULES.replace("limit=20", "limit=15"))
    lab.write("stuck.py", AGENT)
    lab.write("trial.toml", PLAN + 'agents = ["stuck.py"]')
    lab.write("tuning.toml", PLAN + 'agent = "stuck.py"\ntest_games = ["yard.txt"]')
    return lab


@pytest.fixture
def started(lab):
    """Waits for the agent to get stuck, and gives its processes. None is left after a failure."""
    processes = {}

    def wait():
        wait_until((lab.folder / "pids").exists)
        pids = json.loads((lab.folder / "pids").read_text())
        processes.update({name: psutil.Process(pid) for name, pid in pids.items()})
        return processes

    yield wait
    for process in processes.values():
        with suppress(psutil.NoSuchProcess):
            process.kill()


def assert_all_end(parent, processes, ending):
    family = [*processes.values(), *psutil.Process(parent.pid).children(recursive=True)]
    parent.send_signal(signal.Signals[ending])
    # Even while nobody has waited for the parent.
    wait_until(lambda: all(has_ended(each.pid) for each in family))


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("experiment", "SIGTERM"),
        ("experiment", "SIGKILL"),
        ("experiment", "SIGINT"),
        ("tune", "SIGHUP"),
        ("export", "SIGTERM"),
    ],
)
def test_nothing_outlives_a_command(lab, started, command, ending):
    if command == "export":
        tickscope("play", "hall.txt", "--agent=stuck.py", "--save=run.json", cwd=lab.folder)
    lab.write("gate", "")
    words = [sys.executable, "-m", "tickscope", *COMMANDS[command].split()]
    with subprocess.Popen(words, cwd=lab.folder) as parent:
        assert_all_end(parent, started(), ending)


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_nothing_outlives_the_server(lab, started, ending):
    lab.write("gate", "")
    with Server("--agent", lab.folder / "stuck.py") as server, Client(server.url) as client:
        client.send("open", game=CORRIDOR, controller={"agent": "stuck.py:Stuck"})
        assert_all_end(server.process, started(), ending)


def test_the_agents_children_end_with_a_worker_that_dies(lab, started):
    lab.write("gate", "")
    with Server("--agent", lab.folder / "stuck.py") as server, Client(server.url) as client:
        client.send("open", game=CORRIDOR, controller={"agent": "stuck.py:Stuck"})
        processes = started()
        processes["worker"].kill()
        children = [processes[name].pid for name in ("child", "orphan", "fork")]
        wait_until(lambda: all(map(has_ended, children)))
        assert "killed by signal 9" in str(client.until(lambda frame: frame["failure"])["failure"])
