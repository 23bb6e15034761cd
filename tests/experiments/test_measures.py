"""Each run's time, memory and nodes are true or absent, and stay out of results.csv."""

import csv
import io
import json
import shutil

import pytest

from support import java_projects
from support.experiments import csv_bytes
from support.tiny import agent_source
from tickscope.arena.experiments.measures_table import measures_table
from tickscope.arena.measuring.counting import will_take_too_long

ROOM = "wwwwwwwww\nw       w\nw   A  gw\nw       w\nwwwwwwwww\n"
MINE = 'agents = ["bot.py"]\nlevels = 0\nkeep_prints = true\n'

# At every tick it searches a grid of its own, and at the end prints what it has counted.
SEARCH = """
    start = (4 + state.tick, 2)
    queue, seen = deque([start]), {start}
    while queue:
        COUNTS[1] = max(COUNTS[1], len(queue))
        x, y = queue.popleft()
        COUNTS[0] += 1
        if (x, y) == (7, 2):
            break
        for cell in ((x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)):
            if 0 < cell[0] < 8 and 0 < cell[1] < 4 and cell not in seen:
                seen.add(cell)
                queue.append(cell)
    if state.tick == 2:
        print(*COUNTS)
    %s
    return Action.RIGHT
"""
UNIFORM_COST = """
    queue, seen = deque([state]), {state.key()}
    while state.tick == 0 and (node := queue.popleft()).outcome is None:
        for action in node.actions:
            child = node.copy()
            child.advance(action)
            if child.key() not in seen:
                seen.add(child.key())
                queue.append(child)
    return Action.RIGHT
"""
PEEKING = """
    stack, seen = [state], set()
    while stack[-1].outcome is None:
        node = stack[-1]
        if node.key() in seen:
            stack.pop()
            continue
        seen.add(node.key())
        for action in node.actions:
            stack.append(node.copy())
            stack[-1].advance(action)
    return Action.RIGHT
"""
JAVA_SEARCH = """
    if (state.getGameTick() == 0) {
        byte[] ballast = new byte[20 << 20];
        java.util.ArrayDeque<int[]> queue = new java.util.ArrayDeque<>();
        boolean[][] seen = new boolean[9][5];
        queue.add(new int[] {4, 2});
        seen[4][2] = true;
        int taken = 0, largest = 0;
        while (!queue.isEmpty()) {
            largest = Math.max(largest, queue.size());
            int[] at = queue.poll();
            taken++;
            if (at[0] == 7 && at[1] == 2) break;
            for (int[] step : new int[][] {{-1, 0}, {0, -1}, {0, 1}, {1, 0}}) {
                int x = at[0] + step[0], y = at[1] + step[1];
                if (x > 0 && x < 8 && y > 0 && y < 4 && !seen[x][y]) {
                    seen[x][y] = true;
                    queue.add(new int[] {x, y});
                }
            }
        }
        System.out.println(taken + " " + largest);
    }
    return Types.ACTIONS.ACTION_RIGHT;
    }
    public java.util.Map<String, Integer> explain() { return java.util.Map.of("mine", 7);
"""


def write_searcher(lab, then="pass"):
    lab.write("hall_lvl0.txt", ROOM)
    head = "from collections import deque\nCOUNTS = [0, 0]"
    lab.write("bot.py", agent_source(SEARCH % then, head=head))


def printed_counts(store):
    return tuple(map(int, store.prints_path(1).read_text().split()))


def counts(measures):
    return measures.nodes_expanded, measures.largest_open_list


def test_play_and_an_experiment_give_a_textbook_agents_own_counts(lab):
    played = json.loads(lab.command("play", "hall.txt", "--agent", "bfs", "--json").stdout)
    measures = lab.run('agents = ["bfs"]\nlevels = 0').measures(1)
    assert (played["nodes_expanded"], played["largest_open_list"]) == counts(measures)
    assert measures.nodes_expanded == measures.numbers["nodes expanded"] >= 5
    assert (measures.route_length, measures.counted_by) == (5, "agent")
    assert played["total_ms"] >= played["slowest_ms"] > 0
    assert played["memory_mb"] < 10


