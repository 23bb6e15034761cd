"""Open lists and tables by cell are found as the agents say that they held them."""

import pytest
from finding.agents import used_plans
from finding.mazes import MAZES

from support.finding import AGENTS, watch
from tickscope.arena.evidence.models import ShownOpenList
from tickscope.arena.finders.found import NOTHING

SEARCHES = """BreadthFirst Anchura QueueOfPaths FlatIndexes LevelByLevel DepthFirst Dijkstra WithMaps
Overestimating Greedy Objects SortedDicts MinOfList MinOfDict GridOfNodes HandWrittenHeap Insorted
WrongWayRound WithForwardModel StatesOnly AfterFloodFill Turning Encyclopedia Replacing
TakenInTwoPlaces"""
TABLES = "Learning ByRowAndColumn ByText Lists Array Flat Nodes Visits Distances"


def searching(name, maze="wide", **options):
    return watch(f"open_lists.py:{name}", MAZES[maze], **options)


def open_list(evidence):
    assert not evidence.omissions
    return next((view for view in evidence.views if isinstance(view, ShownOpenList)), None)


def waiting(view):
    return [entry for entry in view.entries if entry.status == "open"]


def rounded(rows):
    return [(tuple(cell), *(each and round(each, 4) for each in rest)) for cell, *rest in rows]


def check(evidence, held, start):
    view = open_list(evidence)
    assert view, "no open list was found"
    roles = {role.name: role.chosen for role in evidence.found[0].roles}
    shown = rounded((each.cell, each.f, each.g, each.h) for each in waiting(view))
    expected = rounded(held["waiting"])
    if held.get("has_ties"):
        assert [row[1] for row in shown] == [row[1] for row in expected], roles
        shown, expected = sorted(shown), sorted(expected)
    assert shown == expected, roles
    assert view.taken == held["taken"]
    if held["closed"] is not None:
        assert sorted(view.closed) == list(map(tuple, held["closed"])), roles
    if held.get("path"):
        assert waiting(view)[0].path == held["path"]
    for entry in waiting(view) if held.get("has_paths") else ():
        assert entry.path is not None, roles
        steps = [start.avatar.cell, *(action.step for action in entry.path)]
        route = [start.avatar.cell, *start.clone().route(entry.path)]
        assert entry.cell in (route[-1], tuple(map(sum, zip(*steps, strict=True))))


@pytest.mark.parametrize("maze", MAZES)
@pytest.mark.parametrize("name", SEARCHES.split())
def test_a_search_is_shown_as_it_was_held_at_its_end_and_at_its_steps(name, maze):
    watched = searching(name, maze)
    check(watched.thorough, watched.reported, watched.state)
    # The last turn of a loop that is left with `return` is no step.
    assert watched.thorough.own_steps.count == watched.reported["taken"] - (name == "LevelByLevel")
    for step in (1, 2, 11):
        check(watched.at(step), watched.reports[step - 1], watched.state)
    assert [entry.cell for entry in open_list(watched.at(0)).entries] == [watched.state.avatar.cell]


@pytest.mark.parametrize("name", SEARCHES.split())
def test_what_is_shown_in_play_is_no_other_than_in_a_replay(name):
    watched = searching(name)
    light, thorough = open_list(watched.light), open_list(watched.thorough)
    assert light or name in ("LevelByLevel", "FlatIndexes")  # Only a replay follows a loop.
    if light:
        assert sorted(e.cell for e in waiting(light)) == sorted(e.cell for e in waiting(thorough))
        assert set(light.closed) <= {*thorough.closed, (12, 4)}
        for figure in "fgh":
            seen = [getattr(entry, figure) for entry in waiting(light)]
            if light.order == "taken" and any(seen):
                assert seen == [getattr(entry, figure) for entry in waiting(thorough)]


def roles_of(evidence):
    return {role.name: role for role in evidence.found[0].roles}


@pytest.mark.parametrize("maze", MAZES)
@pytest.mark.parametrize(
    ("name", "key"), [("Weighted", "len(moves) + 2 * rest"), ("GreedyWithPaths", "rest")]
)
def test_an_f_that_is_not_stored_is_right_or_else_is_asked_for(name, key, maze):
    watched = searching(name, maze)
    whole = roles_of(watched.thorough)
    assert (whole["g"].chosen, whole["h"].chosen) == ("len(moves)", "rest")
    assert key in whole["f"].choices
    if whole["f"].chosen != key:
        assert not whole["f"].is_sure
        assert whole["f"].chosen in ("rest", NOTHING)
    for step in (1, 3):
        assert roles_of(watched.at(step)) == whole
    corrected = searching(name, maze, corrections={"open_list.f": key})
    check(corrected.thorough, corrected.reported, corrected.state)
    check(corrected.at(2), corrected.reports[1], corrected.state)


@pytest.mark.parametrize("name", ["Objects", "SortedDicts", "Encyclopedia", "MinOfList"])
def test_the_first_steps_keep_the_fields_of_the_whole_decision(name):
    watched = searching(name)
    for step in (1, 2):
        assert roles_of(watched.at(step)) == roles_of(watched.thorough)


