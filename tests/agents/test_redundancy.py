"""Redundant Action Avoidance: which pairs it finds, and how rollouts then behave."""

from itertools import pairwise

import pytest

from tickscope import Action, Game
from tickscope.agents.mcts.redundancy import chances_after, detect_redundancies
from tickscope.agents.views import Table

from .playground import OPEN_ROOM, Seat, level

UP, LEFT, DOWN, RIGHT, USE = Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT, Action.USE
REVERSES = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}

# The first tick costs a health point, and the second gives it back.
RECOVERING = """
BasicGame
    SpriteSet
        avatar > MovingAvatar healthPoints=5 limitHealthPoints=10
    InteractionSet
        avatar EOS > stepBack
        avatar TIME > subtractHealthPoints
        avatar TIME > addHealthPoints nextExecution=1 timer=1
    TerminationSet
        Timeout limit=100 win=False
"""


def test_a_step_back_is_redundant_by_position():
    found = detect_redundancies(level(OPEN_ROOM))
    assert found == {first: (second, "position") for first, second in REVERSES.items()}


def test_a_second_shot_that_does_not_come_is_redundant_by_execution():
    found = detect_redundancies(level(OPEN_ROOM, "FlakAvatar stype=shot"))
    assert found == {LEFT: (RIGHT, "position"), RIGHT: (LEFT, "position"), USE: (USE, "execution")}


def test_a_second_shot_that_does_come_is_not_redundant():
    assert USE not in detect_redundancies(level(OPEN_ROOM, "FlakAvatar stype=statue"))


def test_undoing_a_change_to_the_avatar_is_redundant_by_properties():
    found = detect_redundancies(Game.from_text(RECOVERING, "A").start())
    assert found == dict.fromkeys(REVERSES, (LEFT, "properties"))


def test_a_wall_beside_the_start_hides_a_pair():
    found = detect_redundancies(level("...\nwA.\n..."))
    assert set(found) == {UP, DOWN, RIGHT}


def test_an_avatar_that_turns_before_it_moves_has_no_pairs_by_position():
    found = detect_redundancies(level(OPEN_ROOM, "OrientedAvatar"))
    assert not found


def test_the_chances_are_the_paper_s():
    chances = chances_after(LEFT, list(REVERSES), 0.5)
    assert chances == pytest.approx(
        {LEFT: 0.125, UP: 0.2917, DOWN: 0.2917, RIGHT: 0.2917}, abs=1e-4
    )


@pytest.mark.parametrize("penalty", [0, 0.4, 0.5, 0.6, 1])
def test_the_agent_s_rollouts_reverse_at_the_rate_of_the_formula(penalty):
    seat = Seat(f"mcts:raa={penalty}", level(OPEN_ROOM), "4iterations")
    pairs = []
    for luck in range(600):
        seat.decide(record=True, luck=luck)
        context = seat.driver.context
        for end in context.simulation_ends():
            _expansion, *rollout = (Action(step[0]) for step in context.trail(end - 1))
            pairs += pairwise(rollout)
    assert len(pairs) == 600 * 4 * 8
    reversals = sum(REVERSES[first] is second for first, second in pairs)
    assert reversals / len(pairs) == pytest.approx((1 - penalty) / 4, abs=0.01)
    assert penalty < 1 or not reversals


def test_the_pairs_are_shown_with_their_chance():
    rows = Seat("mcts-raa", level(OPEN_ROOM)).view(Table).rows
    assert (LEFT, RIGHT, "walks back", 0.125) in rows