def test_a_probe_counts_what_a_silent_agent_counts_itself(lab):
    write_searcher(lab)
    store = lab.run(MINE)
    assert counts(store.measures(1)) == printed_counts(store)
    assert store.measures(1).counted_by == "probe"


def test_a_textbook_search_counts_as_the_probe_does(lab):
    lab.write("bot.py", agent_source(UNIFORM_COST, head="from collections import deque"))
    lab.write("hall_lvl0.txt", ROOM)
    store = lab.run(MINE.replace('"bot.py"', '"bot.py", "dijkstra"'))
    assert store.measures(1).nodes_expanded == store.measures(2).nodes_expanded > 3


def test_a_stack_that_is_popped_only_to_backtrack_is_not_counted(lab):
    lab.write("bot.py", agent_source(PEEKING))
    lab.write("hall_lvl0.txt", ROOM)
    measures = lab.run(MINE).measures(1)
    assert (counts(measures), measures.route_length) == ((None, None), 3)


@pytest.mark.parametrize(
    "then",
    [
        "print(state.tick, file=open(__file__ + '.log', 'a'))",
        "import os, sys; sys.gettrace() and os._exit(1)",
        "import sys\n    if sys.gettrace(): return Action.UP",
    ],
)
def test_a_replay_that_goes_wrong_costs_only_the_counts(lab, then):
    write_searcher(lab, then)
    store = lab.run(MINE)
    assert [(row.outcome, row.status) for row in store.rows()] == [("win", "finished")]
    assert (counts(store.measures(1)), store.measures(1).route_length) == ((None, None), 3)
    for log in lab.folder.glob("*.log"):
        assert log.read_text() == "0\n1\n2\n"


def test_a_replay_ends_as_soon_as_its_pace_shows_that_it_cannot_finish():
    assert will_take_too_long(0, 0, 61_000)
    assert will_take_too_long(7, 1000, 10_000)
    assert not will_take_too_long(7, 2000, 10_000)
    assert not will_take_too_long(1, 1, 10_000)


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs a JDK")
def test_an_unchanged_java_submission_is_measured_and_gets_no_class_of_anothers(lab):
    lab.write("hall_lvl0.txt", ROOM)
    lab.write("pom.xml", "<project/>")
    lab.write("class/Ána B_12_file/Agent.java", java_projects.agent(act=JAVA_SEARCH))
    lab.write("class/bob/Agent.java", java_projects.agent(act="return Plan.next();"))
    lab.write("class/cy/Plan.java", java_projects.plan("RIGHT"))
    store = lab.run(MINE.replace("bot.py", "class/*/Agent.java"))
    bob, ana = store.rows()
    assert (ana.outcome, bob.status, "Plan" in bob.problem) == ("win", "crashed", True)
    measures = store.measures(ana.row)
    assert "{} {}\n".format(*counts(measures)) == store.prints_path(ana.row).read_text()
    assert measures.numbers == {"mine": 7}
    assert 20 <= measures.memory_mb < 25


def test_measures_and_prints_follow_their_rows_and_names_stay_text(lab):
    explain = "def explain(self):\n    return views.Numbers({'=1+1': 2.5, 'no': float('nan')})"
    act = "print(len(b'x' * (40 << 20)))\nreturn Action.RIGHT"
    lab.write("bot.py", agent_source(act, more=explain))
    lab.run(MINE)
    store = lab.run(MINE.replace('"bot.py"', "{ name = '=lean', agent = 'random' }, 'bot.py'"))
    lean, hog = csv.DictReader(io.StringIO(measures_table(store).decode("utf-8-sig")))
    assert (lean["agent"], lean["own: =1+1"], hog["own: =1+1"]) == ("'=lean", "", "2.5")
    assert float(lean["memory_mb"]) < 10 < 35 < float(hog["memory_mb"]) < 50
    assert (hog["nodes_expanded"], "own: no" in hog) == ("", False)
    assert store.prints_path(2).read_text() == f"{40 << 20}\n" * 5
    assert not store.prints_path(1).exists()
    assert b"_ms" not in csv_bytes(lab.out)
