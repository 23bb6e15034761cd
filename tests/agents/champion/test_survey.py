"""What the champion finds out by doing nothing, and what it takes for progress."""

import pytest

from tickscope import Action
from tickscope.agents.champion.survey import Survey, cell_number, outcome_after, position_key

from .yard import SWORDSMAN, after, knowledge_of, names, seen, start, surveyed

LEFT, RIGHT, USE, NIL = Action.LEFT, Action.RIGHT, Action.USE, Action.NIL


def test_a_world_of_boxes_is_still_until_the_end():
    survey = surveyed(seen("wA.o.xw", timeout=300))
    assert (survey.is_still, survey.rest.tick, survey.still_for) == (True, 0, 301)
    assert survey.moving == survey.vanishing == set()


def test_it_gives_no_verdict_before_it_has_seen_enough():
    survey = Survey(seen("wA.o.xw"))
    survey.run(50)
    assert survey.is_still is None
    assert not survey.is_complete


def test_a_world_that_settles_is_still_from_then_on():
    state = seen("wArw\nw..w\nw..w\nwwww")
    survey = surveyed(state)
    assert survey.is_still
    assert survey.rest.tick == 5  # A tick to start, and two cells at half a cell a tick.
    assert names(state, survey.moving) == {"rock"}


def test_a_world_with_traffic_moves():
    state = seen("wAw..<w")
    survey = surveyed(state)
    assert survey.is_still is False
    assert names(state, survey.moving) == {"car"}


def test_hidden_traffic_is_not_seen():
    assert surveyed(seen("wAw?.w")).is_still
    assert position_key(seen("wAw?.w")) == position_key(seen("wAw.?w"))


def test_a_key_tells_positions_apart_and_ignores_the_way_there():
    state = seen("w.A.o.w")
    assert position_key(after(state, [LEFT, RIGHT, NIL])) == position_key(state)
    assert position_key(after(state, [LEFT])) != position_key(state)
    assert position_key(after(state, [RIGHT, RIGHT, LEFT, LEFT])) != position_key(state)


def test_cells_are_counted_by_rows_and_off_the_board_is_none_of_them():
    state = seen("...\nA..")
    assert cell_number(state) == 3
    assert cell_number(after(state, [LEFT])) == -1


def test_a_trial_says_how_a_plan_ends():
    state = seen("xA.G")
    plans = [[RIGHT], [RIGHT, RIGHT], [LEFT, RIGHT]]
    assert [outcome_after(state, bytes(plan))[0] for plan in plans] == [None, "win", "loss"]
    assert outcome_after(state, bytes(plans[1]), calls_left=1) == (None, 1)


def gain(drawing, actions, **options):
    state = seen(drawing, **options)
    return knowledge_of(state).heuristic(state).between(state, after(state, actions))


def test_the_rarer_a_type_the_more_one_of_it_is_worth():
    point = 0.1
    assert gain("Acccc", [RIGHT]) == pytest.approx(point + 1 / 4)
    assert gain("Ac", [RIGHT]) == pytest.approx(point + 1)


def test_what_vanishes_by_itself_is_no_gain():
    assert gain("A.p", [NIL] * 30) == 0


def test_health_counts_for_more_when_it_is_low():
    losses = [gain("At", [RIGHT], avatar=f"MovingAvatar healthPoints={n}") for n in (2, 9)]
    assert losses[0] < losses[1] < 0


def test_it_loses_its_scruples_about_points_when_it_gets_none():
    state = start("A" + "u" * 20, avatar=SWORDSMAN)
    knowledge = knowledge_of(state)
    assert knowledge.heuristic(state).between(state, after(state, [USE])) < 0
    state.follow([NIL] * 100)
    knowledge.observe(state)
    assert knowledge.heuristic(state).between(state, after(state, [USE])) == pytest.approx(1 / 20)


def test_a_shot_under_way_does_not_teach_that_its_target_vanishes_by_itself():
    state = start("Auu", avatar=SWORDSMAN)
    knowledge = knowledge_of(state)
    [bush] = knowledge.weights()

    class Later:
        moving = vanishing = frozenset([bush])
        timed_out = False
        is_still = True

    knowledge.learn(Later)
    assert bush in knowledge.weights()


def test_places_lose_their_lure_until_something_new_is_in_hand():
    state = start("A.k")
    knowledge = knowledge_of(state)
    state.advance(RIGHT)
    knowledge.observe(state)
    assert knowledge.cell_bonus[0] == knowledge.cell_bonus[1] < knowledge.cell_bonus[2]
    state.advance(RIGHT)
    knowledge.observe(state)
    assert knowledge.cell_bonus[0] == knowledge.cell_bonus[1] > knowledge.cell_bonus[2]
