"""Risks, and what is made of them."""

import pytest

from tickscope import Action
from tickscope.agents.champion.guard import Guard
from tickscope.agents.champion.risk_policy import RiskPolicy, tolerance_for

from ..playground import budget_of
from .yard import DEAD_END, seen

NIL, UP, LEFT, DOWN, RIGHT, USE = Action


def sampled(state, samples=200):
    guard = Guard(state, 1)
    for action in (NIL, *state.actions):
        for _ in range(samples):
            guard.sample(action)
    return guard


def test_a_pit_is_certain_and_needs_no_more_samples():
    guard = sampled(seen("wwwww\nw.Axw\nwwwww"), 3)
    assert [guard.risk(action) for action in (NIL, LEFT, RIGHT)] == [0, 0, 1]
    assert not guard.is_unsure


def test_a_win_is_no_harm():
    assert sampled(seen("AG"), 3).risk(RIGHT) == 0


def test_the_risk_beside_a_bat_is_the_chance_that_it_comes_this_way():
    state = seen("wwwwwwwwwwwwwwww\nw............Abw\nwwwwwwwwwwwwwwww")
    guard = sampled(state)
    assert guard.harm_at_once(NIL) == pytest.approx(1 / 4, abs=0.04)
    assert guard.risk(LEFT) < 0.01
    assert guard.is_unsure


def test_a_dead_end_is_risky_though_nothing_happens_at_once():
    state = seen(DEAD_END)
    state.advance(NIL)
    guard = sampled(state, 10)
    assert guard.harm_at_once(LEFT) == 0
    assert guard.harm_later(LEFT) == pytest.approx(0.8**4)
    assert guard.risk(UP) == 0


def test_a_danger_two_ticks_away_is_not_lost_by_trying_again():
    """In a niche there is no escape, so the bat's one chance in sixteen must show."""
    guard = sampled(seen("wwwwwwwwwwwwwwww\nwA.b...........w\nwwwwwwwwwwwwwwww"))
    assert guard.harm_at_once(NIL) == 0
    assert guard.harm_later(NIL) > 0.8 / 16


def test_a_wound_counts_by_the_part_of_the_health_that_it_takes():
    risks = [
        sampled(seen(".At.", avatar=f"MovingAvatar healthPoints={health}"), 2).harm_at_once(RIGHT)
        for health in (1, 2, 10)
    ]
    assert risks == pytest.approx([1, 0.25, 0.05])


def test_a_narrow_escape_is_found_when_the_plan_points_to_it():
    """Without the hint the search gives up, and its doubt would veto the only good move."""
    rows = ["w" * 16, *["w" + "." * 14 + "w"] * 3, "w" * 16]
    rows[2] = "w.A........G...w"
    state = seen("\n".join(rows), timeout=8)
    unaided, aided = Guard(state, 1), Guard(state, 1)
    aided.suggest(bytes([RIGHT] * 9))
    for guard in (unaided, aided):
        guard.sample(RIGHT)
    assert unaided.risk(RIGHT) > 0.01
    assert aided.risk(RIGHT) == 0


def test_only_actions_can_be_asked_about():
    with pytest.raises(ValueError, match="not an Action"):
        Guard(seen("A"), 1).risk(6)


CROSSING = "wwwwwwwwwwwwwwww\nw...........A.bw\nwwwwwwwwwwwwwwww"


def test_a_glance_rules_out_the_fatal_actions():
    risk_policy = RiskPolicy(seen("wwww\nxA.w\nwwww"), 1, tolerance_for())
    risk_policy.glance(budget_of("1iterations"))
    assert set(risk_policy.allowed()) == {NIL, UP, DOWN, RIGHT}


def test_the_best_rated_action_loses_its_place_when_the_last_samples_show_a_risk():
    risk_policy = RiskPolicy(seen(CROSSING), 1, tolerance_for())
    ratings = {RIGHT: 2, LEFT: 1}
    assert risk_policy.favourite(ratings) == RIGHT
    assert risk_policy.confirm(ratings, budget_of("30iterations"), 1) == LEFT


def test_being_held_up_makes_it_bolder():
    bold = RiskPolicy(seen(CROSSING), 1, tolerance_for(held_up=1900))
    assert bold.confirm({RIGHT: 2, LEFT: 1}, budget_of("100iterations"), 1) == RIGHT
