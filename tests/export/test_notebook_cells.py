"""An agent that is defined in a notebook's cell shows its searches there."""

import json
import subprocess
import sys

import pytest

from support.exports import MEADOW, MEADOW_LEVEL, embedded, page_in

# A shell takes over `__main__` and some builtins, so it gets a process of its own.
SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

shell, outputs = InteractiveShell.instance(), {}
shell.display_formatter.active_types = ["text/plain", "text/html"]
for name, cell in json.load(sys.stdin).items():
    with capture_output() as captured:
        shell.run_cell(cell, store_history=True).raise_error()
    outputs[name] = {"printed": captured.stdout, "shown": [each.data for each in captured.outputs]}
json.dump(outputs, sys.stdout)
"""

CELLS = {
    "game": f"""
import time
from collections import deque
from tickscope import Agent, Game, play, views
from tickscope.arena.history import Bookmark
game = Game.from_text({MEADOW.format(ticks=2, goal="Wait.")!r}, {MEADOW_LEVEL!r}, name="meadow")
""",
    "agents": """
sizes = []

def search(state, goal):
    frontier, came_from = deque([state.avatar.cell]), {state.avatar.cell: None}
    taken = 0
    while frontier:
        cell = frontier.popleft()
        taken += 1
        if cell == goal:
            break
        for action in state.actions:
            near = (cell[0] + action.step[0], cell[1] + action.step[1])
            if 0 <= near[0] < state.width and 0 <= near[1] < state.height and near not in came_from:
                came_from[near] = cell
                frontier.append(near)
    print(taken, len(frontier))
    sizes.append(taken)

class Breadth(Agent):
    moves = 0

    def act(self, state, budget):
        search(state, (len(sizes) % 3, 0))
        self.moves += 1
        return state.actions[self.moves % 2]

class Timed(Breadth):
    def act(self, state, budget):
        search(state, (time.perf_counter_ns() // 1000 % 5, 0))
        return state.actions[0]

class Telling(Agent):
    def act(self, state, budget):
        self.tick = state.tick
        return state.actions[0]

    def explain(self):
        yield views.Table("Notes", ["tick"], [[self.tick]])
""",
    "played": """
agent = Breadth()
recording = play(game, agent)
recording.bookmarks.append(Bookmark(recording.branch, 1, "Here"))
""",
    "edited": "first_search, search = search, None",
    "shown": "display(recording)",
    "afterwards": "print(agent.moves, len(sizes), search)\nsearch = first_search",
    "timed": "display(play(game, Timed()))",
    "telling": "display(play(game, Telling))",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
        done = subprocess.run(
            [sys.executable, "-c", SHELL], input=json.dumps(CELLS), capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def page_of(output):
    return embedded(page_in(output["shown"][0]["text/html"]))


def first_views(output):
    return [tick["frame"]["evidence"]["views"][0] for tick in page_of(output)["ticks"][:-1]]


def reported(output):
    return [[int(word) for word in line.split()] for line in output["printed"].splitlines()]


def test_its_own_search_is_shown_as_it_was_played(outputs):
    shown = [
        [view["taken"], view["totals"].get("open", 0)] for view in first_views(outputs["shown"])
    ]
    assert shown == reported(outputs["played"])
    assert "is missing" not in json.dumps(page_of(outputs["shown"]))


def test_showing_it_prints_nothing_and_changes_no_variable(outputs):
    assert outputs["shown"]["printed"] == ""
    assert outputs["afterwards"]["printed"] == "3 3 None\n"


def test_a_step_has_the_line_of_its_cell(outputs):
    moments = page_of(outputs["shown"])["ticks"][1]["moments"]
    assert "cell = frontier.popleft()" in json.dumps(moments[1])


def test_one_that_reads_the_clock_shows_what_it_held_in_play(outputs):
    waiting = [view["totals"].get("open", 0) for view in first_views(outputs["timed"])]
    assert waiting == [size for _, size in reported(outputs["timed"])]


def test_what_it_explains_is_shown(outputs):
    assert [view["rows"] for view in first_views(outputs["telling"])] == [[[0]], [[1]], [[2]]]
