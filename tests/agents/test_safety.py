"""The three safety strategies, and the stay-alive agents that are made of them."""

import pytest

from tickscope import Action
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.safety import make_safety
from tickscope.agents.views import Marks
from tickscope.engine import SimulationContext

from .playground import Seat, itype_of, level


def judge(strategy, state, samples=5, **known):
    """The actions that a strategy passes, and how many calls it takes to test them all."""
    knowledge = KnowledgeBase(**{kind: {itype_of(state, name)} for kind, name in known.items()})
    knowledge.notice_background(state)
    safety = make_safety(strategy, samples, knowledge)
    context = SimulationContext()
    context.begin(1)
    own = state.for_agent(context)
    return {action for action in state.actions if safety.is_safe(own, action)}, context.calls


ALL = {Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT}


def test_advance_refuses_what_loses_and_stops_at_the_first_loss():
    assert judge("advance", level("...\nxA.\n...")) == (ALL - {Action.LEFT}, 3 * 5 + 1)


def test_more_samples_catch_a_danger_that_strikes_only_sometimes():
    state = level(".....\n.A.b.\n.....")
    assert judge("advance", state, samples=0) == (ALL, 0)
    assert judge("advance", state, samples=50)[0] == ALL - {Action.RIGHT}


def test_the_grid_refuses_what_ends_beside_a_danger_and_simulates_nothing():
    assert judge("grid", level(".....\n.A.b.\n.....")) == (ALL - {Action.RIGHT}, 0)
    assert judge("grid", level("..b\n.A.\n...")) == ({Action.LEFT, Action.DOWN}, 0)


@pytest.mark.parametrize("kind", ["blocking", "scoring", "winning"])
def test_to_the_grid_a_type_is_dangerous_until_it_is_known(kind):
    state = level("...\nwA.\n...")
    assert judge("grid", state)[0] == ALL - {Action.LEFT}
    assert judge("grid", state, **{kind: "wall"})[0] == ALL


def test_intelligent_simulates_only_where_the_grid_sees_danger():
    assert judge("intelligent", level(".....\n.A.x.\n.....")) == (ALL, 5)
    assert judge("intelligent", level("...\n.Ax\n...")) == (ALL - {Action.RIGHT}, 1)


PITS = """
    wwwwwwwww
    wx.....xw
    w.......w
    w...A...w
    w.......w
    wx..x..xw
    wwwwwwwww
"""


@pytest.mark.parametrize("spec", ["stay-alive", "stay-alive-grid", "stay-alive:safety=intelligent"])
def test_a_stay_alive_agent_roams_among_pits_and_lives(spec):
    seat = Seat(spec, level(PITS))
    assert {decision.action for decision in seat.play(300)} == ALL
    assert seat.state.outcome is None


def test_without_a_safety_test_it_falls_in():
    seat = Seat("stay-alive:safety=none", level(PITS))
    seat.play(300)
    assert seat.state.outcome == "loss"


def test_the_grid_agent_learns_beforehand_that_walls_are_harmless():
    seat = Seat("stay-alive-grid", level("wwwww\nwA.xw\nwwwww"))
    assert seat.decide().action not in (Action.NIL, Action.RIGHT)
    assert seat.view(Marks).cells == [(3, 1)]


@pytest.mark.parametrize("spec", ["stay-alive", "stay-alive-grid", "astar"])
def test_with_no_safe_move_it_stands_still(spec):
    seat = Seat(spec, level(".x.\nxAx\n.x."))
    assert seat.decide().action is Action.NIL
    assert seat.reason == "as every move is unsafe"
