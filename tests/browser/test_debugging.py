"""Debugging an agent of one's own: output, failures, reloads, stepping, breaks, branches and files."""

import csv
import json

import pytest
from playwright.sync_api import expect

from support.page import cell_position, drop_file, expect_tick, open_tab, saved_by, visit
from support.server import Server
from support.tiny import RULES, agent_source, write_agent, write_game

MARKUP = "<img src=x onerror=alert(1)>"
FAULTY = """
    print("at", state.tick)
    for action in state.actions:
        state.copy().advance(action)
    return [Action.UP, Action.UP, Action.DOWN][state.tick]
"""
ODD = f"""
import math
from tickscope import Action, Agent, parameter
from tickscope.agents.views import *

def tree(width, depth, action=None):
    children = [tree(width, depth - 1, move) for move in list(Action)[1 : width + 1]] if depth else []
    return TreeNode(action, sum(child.visits for child in children) or 1, math.nan, children)

class Odd(Agent):
    '''{MARKUP}'''
    word: str = parameter("{MARKUP}", about="{MARKUP}")

    def act(self, state, budget):
        print("{MARKUP}")
        self.tick = state.tick
        return Action.UP

    def explain(self):
        yield ActionValues({{Action.UP: math.nan, Action.LEFT: math.inf, Action.DOWN: -1e7}}, "{MARKUP}")
        yield Tree(tree(0, 0), title="One")
        yield Tree(tree(5, 6), title="Wide")
        yield Tree(tree(1, 200), title="Deep")
        replying = tree(3, 2)
        replying.replies = [Reply(Action.UP, 2, math.nan), Reply(Action.LEFT, 7, 0.5)]
        yield Tree(replying, title="Replies")
        undecided = tree(3, 2)
        undecided.replies = [Reply(Action.UP, 4, 0.5), Reply(Action.LEFT, 4, 0.5)]
        yield Tree(undecided, title="Tie")
        yield Table("{MARKUP}", ["=cmd"], [["=1+1"], ["{MARKUP}"]])
        yield Marks("{MARKUP}", cells=[(1, 1)], labels={{(2, 1): "{MARKUP}"}}, lines=[[(1, 1), (2, 2)]])
        yield Numbers({{"{MARKUP}": self.tick, "nan": math.nan}})
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    write_game(folder)
    write_game(folder, "<b>bold", RULES.replace("coin", "<i>coin"))
    write_agent(folder, FAULTY)
    write_agent(folder, "return Action.UP", "edited.py")
    write_agent(folder, "return Action.UP if state.tick != 1 else 1 / 0", "crash.py")
    (folder / "odd.py").write_text(ODD)
    return folder


@pytest.fixture(scope="module")
def server(folder):
    agents = [f"--agent={folder / name}.py" for name in ("mine", "edited", "crash", "odd")]
    with Server("--games", folder, *agents) as running:
        yield running


def test_a_tree_shows_the_opponents_replies_only_if_it_has_any(page, server):
    visit(page, server.url, "game=corridor&agent=odd.py:Odd")
    open_tab(page, "Replies")
    expect(page.locator(".tree .key")).to_contain_text("opponent's most visited reply")
    expect(page.locator(".tree .for-readers")).to_contain_text("plays LEFT in 7 of 9 visits")
    page.locator(".tree canvas").press("ArrowLeft")
    expect(page.locator(".card .replies tr").nth(1)).to_have_text("visits72")
    for title in ("Tie", "One"):  # No square is drawn for a tie.
        open_tab(page, title)
        expect(page.get_by_role("tab", selected=True)).to_have_text(title)
        expect(page.locator(".tree .key")).to_have_text("visitsvalue, worst to best")


def test_an_agent_with_only_act_gets_a_tree_and_a_console(page, server):
    visit(page, server.url, "game=corridor&tick=1")
    expect(page.locator("#agent")).to_have_value("mine.py:Mine")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Tried")
    expect(page.locator(".tree .for-readers")).to_contain_text("DOWN: 1 visit, 1 lost")
    open_tab(page, "Console")
    expect(page.locator(".console [aria-current]")).to_have_text("tick 1at 1")


def test_a_death_is_explained_and_the_last_way_out_is_found(page, server):
    visit(page, server.url, "game=corridor&tick=9")
    expect(page.locator("#decision")).to_contain_text(
        "killed on meeting pit, by line 16: avatar pit > killSprite"
    )
    expect(page.locator(".source .fatal")).to_contain_text("avatar pit")
    page.locator("#board canvas").click(position=cell_position(page, 1, 2, 8, 4))
    expect(page.locator(".sprite-card").first).to_contain_text("dead")
    expect(page.locator(".sprite-card").first).to_contain_text("cell1, 2")
    page.locator("#board canvas").click(position=cell_position(page, 0, 0, 8, 4))
    expect(page.locator(".sprite-card")).to_have_count(1)
    expect(page.locator(".sprite-card")).to_contain_text("built in")

    page.get_by_role("button", name="Find the last way out").click()
    expect(page.locator("#callouts")).to_contain_text("Tick 2 is the last way out")
    expect(page.locator("#callouts")).to_contain_text("100% of the time")
    expect_tick(page, 2)


def test_an_exception_shows_its_traceback_and_the_run_goes_on(page, server):
    visit(page, server.url, "game=corridor&agent=crash.py:Mine")
    page.keyboard.press("Space")
    expect(page.locator("#decision h2")).to_contain_text(
        "Tick 1: Mine did not decide. ZeroDivisionError"
    )
    expect(page.locator("#decision pre")).to_contain_text('crash.py", line 5')
    page.get_by_role("button", name="Play NIL").click()
    expect(page.locator("#decision h2")).to_contain_text("Tick 2: plays")


def test_saving_shows_what_changed_and_a_syntax_error_loses_nothing(page, server, folder):
    visit(page, server.url, "game=corridor&agent=edited.py:Mine&tick=2")
    expect_tick(page, 2)
    (folder / "edited.py").write_text(agent_source("return Action."))
    expect(page.locator("#notices")).to_contain_text("edited.py does not load. SyntaxError")
    expect(page.locator("#decision h2")).to_contain_text("Tick 2: plays ↑")
    (folder / "edited.py").write_text(agent_source("return Action.RIGHT"))
    expect(page.locator("#callouts")).to_contain_text("Reloaded. It now plays →, where it played ↑")
    expect(page.locator("#notices")).to_be_empty()


def test_stepping_inside_a_decision_forwards_and_backwards(page, server):
    visit(page, server.url, "game=crypt&agent=mcts&budget=200iterations")
    lit = page.locator(".pseudocode [aria-current]")
    for key, line in [
        ("ArrowDown", "Select"),
        ("ArrowDown", "Expand"),
        ("ArrowDown", "Roll out"),
        ("ArrowUp", "Expand"),
    ]:
        page.keyboard.press(key)
        expect(lit).to_contain_text(line)
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#moment")).to_have_text("iteration 2 / 200")
    open_tab(page, "Progress")
    expect(page.locator("#panel")).to_contain_text("visits by iteration")
    page.locator("#panel .lead button").last.click()
    expect(page.locator("#moment")).not_to_have_text("iteration 2 / 200")
    page.keyboard.press("Escape")
    expect(page.locator("#moment")).to_have_text("200 iterations")


def test_knowledge_and_redundant_pairs_have_their_panels(page, server):
    visit(page, server.url, "game=corridor&agent=astar")
    open_tab(page, "Knowledge")
    expect(page.locator("#panel tr", has_text="goal")).to_contain_text("✓")
    page.select_option("#agent", "mcts-raa-ndp")
    open_tab(page, "Redundant pairs")
    expect(page.locator("#panel tbody tr")).to_contain_text("0.125")


def test_running_to_a_break_leaves_a_mark_to_jump_to(page, server):
    visit(page, server.url, "game=corridor&agent=astar")
    page.click("#breaks-button")
    page.get_by_label("the score changes").check()
    page.get_by_role("button", name="Run at full speed").click()
    expect(page.locator("#callouts")).to_contain_text("Stopped. The score changed by +2.")
    page.click("#restart")
    expect_tick(page, 0)
    page.get_by_role("button", name="Tick 2: The score changed").click()
    expect_tick(page, 2)


def test_branching_asking_and_comparing(page, server):
    visit(page, server.url, "game=corridor&agent=do-nothing&tick=3")
    expect_tick(page, 3)
    page.keyboard.press("Home")
    open_tab(page, "What if")
    page.get_by_title("Play RIGHT").click()
    expect(page.locator(".what-if tbody tr")).to_have_count(2)

    page.get_by_role("button", name="Decide this 100 times").click()
    expect(page.locator("#callouts")).to_contain_text("On 100 other seeds: · 100")
    page.locator(".what-if select").select_option("astar")
    page.get_by_role("button", name="Ask it").click()
    expect(page.locator("#callouts")).to_contain_text("Exploring A* (paper) would play →")
    expect_tick(page, 1)

    page.get_by_role("button", name="Side by side").click()
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#rival-board")).to_contain_text("win at 5")
    page.locator("#callouts").get_by_role("button", name="Go there").click()
    expect(page.locator("#callouts")).to_contain_text("The two part here.")
    expect_tick(page, 1)


def test_a_recording_is_saved_and_dropped_in_again_with_its_bookmark(page, server):
    visit(page, server.url, "game=corridor&agent=astar&tick=2")
    expect_tick(page, 2)
    page.keyboard.press("b")
    page.keyboard.type("the coin")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Tick 2: the coin")).to_be_visible()
    recording = saved_by(page, "File", "Save the recording").read_text()

    visit(page, server.url, "game=derby&agent=random")
    for content, cause in [
        (recording[:900], "cut short"),
        ("", "is empty"),
        ("wwww\nwA.w\n", "not a tickscope recording"),
    ]:
        drop_file(page, "run.json", content)
        expect(page.locator("#notices")).to_contain_text(cause)
    page.keyboard.press("ArrowRight")
    expect_tick(page, 1)

    drop_file(page, "run.json", recording)
    page.get_by_role("button", name="Tick 2: the coin").click()
    expect(page.locator("#game-button")).to_have_text("corridor")
    expect(page.locator("#panel")).to_contain_text("Reached the target")


def test_an_action_file_is_stepped_through_with_an_agents_opinion(page, server):
    visit(page, server.url, "game=derby&agent=random")
    file = {
        "name": "corridor_lvl0.txt",
        "mimeType": "text/plain",
        "buffer": b"1 1 5.0 1\nACTION_UP\nACTION_DOWN\n",
    }
    page.set_input_files("#file-input", file)
    expect(page.locator("#notices")).to_contain_text("claims a win with score 5")
    open_tab(page, "What if")
    page.locator(".what-if select").select_option("astar")
    page.get_by_role("button", name="Ask it").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#decision h2")).to_contain_text(
        "Tick 1: Exploring A* (paper) would play →"
    )
    expect(page.get_by_role("tab", name="Open list")).to_be_visible()
    assert (
        saved_by(page, "File", "GVGAI action file").read_text()
        == "1 0 -1.0 1\nACTION_UP\nACTION_DOWN\n"
    )


def test_a_panel_is_saved_as_a_picture_and_as_figures(page, server):
    visit(page, server.url, "game=corridor&agent=mcts&budget=20iterations")
    picture = saved_by(page, "Save", "Picture").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert len(picture) > 20_000
    nodes = json.loads(saved_by(page, "Save", "Figures (JSON)").read_text())
    rows = list(
        csv.DictReader(saved_by(page, "Save", "Figures (CSV)").read_text("utf-8-sig").splitlines())
    )
    assert nodes[0]["visits"] == 20
    assert [(row["path"], int(row["visits"])) for row in rows] == [
        (node["path"], node["visits"]) for node in nodes
    ]


def test_odd_figures_keep_the_page_up_and_markup_stays_text(page, server):
    visit(page, server.url, "game=<b>bold&agent=odd.py:Odd&tick=2")
    expect_tick(page, 2)
    expect(page.locator("#decision")).to_contain_text(MARKUP)
    expect(page.locator("#decision .values")).to_contain_text("∞")
    expect(page.locator("#legend")).to_contain_text("<i>coin")
    expect(page.locator("#game-button")).to_have_text("<b>bold")
    for title in page.get_by_role("tab").all_inner_texts():
        open_tab(page, title)
        expect(page.locator("#panel")).to_have_accessible_name(title)
        expect(page.locator("img")).to_have_count(0)
    open_tab(page, "Wide")
    expect(page.locator(".tree .for-readers")).to_contain_text("UP: 3,125 visits")
    open_tab(page, MARKUP)
    assert saved_by(page, "Save", "Figures (CSV)").read_text("utf-8-sig").split()[:2] == [
        "'=cmd",
        "'=1+1",
    ]
    page.click("#parameters-button")
    expect(page.locator("#parameters")).to_contain_text(MARKUP)
