"""The editor in a real browser."""

import re
from itertools import count
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.page import run_in_address
from support.server import server_in_thread, wait_until

RULES = """\
BasicGame square_size=10
    SpriteSet
        floor > Immovable
        gem > Immovable
        wolf > Chaser stype=avatar cooldown=3
    InteractionSet
        avatar wall > stepBack
        gem avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=gem win=True
        Timeout limit=60
    LevelMapping
        . > floor
        A > floor avatar
        g > floor gem
"""
LEVEL = "wwwwww\nwA...w\nw...gw\nwwwwww\n"
NUMBERS = count()


class Site:
    """A game of its own for each test, in a folder that the server offers."""

    def __init__(self, page, url, folder, services):
        self.page, self.url, self.name = page, url, f"maze{next(NUMBERS)}"
        self.rules, self.level = folder / f"{self.name}.txt", folder / f"{self.name}_lvl0.txt"
        self.rules.write_text(RULES)
        self.level.write_text(LEVEL)
        services.library.refresh()

    def visit(self, game=None, token="host"):
        self.page.goto(f"{self.url}/?game={game or self.name}&agent=random&seed=5&token={token}")
        expect(self.page.locator("#game-button")).to_have_text(game or self.name)
        self.page.wait_for_selector("#decision h2")

    def edit(self, **options):
        self.visit(**options)
        self.press("e")
        expect(self.page.locator("#editor-sheet")).to_be_focused()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def point_at(self, column, row):
        box = self.page.locator("#editor-sheet").bounding_box()
        cell = box["width"] / int(self.page.input_value("#editor-width"))
        self.page.mouse.move(box["x"] + (column + 0.5) * cell, box["y"] + (row + 0.5) * cell)

    def drag(self, start, end):
        self.point_at(*start)
        self.page.mouse.down()
        self.point_at(*end)
        self.page.mouse.up()

    def saved_level(self):
        expect(self.page.locator("#editor-standing")).to_contain_text("unsaved")
        self.press("Control+s")
        expect(self.page.locator("#editor-standing")).not_to_contain_text("unsaved")
        return self.level.read_text().split()

    def recording(self):
        address = f"{self.url}/api/runs/{run_in_address(self.page)}/recording"
        return self.page.request.get(address).text()


