"""The figures of a report, on rows whose answers are known."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from tickscope.arena.experiments.experiment import AgentConfig, Experiment, GameText
from tickscope.arena.experiments.report.plots import box_plots
from tickscope.arena.experiments.report.results import Results
from tickscope.arena.experiments.report.statistics import Tally, holm, win_rate
from tickscope.arena.experiments.report.tables import tables_of
from tickscope.arena.experiments.rows import Row


def results_of(wins, agents=("A", "B"), games=("g",), seeds=10, played=None, **config):
    """`wins(agent, game, seed)` decides each run. A winner scores its seed."""
    config = {"budget": "100calls", "parameters": {}, "settings": {}, "source_hash": ""} | config
    experiment = Experiment(
        name="made",
        title="Made",
        release="0",
        patience=1,
        configs=[AgentConfig(name=name, agent="random", title="", **config) for name in agents],
        games=[GameText(name=name, stem=name, rules="", levels={0: ""}) for name in games],
        seeds=list(range(1, seeds + 1)),
    )
    usual = {"ticks": 10, "calls": 950, "overruns": 0, "late": 1, "status": "finished"}
    rows = []
    for trial in list(experiment.trials())[:played]:
        place = {"agent": trial.config.name, "game": trial.game.name, "seed": trial.seed}
        won = wins(**place)
        ending = {"outcome": "win" if won else "loss", "score": trial.seed if won else 0}
        rows.append(Row(row=trial.row, level=0, budget="", problem="", **place, **ending, **usual))
    return Results(experiment, rows)


def shown(results):
    return {
        table.key: [[str(cell) for cell in row] for row in table.rows]
        for table in tables_of(results)
    }


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (25, 25, 0.8668, 1)],
)
def test_wilson_intervals(wins, games, low, high):
    rate = win_rate(wins, games)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_the_sign_test_and_holms_correction():
    assert Tally(9, 1, 50).p == pytest.approx(2 * (1 + 10) / 2**10)
    assert Tally(0, 0, 50).p == 1
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.mark.parametrize(("ahead", "behind", "pairs"), [(0.1, 0.05, 25), (0.03, 0.03, 500)])
def test_the_paired_interval_holds_the_truth_19_times_in_20(ahead, behind, pairs):
    rng, hits = Random(1), 0
    for _ in range(1000):
        draws = rng.choices("ab=", [ahead, behind, 1 - ahead - behind], k=pairs)
        found = Tally(draws.count("a"), draws.count("b"), pairs).difference
        hits += found.low <= ahead - behind <= found.high
    assert 935 <= hits <= 995


def test_rates_scores_and_lengths_overall_and_by_game():
    def wins(agent, game, seed):
        return game == "easy" or (agent == "B" and seed <= 5)

    tables = shown(results_of(wins, games=("easy", "hard")))
    assert tables["overall"] == [
        ["A", "50.0 (29.9–70.1)", "0.0", "2.8", "10", "20", "0"],
        ["B", "75.0 (53.1–88.8)", "25.0", "3.5", "10", "20", "0"],
    ]
    assert tables["wins-by-game"][1] == ["hard", "0 (0–28)", "50 (24–76)"]
    assert tables["score-by-game"] == [["easy", "5.5", "5.5"], ["hard", "0.0", "1.5"]]
    assert tables["paired-wins"][0][3:] == ["5", "0", "0.062", "Cannot be told from noise."]


def test_the_ranking_is_by_wins_then_score_then_ticks_to_win():
    crash = {"outcome": "loss", "score": 0, "ticks": 0, "status": "crashed"}
    endings = {
        "slow": {"ticks": 83},
        "quick": {"ticks": 75},
        "crash": crash,
        "lost": {"outcome": "loss", "score": 0, "ticks": 200},
        "rich": {"score": 9, "ticks": 500},
        "greedy": {"outcome": "loss", "score": 99},
    }
    plain = results_of(lambda **_: True, endings, seeds=6)
    rows = [row.model_copy(update=endings[row.agent]) for row in plain.rows]
    results = Results(plain.experiment, rows)
    tables = shown(results)
    assert [(row[0], row[1], row[-1]) for row in tables["ranking"]] == [
        ("rich", "1", "500.0"),
        ("quick", "2", "75.0"),
        ("slow", "3", "83.0"),
        ("greedy", "4", "–"),
        ("crash", "5", "–"),
        ("lost", "5", "–"),
    ]
    assert tables["paired-ticks"][0][-1] == "Cannot be told from noise."
    assert "ticks cannot be told from noise" in tables["paired-wins"][0][-1]
    assert tables["paired-ticks"][0][:5] == ["quick", "slow", "-8.0", "6", "0"]
    assert tables["overall"][2][4] == tables["ticks-by-game"][0][3] == "–"
    assert box_plots(results).svg


def test_pairing_finds_what_overlapping_intervals_hide():
    tables = shown(results_of(lambda agent, game, seed: seed <= 50 + 8 * (agent == "A"), seeds=100))
    assert [row[1] for row in tables["overall"]] == ["58.0 (48.2–67.2)", "50.0 (40.4–59.6)"]
    assert tables["paired-wins"][0][-1] == "A wins more: beyond noise."


def test_gains_and_losses_that_cancel_out_show_by_game():
    tables = shown(results_of(lambda agent, game, seed: agent == game, games=("A", "B", "C")))
    assert tables["paired-wins"][0][-1] == "Cannot be told from noise."
    assert [row[2:3] + row[4:6] for row in tables["clear-games"]] == [
        ["A", "0", "10"],
        ["B", "10", "0"],
    ]


def test_a_large_grid_of_equals_yields_no_finding():
    rng = Random(1)
    agents = [f"agent {number}" for number in range(30)]
    compared = shown(results_of(lambda **_: rng.random() < 0.5, agents, seeds=40))["paired-wins"]
    assert {(row[1], row[-1]) for row in compared} == {("agent 0", "Cannot be told from noise.")}


@pytest.mark.parametrize("played", [1, 2, 3, 7])
def test_an_unfinished_experiment_pairs_only_what_both_have_played(played):
    results = results_of(lambda agent, **_: agent == "A", games=("g", "h"), played=played)
    assert results.progress.startswith(f"Unfinished: {played} of 40")
    lost = [row[4] for row in shown(results).get("paired-wins", [])]
    assert lost == ([str(played // 2)] if played > 1 else [])


def test_late_moves_are_counted_under_a_time_budget():
    row = shown(results_of(lambda **_: True, budget="40ms"))["budgets"][0]
    assert row == ["A", "40ms", "100", "95", "0", "10", "0"]


def test_published_figures_stand_beside_ours():
    published = {"1": 20, "2": 40, "6": 100, "unplayed": 0}
    results = results_of(
        lambda agent, game, seed: seed <= int(game), "A", "126", published=published
    )
    assert shown(results)["published"][0][2:] == ["53.3", "1.00"]


def test_any_name_is_safe_in_markdown_and_plots():
    name = r"[a]_$x^2$ & 50% | <b>#\end"
    results = results_of(lambda agent, game, seed: seed % 2, agents=(name, "B"))
    overall = tables_of(results)[0]
    lines = overall.markdown().splitlines()[-4:]
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in lines} == {8}
    assert name in ElementTree.fromstring(box_plots(results).inline).itertext()


def test_box_plots_are_of_whole_passes():
    results = results_of(lambda agent, game, seed: game == "g", "A", ("g", "h"), played=5)
    assert list(results.passes["win"]) == [0.5, 0.5]
    assert box_plots(results).pdf.startswith(b"%PDF")
    assert box_plots(results_of(lambda **_: True, seeds=1)) is None
