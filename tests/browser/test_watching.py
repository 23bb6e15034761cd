"""Watching the built-in agents: set-up, transport, the three panels and their links to the board."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.page import board_picture, cell_position, expect_tick, open_tab, visit
from support.server import Server, wait_until
from support.tiny import RULES, write_game

HOT_ROWS = "#panel tr.hot"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    write_game(folder)
    write_game(folder, "broken", RULES.replace("coin avatar", "coim avatar"))
    (folder / "notes.txt").write_text("Not a game.")
    with Server("--games", folder) as running:
        yield running


def test_the_first_screen_is_whole_paused_and_shows_a_defeat_mark(page, server):
    visit(page, server.url, "game=crypt")
    expect(page.locator("#decision h2")).to_contain_text("unmarked actions")
    expect(page.locator(".tree .for-readers")).to_contain_text("defeat mark")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1280, 720]


def test_the_transport_from_the_keyboard(page, server):
    visit(page, server.url, "game=blizzard&agent=mcts&budget=300calls")
    for key, tick in [
        ("ArrowRight", 1),
        ("Shift+ArrowRight", 11),
        ("ArrowLeft", 10),
        ("Home", 0),
        ("End", 11),
    ]:
        page.keyboard.press(key)
        expect_tick(page, tick)
    page.keyboard.press("+")
    expect(page.locator("#speed")).to_have_value("10")
    page.keyboard.press("Space")
    expect(page.locator("#clock b")).not_to_have_text("11")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    page.keyboard.press("r")
    expect_tick(page, 0)
    page.keyboard.press("?")
    expect(page.locator("#help")).to_contain_text("Play or pause")


def test_scrubbing_and_stepping_back_bring_a_vanished_type_back(page, server):
    visit(page, server.url, "game=corridor&agent=astar&tick=2")
    expect_tick(page, 2)
    open_tab(page, "Sprites")
    expect(page.locator("#panel")).not_to_contain_text("coin")
    page.click("#back")
    expect(page.locator("#panel")).to_contain_text("coin")
    page.locator("#timeline canvas").click(position={"x": 1, "y": 30})
    expect_tick(page, 0)


def test_agents_are_swapped_in_mid_game_and_each_brings_its_panel(page, server):
    visit(page, server.url, "game=crypt&tick=2")
    expect_tick(page, 2)
    for agent, title in [("astar", "Open list"), ("ea", "Population"), ("mcts", "Tree")]:
        page.select_option("#agent", agent)
        expect(page.get_by_role("tab", selected=True)).to_have_text(title)
        expect_tick(page, 2)
    expect(page.get_by_role("button", name="Tick 2: MCTS takes over")).to_be_visible()

    page.click("#parameters-button")
    page.locator("#parameters [name=ndp]").check()
    page.locator("#parameters [name=depth]").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#parameters-button")).to_have_text("Parameters (2)")
    page.select_option("#budget", "20iterations")
    expect(page.locator("#moment")).to_have_text("20 iterations")


def test_the_picker_searches_and_lists_a_broken_game_with_its_reason(page, server):
    visit(page, server.url, "game=crypt")
    page.keyboard.press("g")
    expect(page.locator("#games")).to_contain_text("Does not load: line 17: unknown type 'coim'")
    expect(page.locator("#games")).not_to_contain_text("notes")
    page.get_by_role("button", name="broken").click()
    expect(page.locator("#notices")).to_contain_text(
        "broken.txt:17: unknown type 'coim'. Did you mean 'coin'?"
    )
    expect(page.locator("#game-button")).to_have_text("crypt")

    page.keyboard.press("g")
    page.keyboard.type("portals")
    page.keyboard.press("Enter")
    expect(page.locator("#game-button")).to_have_text("wormhole")
    page.select_option("#level", "3")
    expect(page).to_have_url(re.compile("game=wormhole&level=3&seed=1"))
    page.fill("#seed", "42")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("level=3&seed=42"))
    page.go_back()
    expect(page.locator("#seed")).to_have_value("1")


def test_the_open_list_and_the_board_follow_each_other(page, server):
    visit(page, server.url, "game=corridor&agent=astar")
    page.locator("#board canvas").hover(position=cell_position(page, 6, 1, 8, 4))
    expect(page.locator(HOT_ROWS)).to_contain_text("goal")
    page.mouse.move(0, 0)
    expect(page.locator(HOT_ROWS)).to_have_count(0)
    before = board_picture(page)
    page.locator("tr", has_text="goal").hover()
    wait_until(lambda: board_picture(page) != before)
    page.locator("tr", has_text="goal").click()
    expect(page.locator("#banner")).to_contain_text("win, score 2")


def test_an_individual_shows_its_parents_and_its_board(page, server):
    visit(page, server.url, "game=pantry&agent=ea&budget=2000calls")
    expect(page.locator("#panel tr[data-index]")).to_have_count(14)
    page.locator("tr", has_text="mutated").first.click()
    expect(page.locator("tr.parent canvas")).to_have_count(1)
    expect(page.locator("#banner")).to_contain_text("Simulated")


def test_the_tree_can_be_walked_zoomed_and_picked_from(page, server):
    visit(page, server.url, "game=crypt")
    tree = page.locator(".tree canvas")
    expect(page.get_by_role("tab", name="Tried")).to_be_visible()
    before = tree.evaluate("(canvas) => canvas.toDataURL()")
    page.get_by_role("button", name="Zoom in").click()
    wait_until(lambda: tree.evaluate("(canvas) => canvas.toDataURL()") != before)

    tree.focus()
    page.keyboard.press("ArrowRight")
    cells = wait_until(page.locator(".card tr.picked td").all_inner_texts)
    value, bonus, score = (float(text.replace("−", "-")) for text in cells[-3:])
    assert value + bonus == pytest.approx(score)
    page.keyboard.press("Enter")
    expect(page.locator("#banner")).to_contain_text("After")
    expect_tick(page, 0)


def test_two_tabs_run_two_games_and_a_reload_finds_its_run(page, server):
    other = page.context.new_page()
    visit(page, server.url, "game=corridor&agent=do-nothing")
    visit(other, server.url, "game=derby&agent=astar&tick=3")
    page.bring_to_front()
    page.keyboard.press("t")
    page.keyboard.press("ArrowRight")
    expect_tick(page, 1)
    page.reload()
    expect(page.get_by_role("button", name="Tick 0: another action was played")).to_be_visible()
    other.bring_to_front()
    expect_tick(other, 3)


def test_a_reload_in_mid_play_keeps_what_was_played(page, server):
    visit(page, server.url, "game=corridor&agent=do-nothing")
    page.click("#play")
    expect(page.locator("#clock b")).to_have_text(re.compile("[3-9]|\\d\\d"))
    page.reload()
    expect(page.locator("#clock b")).to_have_text(re.compile("[3-9]|\\d\\d"))


def test_a_lost_connection_and_a_malformed_message_give_notices(page, server):
    routes = []

    def relay(route):
        route.connect_to_server()
        routes.append(route)

    page.route_web_socket(re.compile("/socket"), relay)
    visit(page, server.url, "game=corridor&agent=do-nothing&tick=4")
    expect_tick(page, 4)
    routes[0].send("{nonsense")
    expect(page.locator("#notices")).to_contain_text("made no sense")
    page.evaluate(
        """() => new MutationObserver(() => {
            window.sawLoss ||= document.querySelector("#notices").textContent.includes("connection");
        }).observe(document.querySelector("#notices"), { childList: true })"""
    )
    routes[0].close()
    page.wait_for_function("() => window.sawLoss")
    expect(page.locator("#notices")).not_to_contain_text("connection")
    page.keyboard.press("ArrowRight")
    expect_tick(page, 5)


def test_a_bad_address_gives_a_notice_over_the_first_game(page, server):
    visit(page, server.url, "game=cript")
    expect(page.locator("#notices")).to_contain_text("Did you mean 'crypt'?")


@pytest.mark.parametrize(
    ("agent", "scheme"), [("mcts-raa-ndp", "light"), ("astar", "dark"), ("ea", "light")]
)
def test_no_panel_or_dialog_has_a_serious_accessibility_finding(page, server, agent, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(page, server.url, f"game=crypt&agent={agent}&tick=3")
    expect(page.get_by_role("tab", name="Tried")).to_be_visible()
    titles = page.get_by_role("tab", disabled=False).all_inner_texts()
    for title in titles if agent == "astar" else titles[:1]:
        open_tab(page, title)
        assert serious_findings(page) == [], title
    page.click(
        {"mcts-raa-ndp": "#parameters-button", "astar": "#breaks-button", "ea": "#game-button"}[
            agent
        ]
    )
    assert serious_findings(page) == []


def test_the_champion_shows_its_aim_its_risks_and_its_states_and_steps_back(page, server):
    visit(page, server.url, "game=crypt&level=3&agent=champion&budget=1000calls&tick=2")
    expect_tick(page, 2)
    headline = page.locator("#decision h2")
    expect(headline).to_contain_text(re.compile(r"Tick 2: plays.*, to \w+"))
    expect(page.locator("#decision")).to_contain_text("risk %")
    open_tab(page, "Options")
    expect(page.locator("#panel tbody tr")).to_have_count(6)

    with_dots = board_picture(page)
    page.get_by_label("States reached").uncheck()
    wait_until(lambda: board_picture(page) != with_dots)

    decided = headline.inner_text()
    page.keyboard.press("ArrowLeft")
    expect_tick(page, 1)
    page.keyboard.press("ArrowRight")
    expect(headline).to_have_text(decided, use_inner_text=True)
    page.keyboard.press("Shift+ArrowDown")
    expect(headline).to_contain_text("iteration 1 of")
    expect(page.locator("#callouts .warn")).to_have_count(0)
