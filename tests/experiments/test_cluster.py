"""The same experiments on a real Dask cluster, on this machine's loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import dask
import psutil
import pytest
from distributed import LocalCluster

from support.experiments import csv_bytes, play, wait_for
from tickscope import InputError
from tickscope.arena.experiments import cluster as cluster_module
from tickscope.arena.experiments.cluster import dask_cluster
from tickscope.arena.experiments.runner import play_missing
from tickscope.arena.experiments.store import store_for

GATED = 'agents = ["mine.py:Gated", "mcts"]\nseeds = 2\nbudget = "50calls"'


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


def test_losing_a_worker_in_mid_game_loses_no_row(lab, cluster):
    at_home = lab.run(GATED, out=lab.folder / "at-home")
    gate = lab.write("gate", "")
    process = lab.start("experiment", "trial.toml", "--scheduler", cluster.scheduler_address)
    try:
        dask_worker = psutil.Process(wait_for(lab.waiting_agents)[0]).parent()
        assert dask_worker.pid in [nanny.pid for nanny in cluster.workers.values()]
        dask_worker.kill()
        gate.unlink()
        _, said = process.communicate()
    finally:
        process.kill()
    assert process.returncode == 0, said
    assert csv_bytes(lab.out) == csv_bytes(at_home.folder)


def test_an_agents_code_travels_and_its_death_costs_one_game(lab, cluster, monkeypatch):
    lab.write("helper.py", "import os\ndef act(state): return state.height == 3 and os._exit(3)")
    lab.write(
        "far.py",
        "import helper\nclass Far:\n"
        "    def act(self, state, budget): return helper.act(state) or state.actions[0]",
    )
    plan = lab.plan('agents = ["far.py"]')
    code = cluster_module._code_of(plan.entrants[0])
    monkeypatch.setattr(cluster_module, "_code_of", lambda _: code)
    monkeypatch.setattr(cluster_module, "_IN_FLIGHT", 1)
    for name in code:  # As on workers that share no disk with us.
        (lab.folder / name).unlink()
    store = play(plan, lab.out, dask_cluster(cluster.scheduler_address))
    assert [row.status for row in store.rows()] == ["crashed", "finished"]


def test_losing_the_scheduler_stops_with_the_rows_so_far(lab):
    plan = lab.plan('agents = ["mine.py:Gated"]')
    lab.write("gate", "")
    with store_for(plan, lab.out) as store, ThreadPoolExecutor() as thread:
        with local_cluster(1) as doomed:
            rows = play_missing(store, dask_cluster(doomed.scheduler_address))
            playing = thread.submit(list, rows)
            wait_for(lambda: lab.waiting_agents() and store.rows())
            doomed.scale(0)  # So that the second game cannot end.
            wait_for(lambda: not doomed.workers)
        with pytest.raises(InputError, match=r"(?s)cluster at .* failed.*goes on"):
            playing.result()
        assert [row.row for row in store.rows()] == [1]


def test_an_address_with_no_scheduler_is_refused(lab):
    plan = lab.plan('agents = ["random"]')
    with socket.socket() as ours, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        ours.bind(("127.0.0.1", 0))  # Taken, but not listening.
        with pytest.raises(InputError, match="no Dask scheduler"):
            play(plan, lab.out, dask_cluster(f"127.0.0.1:{ours.getsockname()[1]}"))
