"""A game for two, in the page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.page import expect_tick, saved_by, visit
from support.server import Server
from support.tiny import DUEL_LEVEL, SECRETS_RULES, write_game

FINDER = Path(__file__).parents[1] / "support" / "legibility.js"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    write_game(folder, "duel", SECRETS_RULES, DUEL_LEVEL)
    write_game(folder)
    agents = ["--agent", "mcts:opponent=still", "--opponent", "lookahead"]
    with Server("--games", folder, *agents) as running:
        yield running


def expect_seat(page, seat):
    expect(page.locator("#decision h2 .seat-badge")).to_have_text(str(seat))


def test_a_key_changes_the_seat_here_after_a_reload_and_offline(page, server, tmp_path):
    page.add_init_script(path=FINDER)
    visit(page, server.url)
    expect(page.locator("#game-button")).to_have_text("duel")
    expect(page.get_by_label("Player 1's agent")).to_have_value("lookahead")
    expect(page.locator("#expectation")).to_contain_text("(100%)")
    page.set_viewport_size({"width": 1366, "height": 650})
    for _ in ("plain", "presenting"):
        assert page.evaluate("drawn().then(illegibleTexts)") == []
        page.dispatch_event("#present-button", "click")

    page.keyboard.press("s")
    expect_seat(page, 1)
    expect(page).to_have_url(re.compile("seat=1.*opponent=mcts:opponent=still.*agent=lookahead"))
    page.reload()
    expect_seat(page, 1)
    picture = saved_by(page, "Save the board", "The board as SVG").read_text(encoding="utf-8")
    assert re.search("player 0.+s plan", picture)

    saved = saved_by(page, "File", "Save as a page that works offline").rename(tmp_path / "a.html")
    page.goto(saved.as_uri())
    expect_seat(page, 1)
    page.keyboard.press("s")
    expect_seat(page, 0)
    expect(page.locator("#seats .name").first).to_contain_text("MCTS (opponent=still)")
    expect(page.get_by_role("tab", name="Tree")).to_be_visible()


def test_a_person_beats_an_agent_with_the_keys(page, server):
    visit(page, server.url, "game=duel&agent=do-nothing&opponent=do-nothing")
    page.get_by_label("Player 0's agent").select_option(label="You")
    expect_seat(page, 1)
    expect(page.locator("#persons-keys")).to_contain_text("Your move")
    expect(page.locator("#seats .move")).to_have_text(["", ""])
    page.keyboard.press("ArrowRight")
    expect_tick(page, 1)
    expect(page.locator("#decision h2")).to_contain_text("Last tick (0)")
    for key in (".", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#decision h2")).to_have_text(
        "Player 0 won after 5 ticks, with a score of 2 : 0"
    )

    page.click("#game-button")
    page.locator("#games button", has_text="corridor").click()
    expect(page.locator("#agent")).to_have_value("do-nothing")
    expect(page.locator("#seats")).to_be_hidden()

    page.click("#game-button")
    page.locator("#games button", has_text=re.compile("^duel")).click()
    expect(page.get_by_label("Player 0's agent")).to_have_value("person")
    expect(page.get_by_label("Player 1's agent")).to_have_value("do-nothing")
    expect(page.locator("#legend")).to_contain_text("coin")
    page.get_by_role("tab", name="Sprites").click()
    expect(page.locator("#panel")).to_contain_text("coin")
    expect(page.locator("main")).not_to_contain_text("pit")

    page.get_by_label("Player 0's agent").select_option("random")
    expect(page.locator("#legend")).to_contain_text("1cannot see:coinThe rest:")
    page.keyboard.press("s")
    expect(page.locator("#legend")).to_contain_text("0cannot see:pitThe rest:")
