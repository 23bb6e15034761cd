"""The search over scenes, and the waiting for it."""

import random
from collections import deque
from textwrap import dedent

import pytest

from tickscope import Action
from tickscope.agents.champion.plan import ActionPlan
from tickscope.agents.champion.solver import Solver

from ..playground import Seat, budget_of
from .yard import SWORDSMAN, WAREHOUSE, after, knowledge_of, seen, start, surveyed

NIL, UP, LEFT, DOWN, RIGHT, USE = Action


def solver_for(state):
    return Solver(state, knowledge_of(state).heuristic(state))


def solved(state):
    solver = solver_for(state)
    solver.search(5_000_000)
    assert solver.is_done
    return solver


def can_be_won(state):
    """By plain breadth-first search, through the Python API."""

    def key(each):
        return frozenset((s.itype, s.x, s.y) for s in each.sprites() if s.type != "wall")

    known, queue = {key(state)}, deque([state])
    while queue:
        origin = queue.popleft()
        for child in (after(origin, [action]) for action in origin.actions):
            if child.outcome == "win":
                return True
            if not child.outcome and key(child) not in known:
                known.add(key(child))
                queue.append(child)
    return False


def random_warehouse(rng):
    cells = list("Aoow" + "." * 16)
    rng.shuffle(cells)
    rows = ["w" + "".join(cells[at : at + 5]) for at in range(0, 20, 5)]
    door = rng.randrange(4)
    rows = [row + ("xGw" if number == door else "www") for number, row in enumerate(rows)]
    return "\n".join(["w" * 9, *rows, "w" * 9])


def test_it_solves_exactly_the_puzzles_that_can_be_solved():
    verdicts = []
    for seed in range(40):
        state = seen(random_warehouse(random.Random(seed)))
        solver = solved(state)
        assert solver.solved == can_be_won(state), seed
        assert solver.solved == (after(state, solver.plan).outcome == "win"), seed
        verdicts.append(solver.solved)
    assert 5 < sum(verdicts) < 35


def test_being_stopped_and_started_changes_nothing_that_matters():
    at_once, by_steps = solved(seen(WAREHOUSE)), solver_for(seen(WAREHOUSE))
    while not by_steps.is_done:
        by_steps.search(7)
    assert (by_steps.plan, by_steps.size) == (at_once.plan, at_once.size)


def test_walking_about_makes_no_scenes():
    solver = solved(seen("wwwwwww\nwA....w\nw.....w\nwwwwwww"))
    assert (solver.size, solver.expansions) == (1, 1)


def test_nor_does_a_sword_that_hits_nothing():
    assert solved(seen("wwwwwww\nwA....w\nw.....w\nwwwwwww", avatar=SWORDSMAN)).size == 1


@pytest.mark.parametrize("avatar", ["MovingAvatar cooldown=3", "OrientedAvatar"])
def test_an_avatar_that_rests_or_turns_can_solve_it(avatar):
    state = seen(WAREHOUSE, avatar=avatar)
    assert after(state, solved(state).plan).outcome == "win"


def test_without_a_win_its_plan_is_the_most_progress():
    state = seen("wwwwwww\nwc.A.cw\nwwwwwww")
    assert after(state, solved(state).plan).score == 2


def test_it_offers_no_plan_that_there_is_no_time_for():
    solver = solver_for(seen("wwwwwwww\nwA....Gw\nwwwwwwww"))
    solver.horizon = 4
    solver.search(1000)
    assert (solver.is_done, solver.solved) == (True, False)


def test_its_open_list_is_in_order_and_leads_to_its_scenes():
    state = seen(WAREHOUSE)
    solver = solver_for(state)
    solver.search(600)
    waiting = solver.most_novel(8)
    assert len(waiting) == 8
    assert [order for _, order in waiting] == sorted(order for _, order in waiting)
    boxes = [frozenset(s.cell for s in after(state, p).sprites(itype="box")) for p, _ in waiting]
    assert frozenset(s.cell for s in state.sprites(itype="box")) not in boxes


def test_it_stands_still_until_it_has_the_whole_solution():
    seat = Seat("champion", start(WAREHOUSE), "100calls")
    actions = [decision.action for decision in seat.play(2000)]
    first_move = next(tick for tick, action in enumerate(actions) if action)
    assert seat.state.outcome == "win"
    assert first_move > 5
    assert NIL not in actions[first_move:]


def test_it_lets_things_settle_before_it_solves():
    shaft = ["wrwwwwwwwwwww", "w.wwwwwwwwwww", "w.wwwwwwwwwww", "w" * 13]
    seat = Seat("champion", start(dedent(WAREHOUSE) + "\n".join(shaft)), "100calls")
    while not seat.agent.plan.is_solution:
        assert seat.state.tick < 500
        seat.step()
    assert seat.agent.solving.survey.rest.tick > 0
    seat.play(200)
    assert seat.state.outcome == "win"


def test_it_thinks_for_half_of_the_time_at_most():
    hopeless = WAREHOUSE.replace("xxxG", "xxwG").replace("w..A.", "w.oA.")
    seat = Seat("champion", start(hopeless, timeout=240), "100calls")
    actions = [decision.action for decision in seat.play(2000)]
    assert next(tick for tick, action in enumerate(actions) if action) == 121


def test_it_does_not_wait_for_a_search_that_relies_on_luck():
    """The goats rest in their corners until they are chased, and then flee at random."""
    rows = [
        "w" * 12,
        "wg........gw",
        *["w..........w"] * 2,
        "w....A.....w",
        "wg........gw",
        "w" * 12,
    ]
    state = start("\n".join(rows))
    assert surveyed(state).is_still
    seat = Seat("champion", state, "500calls")
    assert any(decision.action for decision in seat.play(20))


def test_it_solves_again_when_the_user_moves_it():
    seat = Seat("champion", start(WAREHOUSE), "2000calls")
    seat.play(3)
    seat.state.advance(next(a for a in (UP, DOWN) if a != seat.decide().action))
    seat.play(200)
    assert seat.state.outcome == "win"


def test_a_plan_outlives_a_late_move_and_not_a_forced_one():
    plan = ActionPlan(bytes([LEFT, UP]), wins=True)
    assert plan.after(LEFT) == ActionPlan(bytes([UP]), wins=True)
    assert plan.after(NIL) == plan
    assert plan.after(DOWN) == ActionPlan()


def test_a_lucky_win_is_not_trusted():
    plan = ActionPlan(bytes([RIGHT] * 4), wins=True)
    for lurker, is_trusted in ((".", True), ("b", False)):
        state = seen(f"wwwwwww\nwA...Gw\nwww{lurker}www\nwwwwwww")
        assert bool(plan.check(state, budget_of("30iterations"), 150)) == is_trusted
