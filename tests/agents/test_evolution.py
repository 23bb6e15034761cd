"""Blank & Sander's EA and its variants, and the sample planners on the same loop."""

from random import Random

import pytest

from tickscope import Action, Outcome
from tickscope.agents.ea.plans import EvolvedPlan, crossed, offspring, summed_delta
from tickscope.agents.ea.switch import MODES, HeuristicSwitch, TieBreak
from tickscope.agents.views import ActionValues, OpenList, Population, Table

from .playground import OPEN_ROOM, Seat, level

UP, LEFT, DOWN, RIGHT = Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT


def fitness(drawing, *genes):
    start = level(drawing)
    end = start.copy()
    end.follow(genes)
    return summed_delta(start, end, len(genes))


@pytest.mark.parametrize("spec", ["ea", "ea-switch", "ea-detection", "rhea", "random-search"])
@pytest.mark.parametrize("seed", range(3))
def test_it_walks_between_the_pits_to_the_goal(spec, seed):
    seat = Seat(spec, level("xxxxx\nxA.xx\nxx.Gx\nxxxxx"), "3000calls", seed)
    seat.play(30)
    assert seat.state.outcome is Outcome.WIN


def test_an_ending_counts_for_each_gene_that_is_left():
    assert fitness("Acc.", RIGHT, RIGHT, RIGHT) == 2
    assert fitness("AcG.", RIGHT, RIGHT, RIGHT, RIGHT) == 1 + 3 * 10
    assert fitness("Ax..", RIGHT, RIGHT, RIGHT) == -30
    assert fitness("A..x", RIGHT, RIGHT, RIGHT) == -10


def test_crossover_takes_each_gene_from_either_parent_alike():
    child = crossed((UP,) * 1000, (DOWN,) * 1000, Random(1))
    assert set(child) == {UP, DOWN}
    assert child.count(UP) == pytest.approx(500, abs=50)


def test_seven_children_in_ten_are_mutants_with_half_of_their_genes_redrawn():
    pool, rng = [EvolvedPlan((UP,) * 10, "kept"), EvolvedPlan((DOWN,) * 10, "kept")], Random(1)
    children = [offspring(pool, [LEFT], 0.7, rng) for _ in range(2000)]
    mutants = [child for child in children if child.origin == "mutated"]
    assert len(mutants) / 2000 == pytest.approx(0.7, abs=0.03)
    redrawn = sum(child.genes.count(LEFT) for child in mutants)
    assert redrawn / len(mutants) == pytest.approx(5, abs=0.2)
    assert all(len(set(each.parents)) == 2 for each in children if each.origin == "crossed")


def test_elites_are_kept_so_that_fitness_climbs():
    seat = Seat("ea:sliding=false,length=12", level(OPEN_ROOM.replace(".", "c")), "30iterations")
    seat.decide()
    population = seat.view(Population)
    best = [best for best, _ in population.history]
    assert best == sorted(best)
    assert best[0] < best[-1]
    assert [each.origin for each in population.individuals].count("kept") == 5


def test_the_sliding_window_drops_the_first_gene_whatever_was_played():
    seat = Seat("ea:adaptive=false", level(OPEN_ROOM), "1iterations")
    seat.decide()
    before = [plan.genes for plan in seat.agent.plans]
    seat.state.advance(Action.NIL)
    seat.decide()
    assert [plan.genes[:-1] for plan in seat.agent.plans] == [genes[1:] for genes in before]


def test_the_plans_of_the_preparation_are_not_slid_before_the_first_tick():
    seat = Seat("ea", level(OPEN_ROOM), "1iterations")
    before = [plan.genes for plan in seat.agent.plans]
    seat.decide()
    assert [plan.genes for plan in seat.agent.plans] == before


def test_without_the_window_each_tick_has_new_plans():
    seat = Seat("ea:sliding=false", level(OPEN_ROOM), "1iterations")
    seat.play(2)
    assert {plan.origin for plan in seat.agent.plans} == {"random"}


@pytest.mark.parametrize(
    ("spec", "budget", "settles_at"),
    [
        ("ea", "1000calls", 20),  # The shortest for which 825 calls are under three generations.
        ("ea", "10000calls", 40),
        ("ea", "20calls", 2),
        ("ea:length=40", "1000calls", 29),  # The longest for which they are two.
        ("ea:adaptive=false", "1000calls", 6),
    ],
)
def test_the_length_adapts_a_step_a_tick_to_what_the_budget_allows(spec, budget, settles_at):
    seat = Seat(spec, level(OPEN_ROOM), budget)
    seat.step()
    assert abs(seat.agent.path_length - seat.agent.length) <= 1
    seat.play(40)
    assert {len(plan.genes) for plan in seat.agent.plans} == {settles_at}


def test_the_safety_test_refuses_the_gamble_that_the_fittest_plan_opens_with():
    gamble = "wwwwww\nwwwbww\nwwA.Gw\nwwwwww"
    for seed in range(5):
        assert Seat("ea:samples=0", level(gamble), "2000calls", seed).decide().action is RIGHT
        careful = Seat("ea:samples=50", level(gamble), "2000calls", seed)
        careful.decide()
        assert careful.agent.refused == [RIGHT]
        assert careful.view(Population).individuals[0].refused
        if any(plan.genes[0] is not RIGHT for plan in careful.agent.plans):
            assert careful.agent.choice.genes[0] is not RIGHT
            assert careful.view(ActionValues).overruled


