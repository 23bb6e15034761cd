"""The modified A*, and the heuristic agent around it."""

import pytest

from support.shared import SHARED, needs_shared
from tickscope import Action, Outcome, load_game
from tickscope.agents.astar.agent import MAX_MISSES
from tickscope.agents.astar.evidence import open_list
from tickscope.agents.astar.search import Search, target_of
from tickscope.agents.knowledge import KnowledgeBase
from tickscope.agents.views import ActionValues, OpenList

from .playground import Seat, budget_of, itype_of, level

MAZE = """
    wwwwwwwww
    wA..w..Gw
    www.w.www
    w...w...w
    w.wwwww.w
    w.......w
    wwwwwwwww
"""
MAZE_STEPS = 22

FIELD = "\n".join(["." * 21] * 6 + ["......A...........G.."] + ["." * 21] * 6)


def search_for_goal(state, knowledge=None, max_states=100, **options):
    target = target_of(state, itype_of(state, "goal"))
    return Search(state, target, knowledge or KnowledgeBase(), max_states=max_states, **options)


@pytest.mark.parametrize("spec", ["astar", "hr-tables", "ea-hybrid", "ea-hybrid-tables"])
def test_it_takes_the_shortest_way_through_a_maze(spec):
    seat = Seat(spec, level(MAZE))
    seat.decide()
    assert seat.reason == f"the first of {MAZE_STEPS} steps to the goal, which wins"
    assert len(seat.play(100)) == MAZE_STEPS
    assert seat.state.outcome is Outcome.WIN


def test_an_avatar_that_turns_before_it_moves_gets_through_too():
    seat = Seat("astar", level(MAZE, "OrientedAvatar"))
    seat.play(100)
    assert seat.state.outcome is Outcome.WIN


def test_with_nothing_that_wins_it_gathers_what_scores():
    seat = Seat("astar", level("wwwwwww\nwc.A..w\nw....cw\nwwwwwww"))
    seat.play(8)
    assert seat.state.score == 2
    seat.decide()
    assert "no target" in seat.reason


def test_what_wins_outranks_what_scores():
    seat = Seat("astar", level("wwwwwwww\nwcA...Gw\nwwwwwwww"))
    assert [decision.action for decision in seat.play(9)] == [Action.RIGHT] * 4


def test_greedy_order_expands_less_and_may_find_a_longer_way():
    drawing = """
        .........
        .wwwwwww.
        A......wG
        wwwww.ww.
        wwwww.ww.
        wwwww.ww.
        wwwww....
    """
    exact, greedy = search_for_goal(level(drawing)), search_for_goal(level(drawing), greedy=True)
    for search in (exact, greedy):
        search.run(budget_of("500iterations"))
        assert search.reached
    assert exact.best.g == 12
    assert greedy.best.g > exact.best.g


def test_a_long_open_list_loses_its_worse_half():
    search, budget = search_for_goal(level(FIELD), max_states=6), budget_of("1iterations")
    while not any(node.status == "halved" for node in search.nodes):
        assert len(search.open) <= 6
        search.expand(budget)
    kept = [search.priority(node) for node in search.nodes if node.status == "open"]
    dropped = [search.priority(node) for node in search.nodes if node.status == "halved"]
    assert len(kept) == len(search.open) == (len(kept) + len(dropped)) // 2
    assert max(kept) <= min(dropped)
    assert search.run(budget_of("100iterations")) is Action.RIGHT
    assert search.reached


def test_it_simulates_neither_the_way_back_nor_a_move_into_a_known_wall():
    seat = Seat("astar:samples=0", level("wwwwwwww\nwA....Gw\nwwwwwwww"))
    seat.state.advance(Action.NIL)  # At tick 0 it would forget the walls.
    assert seat.decide().calls == 5


