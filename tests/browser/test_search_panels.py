"""The open list and the population, as a student meets them."""

import pytest
from playwright.sync_api import expect

from support.page import expect_tick, visit


def test_the_open_list_has_the_start_node(page, server):
    visit(page, server.url, "game=manor&agent=astar&tick=1")
    expect_tick(page, 1)
    start = page.locator(".open-list tr[data-index]", has_text="start")
    expect(start).to_have_count(1)
    expect(start.locator("td").nth(2)).to_have_text("0")
    expect(page.locator("#overlays")).to_contain_text("closed")
    expect(page.locator("#overlays")).not_to_contain_text("halved")


def test_a_click_opens_the_ancestry_of_one_plan_and_not_of_its_twins(page, server):
    visit(page, server.url, "game=crypt&agent=ea:length=2,adaptive=false&tick=3")
    expect_tick(page, 3)
    rows = page.locator(".population tr[data-index]")
    expect(rows).to_have_count(14)
    genes = rows.locator("canvas").evaluate_all("(all) => all.map((each) => each.ariaLabel)")
    twins = [index for index, own in enumerate(genes) if own == max(genes, key=genes.count)]
    assert len(twins) > 1

    for index in (0, *[twin for twin in twins if twin][:2]):
        rows.nth(index).click()
        expect(page.locator(".population tr.picked")).to_have_attribute("data-index", str(index))
        opened = page.locator(".population tr[data-index]:has(+ .parent)")
        expect(opened).to_have_attribute("data-index", str(index))
    rows.nth(index).click()
    expect(page.locator(".population .parent")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1366, 650)])
def test_presenting_shows_every_plan(page, server, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page, server.url, "game=crypt&agent=ea&tick=3")
    expect_tick(page, 3)
    page.get_by_role("button", name="Present").click()
    rows = page.locator(".population tr[data-index]")
    expect(rows).to_have_count(14)
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=0.95)

    page.click("#inside-back")
    expect(page.locator(".pseudocode")).to_be_visible()
    expect(rows.last).to_be_in_viewport(ratio=0.95)
