"""An experiment replaces no file that tickscope did not write."""

import shutil
from pathlib import Path

import pytest

from support.experiments import RULES
from tickscope import InputError
from tickscope.app.terminal.experiments import run_experiment, write_report
from tickscope.arena.experiments.outputs import DIGESTS_FILE
from tickscope.arena.experiments.runner import local_executor
from tickscope.arena.experiments.store import Store

TOML = 'agents = ["random"]\nseeds = 2'
REPORT = ["tables.md", "tables.tex", "boxplots.svg", "boxplots.pdf", "report.html"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "name", [*REPORT, "results.csv", "experiment.json", "runs/1.json.gz", ".lock"]
)
def test_a_users_file_stops_it_before_anything_is_played_or_written(lab, name):
    mine = lab.folder / "paper" / name
    mine.parent.mkdir(parents=True)
    mine.write_text("% Needs \\usepackage{booktabs}\nMy own.\n")
    with pytest.raises(InputError, match=mine.name):
        run_experiment(lab.read(TOML), lab.folder / "paper", local_executor(1))
    assert list(contents(lab.folder / "paper")) == [mine]
    assert "My own." in mine.read_text()


def test_a_report_is_written_again_until_the_user_edits_or_protects_it(lab):
    write_report(lab.run(TOML))
    tables = lab.out / "tables.tex"
    first = tables.read_bytes()
    tables.write_bytes(first.replace(b"\n", b"\r\n"))
    store = lab.run(TOML.replace("2", "3"))
    write_report(store)
    assert tables.read_bytes() != first

    tables.chmod(0o444)
    with pytest.raises(InputError, match="write-protected"):
        run_experiment(store.experiment, lab.out, local_executor(1))
    tables.chmod(0o644)
    tables.write_bytes(tables.read_bytes().replace(b"Overall", b"Our results"))
    before = contents(lab.out)
    with pytest.raises(InputError, match=r"tables\.tex is not as tickscope wrote it"):
        write_report(store)
    assert contents(lab.out) == before


def test_a_report_of_version_1_is_written_again(lab):
    shutil.copytree(Path(__file__).parent / "version-1-report", lab.out)
    write_report(Store.open(lab.out))
    noted = (lab.out / DIGESTS_FILE).read_text()
    assert all(name in noted for name in REPORT)


@pytest.mark.parametrize("name", REPORT)
def test_a_users_file_among_results_of_version_1_is_kept(lab, name):
    shutil.copytree(Path(__file__).parent / "version-1", lab.out)
    (lab.out / name).write_text("My own.")
    with pytest.raises(InputError, match=name):
        write_report(Store.open(lab.out))
    assert (lab.out / name).read_text() == "My own."


def test_tuning_refuses_before_its_first_generation(lab):
    lab.add_game("yard", RULES.replace("limit=20", "limit=15"))
    lab.experiment('agent = "mine.py:Walker"\ngames = ["hall.txt"]\ntest_games = ["yard.txt"]')
    (lab.out / "held-out").mkdir(parents=True)
    (lab.out / "held-out" / "tables.md").write_text("My own.")
    refused = lab.command("tune", "trial.toml")
    assert refused.returncode == 1
    assert "tables.md is not as tickscope wrote it" in refused.stderr
    assert len(contents(lab.out)) == 1
