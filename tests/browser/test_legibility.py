"""The page can be read: nothing overlaps, is cut off or jumps, at its least sizes or on a projector."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.page import expect_tick, open_tab, visit
from support.server import Server
from support.tiny import write_game

FINDER = Path(__file__).parents[1] / "support" / "legibility.js"
SIZES = [{"width": 1280, "height": 720}, {"width": 1366, "height": 650}]

# One decision of each kind of agent, chosen to be crowded: many actions, deaths, long plans.
DECISIONS = {
    "tree search": "game=crypt&seed=4&agent=mcts-raa-ndp",
    "tree search with knowledge": "game=crypt&agent=mcts-heuristic&budget=1000calls",
    "A*": "game=crypt&agent=astar&tick=1",
    "evolution": "game=crypt&agent=ea&tick=3&budget=2000calls",
    "champion": "game=crypt&agent=champion&budget=2000calls",
    "lookahead": "game=crypt&agent=lookahead",
    "a user's": "game=crypt&agent=wordy.py:Wordy&tick=1",
}
WORDY = """
from tickscope import Agent
from tickscope.agents.views import *

class Wordy(Agent):
    def act(self, state, budget):
        print("thinking aloud " * 20)
        self.actions, self.tick = state.actions, state.tick
        return self.actions[0]

    def explain(self):
        values = [ActionValue(each, -9708.6, 123456, True, "lost 1,234 of 5,678") for each in self.actions]
        yield ActionValues(values, "for a reason that is long enough to take a second line" * self.tick)
        yield Numbers({"balance": -97086 * self.tick})
        if self.tick % 2:
            yield Table("Odd ticks", ["a name", "a figure"], [["word " * 30, -97086]])
"""
DEEP = """
import json
from tickscope import Agent

def first(): second()
def second(): third()
def third(): fourth()
def fourth(): fifth()
def fifth(): json.loads("the faulty line")

class Deep(Agent):
    def act(self, state, budget):
        print("a line of output\\n" * 30)
        first()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    (folder / "wordy.py").write_text(WORDY)
    (folder / "deep.py").write_text(DEEP)
    for collection in ("gridphysics", "contphysics"):
        (folder / "examples" / collection).mkdir(parents=True)
        write_game(folder / "examples" / collection)
    agents = [f"--agent={folder / name}.py" for name in ("wordy", "deep")]
    with Server("--games", folder, *agents) as running:
        yield running


@pytest.fixture
def page(page):
    page.add_init_script(path=FINDER)
    return page


def illegible_texts(page):
    return page.evaluate("drawn().then(illegibleTexts)")


def layouts(page):
    """Puts the page at each size, plain and presenting, and names that."""
    for mode in ("plain", "presenting"):
        for size in SIZES:
            page.set_viewport_size(size)
            yield f"{size['width']} wide, {mode}"
        page.dispatch_event("#present-button", "click")


def faults_in_every_panel(page):
    faults = {}
    for layout in layouts(page):
        for title, found in page.evaluate("illegibleTextsByTab()").items():
            faults |= dict.fromkeys(found, f"{title}, {layout}")
    return faults


def visit_decision(page, server, query):
    visit(page, server.url, query)
    if tick := re.search(r"tick=(\d+)", query):
        expect(page.locator("#decision h2")).to_contain_text(f"Tick {tick[1]}: plays")
    if "wordy" not in query:  # It simulates nothing.
        expect(page.locator("#tabs :enabled", has_text="Tried")).to_be_visible()


@pytest.mark.parametrize("query", DECISIONS.values(), ids=DECISIONS)
def test_no_text_overlaps_or_is_cut_off_in_any_panel(page, server, query):
    visit_decision(page, server, query)
    faults = faults_in_every_panel(page)
    if "wordy" not in query:
        page.locator("#tabs button").first.dispatch_event("click")
        page.keyboard.press("Shift+ArrowUp")
        expect(page.locator("#decision h2")).to_contain_text("deciding")
        page.locator(".values button").first.dispatch_event("click")
        expect(page.locator("#banner")).to_be_visible()
        for layout in layouts(page):
            faults |= dict.fromkeys(illegible_texts(page), f"inside the decision, {layout}")
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())


@pytest.mark.parametrize("lesson", ["6-astar", "7-evolution"])
def test_a_panel_can_be_read_in_the_narrow_column_of_a_lesson(page, server, lesson):
    page.goto(f"{server.url}/?lesson={lesson}")
    expect(page.locator("#lesson")).to_have_attribute("data-ready", "true")
    expect(page.locator("#panel tr[data-index]").first).to_be_visible()
    for layout in layouts(page):
        assert illegible_texts(page) == [], layout


