"""An open list and a table by cell that were found in an agent's own variables, in the page."""

import pytest
from finding.mazes import RULES, WIDE
from playwright.sync_api import expect

from support.finding import AGENTS
from support.page import board_picture, expect_tick, visit
from support.server import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mazes")
    (folder / "maze.txt").write_text(RULES)
    (folder / "maze_lvl0.txt").write_text(WIDE)
    agents = ("--agent", AGENTS / "open_lists.py", "--agent", AGENTS / "tables.py")
    with Server(*agents, "--games", folder) as running:
        yield running.url


def test_a_breadth_first_search_is_not_said_to_have_an_f_or_an_h(page, site):
    visit(page, site, "game=maze&agent=open_lists.py:BreadthFirst")
    expect(page.locator("#moment")).to_contain_text("entries")
    page.keyboard.press("ArrowDown")
    panel = page.locator(".open-list")
    expect(panel).to_contain_text("1 taken, 4 waiting.")
    expect(panel.locator("thead th")).to_have_text(["#", "cell", "g", "", "path", "state"])
    expect(panel.locator(".key")).to_have_text("g: the cost so farnew in this step")
    expect(panel.locator("tr.section").first).to_have_text("Just taken")
    expect(panel.locator("tr.fresh")).to_have_count(5)


def test_a_table_has_a_legend_and_can_be_switched_off(page, site):
    visit(page, site, "game=maze&agent=tables.py:Distances&tick=1")
    expect_tick(page, 1)
    toggle = page.get_by_role("checkbox", name="far: 0 ░ to")
    expect(toggle).to_be_checked()
    with_figures = board_picture(page)
    toggle.uncheck()
    assert board_picture(page) != with_figures
