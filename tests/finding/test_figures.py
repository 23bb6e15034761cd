"""The figures and the progress of a found search are its own, and Tried's are said to be Tried's."""

from collections import Counter

import pytest
from finding.mazes import MAZES

from support.finding import watch
from tickscope.arena.finders.found import NOTHING


def visits_at_root(evidence):
    return {node.action: node.visits for node in evidence.views[0].nodes if node.parent == 0}


def visits_of(figures):
    return {each.action: each.visits for each in figures.values}


@pytest.mark.parametrize("name", ["Plain", "Reusing", "MovingOn"])
def test_a_tree_goes_by_its_visits(name):
    watched = watch(f"tree_searches.py:{name}", tick=1)
    *earlier, last = watched.progress
    assert visits_of(watched.thorough.choice) == visits_at_root(watched.thorough)
    assert visits_of(last) == visits_at_root(watched.thorough)
    assert len(earlier) > 10
    assert visits_of(earlier[3]) == visits_at_root(watched.at(earlier[3].step))
    for sample in watched.progress:
        visits = Counter(visits_of(sample))
        assert not sample.is_tried
        assert sample.leaders == [each for each in visits if visits[each] == max(visits.values())]


@pytest.mark.parametrize(("name", "best"), [("Objects", max), ("Costs", min), ("Shifting", max)])
def test_a_population_goes_by_the_best_fitness_of_each_first_action(name, best):
    watched = watch(f"evolutions.py:{name}", tick=1)
    first = watched.progress[0]
    for figures, evidence in [
        (watched.thorough.choice, watched.thorough),
        (first, watched.at(first.step)),
    ]:
        plans = evidence.views[0].individuals
        assert {each.action: each.value for each in figures.values} == {
            action: best(plan.fitness for plan in plans if plan.genes[0] == action)
            for action in {plan.genes[0] for plan in plans}
        }
    assert first.step == 1
    assert watched.decision.action in watched.progress[-1].leaders


def test_an_open_list_has_its_path_and_no_figures():
    watched = watch("open_lists.py:WithForwardModel", MAZES["wide"], budget="5000calls")
    assert watched.decision.value_name == "mean score"  # The record is not changed.
    choice = watched.thorough.choice
    assert (choice.values, watched.progress) == ([], None)
    assert choice.plan == watched.thorough.views[0].best != []


@pytest.mark.parametrize(
    ("name", "corrections"), [("Ensemble", {}), ("Plain", {"tree.variable": NOTHING})]
)
def test_figures_that_can_only_come_from_tried_say_so(name, corrections):
    watched = watch(f"tree_searches.py:{name}", corrections=corrections)
    assert watched.thorough.found_leaders is None
    assert {sample.is_tried for sample in watched.progress} == {True}
    assert watched.progress[-1].step == watched.thorough.step_count(watched.decision.iterations)


def test_a_doubt_holds_inside_the_decision():
    roles = watch("two_totals.py:TwoTotals").at(5).found[0].roles
    assert [role.name for role in roles if not role.is_sure] == ["value"]


def test_a_built_in_agent_shows_only_what_it_explains():
    watched = watch("champion", level=3, tick=20, budget="300calls")
    for evidence in (watched.light, watched.thorough):
        assert [marks.title for marks in evidence.marks] == ["States reached"]
        assert not evidence.found
