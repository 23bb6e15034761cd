"""The knowledge base, and the Explorer that fills it."""

from random import Random

from tickscope import Action
from tickscope.agents.astar.explorer import Explorer
from tickscope.agents.knowledge import KnowledgeBase

from .playground import budget_of, itype_of, level

CROSSROADS = ".G.\ncAw\n.x."


def taught(state, *actions):
    """What comes of trying each action from the same state."""
    knowledge = KnowledgeBase()
    knowledge.notice_background(state)
    for action in actions:
        knowledge.advance(state.copy(), action)
    return knowledge


def test_it_learns_what_wins_scores_blocks_and_loses():
    state = level(CROSSROADS)
    assert sorted(taught(state, *state.actions).table().rows) == [
        ("coin", False, True, False, False),
        ("goal", True, False, False, False),
        ("pit", False, False, False, True),
        ("wall", False, False, True, False),
    ]


def test_it_forgets_all_but_what_wins():
    state = level(CROSSROADS)
    knowledge = taught(state, *state.actions)
    knowledge.forget()
    assert knowledge.table().rows == [("goal", True, False, False, False)]


def test_a_type_that_is_touched_for_nothing_no_longer_counts_as_scoring():
    state = level(CROSSROADS)
    knowledge = KnowledgeBase(scoring={itype_of(state, "wall")})
    knowledge.advance(state, Action.RIGHT)
    assert not knowledge.scoring


def test_a_tick_spent_on_turning_is_not_taken_for_a_block():
    state = level(CROSSROADS, "OrientedAvatar")
    knowledge = taught(state)
    knowledge.advance(state, Action.LEFT)
    assert state.avatar.cell == (1, 1)
    assert not knowledge.blocking


def test_with_two_sprites_ahead_neither_is_blamed():
    state = level(CROSSROADS)
    knowledge = KnowledgeBase()  # It has not noticed the floor under the wall.
    knowledge.advance(state, Action.RIGHT)
    assert not knowledge.blocking


def test_a_winning_type_outranks_a_scoring_one_which_must_be_present():
    state = level(CROSSROADS)
    assert taught(state, *state.actions).pick_target(state, Random(1)) == itype_of(state, "goal")
    knowledge = taught(state, Action.LEFT)
    assert knowledge.pick_target(state, Random(1)) == itype_of(state, "coin")
    state.advance(Action.LEFT)
    assert knowledge.pick_target(state, Random(1)) is None


SCATTERED = """
    wwwwwwwwwwww
    wA...w....cw
    w....w.x...w
    w.c........w
    w.........Gw
    wwwwwwwwwwww
"""


def test_the_explorer_aims_at_the_nearest_of_each_type_but_floor_and_avatar():
    state = level(SCATTERED)
    targets = Explorer(taught(state)).targets(state)
    cells = {target.sprite.type: target.sprite.cell for target in targets}
    assert sorted(cells) == ["coin", "goal", "pit", "wall"]
    assert cells["coin"] == (2, 3)


def test_the_explorer_learns_of_far_off_things_and_leaves_the_state_alone():
    state, knowledge = level(SCATTERED), KnowledgeBase()
    Explorer(knowledge).explore(state, budget_of("300iterations"), Random(1))
    assert knowledge.winning == {itype_of(state, "goal")}
    assert knowledge.scoring == {itype_of(state, "coin")}
    assert knowledge.blocking == {itype_of(state, "wall")}
    assert knowledge.losing == {itype_of(state, "pit")}
    assert state.tick == 0


def test_with_nothing_to_probe_the_explorer_spends_nothing():
    budget = budget_of("300iterations")
    Explorer(KnowledgeBase()).explore(level("...\n.A."), budget, Random(1))
    assert budget.iterations == 0


def test_an_avatar_between_cells_does_not_blame_what_lies_beside_a_wall():
    state = level("cw\nA.", "MovingAvatar speed=0.5")
    state.advance(Action.RIGHT)
    assert not taught(state, Action.UP).blocking


def test_an_avatar_between_cells_still_learns_of_a_wall():
    state = level(".w\nA.", "MovingAvatar speed=0.5")
    state.advance(Action.RIGHT)
    assert taught(state, Action.UP).blocking == {itype_of(state, "wall")}


def test_waiting_for_a_cooldown_is_not_taken_for_a_block():
    state = level("A.c", "MovingAvatar cooldown=3")
    knowledge = taught(state)
    while state.avatar.cell != (2, 0):
        knowledge.advance(state, Action.RIGHT)
    assert state.tick > 2
    assert not knowledge.blocking
