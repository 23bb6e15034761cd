"""What the page says of a search that was found: its figures, and the line above the panel."""

import pytest
from finding.mazes import RULES, WIDE
from playwright.sync_api import expect

from support.finding import AGENTS
from support.page import open_tab, visit
from support.server import Server

TREE = "game=crypt&agent=two_totals.py:TwoTotals"
NOW_AND_THEN = """
from open_lists import WithForwardModel
from tickscope import Action, Agent, views


class NowAndThen(WithForwardModel):
    def act(self, state, budget):
        if state.tick % 2 == 0:
            super().act(state, budget)
        return Action.NIL


class Even(Agent):
    def act(self, state, budget):
        return Action.UP

    def explain(self):
        figures = {Action.UP: -1234.5, Action.LEFT: 1, Action.DOWN: 0.25}
        yield views.ActionValues([views.ActionValue(*each, 7) for each in figures.items()])
"""
PANEL_TOPS = """async () => {
    const [tops, clock] = [new Set(), () => Number(document.querySelector("#clock b").textContent)];
    for (const end = clock() + 4; clock() < end; await new Promise(requestAnimationFrame))
        tops.add(document.querySelector("#panel").getBoundingClientRect().top);
    return tops.size;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("found")
    (folder / "maze.txt").write_text(RULES)
    (folder / "maze_lvl0.txt").write_text(WIDE)
    for name in ("open_lists.py", "maze.py"):
        (folder / name).write_bytes((AGENTS / name).read_bytes())
    (folder / "mine.py").write_text(NOW_AND_THEN)
    agents = ("--agent", AGENTS / "two_totals.py", "--agent", folder / "mine.py")
    with Server(*agents, "--games", folder) as running:
        yield running.url


def test_a_search_is_corrected_dismissed_and_found_again(page, site):
    visit(page, site, TREE)
    line, tabs = page.locator("#found"), page.get_by_role("tab")
    expect(line).to_contain_text("Which is a node's value?")
    open_tab(page, "Progress")
    expect(page.locator(".lead")).to_contain_text("Most visits")
    expect(page.locator(".lead")).to_contain_text("tie")
    expect(page.locator("#decision")).not_to_contain_text("Tried")
    expect(line).to_be_hidden()
    titles = tabs.all_inner_texts()

    open_tab(page, "Tree")
    line.get_by_role("button", name="gain / n").click()
    expect(line.locator(".corrected")).to_have_count(1)
    line.get_by_label("Found in").select_option("(none)")
    expect(page.locator("#decision")).to_contain_text("not the agent's own figures")
    page.reload()
    open_tab(page, "Progress")
    expect(page.locator(".lead")).to_contain_text("Best mean score in Tried")

    line.get_by_role("button", name="Find it again").click()
    expect(tabs).to_have_text(titles)
    open_tab(page, "Tree")
    expect(line).to_contain_text("Which is a node's value?")
    expect(line.locator(".corrected")).to_have_count(0)


def test_the_panel_stays_put_and_a_menu_stays_open_while_it_plays(page, site):
    visit(page, site, "game=maze&agent=mine.py:NowAndThen")
    expect(page.locator("#decision")).to_contain_text("The path that it found")
    expect(page.locator("#decision .values")).to_have_count(0)
    expect(page.get_by_role("tab", name="Progress")).to_have_count(0)
    row = page.locator("#found p").first
    assert row.evaluate("(row) => row.scrollWidth <= row.clientWidth && row.clientHeight < 36")

    page.keyboard.press("Space")
    expect(page.locator("#clock b")).not_to_have_text("0")
    assert page.evaluate(PANEL_TOPS) == 1

    visit(page, site, "game=maze&agent=mine.py:NowAndThen")
    page.locator("#found select").first.click()
    page.dispatch_event("#play", "click")
    page.evaluate(PANEL_TOPS)
    expect(page.locator("#found select:open")).to_have_count(1)


def test_equal_visits_get_equal_bars(page, site):
    visit(page, site, "game=maze&agent=mine.py:Even")
    bars = page.locator("#decision .gauge")
    expect(bars).to_have_count(3)
    # In one call, since the next frame replaces them.
    widths = page.evaluate(
        "[...document.querySelectorAll('#decision .gauge')].map(bar => bar.getBoundingClientRect().width)"
    )
    assert min(widths) == pytest.approx(max(widths), abs=0.5)
    assert min(widths) > 10
