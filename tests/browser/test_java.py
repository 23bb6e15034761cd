"""The tutorial of docs/java.md, followed in a real browser."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from support.page import board_picture, open_tab, visit
from support.server import server_in_thread, wait_until

ROOT = Path(__file__).resolve().parents[2]


def tutorials_edit():
    page = (ROOT / "docs" / "java.md").read_text(encoding="utf-8")
    return re.search(r"```diff\n-(.*)\n\+(.*)\n", page).groups()


def test_the_examples_fault_shows_in_the_page_and_mending_it_wins(page, tmp_path):
    file = shutil.copytree(ROOT / "examples" / "java", tmp_path / "src") / "mine" / "Agent.java"
    source, (fault, fix) = file.read_text(), tutorials_edit()
    assert source.count(fault) == 1
    decision = page.locator("#decision")
    with server_in_thread(agents=[file]) as (url, _):
        visit(page, url, "game=pantry&agent=Agent.java:mine.Agent&tick=999")
        expect(decision).to_contain_text("Lost after 72 ticks")

        page.keyboard.press("Home")
        expect(decision.locator("button[data-action]")).to_contain_text([" 1 sequences"] * 4)
        expect(page.locator("#panel")).to_contain_text("make 4 action sequences")
        painted = board_picture(page)
        page.get_by_label("draw()").uncheck()
        wait_until(lambda: board_picture(page) != painted)
        page.keyboard.press("ArrowDown")
        expect(decision).to_contain_text("simulation 1 of")
        page.keyboard.press("Escape")
        open_tab(page, "Console")
        expect(page.locator("#panel [aria-current]")).to_contain_text("rollouts of each action")

        file.write_text(source.replace(fault, fix.replace("copy", "cpy")))
        expect(page.locator("#notices mark")).to_contain_text("option.state.cpy()")
        file.write_text(source.replace(fault, fix.replace("option.state.copy()", "null")))
        expect(decision.locator("mark")).to_contain_text("state.isGameOver()")

        file.write_text(source.replace(fault, fix))
        expect(decision).to_contain_text("Tick 0: plays")
        page.select_option("#speed", "null")
        page.locator("#play").click()
        expect(decision).to_contain_text("Won after 34 ticks")
