import pytest

from support.finding import watch
from support.searches import (
    assert_same_population,
    found_population,
    found_trees,
    questions_of,
    roles_of,
)
from tickscope.arena.finders.found import NOTHING

GENERATIONAL = ["Objects", "ScoreOnly", "Costs", "Pairs", "Matrix", "Cached", "PerAction"]
GENERATIONAL += ["TwoFigures", "Letters", "Reals"]
OTHERS = ["Unfinished", "Collapsed", "Parallel", "BredLast", "Climber", "Flat", "Truncating"]
OTHERS += ["Digits", "Wrapped", "Famous", "Boxed"]


def evolve(name, game="crypt", **options):
    return watch(f"evolutions.py:{name}", game, budget="100000calls", **options)


@pytest.mark.parametrize(("game", "tick"), [("crypt", 0), ("skyfall", 3)])
@pytest.mark.parametrize("name", GENERATIONAL + OTHERS)
def test_the_population_is_the_one_that_the_agent_held(name, game, tick):
    watched = evolve(name, game, tick=tick)
    assert_same_population(watched.light, watched.reported["population"])
    assert found_trees(watched.light) == []


@pytest.mark.parametrize(
    ("name", "count", "step_name"),
    [
        *((name, 5, "generation") for name in GENERATIONAL),
        ("Parallel", 30, "evaluation"),
        ("Climber", 30, "evaluation"),
    ],
)
def test_a_step_is_a_generation_or_else_an_evaluation(name, count, step_name):
    watched = evolve(name)
    held = watched.reported["population"]
    assert_same_population(watched.thorough, held)
    assert (watched.thorough.own_steps.count, watched.thorough.own_steps.name) == (count, step_name)
    assert_same_population(watched.at(count), held)
    assert len(found_population(watched.at(0))) == len(held)


@pytest.mark.parametrize(("name", "better"), [("Objects", "higher"), ("Costs", "lower")])
def test_the_best_comes_first(name, better):
    evidence = evolve(name, "crossing").light
    fitnesses = [fitness for _, fitness in found_population(evidence)]
    assert len(set(fitnesses)) > 1
    assert fitnesses == sorted(fitnesses, reverse=better == "higher")
    assert roles_of(evidence)["population.better"] == better
    assert evidence.views[0].individuals[0].chosen
    assert not questions_of(evidence)


def test_plans_that_were_only_tried_are_no_population():
    for name, title in (("Flat", "Plans tried"), ("Pairs", "Population")):
        watched = evolve(name)
        for evidence in (watched.light, watched.thorough, watched.at(0 if name == "Pairs" else 4)):
            assert evidence.views[0].title == title


def test_a_step_has_the_roles_of_its_decision():
    watched = evolve("TwoFigures", "skyfall", tick=3)
    assert roles_of(watched.thorough)["population.fitness"] == "merit"
    for step in range(6):
        assert roles_of(watched.at(step)) == roles_of(watched.thorough)


def test_those_that_were_dropped_tell_that_lower_is_better():
    evidence = evolve("Truncating").light
    assert roles_of(evidence)["population.better"] == "lower"
    assert "population.better" not in questions_of(evidence)


def test_shifted_plans_are_shown_as_they_were_played():
    watched = evolve("Shifting", tick=1)
    assert "shifted" in watched.light.views[0].note
    rests = sorted(plan.split()[1:] for plan, _ in watched.reported["population"])
    assert sorted(plan.split()[1:] for plan, _ in found_population(watched.light)) == rests
    assert_same_population(watched.thorough, watched.reported["population"])


def test_corrections_are_taken():
    corrections = {"population.variable": "before", "population.fitness": "born"}
    evidence = evolve("Objects", corrections=corrections).light
    assert max(fitness for _, fitness in found_population(evidence)) == 3

    evidence = evolve("Objects", corrections={"population.variable": NOTHING}).light
    assert found_population(evidence) is None
    assert "now" in evidence.found[0].roles[0].choices


def test_survivors_that_are_all_alike_come_before_their_offspring():
    watched = evolve("PlusInPreparation", tick="prepare")
    assert_same_population(watched.thorough, watched.reported["population"])
    assert roles_of(watched.thorough)["population.better"] == "lower"
