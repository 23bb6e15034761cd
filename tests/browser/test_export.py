"""Exported pages, opened as files with no network, and the buttons that make them."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import serious_findings
from support.exports import CHATTY_AGENT, MARKUP, meadow, shown_in_notebook
from support.server import tickscope
from tickscope import load_game, play
from tickscope.arena.history import Bookmark


def export(recording, folder, *options):
    recording.save(folder / "run.json")
    result = tickscope("export", folder / "run.json", "--out", folder / "run.html", *options)
    assert result.returncode == 0, result.stderr
    return folder / "run.html"


def open_offline(page, file):
    page.context.set_offline(True)
    page.goto(file.as_uri())
    expect(page.locator("#decision h2")).to_be_visible()


def press(page, key, then):
    page.keyboard.press(key)
    expect(page.locator("#decision h2")).to_contain_text(then)


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    recording = play(meadow(ticks=12), "mcts", budget="200iterations")
    recording.bookmarks.append(Bookmark(recording.branch, 2, "Watch the bee"))
    return export(recording, tmp_path_factory.mktemp("handout"))


def test_it_plays_steps_and_scrubs(page, handout):
    open_offline(page, handout)
    press(page, "ArrowRight", "Tick 1:")
    press(page, "Shift+ArrowRight", "Tick 11:")
    press(page, "Home", "Tick 0:")
    press(page, "Space", "Won after")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    page.locator("#timeline canvas").click()
    expect(page.locator("#decision h2")).to_contain_text(re.compile("Tick [67]:"))
    page.locator("#decision button[data-action]").first.click()
    expect(page.locator("#banner")).to_contain_text("After")


def test_a_bookmarked_decision_is_stepped_through(page, handout):
    open_offline(page, handout)
    expect(page.locator("#inside-forward")).to_be_hidden()
    page.get_by_label("Bookmarks").select_option("2")
    expect(page.locator("#bookmark-note")).to_contain_text("Watch the bee This page holds 60 of")
    press(page, "ArrowDown", "iteration 1 of 200")
    expect(page.locator(".pseudocode [aria-current]")).to_contain_text("Select")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".pseudocode [aria-current]")).to_contain_text("Expand")
    press(page, "Shift+ArrowDown", "iteration 2 of 200")
    press(page, "Escape", "plays")
    press(page, "ArrowUp", "iteration 200 of 200")
    press(page, "ArrowUp", "iteration 195 of 200")
    press(page, "ArrowDown", "iteration 200 of 200")
    page.locator("#inside-track canvas").click()
    expect(page.locator("#decision h2")).to_contain_text(re.compile(r"iteration (9|10)\d of"))


def test_it_offers_nothing_that_needs_a_server(page, handout):
    open_offline(page, handout)
    expect(page.get_by_role("tab")).to_have_text(["Tree", "Rules", "Sprites"])
    press(page, "End", "Won after")
    expect(
        page.get_by_role("button", name=re.compile("Restart|Break|Bookmark$|File"))
    ).to_have_count(0)
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()
    expect(page.locator("#help")).not_to_contain_text(re.compile("Restart|Bookmark|Take over"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_has_no_serious_accessibility_finding(page, handout, scheme):
    page.emulate_media(color_scheme=scheme)
    open_offline(page, handout)
    assert serious_findings(page) == []
    page.get_by_label("Bookmarks").select_option("2")
    press(page, "ArrowUp", "iteration 200")
    assert serious_findings(page) == []


def test_text_from_games_and_agents_stays_text(page, tmp_path):
    agent = tmp_path / "chatty.py"
    agent.write_text(CHATTY_AGENT, encoding="utf-8")
    recording = play(meadow(goal=MARKUP), str(agent))
    recording.bookmarks.append(Bookmark(recording.branch, 0, MARKUP))
    recording.decisions[0].output = MARKUP
    open_offline(page, export(recording, tmp_path, "--agent", agent))
    for part in ("#status", "#decision h2", "#bookmark-note", "#panel"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    for tab in ("Rules", "Console"):
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("#panel")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_file_menu_saves_a_page_and_a_gif(page, server, tmp_path):
    page.goto(server.url)
    expect(page.locator("#decision h2")).to_contain_text("Tick 0: plays")
    press(page, "ArrowRight", "Tick 1: plays")
    press(page, "ArrowRight", "Tick 2: plays")
    press(page, "ArrowLeft", "Tick 1: plays")
    for item in ("a page that works offline", "an animated GIF"):
        page.get_by_role("button", name="File").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=item).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        expect(page.locator("#exporting")).to_have_count(0)
    expect(page.locator("#decision h2")).to_contain_text("Tick 1:")
    with Image.open(next(tmp_path.glob("*.gif"))) as gif:
        assert gif.n_frames == 3

    open_offline(page, next(tmp_path.glob("*.html")))
    expect(page.locator("#clock")).to_have_text("tick 1 / 2")


def test_a_cancelled_gif_leaves_the_run_where_it_was(page, server):
    page.goto(server.url)
    expect(page.locator("#decision h2")).to_contain_text("Tick 0: plays")
    press(page, "Shift+ArrowRight", "Tick 10: plays")
    page.route("**/gif?*", lambda route: None)  # It must not finish first.
    page.get_by_role("button", name="File").click()
    page.get_by_role("button", name="an animated GIF").click()
    expect(page.locator("#decision h2")).not_to_contain_text("Tick 10:")
    press(page, "Escape", "Tick 10: plays")
    expect(page.locator("#exporting, .notice")).to_have_count(0)


def test_a_notebook_shows_a_board_and_a_player(page):
    state, recording = load_game("crypt").start(), play(meadow(), "mcts", budget="100calls")
    page.set_content(shown_in_notebook(state) + shown_in_notebook(recording))
    board, player = (
        page.locator("iframe").first.content_frame,
        page.locator("iframe").last.content_frame,
    )
    expect(board.locator("#legend")).to_contain_text("spider")
    player.get_by_role("button", name="Light or dark").click()
    player.get_by_role("button", name="Step", exact=True).click()
    expect(player.locator("#decision h2")).to_contain_text("Tick 1:")
