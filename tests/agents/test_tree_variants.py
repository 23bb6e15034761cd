"""Blank & Sander's MCTS, with its field tracker and its Explorer; and OLETS."""

from math import sqrt

import pytest

from tickscope import Action
from tickscope.agents.fields import FieldTracker
from tickscope.agents.views import Marks, OpenList, Table, Tree

from .playground import OPEN_ROOM, Seat, itype_of, level


def values_of(node):
    return {child.action: child.value for child in node.children}


def test_the_delta_heuristic_counts_from_the_root_and_gives_ten_for_an_ending():
    state = level("..G.\nAccc\n..x.")
    state.follow([Action.RIGHT, Action.RIGHT])
    seat = Seat("mcts-delta:depth=1", state)
    seat.decide()
    expected = {Action.UP: 10, Action.DOWN: -10, Action.RIGHT: 1, Action.LEFT: 0}
    assert state.score == 2
    assert values_of(seat.agent.root) == expected


def test_gamma_shrinks_a_reward_at_each_step_towards_the_root():
    seat = Seat("mcts-delta:gamma=0.5,reuse=false", level(OPEN_ROOM))
    agent = seat.agent
    for _ in range(3):
        agent.path.append(agent.path[-1].add_child(agent.actions, agent.rng))
    agent.back_up(8)
    assert [node.value for node in agent.path] == [1, 2, 4, 8]


def test_the_preparation_grows_the_first_tree():
    seat = Seat("mcts-delta", level(OPEN_ROOM), "10iterations")
    seat.decide()
    assert seat.agent.root.visits == 25 * 10 + 10


def test_reuse_follows_the_action_that_was_really_played():
    seat = Seat("mcts-delta", level(OPEN_ROOM), "10iterations")
    chosen = seat.decide().action
    forced = next(child for child in seat.agent.root.children if child.action is not chosen)
    visits = forced.visits
    seat.state.advance(forced.action)
    seat.decide()
    assert seat.agent.root is forced
    assert forced.visits == visits + 10


@pytest.mark.parametrize(("reuse", "played"), [(False, Action.LEFT), (True, Action.NIL)])
def test_the_tree_is_new_without_reuse_or_after_a_move_that_it_lacks(reuse, played):
    seat = Seat(f"mcts-delta:reuse={reuse}", level(OPEN_ROOM), "10iterations")
    seat.decide()
    seat.state.advance(played)
    seat.decide()
    assert seat.agent.root.visits == 10


def test_the_field_tracker_counts_visits_by_position_and_use():
    state, tracker = level(OPEN_ROOM, "FlakAvatar stype=shot"), FieldTracker()
    for action in (Action.NIL, Action.NIL, Action.NIL, Action.NIL, Action.USE):
        state.advance(action)
        tracker.visit(state)
    assert tracker.novelty(state) == sqrt(1 - 1 / 4)
    state.advance(Action.NIL)
    assert tracker.novelty(state) == 0
    state.advance(Action.LEFT)
    assert tracker.novelty(state) == 1
    assert tracker.marks().labels == {(15, 15): 5}


def test_the_field_tracker_spreads_the_agent_over_more_of_a_room():
    def places_visited(spec):
        seats = [Seat(spec, level(OPEN_ROOM), "200calls", seed) for seed in range(3)]
        for seat in seats:
            seat.play(60)
        return sum(len(seat.agent.fields.visits) for seat in seats)

    assert places_visited("mcts-fields") > 1.2 * places_visited("mcts-delta")


FAR_GOAL = "\n".join(["." * 14, ".A..........G.", "." * 14])


def test_the_explorer_s_target_breaks_a_tie_in_visits():
    # 22/40 of this steady budget is 45 iterations, which alone would never let four actions tie.
    even_searches = 0
    for seed in range(20):
        seat = Seat("mcts-heuristic:depth=2,shortening=0.1", level(FAR_GOAL), "82iterations", seed)
        decision = seat.decide()
        iterations = dict(decision.counts)["search"]
        assert 40 <= iterations <= 46
        if iterations % 4 == 0:
            even_searches += 1
            assert decision.action is Action.RIGHT
            assert seat.reason.startswith("the nearest to the goal of 4 actions")
    assert even_searches


def test_the_search_is_not_shortened_unless_asked():
    for seed in range(5):
        seat = Seat("mcts-heuristic-tables", level(FAR_GOAL), "80iterations", seed)
        assert dict(seat.decide().counts)["search"] == 44


def test_the_target_never_outweighs_the_visits():
    seat = Seat("mcts-heuristic:depth=1", level(FAR_GOAL.replace(".A", "cA")), "80iterations")
    assert seat.decide().action is Action.LEFT
    assert seat.agent.target.sprite.type == "goal"


def test_the_hybrid_learns_from_its_rollouts_and_shows_both_searches():
    seat = Seat("mcts-heuristic", level("ccc\ncAc\nccc"), "100calls")
    seat.decide()
    assert seat.view(Tree).root[1].visits
    assert seat.view(OpenList).entries
    seat.agent.knowledge.forget()
    seat.agent.evaluate(seat.state.copy())
    assert seat.agent.knowledge.scoring == {itype_of(seat.state, "coin")}
    assert seat.view(Table).rows == [("coin", False, True, False, False)]


def test_olets_rates_a_leaf_with_no_rollout():
    seat = Seat("olets", level(".G.\ncA.\n.x."), "4iterations")
    assert seat.decide().calls == 4
    expected = {Action.UP: 100, Action.DOWN: -2000 / 2**2, Action.LEFT: 1, Action.RIGHT: 0}
    assert values_of(seat.agent.root) == expected
    assert seat.reason.startswith("the highest total")


def test_olets_mixes_a_node_s_exits_with_its_best_child():
    seat = Seat("olets", level("wwwww\nwA.Gw\nwwxww\nwwwww"), "200iterations")
    assert seat.decide().action is Action.RIGHT
    node = seat.agent.root.child_for(Action.RIGHT)
    assert node.deaths > 0
    assert node.value == pytest.approx((1 - 1 / node.visits) * 100)


def test_olets_counts_a_reused_node_as_one_visit_of_its_mean():
    seat = Seat("olets", level("wwwwww\nwA.c.w\nwwwwww"), "200iterations")
    seat.decide()
    kept = seat.agent.root.child_for(Action.RIGHT)
    grandchild = kept.child_for(Action.RIGHT).children[0]
    mean = grandchild.total / grandchild.visits
    seat.state.advance(Action.RIGHT)
    seat.limit = seat.limit.parse("1iterations")
    assert seat.decide().calls == 1  # The first visit to a child of the root ends there.
    assert seat.agent.root is kept
    assert (grandchild.visits, grandchild.exits, grandchild.value) == (1, 1, mean)


def test_olets_s_taboo_carries_it_down_a_corridor_that_gives_no_reward():
    corridor = "\n".join(["w" * 22, "wA" + "." * 19 + "w", "w" * 22])
    seat = Seat("olets", level(corridor), "100iterations")
    assert {decision.action for decision in seat.play(17)} == {Action.RIGHT}
    assert len(seat.view(Marks).cells) == 15
