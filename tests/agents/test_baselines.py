"""The agents that do not search, or only for one tick."""

from tickscope import Action
from tickscope.agents.views import ActionValues

from .playground import OPEN_ROOM, Seat, level


def lookahead_values(drawing):
    seat = Seat("lookahead", level(drawing))
    decision = seat.decide()
    assert decision.calls == 4
    return decision.action, {each.action: each.value for each in seat.view(ActionValues).values}


def test_do_nothing_does_nothing():
    decisions = Seat("do-nothing", level("AG")).play(5)
    assert [(each.action, each.calls) for each in decisions] == [(Action.NIL, 0)] * 5


def test_random_draws_evenly_from_the_avatar_s_actions():
    seat = Seat("random", level(OPEN_ROOM))
    actions = [seat.decide(luck=luck).action for luck in range(1000)]
    assert set(actions) == set(seat.state.actions)
    assert all(200 < actions.count(action) < 300 for action in seat.state.actions)


def test_lookahead_takes_a_win_and_shuns_a_loss():
    action, values = lookahead_values(".G.\ncA.\n.x.")
    assert action is Action.UP
    assert values[Action.UP] >= 1e15
    assert values[Action.DOWN] == -999_999_999


def test_lookahead_heads_for_a_portal_before_all_else():
    action, values = lookahead_values("s.....\ncA...G\n......")
    assert action is Action.RIGHT
    assert values[Action.RIGHT] == -10 * 30**2


def test_without_portals_it_heads_for_a_character():
    action, values = lookahead_values("......\n.A...s\n......")
    assert action is Action.RIGHT
    assert values[Action.RIGHT] == -100 - 30**2 / 100


def test_with_neither_it_goes_by_the_score():
    action, values = lookahead_values("...\ncA.\n...")
    assert action is Action.LEFT
    assert sorted(values.values()) == [0, 0, 0, 1]
