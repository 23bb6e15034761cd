"""Stopping, and going on."""

import os
import signal
import sys

import pytest

from support.experiments import csv_bytes, csv_rows
from support.server import has_ended, wait_until
from tickscope import InputError
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.updating import store_for
from tickscope.arena.workers.worker import _Process

GATED = 'agents = ["mine.py:Gated", "random"]\nseeds = 3'
PLAIN = 'agents = ["mine.py:Walker:reach=5"]\nseeds = 2\nbudget = "10calls"'


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_the_same_command_goes_on_with_no_row_lost_or_doubled(lab, how):
    undisturbed = lab.run(GATED, out=lab.folder / "undisturbed")
    gate = lab.write("gate", "")
    process = lab.start(
        *("experiment", "trial.toml", "--jobs", "2"),
        process_group=0,
        # Tests that were started in the background would pass on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: len(lab.waiting_agents()) == 2 and len(csv_rows(lab.out)) == 5)
        if how == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        _, said = process.communicate()
    finally:
        process.kill()
    if how == "Ctrl-C":
        assert process.returncode == 130
        assert "5 of 12 runs" in said
        assert "Traceback" not in said
    wait_until(lambda: all(map(has_ended, lab.waiting_agents())))
    assert [row["status"] for row in csv_rows(lab.out)] == ["finished"] * 5
    first_run = (lab.out / "runs" / "1.json.gz").stat()

    gate.unlink()
    assert lab.command("experiment", "trial.toml", "--jobs", "2").returncode == 0
    assert csv_bytes(lab.out) == csv_bytes(undisturbed.folder)
    assert (lab.out / "runs" / "1.json.gz").stat().st_mtime_ns == first_run.st_mtime_ns


def test_a_file_cut_at_any_byte_keeps_exactly_its_whole_rows(lab):
    store = lab.run(PLAIN)
    rows, whole = store.rows(), csv_bytes(lab.out)
    for length in range(len(whole)):
        (lab.out / "results.csv").write_bytes(whole[:length])
        assert store.rows() == rows[: max(0, whole[:length].count(b"\n") - 1)]
    (lab.out / "results.csv").write_bytes(whole[:-30])
    lab.run(PLAIN)
    assert csv_bytes(lab.out) == whole


def test_more_seeds_and_another_title_keep_the_old_rows(lab):
    before = lab.run(PLAIN).rows()
    after = lab.run('title = "New"\n' + PLAIN.replace("seeds = 2", "seeds = 3")).rows()
    assert (after[:4], len(after)) == (before, 6)


def test_a_folder_takes_one_experiment_at_a_time(lab):
    with store_for(lab.read(PLAIN), lab.out):
        second = lab.command("experiment", "trial.toml")
    assert second.returncode == 1
    assert "Another process" in second.stderr


def test_someone_elses_results_are_left_alone(lab):
    foreign = lab.write("results.csv", "a,b\n1,2\n")
    with pytest.raises(InputError, match=r"no experiment\.json"):
        lab.run(PLAIN, out=lab.folder)
    assert foreign.read_text() == "a,b\n1,2\n"


def test_rows_that_were_saved_again_are_read_or_clearly_refused(lab):
    rows = lab.run(PLAIN).rows()
    header, *lines = csv_bytes(lab.out).decode().splitlines()

    def read(*lines, ending="\n"):
        (lab.out / "results.csv").write_bytes((ending.join(lines) + ending).encode())
        return Store.open(lab.out).rows()

    assert read("\ufeff" + header, *reversed(lines), ",,,", ending="\r\n") == rows
    with pytest.raises(InputError, match=r"results\.csv:1 .* columns"):
        read(header.replace(",", ";"), *lines)
    with pytest.raises(InputError, match=r"results\.csv:3 .* twice"):
        read(header, lines[0], lines[0])
    with pytest.raises(InputError, match="another agent, game"):
        read(header, lines[0].replace("hall", "cellar"))
    with pytest.raises(InputError, match="'draw' is no outcome"):
        read(header, lines[0].replace("win", "draw"))


@pytest.mark.skipif(not hasattr(os, "getpgid"), reason="it needs process groups")
def test_a_worker_is_out_of_the_reach_of_ctrl_c_while_it_imports():
    process = _Process(None, lambda *_: None)
    try:
        assert os.getpgid(process.popen.pid) != os.getpgid(0)
    finally:
        process.kill()
