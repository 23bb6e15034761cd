"""Lessons as a reader meets them: live, presented, and handed out."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import serious_findings
from support.server import Server, tickscope
from tickscope.app.lessons.library import BUNDLED

MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def own_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    text = (BUNDLED / "1-forward-model.toml").read_text(encoding="utf-8")
    for words in ("A forward model", "The agent has never", "Try a move", "for each action"):
        text = text.replace(words, MARKUP)
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    (folder / "broken.toml").write_text("title = ", encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def server(own_folder):
    with Server("--lessons", own_folder) as running:
        yield running


def lesson_of(page, address=None):
    if address:
        page.goto(address)
    lesson = page.locator("#lesson")
    expect(lesson).to_have_attribute("data-ready", "true")
    return lesson


def test_a_prediction_hides_both_players_moves(page, server):
    lesson = lesson_of(page, f"{server.url}/?lesson=10-opponent-models&step=3")
    moves = page.locator("#seats .move:visible")
    expect(page.locator("#seats .move").first).to_contain_text("plays")
    expect(moves).to_have_count(0)
    expect(page.locator("#expectation")).to_be_hidden()
    lesson.get_by_role("button", name="the mushroom").click()
    expect(moves).to_have_count(2)
    expect(page.locator("#expectation")).to_contain_text("as expected")


def test_from_the_list_into_a_lesson_and_out_again(page, server):
    page.goto(server.url)
    expect(page.locator("#decision h2")).to_contain_text("plays")
    page.get_by_role("button", name="Lessons").click()
    expect(page.locator("#lessons")).to_contain_text("broken.toml: it is not valid TOML")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Monte Carlo tree search").click()
    lesson = lesson_of(page)
    lesson.get_by_role("button", name="Step 3").click()
    expect(page).to_have_url(re.compile(r"\?lesson=2-mcts&step=3$"))
    page.reload()
    expect(lesson).to_contain_text("After 16 iterations")

    page.go_back()
    expect(lesson).to_be_hidden()
    expect(page.locator("#game-button")).to_have_text("crypt")
    page.go_forward()
    expect(lesson).to_be_visible()
    expect(lesson).to_contain_text("After 16 iterations")
    lesson.get_by_role("button", name="Leave the lesson").click()
    expect(page.locator("#agent")).to_be_visible()
    expect(page.locator("#game-button")).to_have_text("treasure")


def test_a_slider_changes_the_run_and_the_text_quotes_it(page, server):
    lesson = lesson_of(page, f"{server.url}/?lesson=2-mcts&step=4")
    expect(lesson).to_contain_text("Too little")
    lesson.get_by_role("slider").focus()
    for _ in range(3):  # Faster than the runs can open.
        page.keyboard.press("ArrowRight")
    expect(lesson).to_contain_text("Enough")
    visits = lesson_of(page).locator(".fact").nth(2).inner_text()
    expect(page.locator("#decision .chosen")).to_contain_text(visits)
    assert serious_findings(page) == []


def test_a_clicker_lights_the_phases_and_a_strayed_reader_finds_back(page, server):
    lesson = lesson_of(page, f"{server.url}/?lesson=2-mcts")
    lit = lesson.locator(".code [aria-current]")
    expect(lit).to_contain_text("go down")
    page.keyboard.press("PageDown")
    expect(lit).to_contain_text("add a node")
    expect(lesson).to_contain_text("Expand.")
    page.keyboard.press("ArrowDown")
    expect(lit).to_contain_text("play on at random")
    lesson.get_by_role("button", name="Back to this step").click()
    expect(lit).to_contain_text("add a node")


def test_a_prediction_hides_the_search_until_it_is_made(page, server):
    page.emulate_media(color_scheme="dark")
    lesson = lesson_of(page, f"{server.url}/?lesson=1-forward-model&step=3")
    expect(page.locator("#decision")).to_be_hidden()
    assert serious_findings(page) == []
    lesson.get_by_role("button", name="Yes, round the wall").press("Enter")
    expect(lesson).to_contain_text("Not so. It pushes against the wall")
    expect(page.locator("#decision")).to_contain_text("Lost after 15 ticks")
    assert serious_findings(page) == []


def test_presenting_without_a_lesson(page, server):
    page.goto(server.url)
    expect(page.locator("#decision h2")).to_contain_text("plays")
    type_size = "parseFloat(getComputedStyle(document.body).fontSize)"
    usual = page.evaluate(type_size)
    page.keyboard.press("f")
    expect(page.locator("#agent")).to_be_hidden()
    assert page.evaluate(type_size) > 1.25 * usual
    page.keyboard.press("PageDown")
    expect(page.locator("#decision h2")).to_contain_text("Tick 1")
    page.keyboard.press("PageUp")
    expect(page.locator("#decision h2")).to_contain_text("Tick 0")


def test_an_unknown_lesson_leaves_a_notice_over_the_first_game(page, server):
    page.goto(f"{server.url}/?lesson=2-mtcs")
    expect(page.locator("#notices")).to_contain_text("Did you mean '2-mcts'?")
    expect(page.locator("#game-button")).to_have_text("crypt")


def test_a_teachers_text_stays_text_live_and_saved(page, server, tmp_path):
    lesson = lesson_of(page, f"{server.url}/?lesson=mine")
    expect(lesson.locator(".name")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    with page.expect_download() as saving:
        lesson.get_by_role("button", name="Save").click()
    saving.value.save_as(tmp_path / "mine.html")
    expect(lesson_of(page, (tmp_path / "mine.html").as_uri())).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "step", "last_words", "last_view"),
    [
        ("5-non-defeat", 3, "The careful agent took", "win at"),
        ("6-astar", 4, "Known to win: flag", "preparing, expansion 40"),
    ],
)
def test_a_handout_works_with_no_server(page, tmp_path, name, step, last_words, last_view):
    out = tmp_path / "lesson.html"
    assert tickscope("export", f"{name}.toml", "--out", out).returncode == 0
    assert out.stat().st_size < 2_000_000
    page.context.set_offline(True)
    lesson = lesson_of(page, f"{out.as_uri()}#{step}")
    if name == "6-astar":
        lesson.get_by_role("slider").press("End")
    expect(lesson).to_contain_text(last_words)
    expect(page.locator("main")).to_contain_text(last_view)
    assert serious_findings(page) == []