def test_a_menu_has_no_figure_twice_and_no_cell_made_of_one():
    roles = roles_of(searching("Objects").thorough)
    assert "the path's length" not in roles["g"].choices
    assert not any("*" in choice for choice in roles["cell"].choices)


def test_with_no_f_none_is_made_up_of_g_and_h():
    entries = open_list(searching("Objects", corrections={"open_list.f": NOTHING}).thorough).entries
    assert {(each.f, each.g is None, each.h is None) for each in entries} == {(None, False, False)}


@pytest.mark.parametrize("name", ["Buckets", "ParallelLists"])
def test_a_part_of_an_open_list_is_not_taken_for_the_whole(name):
    watched = searching(name)
    assert open_list(watched.thorough) is open_list(watched.light) is None


def test_a_step_shows_the_entry_just_taken_and_those_that_it_added():
    watched = searching("WithMaps")
    before, after = open_list(watched.at(6)), open_list(watched.at(7))
    [taken] = [entry for entry in after.entries if entry.fresh and entry.status != "open"]
    assert taken.cell == waiting(before)[0].cell
    added = {each.cell for each in waiting(after)} - {each.cell for each in waiting(before)}
    assert {each.cell for each in waiting(after) if each.fresh} == added != set()


def test_a_search_that_is_spread_over_ticks_keeps_its_closed_cells():
    watched = searching("OverTicks", tick=3)
    check(watched.thorough, watched.reported, watched.state)
    check(watched.at(2), watched.reports[1], watched.state)


def test_a_search_in_prepare_is_shown_there_and_its_plan_is_not_taken_for_one():
    watched = searching("InPrepare", tick="prepare")
    check(watched.thorough, watched.reported, watched.state)
    later = searching("InPrepare", tick=2)
    assert open_list(later.thorough) is open_list(later.light) is None


@pytest.mark.parametrize("maze", MAZES)
@pytest.mark.parametrize("name", ["Recursive", "IterativeDeepening", "SharedPath"])
def test_a_recursion_shows_its_calls(name, maze):
    watched = searching(name, maze)
    check(watched.thorough, watched.reported, watched.state)
    view = open_list(watched.at(9))
    calls = waiting(view)[::-1]
    assert (view.order, view.taken) == ("calls", 9)
    assert [each.g for each in calls] == list(range(len(calls))) != [0]
    route = watched.state.clone().route(calls[-1].path)
    assert [each.cell for each in calls] == [watched.state.avatar.cell, *route]


@pytest.mark.parametrize("tick", [0, 1, 4])
def test_other_lists_and_copies_of_the_level_are_left_alone(tick):
    watched = searching("Decoys", tick=tick)
    assert watched.thorough.found == watched.light.found == []


def test_a_correction_is_taken_and_a_dismissed_search_can_be_brought_back():
    corrected = searching("Greedy", corrections={"open_list.h": NOTHING}).thorough
    assert {entry.h for entry in open_list(corrected).entries} == {None}
    dismissed = searching("Greedy", corrections={"open_list.variable": NOTHING}).thorough
    assert open_list(dismissed) is None
    assert "waiting in Greedy.search()" in dismissed.found[0].roles[0].choices


def test_the_example_shows_its_target_and_its_plan():
    watched = watch(AGENTS.parents[2] / "examples" / "grid_astar.py", "crypt", tick=2)
    view = open_list(watched.thorough)
    assert view.target == view.route[-1] == watched.state.nearest("key").cell
    assert view.best[0] == watched.decision.action
    assert all(role.is_sure for role in watched.thorough.found[0].roles)


@pytest.mark.parametrize("tick", [1, 12])
@pytest.mark.parametrize("maze", MAZES)
@pytest.mark.parametrize("name", TABLES.split())
def test_a_table_by_cell_is_drawn_without_its_blanks(name, maze, tick):
    watched = watch(f"tables.py:{name}", MAZES[maze], tick=tick)
    assert not watched.light.omissions
    [marks] = watched.light.marks
    shown = sorted([x, y, float(text)] for x, y, text in marks.labels)
    is_sure = all(role.is_sure for role in watched.light.found[0].roles)
    assert shown == watched.reported["table"] or (not is_sure and (maze, tick) == ("square", 1))


@pytest.mark.parametrize("entry", ["States", "Cells", "Routes"])
@pytest.mark.parametrize("use", ["pop", "reverse_and_pop", "reverse", "delete"])
@pytest.mark.parametrize("maze", MAZES)
def test_a_goals_path_is_whole_though_the_agent_has_begun_to_use_it_up(entry, use, maze):
    watched = watch(using(entry, use), MAZES[maze], budget="5000calls")
    view = open_list(watched.thorough)
    goal = next(each for each in view.entries if each.status == "goal")
    path = watched.reported["path"]
    assert (goal.path, goal.g, goal.h) == (path, len(path), 0)


@pytest.mark.parametrize("use", ["pop", "reverse_and_pop"])
def test_a_goal_that_still_waits_keeps_its_path_in_play_too(use):
    watched = watch(using("GoalLeftWaiting", use), MAZES["wide"])
    for evidence in (watched.light, watched.thorough):
        assert watched.reported["path"] in [each.path for each in waiting(open_list(evidence))]


def using(name, use):
    return type(name, (getattr(used_plans, name),), {"use": staticmethod(getattr(used_plans, use))})