def test_the_finder_finds_each_kind_of_fault(page, server):
    visit_decision(page, server, DECISIONS["lookahead"])
    assert illegible_texts(page) == []
    page.add_style_tag(
        content="""
        .bar h1 { width: 2rem; overflow: hidden }
        #level { width: 2rem }
        #usage { translate: 100% }
        #clock { margin-left: -0.4rem; translate: 9rem 2.9rem }
        #tabs button { padding: 0 }
        """
    )
    page.locator(".tree canvas").evaluate(
        """(canvas) => {
            const context = canvas.getContext("2d");
            context.textAlign = "left";
            context.fillText("first", 400, 30);
            context.fillText("second", 405, 32);
            context.fillText("over the edge", canvas.clientWidth - 10, 30);
        }"""
    )
    found = "\n".join(page.evaluate("illegibleTexts()"))
    for fault in [
        "“tickscope” .* is cut off",
        "“level 0” .* is cut off",
        "#usage .* is cut off",
        "“Rules” .* overlaps “Sprites”",
        "“first” .* overlaps “second”",
        "“over the edge” .* is cut off",
    ]:
        assert re.search(fault, found), fault


def test_no_tab_moves_from_tick_to_tick(page, server):
    def places():
        page.evaluate("drawn()")
        return {tab.inner_text(): tab.bounding_box() for tab in page.get_by_role("tab").all()}

    visit(page, server.url, "game=crypt&agent=wordy.py:Wordy")
    before = places()
    for tick in (1, 2):
        page.keyboard.press("ArrowRight")
        expect(page.locator("#decision h2")).to_contain_text(f"Tick {tick}: plays")
        open_tab(page, "Rules")
        now = places()
        assert {title: now[title] for title in before} == before
        before = now
    expect(page.get_by_role("tab", name="Odd ticks")).to_be_disabled()


def test_presenting_shows_every_plan(page, server):
    visit_decision(page, server, DECISIONS["evolution"])
    plans = page.locator(".population tr[data-index]")
    expect(plans).to_have_count(14)
    for layout in layouts(page):
        if "presenting" in layout:
            expect(plans.last).to_be_in_viewport(ratio=0.95)


def test_a_game_that_is_listed_by_its_path_shows_its_name(page, server):
    visit(page, server.url, "game=crypt&agent=lookahead")
    page.click("#game-button")
    page.locator("#games button", has_text="gridphysics/corridor").click()
    expect(page.locator("#game-button")).to_have_text("corridor")
    expect(page.locator("#game-button")).to_have_attribute(
        "title", re.compile("gridphysics/corridor")
    )
    assert illegible_texts(page) == []


def test_a_traceback_opens_at_the_users_faulty_line(page, server):
    visit(page, server.url, "game=crypt&agent=deep.py:Deep")
    faulty = page.locator("#decision mark")
    expect(faulty).to_contain_text('json.loads("the faulty line")')
    for _ in layouts(page):
        expect(faulty).to_be_in_viewport(ratio=0.95)
        expect(page.get_by_role("button", name="Retry")).to_be_in_viewport(ratio=0.95)
        assert illegible_texts(page) == []


@pytest.mark.parametrize("kind", ["tree search", "lookahead"])
def test_values_with_a_huge_penalty_in_them_read_as_ranks(page, server, kind):
    visit(page, server.url, DECISIONS[kind])
    chosen = page.locator(".values .chosen")
    expect(chosen).to_contain_text("1st")
    assert not re.search(
        r"\d[MBK]\b|−\d\d,\d{3}", "".join(page.locator(".values button").all_inner_texts())
    )
    assert re.search(r"(mean|value).*: −[\d,]{6}", chosen.get_attribute("title"))


def test_a_charts_cursor_is_named_and_has_no_series_colour(page, server):
    visit(page, server.url, "game=crypt&agent=wordy.py:Wordy&tick=1")
    expect_tick(page, 1)
    page.evaluate(
        """() => {
            const drawing = CanvasRenderingContext2D.prototype;
            window.calls = { stroke: [], fillText: [] };
            for (const name in calls) {
                const draw = drawing[name];
                drawing[name] = function (...given) {
                    if (this.canvas.closest(".chart")) calls[name].push(given[0] ?? this.strokeStyle);
                    draw.apply(this, given);
                };
            }
        }"""
    )
    open_tab(page, "Charts")
    page.wait_for_function("() => calls.fillText.includes('now: 1')")
    *_, series, cursor = page.evaluate("calls.stroke")
    assert series != cursor
