"""Review in the page: starting one, and following its links, with a server and without."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.experiments import Lab
from support.exports import MARKUP
from support.page import board_picture, drop_file, expect_tick, open_tab, saved_by, visit
from support.reviews import LINKED_STEP, reviewed_game
from support.server import Server, server_in_thread
from support.tiny import agent_source, write_game
from tickscope.arena.recording import dump_recording

FINDER = Path(__file__).parents[1] / "support" / "legibility.js"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    write_game(folder)
    with Server("--games", folder) as running:
        yield running


def open_reviewed_game(page, server):
    visit(page, server.url, "game=corridor&agent=do-nothing")
    timeline = page.locator("#timeline").bounding_box()
    expect(page.get_by_role("tab", name="Review")).to_have_count(0)
    drop_file(page, "run.json", dump_recording(reviewed_game()))
    expect(page.locator("#timeline .rank")).to_have_count(2)
    assert page.locator("#timeline").bounding_box() == timeline


def follow_every_link(page):
    page.get_by_role("button", name="Mistake 1, at tick 20").click()
    expect_tick(page, 20)
    expect(page.locator("#banner")).to_contain_text("played ↓")
    expect(page.locator("#banner")).to_contain_text("better →")
    expect(page.locator(".mistake[aria-current]")).to_contain_text("cannot win proof")
    with_routes = board_picture(page)
    open_tab(page, "Rules")
    expect(page.locator("#banner")).to_be_hidden()
    assert board_picture(page) != with_routes

    page.keyboard.press("v")
    page.get_by_role("button", name=f"Show tick 0, step {LINKED_STEP}").click()
    expect(page.locator("#moment b")).to_have_text(str(LINKED_STEP))
    expect(page.get_by_role("tab", selected=True)).to_have_text("Tree")
    expect(page.locator("#banner").get_by_role("img", name="RIGHT RIGHT")).to_be_visible()
    expect(page.locator("#callouts")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Back to the review").click()
    expect(page.locator(".fault[aria-current]")).to_contain_text("Usual cause. A term is missing.")

    page.get_by_role("button", name="Tick 3", exact=True).click()
    expect(page.locator(".review .here")).to_have_text("Tick 3: can win proof")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator(".review .here")).to_have_text("Tick 13: cannot tell")


def check_that_it_can_be_read(page):
    page.get_by_role("button", name="Mistake 2, at tick 19").click()
    expect(page.locator("#banner")).to_be_visible()
    for scheme, width, height in [("light", 1280, 720), ("dark", 1366, 650)]:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("drawn().then(drawn).then(illegibleTexts)") == []
    assert serious_findings(page) == []


def test_links_lead_to_their_places_in_the_page_and_in_its_export(page, server, tmp_path):
    page.add_init_script(path=FINDER)
    open_reviewed_game(page, server)
    check_that_it_can_be_read(page)
    follow_every_link(page)
    exported = saved_by(page, "File", "Save as a page that works offline")
    (tmp_path / "run.html").write_bytes(exported.read_bytes())

    page.get_by_role("button", name="Mistake 1, at tick 20").click()
    page.get_by_role("button", name="Play the better move").click()
    expect_tick(page, 21)
    expect(page.locator(".review .warn")).to_contain_text("It is of branch 0")
    expect(page.locator("#timeline .rank")).to_have_text(["2"])

    page.context.set_offline(True)
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.get_by_role("tab", selected=True)).to_have_text("Review")
    follow_every_link(page)


def test_the_address_starts_a_review_and_the_key_starts_another(page, server):
    visit(page, server.url, "game=corridor&agent=do-nothing&tick=1&review=1")
    expect(page.locator(".review .status")).to_contain_text("Reviewed 2 ticks")
    expect(page.locator(".review")).to_contain_text("No fault was found")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".review .warn")).to_contain_text("the game has gone on since")
    page.keyboard.press("v")
    expect(page.locator(".review .status")).to_contain_text("Reviewed 3 ticks")
    expect(page.locator(".review .warn")).to_have_count(0)


@pytest.mark.long
def test_a_crash_in_the_first_tick_is_told_once_and_not_reviewed(page, tmp_path):
    lab = Lab(tmp_path / "lab")
    lab.write("class/ana/agent.py", agent_source("return 1 / 0"))
    lab.run('agents = ["class/*/agent.py"]\nseeds = 1')
    with server_in_thread(results=lab.out.parent) as (url, _):
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
        page.goto(f"{url}/?result=trial&row=1&review=1")
        expect(page.locator("#decision")).to_contain_text("ZeroDivisionError")
        page.wait_for_url(re.compile("run="))
        expect(page.locator("#notices .notice")).to_have_text([re.compile("is missing")])
        page.screenshot(path=tmp_path / "crash.png")
        assert "open_result" in "".join(sent)
        assert '"review"' not in "".join(sent)
