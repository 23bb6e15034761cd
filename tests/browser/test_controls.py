"""Controls do what they say, however quickly they are used."""

import pytest
from playwright.sync_api import expect

from support.page import drop_file, expect_tick, open_tab, visit
from support.server import Server
from support.tiny import RULES, write_agent, write_game

WAITING = "game=corridor&agent=waits.py:Mine"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    write_game(folder, rules=RULES.replace("limit=29", "limit=1900"))
    (folder / "corridor_lvl1.txt").write_text("wwww\nwAgw\nwwww\n")
    write_agent(folder, "return Action.UP", "waits.py")
    write_agent(folder, "return 1 / 0", "broken.py")
    write_agent(folder, "budget.pause('look here')\nreturn Action.UP", "pauses.py")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    agents = [f"--agent={folder / name}.py" for name in ("waits", "broken", "pauses")]
    with Server("--games", folder, *agents) as running:
        yield running


def branches(page):
    return page.locator(".what-if td.result")


def press_at_once(page, *keys):
    """Within one task, so that no frame can come between them."""
    page.evaluate(
        """(keys) => keys.forEach((key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""",
        list(keys),
    )


def test_quick_keys_all_count(page, server):
    visit(page, server.url, "game=corridor&agent=mcts&budget=50iterations")
    press_at_once(page, "+", "+", *["ArrowRight"] * 3, "ArrowLeft")
    expect(page.locator("#speed")).to_have_value("20")
    expect_tick(page, 2)
    press_at_once(page, "-", "-", "-", "-", " ", " ", *["ArrowDown"] * 6)
    expect(page.locator("#moment b")).to_have_text("2")  # An iteration has four phases.
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")


def test_branches_are_made_once_kept_and_reached_while_playing(page, server):
    visit(page, server.url, f"{WAITING}&tick=2")
    open_tab(page, "What if")
    page.get_by_title("Play LEFT").click()
    expect_tick(page, 3)
    page.locator("#restart").click()
    expect(branches(page)).to_have_count(2)  # The forced move stays behind on the first.

    page.locator(".what-if select").select_option("waits.py:Mine")
    page.get_by_role("button", name="Side by side").dblclick()
    page.locator("#speed").select_option("20")
    page.locator("#play").click()
    expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")
    page.get_by_role("button", name="Go there").first.click(delay=300)
    expect(page.locator(".what-if tr.picked td").first).to_have_text("0")
    expect(branches(page)).to_have_count(3)


def test_forced_actions_in_an_action_file_each_keep_a_branch(page, server):
    visit(page, server.url, WAITING)
    drop_file(page, "half.txt", "1 0 0.0 1\nACTION_UP\nACTION_UP\n")
    expect(page.locator("#notices")).to_contain_text("ends at tick 2, before the game is over")
    open_tab(page, "What if")
    for action in ("LEFT", "RIGHT"):
        page.get_by_title(f"Play {action}").click()
        expect_tick(page, 1)
        page.locator("#back").click()
        expect_tick(page, 0)
    expect(branches(page)).to_have_count(3)


def test_breakpoints_are_possible_and_outlast_a_new_seed(page, server):
    visit(page, server.url, WAITING)
    page.locator("#breaks-button").click()
    for column in ("8", "6"):
        page.get_by_label("Column", exact=True).fill(column)
        page.get_by_label("Column", exact=True).press("Tab")
        expect(page.get_by_label("enters the cell")).to_be_checked(checked=column == "6")
    page.get_by_label("this agent would differ").check()
    page.keyboard.press("Escape")
    page.locator("#seed").fill("5")
    page.locator("#seed").press("Enter")
    page.wait_for_url("**seed=5**")
    expect(page.locator("#breaks-button")).to_have_text("Break (2)")

    page.locator("#level").select_option("1")
    expect(page.locator("#notices")).to_contain_text("dropped. The cell (6, 0) is off the board")
    page.locator("#callouts").get_by_role("button", name="Close").click()
    expect(page.locator("#breaks-button")).to_have_text("Break")
    expect(page.locator("#notices")).to_be_empty()


def test_mending_the_second_boards_agent_clears_its_failure(page, server, folder):
    visit(page, server.url, WAITING)
    open_tab(page, "What if")
    page.locator(".what-if select").select_option("broken.py:Mine")
    page.get_by_role("button", name="Side by side").click()
    expect(page.locator("#decision")).to_contain_text("ZeroDivisionError")
    write_agent(folder, "return Action.UP", "broken.py")
    expect(page.locator("#decision")).not_to_contain_text("ZeroDivisionError")


def test_a_pause_at_tick_0_has_its_reason(page, server):
    visit(page, server.url, "game=corridor&agent=pauses.py:Mine")
    expect(page.locator("#callouts")).to_contain_text("look here")


def test_settings_outlast_a_mistake_and_a_swap(page, server):
    visit(page, server.url, "game=corridor&agent=mcts")
    page.locator("#parameters-button").click()
    first, budget = (page.locator("#parameters input").nth(place) for place in (0, -1))
    first.fill("3")
    budget.fill("soon")
    budget.press("Enter")
    expect(page.locator("#parameters [role=alert]")).to_contain_text("soon")
    expect(first).to_have_value("3")
    budget.fill("40ms")
    budget.press("Enter")
    expect(page.locator("#parameters")).to_be_hidden()
    expect(page.locator("#parameters-button")).to_have_text("Parameters (1)")

    for agent in ("champion", "waits.py:Mine"):  # The first has 40 ms as its own budget.
        page.locator("#agent").select_option(agent)
        page.wait_for_url(f"**agent={agent}&budget=40ms")


def test_a_seed_that_is_not_whole_is_refused_until_the_next_step(page, server):
    visit(page, server.url, f"{WAITING}&seed=1.5")
    expect(page.locator("#notices")).to_contain_text("seed=1.5. A seed is a whole number")
    page.locator("#seed").fill("2.5")
    page.locator("#seed").press("Enter")
    expect(page.locator("#notices")).to_contain_text("up to 15 digits")
    expect(page.locator("#seed")).to_have_value("1")
    page.locator("#forward").click()
    expect(page.locator("#notices")).to_be_empty()


def test_a_browser_that_is_too_old_gets_one_sentence(page, server):
    def with_unknown_function(route):
        styles = route.fetch().text().replace("light-dark(", "unknown(")
        route.fulfill(body=styles, content_type="text/css")

    page.route("**/base.css", with_unknown_function)
    page.goto(server.url)
    expect(page.locator("body > :visible")).to_contain_text(["This browser is too old"])
    expect(page.locator("body > :visible")).to_have_count(1)


def test_every_dialog_has_a_button_that_closes_it(page, server):
    """Safari ignores `closedby`, and a tablet has no Escape key."""
    visit(page, server.url, "game=crypt&agent=do-nothing")
    expect(page.locator("#too-old")).to_be_hidden()
    for opener in ("#game-button", "#runs-button", "#lessons-button", "#help-button"):
        page.click(opener)
        page.locator("dialog:modal").get_by_role("button", name="Close", exact=True).click()
        expect(page.locator("dialog:modal")).to_have_count(0)
