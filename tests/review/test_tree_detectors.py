"""The detectors of faults in simulating and in tree search, on planted faults and on look-alikes."""

from dataclasses import replace

import pytest

from support.planted import PLANTED, Examiner, faults_in

FAULTS = {fault.name: fault for fault in faults_in(PLANTED / "first" / "trees")}


def findings_of(fault, folder, game, budget="400calls", ticks=7, seed=0):
    with Examiner(fault.plant(folder)) as examiner:
        diagnosis = examiner.diagnose(game, budget, ticks, seed)
    assert not diagnosis.remarks
    return diagnosis.findings


@pytest.mark.parametrize(
    ("name", "game", "words"),
    [
        ("the root state is advanced itself", "manor:0", "had to share one state"),
        ("a rollout advances the node's state", "cargo:0", "advanced by a rollout"),
        ("all actions are tried on the same state", "manor:0", "LEFT, RIGHT, DOWN, UP were played"),
        (
            "each action has one copy for all its rollouts",
            "cargo:0",
            "began where earlier ones had ended",
        ),
        ("only the four moves are expanded", "skyfall:0", "USE was never simulated"),
        ("backing up stops below the root", "cargo:0", "the root had 0 visits"),
        ("selection counts a visit too", "cargo:0", "but its children had"),
        ("the bonus is subtracted", "cargo:0", "got 1."),
        ("the reward is never added", "crypt:0", "RIGHT lost"),
    ],
)
def test_a_planted_fault_is_the_first_finding(name, game, words, tmp_path):
    budget = "1000calls" if FAULTS[name].kind == "no-exploitation" else "400calls"
    first, *_ = findings_of(FAULTS[name], tmp_path, game, budget)
    assert first.kind == FAULTS[name].kind
    assert words in first.text


def test_a_backup_that_skips_the_expanded_node_is_found(tmp_path):
    second = {fault.name: fault for fault in faults_in(PLANTED / "second")}
    fault = second["the node that is expanded is left out of the backup"]
    [finding] = findings_of(fault, tmp_path, "cavein:0", fault.budget, ticks=3)
    assert finding.kind == fault.kind
    assert finding.figures["visits"] < finding.figures["nodes"]


def test_a_backup_of_two_levels_is_not_taken_for_one_of_several_trees(tmp_path):
    second = {fault.name: fault for fault in faults_in(PLANTED / "second")}
    fault = second["the backup stops at the new leaf's parent"]
    first, *_ = findings_of(fault, tmp_path, "pantry:0", ticks=3)
    assert first.kind == fault.kind


def test_playouts_that_go_on_after_the_one_states_game_is_over_are_found(tmp_path):
    second = {fault.name: fault for fault in faults_in(PLANTED / "second")}
    fault = second["the playouts advance the observation itself"]
    [finding] = findings_of(fault, tmp_path, "pantry:2", fault.budget, ticks=4, seed=1)
    assert "100 simulations had to share one state" in finding.text


def test_uneven_visits_that_cancel_out_are_not_even_visits():
    with Examiner(PLANTED / "first" / "trees" / "closed_loop.py") as examiner:
        assert examiner.diagnose("thinice:0", "1000calls", 4, seed=1).findings == []


LOOK_ALIKES = {
    "one rollout uses up the budget": [("DEPTH = 8", "DEPTH = 1000")],
    "visits begin at 1": [("self.visits = 0", "self.visits = 1")],
    "it never steps straight back": [
        (
            "Node(None, None, state.actions)",
            "Node(None, None, [a for a in state.actions "
            "if a.step != (-state.last_action.step[0], -state.last_action.step[1])])",
        )
    ],
    "it ages the branch that it plays": [
        (
            "return max(root.children, key=lambda child: child.visits).action",
            "best = max(root.children, key=lambda child: child.visits)\n"
            "        below = list(best.children)\n"
            "        for each in below:\n"
            "            each.total, each.visits = each.total / each.visits, 1\n"
            "            below += each.children\n"
            "        return best.action",
        )
    ],
    "it has no rollouts, and counts the samples of each node": [
        ("future.rollout(DEPTH)", "root.visits = 1"),
        ("while node is not None:", "while node is not root:"),
        ("max(node.children, key=Node.ucb)", "min(node.children, key=lambda child: child.visits)"),
        ("key=lambda child: child.visits).action", "key=lambda child: child.total).action"),
    ],
    "it explores at random": [
        (
            "max(node.children, key=Node.ucb)",
            "self.rng.choice(node.children) if self.rng.random() < 0.15 "
            "else max(node.children, key=lambda child: child.total / child.visits)",
        )
    ],
}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_a_sound_design_that_looks_like_a_fault_is_left_alone(name, tmp_path):
    edits = [{"old": old, "new": new} for old, new in LOOK_ALIKES[name]]
    sound = replace(FAULTS["the root state is advanced itself"], edits=edits)
    budget = "100calls" if "budget" in name else "600calls"
    assert findings_of(sound, tmp_path, "cargo:0", budget) == []
