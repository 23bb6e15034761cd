"""What a student opens on a phone: a link for watching, an exported page and a handout."""

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser import launch
from support.page import expect_tick, visit
from support.server import server_in_thread, tickscope
from tickscope import load_game, play
from tickscope.arena.history import Bookmark

CLASSROOM = "classroom.test"  # Unlike localhost, it is no secure context.

SMALL = pytest.param((360, 640), id="360x640")
LARGE = pytest.param((390, 844), id="390x844", marks=pytest.mark.long)
SMALL_ON_ITS_SIDE = pytest.param((640, 360), id="640x360", marks=pytest.mark.long)
LARGE_ON_ITS_SIDE = pytest.param((844, 390), id="844x390", marks=pytest.mark.long)

SMALL_CONTROLS = """() => [...document.querySelectorAll("button:not(.pins *), select, #overlays label")]
    .filter((each) => each.checkVisibility() && !each.closest("[inert]"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.id || each.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1")


@pytest.fixture(params=[SMALL, LARGE, SMALL_ON_ITS_SIDE, LARGE_ON_ITS_SIDE])
def phone(request, browser):
    width, height = request.param
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, is_mobile=True, has_touch=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error.stack))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture(scope="module")
def classroom():
    with server_in_thread(is_class=True) as (url, _):
        yield url


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    recording = play(load_game("crypt"), "mcts", budget="300calls", max_ticks=5)
    recording.bookmarks.append(Bookmark(recording.branch, 2, "Watch the spider"))
    recording.save(folder / "run.json")
    tickscope("export", folder / "run.json", "--out", folder / "run.html", check=True)
    return (folder / "run.html").as_uri()


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    file = tmp_path_factory.mktemp("handout") / "lesson.html"
    tickscope("export", "1-forward-model.toml", "--out", file, check=True)
    return file.as_uri()


def check_that_it_fits(phone, picture):
    """The picture is for looking at, in pytest's temporary folder."""
    phone.evaluate("scrollTo(0, 0)")
    phone.screenshot(path=picture)
    width = phone.viewport_size["width"]
    assert phone.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [width, width]
    assert phone.evaluate(SMALL_CONTROLS) == []
    board = phone.locator("#board canvas")
    expect(board).to_be_in_viewport(ratio=0.9)
    assert board.bounding_box()["width"] >= 280


def test_an_exported_page_is_used_by_touch(phone, exported, tmp_path):
    phone.goto(exported)
    phone.get_by_role("button", name="Step", exact=True).tap()
    expect_tick(phone, 1)
    check_that_it_fits(phone, tmp_path / "board.png")
    phone.locator("#decision button[data-action]").first.tap()
    expect(phone.locator("#banner")).to_contain_text("After")
    expect(phone.locator("#board canvas")).to_be_in_viewport(ratio=0.9)
    phone.screenshot(path=tmp_path / "future.png")

    phone.get_by_label("Bookmarks").select_option("2")
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    phone.locator("#inside-back").tap()
    expect(phone.locator(".pseudocode")).to_be_visible()
    phone.locator(".tree canvas").scroll_into_view_if_needed()
    phone.screenshot(path=tmp_path / "inside.png")
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]


@pytest.mark.long
def test_a_handout_is_read_by_touch(phone, handout, tmp_path):
    phone.goto(f"{handout}#2")
    phone.locator("#lesson .answer").first.tap()
    expect(phone.locator("#lesson")).to_contain_text("ends nearest to the flag")
    check_that_it_fits(phone, tmp_path / "handout.png")
    phone.get_by_role("button", name="Next", exact=True).tap()
    expect(phone.locator("#lesson .dots [aria-current]")).to_have_text("3")


@pytest.mark.long
def test_a_guest_watches_a_game_and_a_lesson(page, phone, classroom, tmp_path):
    visit(page, classroom, "game=siege&agent=mcts&opponent=random&budget=400calls&token=host")
    page.locator("#watch-link").dispatch_event("click")
    link = page.locator("#notices").get_by_text("watch=").inner_text()
    phone.goto(link.replace("127.0.0.1", CLASSROOM))
    assert not phone.evaluate("isSecureContext")
    page.keyboard.press("ArrowRight")
    expect_tick(phone, 1)
    check_that_it_fits(phone, tmp_path / "game.png")
    phone.locator("#decision button[data-action]").first.tap()
    expect(phone.locator("#banner")).to_contain_text("After")
    phone.screenshot(path=tmp_path / "future.png")

    page.goto(f"{classroom}/?lesson=2-mcts&step=3")
    expect(phone.locator("#lesson")).to_contain_text("After 16 iterations")
    expect(phone.locator("#decision h2")).to_contain_text("iteration 16")
    check_that_it_fits(phone, tmp_path / "lesson.png")
    expect(phone.locator("#lesson h2")).to_be_in_viewport()


@pytest.mark.long
@pytest.mark.parametrize("phone", [(390, 664), (750, 340)], indirect=True, ids=str)
def test_a_watcher_sees_a_steps_words_and_what_it_points_at(page, phone, classroom, tmp_path):
    def expect_in_view(picture, title, *selectors):
        expect(phone.locator("#lesson h2")).to_have_text(title)
        expect(phone.locator("#lesson")).to_have_attribute("data-ready", "true")
        for selector in ("#lesson .name", "#lesson h2", "#board canvas", *selectors):
            expect(phone.locator(selector).last).to_be_in_viewport(ratio=0.98, timeout=10_000)
        phone.screenshot(path=tmp_path / f"{picture}.png")

    visit(page, classroom, "game=crypt&agent=random&token=host")
    page.locator("#watch-link").dispatch_event("click")
    phone.goto(page.locator("#notices").get_by_text("watch=").inner_text())
    page.goto(f"{classroom}/?lesson=2-mcts")
    expect_in_view("select", "One iteration", ".tree canvas", "#lesson .remark")
    page.keyboard.press("PageDown")
    expect(phone.locator("#lesson .remark")).to_contain_text("Expand")
    expect_in_view("expand", "One iteration", ".tree canvas", "#lesson .remark")

    page.locator("#lesson .dots button").nth(1).click()
    expect_in_view("predict", "Where next?", ".values", "#lesson .question", "#lesson .answers")
    expect(phone.locator("#lesson .answer")).to_have_count(4)
    expect(phone.locator("#lesson .answers").get_by_role("button")).to_have_count(0)

    page.goto(f"{classroom}/?lesson=1-forward-model&step=2")
    expect(phone.locator("#lesson .name")).not_to_contain_text("Monte Carlo")
    expect_in_view("other", page.locator("#lesson h2").inner_text())
    page.goto(f"{classroom}/?game=crypt&agent=random")
    expect(phone.locator("#lesson")).to_be_hidden()
    assert phone.evaluate("scrollY") == 0
