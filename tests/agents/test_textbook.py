"""The textbook searches: their routes, their work, and what they do when the budget runs out."""

import random
from collections import deque

import pytest

from support.planted import Examiner
from support.shared import gvgai_game, needs_shared
from tickscope import Action, Game, load_game, play
from tickscope.agents.textbook import search
from tickscope.agents.textbook.heuristic import Manhattan
from tickscope.agents.views import Marks, Numbers, OpenList
from tickscope.arena.loading import load_preset

from .playground import OPEN_ROOM, RULES, Seat, level, shared_games

OPTIMAL = ["bfs", "dijkstra", "a-star", "ida-star"]
REAL_TIME = ["rta-star", "lrta-star"]
ALL = [*OPTIMAL, "dfs", *REAL_TIME]

POCKET = """
    wwwwwwww
    w......w
    w.www..w
    w..Aw.Gw
    wwwwwwww
"""


def shortest(state):
    """By a flood fill of the level's cells, with no forward model."""
    cells = {}
    for sprite in state.sprites():
        cells.setdefault(sprite.type, set()).add(sprite.cell)
    [goal] = cells.get("flag") or cells["exit"]
    barred = set().union(*(cells.get(name, ()) for name in ("hedge", "hole", "wall", "trap")))
    steps, queue = {state.avatar.cell: 0}, deque([state.avatar.cell])
    while queue:
        column, row = here = queue.popleft()
        for near in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
            if near not in steps and near not in barred:
                steps[near] = steps[here] + 1
                queue.append(near)
    return steps[goal]


def finished(name, state, budget=None):
    seat = Seat(name, state, budget or load_preset(name).info.budget)
    usual, seat.limit = seat.limit, seat.limit.for_first_move()
    seat.step()
    seat.limit = usual
    seat.play(2001)
    assert state.outcome == "win", name
    return seat


def race(game, number):
    figures = {}
    for name in ALL:
        seat = finished(name, game.start(number, 1))
        figures[name] = seat.view(Numbers).values
        assert figures[name]["moves made or planned"] == seat.state.tick
    least = shortest(game.start(number, 1))
    assert {figures[name]["moves made or planned"] for name in OPTIMAL} == {least}
    return figures


@pytest.mark.parametrize("number", range(5))
def test_all_win_the_maze_and_it_tells_them_apart(number):
    figures = race(load_game("hedgemaze"), number)
    expanded = {name: each["nodes expanded"] for name, each in figures.items()}
    assert expanded["a-star"] < expanded["bfs"] <= expanded["dijkstra"]
    assert expanded["a-star"] < expanded["ida-star"]
    assert figures["ida-star"]["largest open list"] <= figures["a-star"]["largest open list"]
    for name in ("dfs", *REAL_TIME):
        assert figures[name]["moves made or planned"] > figures["bfs"]["moves made or planned"]


@needs_shared
@pytest.mark.parametrize("number", range(5))
def test_all_win_gvgais_labyrinth(number):
    race(load_game(gvgai_game("labyrinth")), number)


def test_the_large_maze_through_play():
    game = load_game("hedgemaze")
    assert game.start(4).height >= 60
    recording = play(game, "a-star", level=4, explain=False)
    assert (recording.outcome, recording.ticks) == ("win", shortest(game.start(4)))


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("budget", ["1calls", "2calls", "7calls", "1iterations"])
def test_a_small_budget_makes_it_wait_but_changes_neither_route_nor_work(name, budget):
    seat = Seat(name, level(POCKET), budget)
    decisions = seat.play(1000)
    assert seat.state.outcome == "win"
    assert seat.view(Numbers) == finished(name, level(POCKET)).view(Numbers)
    if seat.limit.unit == "calls":
        assert max(decision.calls for decision in decisions) <= seat.limit.amount


@pytest.mark.parametrize("name", ALL)
def test_it_does_not_wait_where_the_world_moves(name):
    caged_bat = "wwwwwwwwwwwwww\nwA..........Gw\nwwwwwwwwwwwwww\n" + "wbbbbbbb.....w\n" + "w" * 14
    assert finished(name, level(caged_bat), "30calls").state.tick <= 13


@pytest.mark.parametrize("name", OPTIMAL)
def test_a_portal_that_leads_away_from_the_goal_is_taken_if_it_is_shorter(name):
    assert finished(name, level("wwwwwwwwwww\nwh.A....lGw\nwwwwwwwwwww")).state.tick == 3


