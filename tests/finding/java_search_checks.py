"""Trees and populations of Java agents. test_java_probe.py runs these in a process of their own."""

from pathlib import Path

import pytest

from support.finding import watch
from support.searches import assert_same_population, assert_same_trees, found_trees, roles_of

SEARCHES = Path(__file__).parent / "java" / "searches"


@pytest.mark.parametrize(("name", "tick"), [("Gaps", 1), ("Kept", "prepare"), ("Kept", 2)])
def test_the_tree_is_the_one_that_the_agent_held(name, tick):
    watched = watch(SEARCHES / f"{name}.java", "skyfall", tick=tick)
    assert_same_trees(watched.thorough, watched.reported["trees"])
    assert watched.thorough.own_steps.count == 40
    (earlier,) = found_trees(watched.at(30))
    assert earlier[""][0] == watched.reported["trees"][0][""][0] - 10


def test_a_tree_in_a_local_is_found_in_play():
    watched = watch(SEARCHES / "Gaps.java")
    assert_same_trees(watched.light, watched.reported["trees"])


def test_a_matrix_of_indexes_with_costs_beside_it():
    watched = watch(SEARCHES / "Matrix.java", "skyfall", tick=1)
    for evidence in (watched.light, watched.thorough):
        assert_same_population(evidence, watched.reported["population"])
        assert roles_of(evidence)["population.better"] == "lower"
    assert (watched.thorough.own_steps.count, watched.thorough.own_steps.name) == (4, "generation")
