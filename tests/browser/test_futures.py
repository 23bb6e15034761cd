"""What the page shows is what the agent simulated and printed, and all of it."""

import json

import pytest
from playwright.sync_api import expect

from support.page import board_picture, open_tab, saved_by, visit
from support.server import Server, tickscope
from support.tiny import write_agent, write_game
from tickscope import load_game, play

CRYPT = "game=crypt&seed=4&agent=mcts-raa-ndp&budget=1000calls"
CHATTY = """
    print(state.tick, "x" * 600, "end")
    return Action.UP
"""
PREPARING = """
    def prepare(self, state, budget):
        print("getting ready")
"""
LONG_PLANS = """
    def explain(self):
        ends = (Action.RIGHT, Action.LEFT)
        return views.OpenList([views.OpenEntry([Action.UP] * 807 + [end], 808, 0) for end in ends])
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("futures")
    write_game(folder)
    chatty = write_agent(folder, CHATTY, "chatty.py", more=PREPARING)
    long = write_agent(folder, "return Action.UP", "long.py", more=LONG_PLANS)
    with Server("--games", folder, "--agent", chatty, "--agent", long) as running:
        yield running


@pytest.fixture(scope="module")
def risk():
    """A game, and a tick and an action in it that is marked though it was mostly survived."""
    recording = play(load_game("crypt"), "mcts-raa-ndp", budget="1000calls", seed=4)
    marked = [
        (value.visits, tick, int(value.action))
        for tick, move in enumerate(recording.moves[:60])
        for value in move.decision.values
        if value.marked
    ]
    _, tick, action = max(marked)
    return recording, tick, action


def expect_a_death_and_then_others(page, action):
    page.locator(f"#decision button[data-action='{action}']").click()
    expect(page.locator("#banner")).to_contain_text("lost by here")
    expect(page.locator("#banner .result")).to_contain_text("loss")
    death = board_picture(page)
    for _ in range(9):
        page.get_by_role("button", name="Previous future").click()
        if board_picture(page) != death and "loss" not in page.inner_text("#banner .result"):
            return
    pytest.fail("No future in which it lives was shown.")


def test_a_mark_shows_a_death_and_the_other_futures_can_be_paged_through(page, server, risk):
    _, tick, action = risk
    visit(page, server.url, f"{CRYPT}&tick={tick}")
    expect(page.locator(".tree .key")).to_contain_text("not played")
    open_tab(page, "Tried")
    expect(page.locator(".tree .key")).to_contain_text("can lose here")
    expect_a_death_and_then_others(page, action)


def test_an_exported_page_shows_them_too(page, risk, tmp_path):
    recording, tick, action = risk
    del recording.branch.moves[tick + 1 :]
    recording.save(tmp_path / "run.json")
    result = tickscope("export", tmp_path / "run.json", "--out", tmp_path / "run.html")
    assert result.returncode == 0, result.stderr
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.locator("#decision h2")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator("#decision h2")).to_contain_text(f"Tick {tick}:")
    expect_a_death_and_then_others(page, action)


def test_the_console_has_all_of_every_tick_and_of_the_preparation(page, server):
    visit(page, server.url, "game=corridor&agent=chatty.py:Mine&tick=2")
    open_tab(page, "Console")
    printed = ["getting ready", *(f"{tick} {'x' * 600} end" for tick in range(3))]
    expect(page.locator(".console pre")).to_have_text(printed)
    rows = json.loads(saved_by(page, "Save", "JSON").read_text(encoding="utf-8"))
    assert [row["output"].strip() for row in rows] == printed


def test_long_paths_differ_and_legends_have_only_what_is_drawn(page, server):
    visit(page, server.url, "game=corridor&agent=long.py:Mine")
    expect(page.locator("#panel .path")).to_contain_text(["↑→", "↑←"])
    expect(page.locator("#overlays label")).to_have_text(["open □", "route walked", "grid"])
    page.locator("#panel tr[data-index]").first.click()
    expect(page.locator("#banner .result")).to_contain_text("loss at step")


def test_progress_survives_a_reload_inside_a_decision(page, server):
    visit(page, server.url, CRYPT)
    expect(page.locator(".tree .key")).to_contain_text("lost")
    expect(page.locator(".tree .key")).not_to_contain_text("won")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#decision h2")).to_contain_text("iteration 1 of")
    page.reload()
    expect(page.locator("#decision h2")).to_contain_text("iteration 1 of")
    open_tab(page, "Progress")
    expect(page.locator("#panel .lead")).to_contain_text("lead")
