"""The sample MCTS, its selection rule and the Non-Defeat Policy."""

from math import log, sqrt

import pytest

from tickscope import Action, Outcome
from tickscope.agents.views import ActionValues, Tree

from .playground import OPEN_ROOM, Seat, level

SEEDS = range(10)

BUSY = """
    wwwwwww
    w.c.b.w
    wcA..cw
    w..x..w
    wwwwwww
"""


def nodes_of(root):
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        waiting += [(child, depth + 1) for child in node.children]


@pytest.mark.parametrize("spec", ["mcts", "mcts-raa-ndp", "mcts-delta", "mcts-heuristic", "olets"])
@pytest.mark.parametrize("seed", range(3))
def test_it_walks_between_the_pits_to_the_goal(spec, seed):
    seat = Seat(spec, level("xxxxx\nxA.xx\nxx.Gx\nxxxxx"), "1000calls", seed)
    seat.play(30)
    assert seat.state.outcome is Outcome.WIN


def test_it_prefers_the_side_with_the_coins():
    seat = Seat("mcts:depth=3", level("wwwwwwwww\nw...Acccw\nwwwwwwwww"))
    assert seat.decide().action is Action.RIGHT
    assert seat.reason == "the most visited of 4 actions"


def test_the_depth_counts_from_the_root():
    seat = Seat("mcts:depth=3", level(OPEN_ROOM), "400iterations")
    assert seat.decide().calls == 400 * 3
    assert max(depth for _, depth in nodes_of(seat.agent.root)) == 3


def test_each_iteration_adds_one_node_and_the_visits_add_up():
    seat = Seat("mcts", level(OPEN_ROOM), "100iterations")
    seat.decide()
    root = seat.agent.root
    assert len(list(nodes_of(root))) == 1 + 100
    assert root.visits == sum(child.visits for child in root.children) == 100
    for node, depth in nodes_of(root):
        assert not depth or node.visits == 1 + sum(child.visits for child in node.children)


def test_when_all_are_visited_alike_the_best_mean_decides():
    for seed in SEEDS:
        seat = Seat("mcts:depth=1", level("...\ncA.\n..."), "4iterations", seed)
        assert seat.decide().action is Action.LEFT
        assert seat.reason == "the best mean of 4 actions that tie for the most visits"


def test_with_nothing_to_go_by_no_action_is_favoured():
    seats = [
        Seat("mcts:depth=2", level("...\n.A.\n..."), "9iterations", seed) for seed in range(200)
    ]
    choices = [seat.decide().action for seat in seats]
    assert all(30 < choices.count(action) < 70 for action in seats[0].state.actions)
    assert "by luck" in seats[0].reason


def test_ucb_scales_by_the_least_and_greatest_return_of_the_parent():
    seat = Seat("mcts:depth=1", level("...\ncA.\n.x."), "20iterations")
    seat.decide()
    root = seat.agent.root
    coin, pit = root.child_for(Action.LEFT), root.child_for(Action.DOWN)
    assert (root.low, root.high) == (-1e7, 1)
    assert seat.agent.ucb_terms(root, pit)["value"] == 0
    assert seat.agent.ucb_terms(root, coin) == pytest.approx(
        {"value": 1, "exploration": sqrt(2) * sqrt(log(21) / coin.visits)}
    )


@pytest.mark.parametrize("spec", ["mcts", "mcts-delta", "mcts-fields", "olets:randomness=0"])
def test_the_terms_shown_add_up_to_the_score_that_selects(spec):
    seat = Seat(spec, level(BUSY), "1000calls")
    seat.play(3)
    tree = seat.view(Tree)
    waiting, checked = [tree.root], 0
    while waiting:
        link = waiting.pop()
        children = list(tree.describe(link).children)
        waiting += children
        if len(children) == 4:
            shown = {each[1]: sum(tree.describe(each).terms.values()) for each in children}
            assert shown[seat.agent.best_child(link[1])] == pytest.approx(max(shown.values()))
            checked += 1
    assert checked > 10


# The bat can step into the gap just as the avatar does, but only that way leads to the goal.
GAMBLE = """
    wwwwww
    wwwbww
    wxA.Gw
    wwwwww
"""


def test_plain_mcts_takes_a_gamble_that_ndp_refuses():
    drawing = GAMBLE.replace("wxA", "wwA")
    for seed in SEEDS:
        plain = Seat("mcts:depth=2", level(drawing), "2000calls", seed)
        assert plain.decide().action is Action.RIGHT
        assert plain.reason.endswith("though it can lose at once")
        assert not plain.view(ActionValues).overruled

        careful = Seat("mcts:depth=2,ndp=true", level(drawing), "2000calls", seed)
        assert careful.decide().action is not Action.RIGHT
        assert careful.view(ActionValues).overruled
        assert careful.reason.endswith("a more visited one can lose at once")


@pytest.mark.parametrize("spec", ["mcts-ndp", "mcts-raa-ndp", "mcts-delta:ndp=true"])
def test_ndp_never_plays_a_marked_action_while_there_is_another(spec):
    marks_seen = 0
    for seed in SEEDS:
        seat = Seat(spec, level(BUSY, seed=seed), "100calls", seed)
        while not seat.state.outcome and seat.state.tick < 30:
            action = seat.step().action
            marked = {each.action for each in seat.view(ActionValues).values if each.marked}
            assert action not in marked or len(marked) == 4
            marks_seen += len(marked)
    assert marks_seen > 20


def test_marks_change_the_choice_but_not_the_search():
    plain, careful = (Seat(spec, level(GAMBLE)) for spec in ("mcts", "mcts-ndp"))
    plain.decide()
    careful.decide()
    assert plain.view(ActionValues).values == careful.view(ActionValues).values


def test_only_a_loss_right_after_the_first_move_leaves_a_mark():
    seat = Seat("mcts-ndp", level("wwwwww\nwxA.xw\nwwwwww"))
    seat.decide()
    root = seat.agent.root
    assert [node for node, _ in nodes_of(root) if node.lost_at_once] == [
        root.child_for(Action.LEFT)
    ]
    assert root.child_for(Action.RIGHT).deaths > 0


def test_when_all_are_marked_the_ordinary_rule_holds():
    plain, careful = (Seat(spec, level(".x.\nxAx\n.x.")) for spec in ("mcts", "mcts-ndp"))
    assert careful.decide().action is plain.decide().action
    assert careful.reason.endswith("though each can lose at once")
