import pytest

from support.finding import watch
from support.searches import (
    assert_same_trees,
    found_population,
    found_trees,
    questions_of,
    roles_of,
)
from tickscope import Action
from tickscope.arena.evidence import finding
from tickscope.arena.evidence.models import TRIED_ID
from tickscope.arena.finders.found import NOTHING

SOUND = [
    *("Plain", "ScoreOnly", "Survival", "NoRollouts", "Discounted", "Reusing", "MovingOn"),
    *("Ensemble", "Cerrado", "Dicts", "Lists", "Edges", "OnTheParent", "Tables", "Pooled"),
    *("Columns", "Preallocated", "Keyed", "Upward", "Chained", "Wins", "Fading", "RollingLate"),
    *("Tutorial", "Outcomes"),
]
FAULTY = ["NotCopying", "Greedy", "RootLeftOut", "LeafOnly", "CountingTwice"]


def search(name, game="skyfall", **options):
    return watch(f"tree_searches.py:{name}", game, budget="100000calls", **options)


@pytest.mark.parametrize(("game", "tick"), [("crypt", 0), ("skyfall", 3)])
@pytest.mark.parametrize("name", SOUND + FAULTY)
def test_the_tree_is_the_one_that_the_agent_held(name, game, tick):
    watched = search(name, game, tick=tick)
    assert_same_trees(watched.light, watched.reported["trees"])
    assert found_population(watched.light) is None


@pytest.mark.parametrize("name", [name for name in SOUND if name != "Ensemble"])
def test_a_step_is_an_iteration(name):
    watched = search(name, "crypt")
    assert_same_trees(watched.thorough, watched.reported["trees"])
    assert (watched.thorough.own_steps.count, watched.thorough.own_steps.name) == (60, "iteration")
    for step in (1, 17):
        (tree,) = found_trees(watched.at(step))
        assert tree[""][0] == step
        assert sum(visits for path, (visits, _) in tree.items() if len(path.split()) == 1) == step


def test_it_says_which_fields_it_took():
    evidence = search("Plain", "crypt").light
    assert roles_of(evidence) == {
        "tree.variable": "root in Plain.act()",
        "tree.visits": "n",
        "tree.value": "w / n",
        "tree.action": "action",
        "tree.children": "kids",
    }
    assert not questions_of(evidence)


def test_a_root_that_was_dropped_is_read_before_it_was():
    watched = search("Forgetting", tick=2)
    (held,) = watched.reported["trees"]
    played = Action(watched.decision.action).name
    (kept,) = found_trees(watched.light)
    assert set(kept) == {"", *(path for path in held if path.startswith(played))}
    assert len(watched.light.choice.values) > 1
    assert_same_trees(watched.thorough, [held])


@pytest.mark.parametrize("tick", [3, 6])
@pytest.mark.parametrize(
    ("name", "has_moved"), [("Rolling", True), ("RollingLate", False), ("Testing", False)]
)
def test_a_kept_branch_is_not_taken_for_a_whole_tree(name, has_moved, tick):
    watched = search(name, "pantry", tick=tick)
    assert ("kept only" in watched.light.views[0].note) == has_moved
    assert_same_trees(watched.thorough, watched.reported["trees"])


@pytest.mark.parametrize("name", ["Wins", "Fading"])
def test_it_does_not_ask_what_the_figures_tell(name):
    assert not questions_of(search(name, "crypt").light)


def test_a_tree_is_shown_in_the_preparation_that_grew_it_and_not_later():
    watched = search("InPreparation", tick="prepare")
    assert_same_trees(watched.thorough, watched.reported["trees"])
    assert found_trees(search("InPreparation", tick=1).thorough) == []


def test_losses_come_from_the_simulations():
    watched = search("Plain", "crossing", tick=1)
    nodes = watched.light.views[0].nodes
    assert nodes[0].deaths == sum(node.deaths for node in nodes if node.parent == 0) > 0
    assert any(node.marked for node in search("Plain", "thinice").light.views[0].nodes)


@pytest.mark.parametrize("name", ["BestFirst", "ReplayingBestFirst"])
def test_a_best_first_search_is_neither_a_tree_nor_a_population(name):
    watched = search(name, tick=1)
    for evidence in (watched.light, watched.thorough):
        assert found_trees(evidence) == []
        assert found_population(evidence) is None


def test_a_correction_is_taken():
    watched = search("Plain", corrections={"tree.value": "depth"})
    (tree,) = found_trees(watched.light)
    assert all(value == len(path.split()) for path, (_, value) in tree.items())


def test_a_dismissed_tree_can_be_brought_back():
    evidence = search("Plain", corrections={"tree.variable": NOTHING}).light
    assert [view.id for view in evidence.views] == [TRIED_ID]
    ((variable,),) = [found.roles for found in evidence.found]
    assert variable.is_corrected
    assert "root in Plain.act()" in variable.choices


def test_a_fault_in_one_finder_costs_only_its_picture(monkeypatch):
    monkeypatch.setattr(finding, "FINDERS", [lambda clues: 1 / 0, *finding.FINDERS])
    evidence = search("Plain").light
    assert "ZeroDivisionError" in evidence.omissions[0]
    assert evidence.views[0].title == "Tree"


def test_a_count_of_defeats_is_not_the_value():
    evidence = search("CountingDefeats", "crossing", tick=1).light
    assert roles_of(evidence)["tree.value"] == "z / n"


def test_a_tree_with_no_value_shows_none():
    watched = search("Valueless", corrections={"tree.value": NOTHING})
    for evidence in (watched.light, watched.thorough):
        (tree,) = found_trees(evidence)
        assert {value for _, value in tree.values()} == {None}
