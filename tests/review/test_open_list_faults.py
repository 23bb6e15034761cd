"""The findings on best-first searches, and the sound designs that look like their faults."""

from dataclasses import replace

import pytest

from support.planted import PLANTED, Examiner, faults_in
from tickscope.arena.review.detectors.heuristic_overestimates import Route

FOLDER = PLANTED / "first" / "lists"
FAULTS = {fault.name: fault for fault in faults_in(FOLDER)}


def findings_of(fault, folder, game):
    with Examiner(fault.plant(folder)) as examiner:
        return examiner.diagnose(game, "200calls", 1).findings


@pytest.mark.parametrize(
    ("name", "figures", "step"),
    [
        ("the costs are compared with <=", {"repeats": 157, "expansions": 181, "most": 35}, 92),
        ("the closed set is never filled", {"repeats": 11, "expansions": 34, "most": 3}, 11),
        ("h is doubled", {"h": 16, "cost": 8, "h_at_end": 0}, 1),
        ("the sorted list is taken from at its end", {"searches": 1, "examined": 1}, None),
    ],
)
def test_a_fault_is_named_with_its_figures(name, figures, step, tmp_path):
    [finding] = findings_of(FAULTS[name], tmp_path, "cargo:0")
    assert (finding.kind, finding.figures, finding.step) == (FAULTS[name].kind, figures, step)


@pytest.mark.parametrize(
    ("agent", "game", "edits"),
    [
        pytest.param(
            "model_nodes.py",
            "cargo:0",
            {"self.g + self.h < other.g + other.h": "self.g + 3 * self.h < other.g + 3 * other.h"},
            id="a weight on a sound h",
        ),
        pytest.param(
            "grid_tuples.py",
            "crypt:1",
            {
                "[(manhattan(": "[(24 * manhattan(",
                "(new_cost + manhattan(": "(24 * manhattan(",
            },
            id="greedy, in pixels",
        ),
        pytest.param(
            "key_queue.py",
            "cargo:0",
            {"key = child.key()": "key = child.key(), [*path, action][0]"},
            id="one search for each first move",
        ),
    ],
)
def test_a_sound_design_is_left_alone(agent, game, edits, tmp_path):
    edits = [{"old": old, "new": new} for old, new in edits.items()]
    design = replace(FAULTS["h is doubled"], agent=FOLDER / agent, edits=edits)
    assert findings_of(design, tmp_path, game) == []


def test_a_squared_distance_to_the_nearest_of_several_targets_is_found(tmp_path):
    second = {fault.name: fault for fault in faults_in(PLANTED / "second")}
    [finding] = findings_of(second["the distance is squared"], tmp_path, "crypt:1")
    assert finding.figures == {"h": 16, "cost": 4, "h_at_end": 0}


@pytest.mark.parametrize(
    ("agent", "game", "ticks"),
    [
        pytest.param("champion", "cargo:0", 1, id="entries that are several moves apart"),
        pytest.param("astar", "crypt:0", 3, id="infinite figures"),
        pytest.param("stay-alive-grid", "cavein:0", 6, id="random moves that mirror a probe"),
        pytest.param("dfs", "skyfall:0", 15, id="an entry that it has dropped as lost"),
    ],
)
def test_a_built_in_open_list_is_left_alone(agent, game, ticks):
    with Examiner(agent) as examiner:
        diagnosis = examiner.diagnose(game, "1000calls", ticks, seed=1)
    assert (diagnosis.findings, diagnosis.remarks) == ([], [])


def test_a_plain_distance_is_left_alone_where_portals_beat_it():
    with Examiner("astar") as examiner:
        diagnosis = examiner.diagnose("wormhole:1", "400calls", 12, seed=2)
    [examinations] = diagnosis._examinations.values()
    routes = [seen for each in examinations for seen in each.seen if isinstance(seen, Route)]
    assert len(routes) > 8
    assert not any(route.excess for route in routes)
