"""Real servers are stopped and killed under an open page."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.page import expect_tick, open_tab, run_in_address, visit
from support.server import Server, ask, wait_until
from support.systems import INTERRUPT, KILL
from support.tiny import write_game

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server(tmp_path):
    write_game(tmp_path)
    with Server("--games", tmp_path) as running:
        yield running


def restart(server, *pages, ending=KILL):
    server.stop(ending)
    for page in pages:
        expect(page.locator("#notices")).to_contain_text("connection")
    server.start()
    for page in pages:
        expect(page.locator("#notices")).not_to_contain_text("connection")


def bookmark(page, text):
    page.keyboard.press("b")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def pin(page, name):
    return page.get_by_role("button", name=name)


@pytest.mark.parametrize("ending", [INTERRUPT, KILL])
def test_the_page_carries_on_with_all_that_it_had_shown(page, server, ending):
    visit(page, server.url, "game=corridor&agent=do-nothing&tick=4")
    expect_tick(page, 4)
    page.keyboard.press("Home")
    open_tab(page, "What if")
    page.get_by_title("Play RIGHT").click()
    expect_tick(page, 1)
    page.select_option("#agent", "astar")
    page.click("#breaks-button")
    page.get_by_label("the score changes").check()
    page.get_by_role("button", name="Run at full speed").click()
    expect(page.locator("#callouts")).to_contain_text("The score changed by +2.")
    bookmark(page, "the coin")
    expect(pin(page, "Tick 2: the coin")).to_be_visible()
    address = page.url
    assert re.search(r"run=[\w-]+&branch=1&tick=2&game=corridor.*agent=do-nothing", address)

    restart(server, page, ending=ending)
    page.keyboard.press("ArrowRight")
    expect_tick(page, 3)
    assert page.url == address.replace("tick=2", "tick=3")
    for name in (
        "Tick 0: another action",
        "Exploring A* (paper) takes over",
        "The score changed",
        "the coin",
    ):
        expect(pin(page, name)).to_be_visible()
    expect(page.locator(".what-if tbody tr")).to_have_count(3)
    page.click("#breaks-button")
    expect(page.get_by_label("the score changes")).to_be_checked()

    stranger = page.context.browser.new_page()
    stranger.goto(address.replace("branch=1", "branch=0"))
    expect_tick(stranger, 2)
    expect(stranger.locator("#agent")).to_have_value("do-nothing")
    stranger.close()


def test_a_kill_in_mid_play_and_a_note_written_meanwhile(page, server):
    visit(page, server.url, "game=corridor&agent=do-nothing")
    page.click("#play")
    expect(page.locator("#clock b")).to_have_text(re.compile(r"[3-9]|\d\d"))
    server.stop(KILL)
    expect(page.locator("#notices")).to_contain_text("connection")
    tick = page.locator("#clock b").inner_text()
    bookmark(page, "offline")
    server.start()
    expect(pin(page, f"Tick {tick}: offline")).to_be_visible()
    expect_tick(page, tick)


def test_a_missing_run_is_said_and_its_set_up_is_only_offered(page, server):
    page.goto(f"{server.url}/?run=elsewhere&branch=2&tick=3&game=corridor&seed=7&agent=astar")
    expect(page.locator("#missing")).to_contain_text("This run is not here")
    expect(page.locator("#missing")).to_contain_text("corridor · seed 7 · astar")
    expect(page.locator("#stage")).to_be_hidden()
    assert ask(f"{server.url}/api/runs")[1]["total"] == 0
    assert serious_findings(page) == []

    page.get_by_role("button", name="Start a new run with this set-up").click()
    expect_tick(page, 0)
    expect(page.locator("#seed")).to_have_value("7")
    expect(page).not_to_have_url(re.compile("elsewhere"))
    page.go_back()
    expect(page.locator("#missing")).to_be_visible()


def test_the_list_reopens_names_and_deletes(page, server):
    visit(page, server.url, "game=corridor&agent=astar&tick=2")
    expect_tick(page, 2)
    first = run_in_address(page)
    visit(page, server.url, "game=derby&agent=random")
    restart(server, page)

    page.click("#runs-button")
    row = page.locator("#runs .run", has_text="corridor")
    row.get_by_role("button", name="Name", exact=True).click()
    page.keyboard.type(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#runs ul")).to_contain_text(f"Kept until you delete it{MARKUP}")
    assert serious_findings(page) == []
    page.get_by_label("Search runs").fill("ONERROR")
    expect(page.locator("#runs .run")).to_have_count(1)
    row.locator(".open").click()
    expect_tick(page, 2)
    expect(page).to_have_url(re.compile(first))

    page.click("#runs-button")
    row.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#runs .run")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("#missing")).to_contain_text("This run is not here")


@pytest.mark.long
def test_a_draft_survives_a_change_of_port_and_an_ended_one_stays_ended(page, server):
    def edit():
        visit(page, server.url, "game=corridor&agent=do-nothing")
        page.keyboard.press("e")
        expect(page.locator("#editor-sheet")).to_be_focused()

    def move_to_another_port():
        wait_until(lambda: not page.evaluate("localStorage.length"))
        server.stop(KILL)
        server.start(port=0)
        edit()

    edit()
    server.stop(KILL)
    page.locator("#editor-rules").press_sequentially("# draft\n")
    server.start()
    move_to_another_port()
    expect(page.locator("#editor-rules")).to_have_value(re.compile("# draft"))

    page.get_by_role("button", name="More").click()
    page.click("#editor-discard")
    move_to_another_port()
    expect(page.locator("#editor-standing")).not_to_contain_text("unsaved")


def test_a_lesson_carries_on_with_the_same_run(page, server):
    page.goto(f"{server.url}/?lesson=2-mcts&step=1")
    expect(page.locator("#decision h2")).to_contain_text("Tick")
    expect(page.locator("#lesson")).to_have_attribute("data-ready", "true")
    restart(server, page)
    expect(page.locator("#decision h2")).to_contain_text("Tick")
    assert ask(f"{server.url}/api/runs")[1]["total"] == 1


def test_a_class_survives_with_its_links_until_they_are_renewed(page, browser):
    def local(line):
        return f"{server.url}/?token={re.search(r'token=([^ ]+)', line.strip())[1]}"

    with Server("--host", "0.0.0.0") as server:
        host_link, guest_link = local(server.first_line), local(server.process.stdout.readline())
        guest, watcher = browser.new_page(), browser.new_page()
        page.goto(f"{host_link}&game=derby&agent=random")
        guest.goto(f"{guest_link}&game=crypt&agent=astar&tick=3")
        expect_tick(guest, 3)
        page.get_by_role("button", name="File").click()
        page.click("#watch-link")
        channel = re.search("watch=.*", page.locator("#notices pre").inner_text())[0]
        watcher.goto(f"{guest_link}&{channel}")
        expect_tick(watcher, 0)

        restart(server, page, guest, watcher)
        assert local(server.first_line) == host_link
        guest.keyboard.press("ArrowRight")
        expect_tick(guest, 4)
        visit(page, server.url, "game=pantry&agent=random")
        expect(watcher.locator("#caption")).to_contain_text("Watching pantry")

        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="File").click()
        page.click("#renew-links")
        expect(guest.locator("#notices")).to_contain_text("links have been renewed")
        new_link = local(page.locator("#notices pre").inner_text())
        assert guest.goto(guest_link).status == watcher.goto(host_link).status == 403
        guest.goto(new_link)
        guest.click("#runs-button")
        expect(guest.locator("#runs ul")).to_contain_text("played to tick 4")
        expect(guest.locator("#runs ul")).not_to_contain_text("derby")
        expect(guest.locator("#renew-links")).to_have_count(0)
        page.reload()
        expect(page.locator("#game-button")).to_have_text("pantry")

        server.stop()
        server.start(None, "--renew-links")
        assert guest.goto(new_link).status == 403
        guest.close()
        watcher.close()
