"""Stepping through an agent's own source, and its Variables panel, in the page."""

import re

import pytest
from playwright.sync_api import expect

from support.keeper import line_of, write_keeper
from support.page import board_picture, expect_tick, open_tab, saved_by, visit
from support.server import Server
from support.tiny import write_game


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keeper")
    write_game(folder)
    with Server("--agent", write_keeper(folder), "--games", folder) as running:
        yield running.url


def row(page, name):
    return page.locator(f'[role="treeitem"][data-name="{name}"]')


def open_variables(page, site, tick=2):
    visit(page, site, f"game=corridor&agent=keeper.py:Keeper&tick={tick}")
    expect_tick(page, tick)
    open_tab(page, "Variables")
    expect(row(page, "self.count")).to_contain_text(f"{10 * tick + 10}was {10 * tick}")


def test_browsing_keeps_what_is_open_and_shows_states_and_cells(page, site):
    open_variables(page, site)
    expect(row(page, "self.count").get_by_role("img", name="changed")).to_be_visible()
    expect(row(page, "self.motto")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(row(page, "Keeper.search()")).to_contain_text("has returned")

    row(page, "self.visits").click()
    expect(row(page, "self.visits[(3, 1)]")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(row(page, "self.visits[(4, 1)]").get_by_role("img", name="new")).to_be_visible()

    page.mouse.move(0, 0)
    plain = board_picture(page)
    row(page, "self.visits[(4, 1)]").hover()
    assert board_picture(page) != plain
    row(page, "self.ahead").click()
    expect(page.locator("#banner")).to_contain_text("As the agent held it")
    page.mouse.move(0, 0)
    assert board_picture(page) != plain
    page.keyboard.press("Escape")
    assert board_picture(page) == plain


def test_pins_and_breakpoints_by_keyboard_outlive_a_reload(page, site):
    open_variables(page, site)
    row(page, "self").focus()
    page.keyboard.press("ArrowDown")
    tabs = page.get_by_role("tab").all_inner_texts()
    page.keyboard.press("p")
    expect(page.locator(".variables figcaption")).to_contain_text("self.count: now 30")
    assert "Charts" in tabs
    expect(page.get_by_role("tab")).to_have_text(tabs)
    page.keyboard.press("b")
    page.get_by_label("Test").first.select_option(">")
    page.get_by_label("Number").first.fill("65")
    page.get_by_label("Number").first.press("Tab")
    expect(page.locator("#breaks-button")).to_have_text("Break (1)")
    page.get_by_role("button", name="Run at full speed until then").click()
    expect(page.locator("#callouts")).to_contain_text("self.count is 70, so > 65.")

    page.reload()
    open_tab(page, "Charts")
    expect(page.locator(".chart figcaption")).to_contain_text("self.count: now 70")
    page.locator("#inside-forward").click()
    expect(page.locator(".chart figcaption")).to_contain_text("70 at this decision's end")
    expect(page.locator("#breaks-button")).to_have_text("Break (1)")
    page.get_by_role("button", name="Unpin self.count").click()
    expect(page.locator(".chart")).to_have_count(0)


def test_stepping_counts_in_the_searchs_own_steps_here_and_in_an_export(page, site, tmp_path):
    visit(page, site, "game=corridor&agent=keeper.py:Flood")
    expect(page.locator("#moment")).to_have_text("12 entries")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    lit = page.locator(".own-source [aria-current]")
    expect(page.locator("#decision h2")).to_contain_text("entry 2 of 12")
    expect(lit).to_contain_text("frontier.popleft()")
    expect(page.locator(".own-source figcaption")).to_contain_text(
        f"keeper.py:{line_of('popleft')}"
    )
    expect(page).to_have_url(re.compile("step=2"))
    page.goto(page.url.replace("step=2", "step=500"))
    expect(page.locator("#moment")).to_have_text("entry 12 / 12")

    page.get_by_role("button", name="Bookmark", exact=True).click()
    page.get_by_role("button", name="Keep", exact=True).click()
    expect(page.locator("#timeline .pins button")).to_have_count(1)
    file = tmp_path / "run.html"
    file.write_bytes(saved_by(page, "File", "Save as a page that works offline").read_bytes())
    page.goto(file.as_uri())
    expect(page.locator("#moment")).to_have_text("12 entries")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#decision h2")).to_contain_text("entry 1 of 12")
    assert "popleft" not in page.locator("body").inner_text()
    expect(page.get_by_role("tab", name="Open list")).to_be_visible()
    expect(page.get_by_role("tab", name="Variables")).to_have_count(0)
