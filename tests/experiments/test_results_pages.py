"""The report in the terminal and on its pages, and the runs that it opens."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from support.experiments import csv_rows, fetch_page
from support.server import server_in_thread
from tickscope import InputError, load_recording
from tickscope.app.results import find_experiments, open_experiment
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.updating import store_for
from tickscope.arena.loading import load_preset

SAMPLE = Path(__file__).with_name("version-1")


def counted_run(folder, experiment_id, row):
    return open_experiment(folder, experiment_id).recording(row)


@pytest.fixture
def get(lab):
    with server_in_thread(results=lab.out.parent) as (address, _):
        yield lambda path: fetch_page(address + path)


def test_the_command_reports_in_the_terminal_and_in_files(lab):
    lab.experiment('agents = ["random", "mine.py:Troubled:trouble=1/0"]\nseeds = 2')
    finished = lab.command("experiment", "trial.toml")
    assert finished.returncode == 3
    assert "8 of 8 runs, 2 failed" in finished.stderr
    for expected in ("Win rate by game", "more than noise", "Failed runs", 'mine.py", line'):
        assert expected in finished.stdout
    assert "tickscope --agent mine.py --results results/trial" in finished.stdout
    for name in ("tables.md", "tables.tex", "boxplots.svg", "boxplots.pdf"):
        assert (lab.out / name).stat().st_size
    page = (lab.out / "report.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert not re.search(r'<script|(src|href)="(?!#|data:)', page)  # It stands alone.

    (lab.folder / "mine.py").unlink()
    assert lab.command("experiment", "trial.toml", "--report-only").stdout == finished.stdout


def test_with_no_results_the_page_offers_an_experiment_that_loads(lab, get):
    status, page = get("/results")
    assert status == 200
    assert lab.read(html.unescape(re.search(r"(?s)<pre[^>]*>(.*?)</pre>", page)[1])).size


def test_every_run_in_the_report_opens_as_it_was_counted(lab, get):
    text = "seeds = 2\nagents = ['random', { agent = 'mine.py:Right', name = '<i>mine</i>' }]"
    lab.run(text)
    assert 'href="/results/trial"' in get("/results")[1]
    page = get("/results/trial")[1]
    assert "<i>" not in page
    assert re.search(r"tickscope --agent \S*mine\.py\S* --results", page)

    for source in [*lab.folder.glob("*.txt"), lab.folder / "mine.py"]:
        source.unlink()
    links = re.findall(r'href="/\?result=(\w+)&amp;row=(\d+)&amp;review=1"', page)
    opened = {row: counted_run(lab.out.parent, name, int(row)) for name, row in links}
    assert {row: (run.outcome, str(run.score), str(run.ticks)) for row, run in opened.items()} == {
        row["row"]: (row["outcome"], row["score"], row["ticks"]) for row in csv_rows(lab.out)
    }


def test_the_page_follows_a_growing_experiment(lab, get):
    lab.run("agents = ['random']")
    assert "2 runs" in get("/results/trial")[1]
    lab.run("agents = ['random']\nseeds = 2")
    assert "4 runs" in get("/results/trial")[1]
    (lab.out / "results.csv").unlink()
    assert "Unfinished: 0 of 4" in get("/results/trial")[1]


def test_under_a_time_budget_the_agent_can_decide_the_same_again(lab):
    lab.run('agents = ["mcts"]\nlevels = 1\nbudget = "100ms"')
    recording = counted_run(lab.out, "trial", 1)
    controller = recording.controller
    driver = load_preset("mcts").new_driver({}, recording.seed)
    driver.decide(recording.state_at(0), controller.budget, preparing=True)
    for tick, recorded in enumerate(recording.decisions):
        again = driver.decide(recording.state_at(tick), controller.budget, counts=recorded.counts)
        assert again.repeats(recorded)
    recording.save(lab.folder / "run.json")
    assert load_recording(lab.folder / "run.json").actions == recording.actions


def test_experiments_are_named_by_id_and_never_by_path(lab, get):
    results = lab.out.parent
    for place in ("results/a/b", "results/a-b", "outside"):
        shutil.copytree(SAMPLE, lab.folder / place)
    assert find_experiments(results) == {"a-b": results / "a" / "b", "a-b-2": results / "a-b"}
    for name in ("../outside", str(lab.folder / "outside"), "a/b"):
        with pytest.raises(InputError, match="no experiment"):
            counted_run(results, name, 1)
    with pytest.raises(InputError, match="no game in row 99"):
        counted_run(results, "a-b", 99)
    assert get("/results/outside")[0] == 404


def test_results_of_version_1_still_open(lab, get):
    shutil.copytree(SAMPLE, lab.out)
    assert "ZeroDivisionError" in get("/results/trial")[1]
    for row in csv_rows(lab.out):
        assert counted_run(lab.out, "trial", int(row["row"])).ticks == int(row["ticks"])
    with store_for(Store.open(SAMPLE).experiment, lab.folder / "again") as again:
        written = (again.folder / "experiment.json").read_bytes()
    stored = json.loads((SAMPLE / "experiment.json").read_bytes())
    assert parts_like(stored, json.loads(written)) == stored


def parts_like(old, new):
    """Without the keys that later versions have added."""
    if isinstance(old, dict):
        return {key: parts_like(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [parts_like(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_newer_or_damaged_results_say_so(lab, get):
    shutil.copytree(SAMPLE, lab.out)
    shutil.copy(lab.out / "runs" / "2.json.gz", lab.out / "runs" / "1.json.gz")
    with pytest.raises(InputError, match="not what its stored actions give"):
        counted_run(lab.out, "trial", 1)
    (lab.out / "runs" / "2.json.gz").write_bytes(b"\x1f\x8b")
    with pytest.raises(InputError, match="damaged"):
        counted_run(lab.out, "trial", 2)
    assert get("/results/trial")[0] == 200

    experiment = lab.out / "experiment.json"
    experiment.write_text(json.dumps({"format": "tickscope-experiment", "version": 3}))
    assert "newer tickscope" in get("/results")[1]
    experiment.write_text("{")
    assert "damaged" in get("/results/trial")[1]
