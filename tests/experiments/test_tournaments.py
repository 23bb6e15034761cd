"""Experiments on games for two."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from support.experiments import Lab, csv_bytes, csv_rows
from support.experiments import play as play_all
from support.tiny import DUEL_LEVEL, DUEL_RULES, TOGETHER_RULES, agent_source, write_game
from tickscope import play
from tickscope.app.marking import save_marks
from tickscope.app.report_page import group_context, page_context, render_alone
from tickscope.app.terminal.report import print_report
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.runner import local_executor
from tickscope.arena.experiments.store import Store
from tickscope.arena.experiments.tuning.search import evolve, held_out_experiment
from tickscope.arena.experiments.tuning.tuning_file import read_tuning
from tickscope.engine import Catalogue, InputError

RUNS = "return Action.LEFT if state.seat else Action.RIGHT"
DUEL = 'games = ["duel.txt"]\nbudget = "50calls"\ncount_nodes = false\n'
MIXED = DUEL.replace('"duel.txt"', '"duel.txt", "together.txt", "hall.txt"') + "levels = [0]\n"


def with_games(lab):
    write_game(lab.folder, "duel", DUEL_RULES, DUEL_LEVEL)
    write_game(lab.folder, "together", TOGETHER_RULES, DUEL_LEVEL)
    return lab


@pytest.fixture
def lab(lab):
    return with_games(lab)


def shown(report):
    return {
        table.key: {str(line[0]): [str(cell) for cell in line[1:]] for line in table.rows}
        for table in report.tables
    }


@pytest.mark.parametrize(
    ("lists", "lineups"),
    [
        ('agents = ["ea"]', "ea-ea"),
        ('agents = ["ea", "bfs", "dfs"]', "ea-bfs bfs-ea ea-dfs dfs-ea bfs-dfs dfs-bfs"),
        ('agents = ["ea", "bfs"]\nopponents = ["dfs"]', "ea-dfs dfs-ea bfs-dfs dfs-bfs"),
        ('agents = ["ea", "bfs"]\nopponents = ["bfs"]', "ea-bfs bfs-ea bfs-bfs"),
    ],
)
def test_who_meets_whom(lab, lists, lineups):
    experiment = lab.read(f"{MIXED}seeds = [7, 8]\n{lists}")
    trials = list(experiment.trials())
    duels = [each for each in trials if (each.game.name, each.seed) == ("duel", 8)]
    assert " ".join("-".join(each.names) for each in duels) == lineups
    seats = [seat for trial in trials for seat in trial.seats]
    assert [experiment.row_number(each) for each in seats] == list(range(1, experiment.size + 1))
    assert [experiment.trial(each.row) for each in seats] == seats
    assert experiment.rows_by_agent == Counter(each.config.name for each in seats)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('opponents = ["ea"]', "none of its games is for two"),
        (DUEL + 'opponents = ["*.py"]', "belongs in agents"),
        (DUEL + 'opponents = ["ea", "ea"]', "two opponents are called"),
        (DUEL + 'opponents = [{agent = "ea", name = "bfs"}]', "two agents are called"),
    ],
)
def test_opponents_that_make_no_sense_are_refused(lab, text, message):
    with pytest.raises(InputError, match=message):
        lab.read(f'agents = ["bfs"]\n{text}')


def test_rows_are_the_games_of_play_and_an_edit_plays_only_what_it_touches(lab):
    text = MIXED + 'agents = ["random", "mcts"]'
    store = lab.run(text)
    for row in store.rows()[:4]:
        alone = play(
            lab.folder / "duel.txt", row.agent, opponent=row.opponent, seat=row.seat, seed=1,
            budget="50calls",
        )  # fmt: skip
        opened = store.recording(row.row)
        assert (opened.seat, opened.actions) == (row.seat, alone.actions)
        assert (row.score, row.opponent_score) == (alone.score, alone.scores[1 - row.seat])
        assert store.measures(row.row).total_ms is not None
    assert [row["opponent"] for row in csv_rows(lab.out)[-3:]] == ["mcts", "", ""]
    tables = shown(Report.of(store))
    assert tables["overall"]["mcts"][-2] == "1"
    assert sum(map(int, tables["ratings"]["mcts"][3:7])) == 2
    assert tables["won-together"]["mcts"][-1].endswith("of 2")

    lines = csv_bytes(lab.out).splitlines(keepends=True)
    (lab.out / "results.csv").write_bytes(b"".join(lines[:3] + lines[4:]))  # Half of a match.
    assert len(store.rows()) == 8
    text = text.replace('["random"', '["ea", "random"')
    assert lab.update(text) == ""
    assert len(Store.open(lab.out).rows()) == 8
    lab.run(text)
    lab.run(text, jobs=2, out=lab.folder / "fresh")
    assert csv_bytes(lab.out) == csv_bytes(lab.folder / "fresh")

    assert "Replacing 17 rows" in lab.update(text.replace('"mcts"', '{agent="ea", name="mcts"}'))
    assert "Removed 4 rows: the game duel" in lab.update(
        'levels = [0]\nbudget = "50calls"\nagents = ["ea", "random"]'
    )
    assert list(csv_rows(lab.out)[0])[-1] == "problem"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    lab = with_games(Lab(tmp_path_factory.mktemp("class")))
    crashes = "print('cyril speaks')\nif state.tick == 2:\n    raise KeyError('secret')\n"
    lab.write("class/amelia.py", agent_source(RUNS))
    lab.write("class/boris.py", "def broken(:")
    lab.write("class/cyril.py", agent_source(crashes + RUNS))
    games = DUEL.replace('"duel.txt"', '"duel.txt", "together.txt"')
    store = lab.run(
        f'{games}agents = ["class/*.py"]\nkeep_prints = true\npublic_levels = {{duel = [0]}}'
    )
    report = Report.of(store)
    save_marks(report)
    return report


def test_a_failure_forfeits_and_the_opponent_is_not_blamed(marked):
    store, tables = marked.store, shown(marked)
    rows = store.rows()
    assert {(row.status, row.problem) for row in rows if row.agent == "amelia"} == {
        ("finished", "")
    }
    assert tables["cross-table"]["amelia"] == ["–", "2–0–0", "2–0–0", "4–0–0"]
    assert tables["ratings"]["boris"][2:] == ["0.0", "0", "0", "0", "4", "4"]
    assert tables["won-together"]["amelia"][-1] == "0 of 0 (4 left out)"
    assert tables["won-together"]["boris"][-1] == "0 of 4 (4 forfeited)"
    assert "seats" not in tables
    for row in rows:
        assert store.recording(row.row).bookmarks
        has_spoken = (row.agent, row.opponent) == ("cyril", "amelia")
        assert store.prints_path(row.row).exists() == has_spoken


def test_the_terminal_has_the_ratings_and_the_cross_table_of_a_class(marked, capsys):
    print_report(marked)
    printed = capsys.readouterr().out
    assert printed.index("Ratings") < printed.index("4–0–0") < printed.index("Failed runs")


def test_a_cell_links_to_its_matches(marked):
    page = BeautifulSoup(render_alone("report.html", page_context(marked, "x")), "html.parser")
    key = page.select_one(".cross-table a")["href"].rpartition("/")[2]
    listed = render_alone("report-group.html", group_context(marked, "x", key, 1)).decode()
    links = BeautifulSoup(listed, "html.parser").select(".group a")
    assert [each["href"] for each in links] == [
        f"/?result=x&row={n}&review=1" for n in (5, 6, 7, 8)
    ]


def test_marks_rank_by_the_tournament_and_pages_name_no_classmate(marked):
    folder = marked.store.folder
    headings, *lines = load_workbook(folder / "marks.xlsx")["Marks"].values
    marks = [dict(zip(headings, line, strict=True)) for line in lines]
    assert [(each["Student"], each["Rank"], each["Wins"], each["Forfeits"]) for each in marks] == [
        ("amelia", 1, 4, 0),
        ("cyril", 2, 2, 2),
        ("boris", 3, 0, 4),
    ]
    pages = {
        path.stem: BeautifulSoup(path.read_text("utf-8"), "html.parser").main.text
        for path in (folder / "students").glob("*.html")
    }
    assert pages["amelia"].count("the opponent forfeited") == 8
    assert "Won 4 of 4 matches." in pages["amelia"]
    for word in ("boris", "cyril", "KeyError", "secret", "crashed", "load", "together,"):
        assert word not in pages["amelia"]
    assert "KeyError" in pages["cyril"]
    assert "--seat" in pages["cyril"]
    assert "amelia" not in pages["cyril"]


def test_a_seat_that_hangs_forfeits_only_that_match(lab):
    hangs = "while state.seat and state.tick == 1:\n    pass\n"
    lab.write("stuck.py", agent_source(hangs + RUNS))
    lists = 'agents = [{agent = "stuck.py", name = "stuck"}]\nopponents = ["random"]\n'
    rows = lab.run(f"{DUEL}{lists}patience = 1").rows()
    assert [row.status for row in rows] == ["finished", "finished", "finished", "hung"]
    assert [(row.result, row.ticks) for row in rows[2:]] == [("win", 1), ("loss", 1)]


def test_an_agent_alone_plays_itself_and_both_can_win(lab):
    lab.write("runner.py", agent_source(RUNS))
    tables = shown(Report.of(lab.run(DUEL + 'agents = [{agent = "runner.py", name = "me"}]')))
    assert "ratings" not in tables
    assert tables["cross-table"]["me"][0] == "0–1–0 (both won 1)"
    winners, share, *counts = tables["seats"]["duel"]
    assert (winners, share[:3], counts) == ("one or both", "50 ", ["0", "1", "0", "0"])


@pytest.mark.long
def test_tuning_needs_opponents_and_ranks_only_its_candidates(lab):
    text = (
        'agent = "mcts"\ngames = ["duel.txt"]\ntest_games = ["hall.txt"]\nbudget = "30calls"\n'
        "population = 2\ngenerations = 1\n"
    )
    with pytest.raises(InputError, match=r"duel is a game for two.*opponents = "):
        read_tuning(lab.write("tune.toml", text), Catalogue())
    tuning = read_tuning(lab.write("tune.toml", text + 'opponents = ["random"]'), Catalogue())
    (generation,) = evolve(tuning, lab.out, lambda *where: play_all(*where, local_executor(1)))
    assert (len(generation.ranking), generation.runs_each) == (2, 2)
    assert not held_out_experiment(tuning, generation.ranking[0]).opponents