# Each is a quicker win to the left, while the door lies in plain sight to the right.
SHORT_CUTS = {
    "another way to win": ("", "SpriteCounter stype=coin win=True"),
    "a switch that removes the goal": ("avatar coin > killAll stype=goal", ""),
    "a timer that does": ("avatar coin > addTimer timer=1 ftype=killAll stype=goal", ""),
    "an edge that wraps around": ("avatar EOS > wrapAround", ""),
}


@pytest.mark.parametrize("name", ["a-star", "ida-star", "dijkstra"])
@pytest.mark.parametrize("short_cut", SHORT_CUTS)
def test_the_route_is_shortest_whatever_the_rules(name, short_cut):
    rule, ending = SHORT_CUTS[short_cut]
    rules = RULES.format(avatar="OrientedAvatar", winning="SpriteCounter stype=goal win=True")
    rules = rules.replace(
        "    TerminationSet\n", f"        {rule}\n    TerminationSet\n        {ending}\n"
    )
    rules = rules.replace(
        "coin avatar > killSprite scoreChange=1", "" if rule else "coin avatar > killSprite"
    )
    game = Game.from_text(rules, "wwwwwwwwww\nc.A......G\nwwwwwwwwww")
    least = finished("bfs", game.start()).state.tick
    assert least < 7
    assert finished(name, game.start()).state.tick == least


def assert_h_is_a_lower_bound(state, steps):
    """It falls by at most 1 a move, unless a goal is touched, and no win comes from farther off."""
    h, moves = Manhattan(state), random.Random(1)
    for _ in range(steps if h.is_h else 0):
        before, future = h(state), state.copy()
        future.advance(moves.choice(state.actions))
        if before > 1:
            assert future.outcome != "win"
            assert future.outcome or h(future) >= before - 1
        state = state if future.outcome else future
    return h.is_h


@needs_shared
@pytest.mark.long
def test_h_is_a_lower_bound_in_gvgais_games():
    used = {
        path.stem
        for path in shared_games()
        if assert_h_is_a_lower_bound(load_game(path).start(), 2000)
    }
    assert {"bait", "labyrinth", "zelda"} <= used


def test_h_is_a_lower_bound_with_a_key_and_a_door():
    assert assert_h_is_a_lower_bound(load_game("crypt").start(), 500)


def test_it_says_when_it_does_without_h():
    seat = Seat("a-star", load_game("cargo").start(), "50calls")
    seat.step()
    view = seat.view(OpenList)
    assert "h is 0" in view.note
    assert {entry.h for entry in view.entries if entry.status == "open"} == {0}


@pytest.mark.parametrize("name", ALL)
def test_an_avatar_that_turns_before_it_moves(name):
    ticks = finished(name, level(POCKET, avatar="OrientedAvatar")).state.tick
    assert ticks == 15 if name in OPTIMAL else ticks >= 15


def test_a_forced_move_makes_it_plan_again():
    seat = Seat("a-star", level(POCKET))
    seat.play(2)
    seat.state.advance(Action.RIGHT)
    seat.play(20)
    assert (seat.state.outcome, seat.state.tick) == ("win", 13)


def test_a_search_that_fills_its_memory_stops_and_moves(monkeypatch):
    monkeypatch.setattr(search, "MAX_REACHED", 8)
    seat = Seat("bfs", level(POCKET))
    assert seat.step().action is Action.LEFT
    assert "limit on memory" in seat.view(OpenList).note


def test_a_greedy_search_takes_over_from_one_that_fills_its_memory(monkeypatch):
    monkeypatch.setattr(search, "MAX_REACHED", 60)
    seat = Seat("bfs", level(OPEN_ROOM.replace("A.........", "A........G")))
    seat.step()
    view = seat.view(OpenList)
    assert "greedy" in view.note
    assert list(view.best) == [Action.RIGHT] * 9


@pytest.mark.parametrize(("name", "learned"), [("rta-star", "∞"), ("lrta-star", "5")])
def test_what_is_learned_in_a_dead_end(name, learned):
    seat = Seat(name, level(POCKET))
    seat.step()
    assert seat.view(Marks).labels == {(3, 3): learned}
    view = seat.view(OpenList)
    assert (view.taken, view.waiting, list(view.closed)) == (1, 1, [(3, 3)])


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name == "ida-star" else pytest.mark.long) for name in ALL],
)
def test_review_finds_no_fault(name):
    with Examiner(name) as examiner:
        for game, budget in [("hedgemaze:0", "1000calls"), ("cargo:2", "100calls")]:
            assert examiner.diagnose(game, budget, 12).findings == []