def test_an_unsafe_first_move_is_dropped_and_shown_as_such():
    drawing = "wwwwww\nwwbwww\nwA..Gw\nw.ww.w\nw....w\nwwwwww"
    for seed in range(5):
        seat = Seat("astar:samples=50", level(drawing), seed=seed)
        assert seat.decide().action is Action.DOWN
        marked = [each.action for each in seat.view(ActionValues).values if each.marked]
        assert marked == [Action.RIGHT]


def walled_off():
    """A seat at which the agent knows that the goal wins, but cannot get to it."""
    seat = Seat("astar", level("wwwwwww\nwA..wGw\nwwwwwww"))
    goal = itype_of(seat.state, "goal")
    seat.agent.knowledge.winning.add(goal)
    seat.agent.knowledge.names[goal] = "goal"
    return seat


def test_with_no_route_it_says_so():
    seat = walled_off()
    assert seat.decide().action is Action.RIGHT
    assert seat.reason == "to get within 2 cells of the goal, which wins: no route was found"
    assert "no route" in seat.view(OpenList).note


def test_running_out_of_budget_is_not_called_having_no_route():
    seat = Seat("astar", level(MAZE))
    seat.limit = seat.limit.parse("3iterations")
    seat.decide()
    assert seat.reason.endswith("the budget ran out")


def test_a_target_is_drawn_anew_after_fifteen_misses():
    seat = walled_off()
    seat.play(MAX_MISSES)
    assert seat.agent.misses == 15
    seat.step()
    assert seat.agent.misses == 1


def test_it_forgets_what_scores_every_twentieth_tick():
    seat = Seat("astar", level("A" + "c" * 45))
    exploring = [tick for tick, each in enumerate(seat.play(42)) if "explore" in dict(each.counts)]
    assert exploring == [0, 20, 40]


def test_the_open_list_is_shown_in_the_order_in_which_it_is_taken():
    seat = Seat("astar", level(FIELD))
    seat.limit = seat.limit.parse("5iterations")
    seat.decide()
    waiting = [entry for entry in seat.view(OpenList).entries if entry.status == "open"]
    assert [entry.f for entry in waiting] == sorted(entry.g + entry.h for entry in waiting)
    search = seat.agent.search
    search.expand(budget_of("1iterations"))
    assert next(node for node in search.nodes if node.path == waiting[0].path).status == "expanded"


def test_the_start_is_listed_first_as_open_and_then_as_closed():
    search = search_for_goal(level(FIELD))
    [start] = open_list(search, "Heading for").entries
    assert (start.path, start.g, start.h, start.f, start.status) == ((), 0, 12, 12, "open")
    search.run(budget_of("5iterations"))
    closed = [each for each in open_list(search, "").entries if each.status == "expanded"]
    assert len(closed) == search.expansions == 5
    assert (closed[-1].path, closed[-1].cell) == ((), (6, 6))


@pytest.mark.parametrize("sprite", ["coin", "statue"])
def test_the_ring_is_on_the_sprite_that_the_plan_leads_to(sprite):
    """The nearest one is walled in, so the search ends at the other."""
    state = level("wwwwwwwww\nw?wA...?w\nwwwwwwwww".replace("?", sprite[0]))
    target = target_of(state, itype_of(state, sprite))
    assert target.sprite.cell == (1, 1)
    search = Search(state, target, KnowledgeBase(), max_states=100)
    search.run(budget_of("50iterations"))
    assert search.best.avatar.cell == open_list(search, "").target == (7, 1)


def test_a_slow_avatar_takes_the_last_half_step_towards_a_known_wall():
    state = level("wwww\nw.Aw\nwGww\nwwww", "MovingAvatar speed=0.5")
    seat = Seat("astar", state)
    seat.play(3)
    assert seat.state.outcome is Outcome.WIN


@needs_shared
def test_on_pacman_only_walls_block_and_it_eats():
    seat = Seat("astar", load_game(SHARED / "gvgai/examples/gridphysics/pacman.txt").start(0, 1))
    seat.play(19)
    knowledge = seat.agent.knowledge
    assert [knowledge.names[itype] for itype in knowledge.blocking] == ["wall"]
    assert seat.state.score >= 8