def test_when_no_opening_is_safe_the_last_plan_is_played():
    seat = Seat("ea", level(".x.\nxAx\n.x."))
    assert seat.decide().action is seat.agent.plans[-1].genes[0]
    assert "unsafe" in seat.reason


LANDMARKS = """
    ...............s...............
    ...............................
    ...............................
    ...............................
    ...............................
    ...............................
    G..............A..............h
    ...............................
    ..............................l
"""


@pytest.mark.parametrize(
    ("mode", "heading"), [("portal", LEFT), ("second-portal", RIGHT), ("npc", UP)]
)
def test_each_mode_leads_equally_fit_plans_to_its_own_landmark(mode, heading):
    seat = Seat(f"ea:ties={mode},length=3,adaptive=false", level(LANDMARKS), "2000calls")
    assert [decision.action for decision in seat.play(3)] == [heading] * 3


def test_closeness_is_one_less_the_distance_over_the_level_s_size_and_a_jump_is_ten():
    def rating(*genes):
        start = level("G.Ah....l\n.........")
        end = start.copy()
        return TieBreak("portal", start).rate(end.route(genes), end, Random(1))

    assert rating(LEFT) == 1 - 1 / (9 + 2)
    assert rating(RIGHT) == 10


def test_the_bandit_tries_each_mode_and_then_favours_the_one_that_pays():
    switch, modes = HeuristicSwitch(ticks_a_turn=2), []
    for _ in range(60):
        modes.append(switch.mode_for_tick())
        switch.credit(1 if switch.mode == "npc" else 0)
    assert modes[:8] == [mode for mode in MODES for _ in range(2)]
    assert 0.6 < modes[8:].count("npc") / 52 < 1


def test_the_agent_switches_its_mode_on_time():
    seat = Seat("ea-switch:switch_every=3", level(LANDMARKS))
    seat.play(4)
    rows = seat.view(Table).rows
    assert [mode for mode, in_charge, *_ in rows if in_charge] == ["portal"]
    assert seat.agent.tie_break.mode == "portal"


def test_the_hybrid_evolves_while_it_knows_only_of_things_that_score():
    seat = Seat("ea-hybrid", level("c....\n..A.c"), "1000calls")
    assert [name for name, _ in seat.decide().counts] == ["", "explore", "evolve"]
    assert seat.agent.knowledge.scoring
    assert seat.view(Population).individuals
    assert seat.view(OpenList).note.startswith("The Explorer is probing")


def test_the_hybrid_hands_over_to_a_star_once_it_knows_what_wins():
    seat = Seat("ea-hybrid", level(LANDMARKS), "1000calls")
    decision = seat.decide()
    assert [name for name, _ in decision.counts] == ["", "explore", "search"]
    assert decision.action is LEFT
    assert not seat.view(Population).individuals


@pytest.mark.parametrize("spec", ["rhea", "random-search"])
def test_the_sample_planners_may_wait_and_do_not_rate_their_elite_again(spec):
    seat = Seat(spec, level(OPEN_ROOM), "3iterations")
    assert seat.decide().calls == (10 + 9 + 9) * 10
    assert any(Action.NIL in plan.genes for plan in seat.agent.plans)


def test_a_child_in_rhea_has_at_most_one_gene_that_neither_parent_has():
    seat = Seat("rhea:population=100", level(OPEN_ROOM), "2iterations")
    seat.decide()
    novelties = {
        sum(
            gene not in inherited
            for gene, *inherited in zip(plan.genes, *plan.parents, strict=True)
        )
        for plan in seat.agent.plans[1:]
    }
    assert novelties == {0, 1}


def test_random_search_keeps_the_earliest_of_the_best():
    short, long = (Seat("random-search", level(OPEN_ROOM), f"{n}iterations") for n in (1, 20))
    short.decide()
    long.decide()
    assert long.agent.choice.genes == short.agent.choice.genes


@pytest.mark.parametrize("spec", ["ea", "rhea"])
def test_a_plan_keeps_its_id_and_its_ancestry_for_as_long_as_it_lives(spec):
    known, kept_with_parents = {}, 0
    for generations in range(1, 7):
        seat = Seat(spec, level(OPEN_ROOM.replace(".", "c")), "2iterations")
        seat.step()
        seat.limit = seat.limit.parse(f"{generations}iterations")
        seat.decide()
        plans = seat.view(Population).individuals
        assert len({plan.id for plan in plans}) == len(plans)
        for plan in plans:
            facts = (plan.genes, plan.parents, plan.parent_ids, plan.birth)
            assert known.setdefault(plan.id, facts) == facts
            kept_with_parents += plan.origin == "kept" and bool(plan.parent_ids)
    for _, parents, parent_ids, _ in known.values():
        assert not parent_ids or parents == tuple(known[each][0] for each in parent_ids)
    assert kept_with_parents
