"""The main jobs in Firefox and WebKit. Screenshots are left in pytest's temporary folder."""

import csv
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from support.experiments import Lab
from support.other_browsers import DOWN, ENTER, ESCAPE, LEFT, RIGHT, firefox, webkit
from support.server import Client, Server, tickscope, wait_until
from support.tiny import RULES, write_agent, write_game

pytestmark = pytest.mark.long

SHOW_MANY_TICKS = """
import("/static/address.js").then(({ recordInAddress }) => {
    const run = { id: "some", can_steer: true, game: null };
    for (let clock = 1; clock <= 300; clock++)
        recordInAddress({ run, frame: { branch: 0, clock, target_tick: null, seats: [] } });
});
"""

ADD_BUTTON_THAT_IS_REDRAWN_WHEN_FOUND = """
const old = Object.assign(document.createElement("button"), { id: "redrawn", textContent: "Go" });
const fresh = old.cloneNode(true);
fresh.onclick = () => { fresh.textContent = "Clicked"; };
old.checkVisibility = () => { old.replaceWith(fresh); return true; };
document.body.prepend(old);
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"))
    lab.run('agents = ["random", "do-nothing"]\nseeds = 2')
    games = tmp_path_factory.mktemp("games")
    write_game(games)
    write_game(games, "endless", RULES.replace("limit=29", "limit=1000000"))
    crash = write_agent(games, "return 1 / 0", "crash.py")
    with Server("--games", games, "--agent", crash, "--results", lab.out.parent) as running:
        yield running


@pytest.fixture(scope="module", params=[firefox, webkit])
def started(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp(request.param.__name__)) as browser:
        browser.size_page()
        yield browser


@pytest.fixture
def browser(started):
    """An error in its console fails the test."""
    yield started
    errors = started.new_errors()
    started.go("about:blank")
    started.new_errors()  # Leaving a page cuts off its requests.
    assert errors == []


@pytest.fixture
def visit(browser, server):
    def open_run(query):
        browser.go(f"{server.url}/?{query}")
        browser.find("#decision h2", "plays")

    return open_run


@pytest.fixture
def shoot(browser, tmp_path):
    def in_both_themes(name):
        for _ in range(2):
            browser.run("document.querySelector('#theme').click()")
            theme = browser.run("return document.documentElement.dataset.theme")
            browser.screenshot().save(tmp_path / f"{name}-{theme}.png", compress_level=1)
        assert browser.run("return document.documentElement.scrollWidth <= innerWidth")

    return in_both_themes


def has_drawing(png):
    """A blank picture has a colour or two, and one with only text has greys."""
    with Image.open(BytesIO(png)) as picture:
        colours = picture.convert("RGB").getcolors(picture.width * picture.height)
    return sum(count for count, rgb in colours if max(rgb) - min(rgb) > 100) > 500


def test_an_error_in_the_page_is_noticed(browser, visit):
    visit("game=corridor&agent=do-nothing")
    browser.run("document.querySelector('#legend').remove()")
    browser.click("#theme")
    assert "The page lacks #legend" in str(wait_until(browser.new_errors))


def test_an_element_may_be_redrawn_while_it_is_looked_for(browser, server):
    for look in (browser.find, browser.click):
        browser.go(f"{server.url}/results")
        browser.run(ADD_BUTTON_THAT_IS_REDRAWN_WHEN_FOUND)
        look("#redrawn")
    assert browser.is_showing("#redrawn", "Clicked")


def test_playing_pausing_and_stepping_both_ways(browser, visit):
    visit("game=endless&agent=do-nothing")  # So that only the key can stop it.
    browser.click("#forward")
    browser.find("#decision h2", "Tick 1:")
    browser.press(RIGHT)
    browser.find("#decision h2", "Tick 2:")
    browser.press(LEFT)
    browser.find("#decision h2", "Tick 1:")
    browser.click("#back")
    browser.find("#decision h2", "Tick 0:")
    browser.click("#play")
    wait_until(lambda: browser.run("return document.querySelector('#clock b').textContent > 2"))
    browser.press(" ")
    browser.find("body:not(.playing) #decision h2", "plays")


def test_the_address_keeps_up_with_a_key_that_is_held(browser, server):
    """WebKit refuses more than a hundred changes in ten seconds."""
    browser.go(f"{server.url}/results")
    browser.run(SHOW_MANY_TICKS)
    wait_until(lambda: "tick=300" in browser.run("return location.search"))


def test_stepping_inside_a_tree_search(browser, visit, shoot):
    visit("game=crypt&agent=mcts&budget=200iterations")
    browser.find(".tree .key", "visits")
    shoot("tree")
    for phase in ("Select", "Expand", "Roll out"):
        browser.press(DOWN)
        browser.find(".pseudocode [aria-current]", phase)
    browser.press(ESCAPE)
    browser.find("#decision h2", "plays")


@pytest.mark.parametrize(("agent", "panel"), [("astar", "open-list"), ("ea", "population")])
def test_a_row_of_a_panel_shows_its_future(browser, visit, shoot, agent, panel):
    visit(f"game=crypt&agent={agent}&tick=1")
    browser.find("#decision h2", "Tick 1:")
    browser.find("[role=tab]", "Tried")  # The decision is whole, so its rows stay.
    browser.click(f".{panel} tr[data-index] td")
    browser.find("#banner", "After")
    shoot(panel)


def test_swapping_the_agent_from_its_failure_and_from_the_bar(browser, server, shoot):
    browser.go(f"{server.url}/?game=corridor&agent=crash.py:Mine")
    browser.find("#decision h2", "did not decide")
    shoot("failure")
    browser.choose("#decision select", "do-nothing")
    browser.find("#decision h2", "Tick 0: plays")
    browser.choose("#agent", "mcts")
    browser.find(".tree canvas")
    browser.click("#parameters-button")
    browser.find("#parameters", "budget")
    shoot("parameters")


def test_picking_a_game_for_two(browser, visit, shoot):
    visit("game=corridor&agent=mcts&budget=400calls")
    browser.click("#game-button")
    browser.find("#games li", "siege")
    shoot("games")
    browser.press(f"siege{ENTER}")
    browser.find("#seats .move", "plays")
    browser.click('.seat[data-seat="1"] .view')
    browser.find('.seat[data-seat="1"].in-view')
    shoot("two-players")


def test_a_review(browser, visit, shoot):
    visit("game=corridor&agent=do-nothing&tick=1")
    browser.find("#decision h2", "Tick 1:")
    browser.click("#review-button")
    browser.find(".review .status", "Reviewed 2 ticks")
    shoot("review")


def test_painting_a_level_and_running_it(browser, visit, shoot):
    visit("game=crypt&agent=do-nothing")
    browser.click("#editor-button")
    browser.find("#editor-sheet:focus")
    browser.click("#editor-palette label", "spider")
    browser.click("#editor-sheet")
    browser.find("#editor-undo")
    shoot("editor")
    browser.click("#editor-run")
    browser.find("#level", "other level")
    browser.find("#decision h2", "plays")


def test_a_lesson(browser, visit, shoot):
    visit("game=corridor&agent=do-nothing")
    browser.click("#lessons-button")
    browser.click("#lessons li button", "Monte Carlo tree search")
    browser.click('#lesson[data-ready="true"] .dots button', "3")
    browser.find('#lesson[data-ready="true"]', "After 16 iterations")
    shoot("lesson")
    browser.click("#present-button")
    browser.find(".presenting .tree canvas")
    shoot("presenting")
    browser.click("#present-button")


def test_results_lead_to_a_report(browser, server, tmp_path):
    browser.go(f"{server.url}/results")
    browser.click("main a", "trial")
    browser.find("main table", "random")
    browser.find("main svg")
    browser.screenshot().save(tmp_path / "report.png")


def test_saving_pictures_and_a_table(browser, visit, tmp_path):
    visit("game=crypt&agent=mcts&budget=200iterations")
    browser.find(".tree .key", "visits")
    for menu in ("board-menu", "panel-menu"):
        png = browser.saved_by(menu, "PNG")
        (tmp_path / f"{menu}.png").write_bytes(png)
        assert has_drawing(png), menu
    assert ElementTree.fromstring(browser.saved_by("board-menu", "SVG")).findall(".//{*}path")
    rows = csv.DictReader(browser.saved_by("panel-menu", "CSV").decode().splitlines())
    assert next(rows)["visits"] == "200"


def test_a_saved_page_works_as_a_file(browser, visit, shoot, tmp_path):
    visit("game=crypt&agent=mcts&budget=400calls&tick=2")
    browser.find("#decision h2", "Tick 2:")
    (tmp_path / "run.html").write_bytes(browser.saved_by("files", "works offline"))
    browser.go((tmp_path / "run.html").as_uri())
    browser.find("#decision h2", "Tick 2:")
    browser.click("#back")
    browser.find("#decision h2", "Tick 1:")
    assert has_drawing(browser.saved_by("panel-menu", "PNG"))
    shoot("exported")


def test_a_handout_works_as_a_file(browser, tmp_path):
    tickscope("export", "1-forward-model.toml", "--out", tmp_path / "lesson.html", check=True)
    browser.go((tmp_path / "lesson.html").as_uri())
    browser.click('#lesson[data-ready="true"] .dots button', "2")
    browser.click("#lesson .answer")
    browser.find("#lesson", "ends nearest to the flag")


def test_a_watcher_follows(browser, server):
    with Client(server.url) as host:
        host.open("crypt")
        browser.go(f"{server.url}/?watch={host.run['channel']}")
        browser.find("#caption", "Watching crypt")
        host.seek(2)
        browser.find("#decision h2", "Tick 2: plays")
        assert not browser.is_showing("#agent")