@pytest.fixture(scope="module")
def serving(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKSCOPE_HOME", str(tmp_path_factory.mktemp("home")))
        with server_in_thread(games=[folder], is_class=True) as (url, services):
            yield url, folder, services


@pytest.fixture
def site(page, serving):
    return Site(page, *serving)


def test_painting_by_keyboard_resizing_and_undoing(site, page):
    site.edit()
    site.press("ArrowDown ArrowRight ArrowRight g Shift+ArrowRight ArrowDown A ArrowRight Delete")
    expect(page.locator("#editor-cell")).to_have_text("(4, 2) floor")
    assert site.saved_level() == ["wwwwww", "w.gg.w", "w..A.w", "wwwwww"]  # The avatar has moved.

    for field, size in [("#editor-width", "7"), ("#editor-height", "5")]:
        page.fill(field, size)
        site.press("Enter")
    assert site.saved_level() == ["wwwwwww", "w.gg..w", "w..A..w", "w.....w", "wwwwwww"]

    site.press("Control+z Control+z Control+z Control+z Control+Shift+z")
    assert site.saved_level() == ["wwwwww", "w.gg.w", "w..Agw", "wwwwww"]


def test_painting_by_pointer_with_each_tool(site, page):
    site.edit()
    site.drag((1, 2), (3, 2))
    assert site.saved_level() == ["wwwwww", "wA...w", "wwwwgw", "wwwwww"]

    site.press("Control+z")  # The whole stroke.
    page.get_by_role("radio", name="gem").check()
    page.get_by_role("radio", name="Box").check()
    site.drag((3, 2), (2, 1))
    assert site.saved_level() == ["wwwwww", "wAgg.w", "w.gggw", "wwwwww"]

    page.get_by_role("radio", name="Fill").check()
    site.point_at(2, 1)
    page.mouse.down(button="right")
    page.mouse.up(button="right")
    assert site.saved_level() == ["wwwwww", "wA...w", "w....w", "wwwwww"]


def test_rules_are_marked_explained_and_mended_in_place(site, page):
    site.edit()
    faulty = RULES.replace("stepBack", "stepB").replace("gem > Immovable", "gem > Immovable <b>=1")
    page.fill("#editor-rules", faulty)
    lines = page.locator("#editor-coloured > div")
    expect(lines.nth(6)).to_have_class("error")
    expect(lines.nth(3)).to_contain_text("unknown parameter '<b>'")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert serious_findings(page) == []

    site.press("Control+Enter")
    expect(page.locator("#editor-remarks")).to_contain_text("cannot be played yet")
    explanation = page.locator("#editor-explanation")
    explanation.get_by_role("button", name="stepBack").click()
    expect(page.locator("#editor-coloured .error")).to_have_count(0)

    site.press("ArrowUp ArrowUp End")
    expect(explanation).to_contain_text("Heads straight for the nearest sprite")
    expect(explanation.locator("[aria-current]")).to_contain_text("ticks between moves")
    site.press("Enter x")
    assert "cooldown=3\n        x\n" in page.input_value("#editor-rules")


def test_work_runs_by_one_key_and_survives_reloads(site, page):
    site.edit()
    site.press("ArrowDown ArrowRight ArrowRight g")
    page.reload()
    expect(page.locator("#editor")).to_be_visible()  # It is filled before it opens.
    expect(page.locator("#editor-standing")).to_contain_text("unsaved")

    site.press("Control+Enter")
    expect(page.locator("#editor-button")).to_have_text("Back to editor")
    expect(page.locator("#agent")).to_have_value("random")
    expect(page.locator("#seed")).to_have_value("5")
    wait_until(lambda: "wAg..w" in site.recording())
    assert site.level.read_text() == LEVEL

    page.reload()
    page.get_by_role("button", name="Back to editor").click()
    expect(page.locator("#editor-sheet")).to_be_focused()
    assert site.saved_level()[1] == "wAg..w"


def test_the_board_becomes_a_level_in_a_copy_of_a_bundled_game(site, page):
    site.visit("crypt")
    site.press("t ArrowLeft")  # Away from the spider.
    expect(page).to_have_url(re.compile("tick=1"))
    page.click("#editor-button")
    page.get_by_role("button", name="From the board").click()
    expect(page.locator("#editor-remarks")).to_contain_text("Level 5 is the position at tick 1")

    site.press("Control+s")
    name = page.get_by_label("Name", exact=True)
    name.fill("crypt")
    site.press("Enter")
    expect(page.locator("#editor-naming")).to_contain_text("already a game called crypt")
    assert serious_findings(page) == []
    name.fill("vault")
    site.press("Enter")
    expect(page.locator("#editor-remarks")).to_contain_text("my-games")

    site.press("Control+Enter")
    expect(page).to_have_url(re.compile("game=vault&level=5"))
    page.click("#game-button")
    expect(page.locator("#games [aria-current=true]")).to_contain_text("vault")


def name_it(site, name):
    site.press("Control+s")
    site.page.get_by_label("Name", exact=True).fill(name)
    site.press("Enter")
    expect(site.page.locator("#editor-remarks")).to_contain_text(f"Saved as {name}.txt")


def test_leaving_a_saved_copy_shows_the_copy(site, page):
    site.edit(game="crypt")
    page.select_option("#editor-level", "1")
    for _ in range(4):
        page.get_by_role("button", name="Remove").click()
    name_it(site, "cellar")
    site.press("Escape")
    expect(page.locator("#game-button")).to_have_text("cellar")
    expect(page.locator("#agent")).to_have_value("random")
    site.press("e")
    expect(page.locator("#editor-sheet")).to_be_focused()
    expect(page.locator("#editor-name")).to_have_text("cellar")
    expect(page.locator("#editor-level option")).to_have_text(["level 0"])


def test_a_new_game_is_kept_until_it_is_saved_with_its_one_level(site, page):
    site.edit(game="crypt")
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#editor-name")).to_have_text("new game")
    expect(page.locator("#editor-sheet")).to_be_focused()
    expect(page.locator("#editor .faults li")).to_have_count(0)
    site.press("ArrowDown ArrowRight c Escape")
    page.reload()
    page.get_by_role("button", name="Back to editor").click()
    expect(page.locator("#editor-sheet")).to_be_focused()
    expect(page.locator("#editor-standing")).to_contain_text("unsaved")
    name_it(site, "first")
    site.press("Escape")
    expect(page.locator("#game-button")).to_have_text("first")
    files = page.request.get(f"{site.url}/api/editor/files?game=first").json()["texts"]
    assert files.keys() == {"rules", "0"}
    assert files["0"].split()[1] == "wc......w"


def test_a_new_game_for_two_is_painted_explained_tried_and_saved(site, page):
    site.edit()
    page.locator("#editor").get_by_role("button", name="More").click()
    page.get_by_role("button", name="New game for two players").click()
    expect(page.locator("#editor-name")).to_have_text("new game for two")
    expect(page.locator("#editor-sheet")).to_be_focused()
    site.press("ArrowDown ArrowRight B ArrowDown A")
    expect(page.locator("#editor-cell")).to_have_text("(1, 2) red, player 0")
    expect(page.locator("#editor-sheet .seat-badge")).to_have_text(["0", "1"])
    expect(page.locator("#editor .faults li")).to_have_count(0)

    rules = page.locator("#editor-rules")
    rules.focus()
    site.press("Control+End" + " ArrowUp" * 10)
    expect(page.locator("#editor-explanation")).to_contain_text("Player 1 wins, and player 0 loses")

    # With one character for both, the nearer avatar moves.
    rules.fill(rules.input_value().replace("        B > floor blue\n", ""))
    expect(page.locator("#editor-level-faults")).to_contain_text("only one avatar")
    page.focus("#editor-sheet")
    site.press("ArrowUp Delete ArrowRight ArrowRight A ArrowRight A")
    expect(page.locator("#editor .faults li")).to_have_count(0)

    site.press("Control+Enter")
    expect(page.locator("#game-button")).to_have_text("new game for two")
    site.press("e")
    expect(page.locator("#editor-sheet")).to_be_focused()
    name_it(site, "pair")
    files = page.request.get(f"{site.url}/api/editor/files?game=pair").json()["texts"]
    assert files["0"].split()[1:4] == ["w...A...w", "wA......w", "w...^...w"]


def test_a_removed_level_goes_on_saving_and_comes_back_by_undo(site, page):
    second = site.level.with_name(f"{site.name}_lvl1.txt")
    second.write_text(LEVEL)
    site.edit()
    remarks = page.locator("#editor-remarks")
    page.select_option("#editor-level", "1")
    page.get_by_role("button", name="Remove").click()
    expect(remarks).to_contain_text(f"saving will delete {second.name}")
    page.get_by_role("button", name="Remove").click()
    expect(remarks).to_contain_text("at least one level")

    second.write_text(LEVEL.replace("A.", "Ag"))
    site.press("Control+s")
    expect(remarks).to_contain_text("nothing was saved")
    assert second.exists()
    page.get_by_role("button", name="Keep mine").click()
    site.saved_level()
    assert not second.exists()
    site.press("Control+z")
    site.saved_level()
    assert second.read_text() == LEVEL


def test_a_notice_goes_with_its_cause(site, page):
    site.edit()
    remarks = page.locator("#editor-remarks")
    page.fill("#editor-rules", RULES.replace("stepBack", "stepB"))
    site.press("Control+Enter")
    expect(remarks).to_contain_text("cannot be played yet")
    page.fill("#editor-rules", RULES)
    expect(remarks).to_be_empty()

    site.press("Control+s")
    expect(remarks).to_contain_text("Nothing has changed")
    site.drag((1, 2), (3, 2))  # The level must not move under the brush as the notice goes.
    expect(remarks).to_be_empty()
    assert site.saved_level()[2] == "wwwwgw"


def test_outside_edits_reload_or_ask(site, page):
    site.edit()
    rules = page.locator("#editor-rules")
    site.press("ArrowDown ArrowRight ArrowRight g")
    site.rules.write_text(f"{RULES}# first\n")
    expect(rules).to_have_value(re.compile("# first"))
    assert site.saved_level()[1] == "wAg..w"  # The other file's edit was kept.

    rules.fill(f"{RULES}# mine\n")
    site.rules.write_text(f"{RULES}# second\n")
    site.press("Control+s")
    expect(page.locator("#editor-remarks")).to_contain_text("nothing was saved")
    page.get_by_role("button", name="Load theirs").click()
    expect(rules).to_have_value(re.compile("# second"))

    site.press("Control+z")
    site.rules.write_text(f"{RULES}# third\n")
    page.get_by_role("button", name="Keep mine").click()
    site.saved_level()
    assert site.rules.read_text().endswith("# mine\n")


def test_a_run_follows_its_files_and_back_returns(site, page):
    site.visit()
    site.press("ArrowRight")
    expect(page).to_have_url(re.compile("tick=1"))
    first = run_in_address(page)

    site.rules.write_text(RULES.replace("stepBack", "stepBak"))
    expect(page.locator("#notices")).to_contain_text(f"{site.name}.txt:7: unknown effect")
    assert run_in_address(page) == first

    site.rules.write_text(RULES.replace("limit=60", "limit=61"))
    expect(page.locator("#notices")).to_contain_text("starts anew")
    wait_until(lambda: "limit=61" in site.recording())

    page.go_back()
    expect(page.locator("#notices")).to_contain_text("keeps the version that it began with")
    assert run_in_address(page) == first
    expect(page).to_have_url(re.compile("tick=1"))


def test_a_guest_downloads(site, page):
    site.edit(token="guest")
    site.press("ArrowDown ArrowRight ArrowRight g")
    with page.expect_download() as download:
        site.press("Control+s")
    assert b"wAg..w" in ZipFile(download.value.path()).read(site.level.name)
    assert site.level.read_text() == LEVEL
    assert str(site.level.parent) not in page.content()


def test_painting_a_generators_level_keeps_its_mapping(site):
    header = "LevelMapping\n    p > avatar \n    q > gem \n    r > wall \n\nLevelDescription\n"
    site.level.write_text(header + "rrrr\nrpqr\nrrrr")
    site.edit()
    expect(site.page.locator("#editor-height")).to_have_value("3")
    expect(site.page.locator("#editor-palette kbd")).to_have_text(["p", "q", "r"])
    site.point_at(0, 2)
    site.press("q")
    site.saved_level()
    assert site.level.read_text() == header + "rrrr\nrpqr\nqrrr\n"
