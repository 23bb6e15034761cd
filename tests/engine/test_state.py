"""The public face of a state."""

import copy

import pytest

from support.scenes import Scene, observe
from tickscope.engine import Action, Category, InputError, RolloutPolicy, SimulationContext

WANDERERS = Scene("A../.x./...", sprites="x > RandomNPC")
SHOOTER = Scene(
    "Ag.b",
    "gem avatar > collectResource scoreChange=2\nbox dart > killBoth\navatar EOS > killSprite",
    "avatar > ShootAvatar stype=dart",
    "SpriteCounter stype=avatar",
)


def future(state, ticks=20):
    state.follow([Action.NIL] * ticks)
    return state.sprites()


@pytest.mark.parametrize("duplicate", [lambda state: state.clone(), copy.copy, copy.deepcopy])
def test_a_clone_meets_the_same_luck(duplicate):
    state = WANDERERS.play("--")
    twin = duplicate(state)
    assert future(twin) == future(state)


def test_a_copy_has_the_same_position_and_fresh_luck():
    state = WANDERERS.play("--")
    copies = [state.copy() for _ in range(10)]
    assert all(twin.sprites() == state.sprites() and twin.tick == 2 for twin in copies)
    assert len({tuple(future(twin)) for twin in copies}) > 5


def test_copies_repeat_with_the_seed():
    first, second = (WANDERERS.play(seed=7).copy() for _ in range(2))
    assert future(first) == future(second)


def test_a_state_outlives_its_game():
    state = WANDERERS.game().start()
    assert state.rollout(10) == state.tick == 10


def test_a_rollout_stops_at_the_end():
    state = Scene("A", endings="Timeout limit=3").play()
    assert (state.rollout(10), state.rollout(10), state.outcome) == (4, 0, "loss")


def test_a_rollout_is_uniform_over_the_avatars_actions():
    state, steps = Scene("A").play(), []
    state.rollout(2000, steps=steps)
    played = [step.action for step in steps]
    assert set(played) == set(state.actions)
    assert all(430 < played.count(action) < 570 for action in state.actions)


def test_a_policy_weights_the_next_action():
    onwards = {action: {other: other == action for other in Action} for action in Action}
    state, steps = Scene("A").play(), []
    state.rollout(30, RolloutPolicy(onwards), steps)
    assert {step.action for step in steps} == {state.last_action}
    assert steps[-1].avatar == state.avatar


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf")])
def test_a_policy_refuses_a_senseless_weight(weight):
    with pytest.raises(ValueError, match="weight"):
        RolloutPolicy({Action.UP: {Action.UP: weight}})


def test_an_action_that_the_avatar_lacks_is_nil():
    assert Scene("A").play("!").last_action is Action.NIL


@pytest.mark.parametrize("number", [-1, 6, 99])
def test_a_number_that_is_no_action_is_refused(number):
    with pytest.raises(ValueError, match="not an Action"):
        Scene("A").play().advance(number)


def test_nothing_changes_after_the_end():
    state = SHOOTER.play("UU")
    before = (state.tick, state.score, state.last_action, state.sprites())
    state.advance(Action.DOWN)
    assert state.outcome == "loss"
    assert (state.tick, state.score, state.last_action, state.sprites()) == before


def test_a_dead_avatar_stays_where_it_died_and_its_killer_is_named():
    scene = Scene("..../..../..Ap", "avatar pad > killSprite", endings="SpriteCounter stype=avatar")
    state = scene.play()
    (execution,) = state.trace(Action.RIGHT)
    assert (state.avatar.cell, state.avatar.alive, state.ending) == ((3, 2), False, 0)
    assert execution.avatar_dead
    assert scene.game().description.rules[execution.rule].effect_name == "killSprite"


def test_a_sprite_is_a_snapshot():
    state = SHOOTER.play()
    before = state.avatar
    state.advance(Action.RIGHT)
    assert (before.cell, before.resources) == ((0, 0), {})
    assert (state.avatar.cell, state.avatar.resources, state.reward) == ((1, 0), {"gem": 1}, 2)


def test_events_are_those_of_the_last_step():
    state = SHOOTER.play("R")
    (pickup,) = state.events
    assert (pickup.active_type, pickup.passive_type, pickup.from_avatar) == ("avatar", "gem", False)
    assert state.copy().events == [pickup]
    state.advance(Action.USE)
    assert state.events == []
    state.advance(Action.NIL)
    (hit,) = state.events
    assert (hit.active_type, hit.passive_type, hit.from_avatar) == ("dart", "box", True)


def test_at_includes_sprites_part_of_the_way_in():
    state = Scene("dpA", sprites="dart > Missile orientation=RIGHT speed=0.5").play("--")
    types = [{sprite.type for sprite in state.at(column, 0)} for column in range(-1, 4)]
    assert types == [set(), {"dart"}, {"dart", "pad"}, {"avatar"}, set()]


def test_sprites_can_be_chosen_counted_and_found():
    state = Scene("b.Ab/g...").play()
    (gem,) = state.sprites(category=Category.RESOURCE)
    box = next(sprite for sprite in state.sprites() if sprite.type == "box")
    assert state.sprites(itype=gem.itype) == [gem]
    assert (state.count(box.itype), state.nearest(box.itype).cell) == (2, (3, 0))
    assert (state.count(999), state.nearest(-1)) == (0, None)


def test_hidden_sprites_are_shown_only_on_request():
    state = Scene("A.").play()
    assert [sprite.type for sprite in state.sprites()] == ["avatar"]
    assert state.at(1, 0) == []
    assert observe(state, "floor") == [(10, 0)]


def test_an_agents_states_refuse_what_a_player_cannot_see():
    given = Scene("A.").play().for_agent(SimulationContext())
    for state in (given, given.copy(), given.clone(), copy.deepcopy(given)):
        with pytest.raises(PermissionError):
            state.sprites(hidden=True)
        with pytest.raises(PermissionError):
            state.trace(Action.NIL)


def test_the_model_counts_the_advances_of_all_copies():
    context = SimulationContext()
    given = WANDERERS.play().for_agent(context)
    given.copy().rollout(10)
    given.clone().advance(Action.UP)
    assert context.calls == 11


def test_a_missing_level_lists_those_that_exist():
    with pytest.raises(InputError, match=r"no level 3\. It has: 0"):
        WANDERERS.game().start(3)
