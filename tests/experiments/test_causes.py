"""Losses by cause in the report, and the lists of runs behind its counts."""

import html
import re
import shutil
from pathlib import Path

import pytest

from support.experiments import RULES, Lab, csv_bytes, fetch_page
from support.server import server_in_thread
from tickscope.app import report_page
from tickscope.app.terminal.report import print_report
from tickscope.arena.experiments import losses
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.store import Store

SAMPLE = Path(__file__).with_name("version-1")
KILLING = "avatar bat > killSprite scoreChange=-1"
AGENTS = """\
from tickscope import Action, Agent

class Scripted(Agent):
    move: str = "RIGHT"
    calls: int = 0

    def act(self, state, budget):
        for _ in range(self.calls):
            state.copy().advance(Action.NIL)
        return Action[self.move]
"""
EXPERIMENT = """\
budget = "100calls"
agents = [
    { name = "right", agent = "scripted.py" },
    { name = "<i>left</i>", agent = "scripted.py:move=LEFT" },
    { name = "slow", agent = "scripted.py:calls=110" },
    { name = "slower", agent = "scripted.py:calls=200" },
]
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Going right wins level 0, and meets a bat that cannot move in level 1."""
    lab = Lab(tmp_path_factory.mktemp("causes"))
    lab.write("hall.txt", RULES.replace("RandomNPC", "Immovable"))
    lab.write("scripted.py", AGENTS)
    return lab.run(EXPERIMENT).folder


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played, tmp_path / "results" / "trial")


@pytest.fixture
def get(folder):
    with server_in_thread(results=folder.parent) as (address, _):
        yield lambda path: fetch_page(address + path)


def table_of(folder, key):
    (table,) = (each for each in Report.of(Store.open(folder)).tables if each.key == key)
    headings = [column.heading for column in table.columns]
    return [headings, *([str(cell) for cell in row] for row in table.rows)]


def linked_rows(page):
    return [
        int(row) for row in re.findall(r'href="/\?result=trial&amp;row=(\d+)&amp;review=1', page)
    ]


def test_losses_are_grouped_by_cause_in_every_form_of_the_report(folder, capsys):
    assert table_of(folder, "losses") == [
        ["Agent", "Losses", "Killed", "Stuck", "Late"],
        ["right", "1", "1", "–", "–"],
        ["<i>left</i>", "2", "–", "2", "–"],
        ["slow", "2", "–", "–", "2"],
        ["slower", "2", "–", "–", "2"],
    ]
    causes = table_of(folder, "causes")
    assert causes[1] == ["hall", "Late", "–", "–", "2", "2"]
    assert causes[-1] == ["hall", f"Killed by line 15 ({KILLING})", "1", "–", "–", "–"]

    report = Report.of(Store.open(folder))
    report_page.save_page(report)
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert html.escape(KILLING) in page
    assert 'href="/' not in page
    assert KILLING.replace(">", r"\>") in report.markdown()
    print_report(report)
    assert KILLING in capsys.readouterr().out


def test_each_count_links_to_just_the_runs_that_it_counts(get):
    page = get("/results/trial")[1]
    listed = {}
    for title, link, count in re.findall(r'class="count" title="(.*?)" href="(.*?)">(\d+)<', page):
        status, runs = get(link)
        assert status == 200
        assert "<i>" not in runs
        rows = listed[html.unescape(title)] = linked_rows(runs)
        assert len(rows) == int(count) * (2 if title.startswith("Pairs") else 1)
    assert listed["Losses of right in hall: Killed by line 15"] == [5]
    assert listed["Losses of <i>left</i>: Stuck"] == [2, 6]
    assert listed["Failed runs of slower: disqualified"] == [4, 8]
    assert listed["Pairs where slow lost and right won"] == [3, 1]
    assert listed["Pairs where slow scored higher than right"] == [7, 5]
    assert listed["Pairs where slow scored lower than right"] == [3, 1]
    assert get("/results/trial/lost-9")[0] == 404


def test_a_long_list_comes_in_pages(get, monkeypatch):
    monkeypatch.setattr(report_page, "GROUP_PAGE_SIZE", 1)
    pages = [get(f"/results/trial/lost-1?page={number}")[1] for number in (1, 2, 3)]
    assert list(map(linked_rows, pages)) == [[2], [6], [6]]
    assert 'href="?page=2">Next' in pages[0]


def test_causes_are_noted_as_runs_are_played_and_need_no_second_replay(folder):
    shutil.rmtree(folder / "runs")
    assert "Unknown" not in table_of(folder, "losses")[0]
    (folder / losses.LOSSES_FILE).unlink()
    assert table_of(folder, "losses")[:2] == [
        ["Agent", "Losses", "Late", "Unknown"],
        ["right", "1", "–", "1"],
    ]


def test_notes_that_are_damaged_or_of_another_method_are_made_again(folder, monkeypatch):
    right = table_of(folder, "causes")
    notes = folder / losses.LOSSES_FILE
    notes.write_bytes(b"\xff\n" + notes.read_bytes()[:-9])
    assert table_of(folder, "causes") == right
    notes.write_bytes(notes.read_bytes().replace(b'"stuck"', b'"out-of-time"'))
    assert table_of(folder, "causes") != right
    monkeypatch.setattr(losses, "_METHOD", 0)
    assert table_of(folder, "causes") == right


def test_results_of_version_1_get_their_causes_when_first_read(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "old")
    killed = ["hall", f"Killed by line 15 ({KILLING})", "1", "1"]
    assert table_of(folder, "causes")[1:] == [killed, ["hall", "Crashed", "–", "1"]]
    shutil.rmtree(folder / "runs")
    assert table_of(folder, "causes")[1] == killed
    assert csv_bytes(folder) == csv_bytes(SAMPLE)


def test_a_folder_that_takes_no_notes_still_has_its_causes(folder):
    right = table_of(folder, "causes")
    (folder / losses.LOSSES_FILE).unlink()
    (folder / losses.LOSSES_FILE).mkdir()
    assert table_of(folder, "causes") == right
