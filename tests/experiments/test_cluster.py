"""The same experiments on a real Dask cluster, on this machine's loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import dask
import psutil
import pytest
from distributed import LocalCluster

from support.experiments import csv_bytes, csv_rows, play
from support.server import wait_until
from support.tiny import DUEL, agent_source, write_game
from tickscope import InputError
from tickscope.arena.experiments import cluster_files
from tickscope.arena.experiments.cluster import dask_executor
from tickscope.arena.experiments.runner import play_missing
from tickscope.arena.experiments.updating import store_for
from tickscope.arena.file_uses import MAX_HASHED_BYTES

GATED = 'agents = ["mine.py:Gated", "mcts"]\nseeds = 2\nbudget = "50calls"'


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


@pytest.mark.long
def test_losing_a_worker_in_mid_game_loses_no_row(lab, cluster):
    at_home = lab.run(GATED, out=lab.folder / "at-home")
    gate = lab.write("gate", "")
    process = lab.start("experiment", "trial.toml", "--scheduler", cluster.scheduler_address)
    try:
        dask_worker = psutil.Process(wait_until(lab.waiting_agents)[0]).parent()
        assert dask_worker.pid in [nanny.pid for nanny in cluster.workers.values()]
        dask_worker.kill()
        gate.unlink()
        _, said = process.communicate()
    finally:
        process.kill()
    assert process.returncode == 0, said
    assert csv_bytes(lab.out) == csv_bytes(at_home.folder)


def test_an_agents_death_costs_one_game(lab, cluster):
    experiment = lab.read("[[agents]]\nagent = 'mine.py:Troubled:trouble=os._exit(3)'")
    store = play(experiment, lab.out, dask_executor(cluster.scheduler_address))
    assert [row.status for row in store.rows()] == ["crashed", "finished"]


@pytest.fixture
def far_cluster(lab, monkeypatch):
    """Its worker is a thread of this process, and takes the agent's folder to be absent."""
    monkeypatch.setattr(cluster_files.Bundle, "is_in_place", False)
    monkeypatch.chdir(lab.folder)
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as started:
        yield dask_executor(started.scheduler_address)


@pytest.mark.long
def test_each_seat_of_a_match_gets_its_own_files(lab, far_cluster):
    write_game(lab.folder, **DUEL)
    for name, move in (("ana", "RIGHT"), ("bob", "LEFT")):
        act = "return Action[Path(__file__).with_name('move').read_text()]"
        lab.write(f"{name}/{name}.py", agent_source(act, head="from pathlib import Path"))
        lab.write(f"{name}/move", move)
    text = 'games = ["duel.txt"]\nagents = ["ana/ana.py", "bob/bob.py"]\ncount_nodes = false'
    rows = play(lab.read(text), lab.out, far_cluster).rows()
    assert [row.result for row in rows] == ["both win"] * 2 + ["both lose"] * 2


FAR = """\
import sys
from pathlib import Path
from tickscope import Action

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "lib"))

class Far:
    def act(self, state, budget):
        import helper
        assert HERE.name == "bot" and "tickscope-" in str(HERE)
        (part,) = (HERE / "data").glob("*.txt")
        return Action[helper.START + part.read_text() + open("end.txt").read()]
"""


def test_whatever_an_agent_turns_out_to_use_travels(lab, far_cluster):
    lab.write("bot/far.py", FAR)
    lab.write("lib/helper.py", "START = 'R'")
    lab.write("bot/data/middle.txt", "IG")
    lab.write("end.txt", "HT")
    store = play(lab.read('agents = ["bot/far.py"]'), lab.out, far_cluster)
    assert [row.status for row in store.rows()] == ["finished"] * 2
    assert store.rows()[0].outcome == "win"

    lab.write("lib/helper.py", "START = 'L'")
    assert "helper.py, which far.py:" in lab.update('agents = ["bot/far.py"]')


def test_a_file_that_cannot_travel_stops_the_experiment(lab, far_cluster):
    (lab.folder / "weights").write_bytes(bytes(MAX_HASHED_BYTES + 1))
    experiment = lab.read("""agents = ['mine.py:Troubled:trouble=open("weights")']\nlevels = 0""")
    with pytest.raises(InputError, match=r"weights, which .* cannot be sent"):
        play(experiment, lab.out, far_cluster)
    assert csv_rows(lab.out) == []


def test_losing_the_scheduler_stops_with_the_rows_so_far(lab):
    experiment = lab.read('agents = ["mine.py:Gated"]')
    lab.write("gate", "")
    with store_for(experiment, lab.out) as store, ThreadPoolExecutor() as thread:
        with local_cluster(1) as doomed:
            rows = play_missing(store, dask_executor(doomed.scheduler_address))
            playing = thread.submit(list, rows)
            wait_until(lambda: lab.waiting_agents() and store.rows())
            doomed.scale(0)  # So that the second game cannot end.
            wait_until(lambda: not doomed.workers)
        with pytest.raises(InputError, match=r"(?s)cluster at .* failed.*goes on"):
            playing.result()
        assert [row.row for row in store.rows()] == [1]


def test_an_address_with_no_scheduler_is_refused(lab):
    experiment = lab.read('agents = ["random"]')
    with socket.socket() as ours, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        ours.bind(("127.0.0.1", 0))  # Taken, but not listening.
        with pytest.raises(InputError, match="no Dask scheduler"):
            play(experiment, lab.out, dask_executor(f"127.0.0.1:{ours.getsockname()[1]}"))
