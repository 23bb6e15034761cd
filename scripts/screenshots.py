"""Takes the pictures of the README, the debugger's page and the tutorials again."""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tickscope.app.export.camera import system_browser
from tickscope.app.testing import Server

ROOT = Path(__file__).resolve().parents[1]
JAVA_EXAMPLE = ROOT / "examples" / "java" / "mine" / "Agent.java"
GRID_EXAMPLE = ROOT / "examples" / "grid_astar.py"
FAULT, FIX = "1.0 if Outcome.WIN", "1.0 if end.outcome == Outcome.WIN"


def shoot(page: Page, name: str, *, after: str = "", has_search: bool = True) -> None:
    if after:
        page.get_by_text(after).first.wait_for()
    if has_search:  # Its tab is enabled once the decision has been made again in full.
        page.get_by_role("tab", name="Tried", disabled=False).wait_for()
    page.wait_for_timeout(1000)
    page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def tour(page: Page, url: str) -> None:
    page.goto(f"{url}?game=crypt&agent=mcts-raa-ndp")
    shoot(page, "tree")
    page.goto(f"{url}?game=crypt&agent=astar&tick=6")
    shoot(page, "open-list", after="/ 6")
    page.goto(f"{url}?game=crypt&level=3&agent=champion&tick=39")
    page.get_by_text("/ 39").wait_for()
    page.get_by_role("tab", name="Options").click()
    shoot(page, "champion")
    page.emulate_media(color_scheme="dark")
    page.goto(f"{url}?game=crossing&agent=ea&tick=14")
    shoot(page, "population", after="/ 14")
    page.emulate_media(color_scheme="light")


def two_players(page: Page, url: str) -> None:
    page.goto(f"{url}?game=siege&agent=mcts:opponent=search&opponent=astar&tick=5")
    shoot(page, "two-players", after="/ 5")


def tutorial(page: Page, url: str, agent: Path) -> None:
    page.goto(f"{url}?game=manor&agent=my_mcts.py:MyMCTS&tick=99")
    shoot(page, "tutorial-death", after="Lost after", has_search=False)
    page.get_by_role("button", name="Review the game").click()
    page.get_by_text("saw the danger").first.wait_for(timeout=120_000)
    page.get_by_role("button", name="Mistake 1, at tick 11").click()
    shoot(page, "review")
    page.get_by_role("tab", name="What if").click()
    page.get_by_role("button", name="Decide this 100 times").click()
    page.get_by_role("tab", name="Tree").click()
    shoot(page, "tutorial-luck", after="On 100 other seeds")
    page.locator("#callouts").get_by_role("button", name="Close").click()
    page.keyboard.press("Shift+ArrowDown")
    shoot(page, "tutorial-inside", after="iteration 1 of")
    agent.write_text(agent.read_text().replace(FAULT, FIX))
    shoot(page, "tutorial-fixed", after="Reloaded.")


def java_tutorial(page: Page, url: str) -> None:
    page.goto(f"{url}?game=pantry&agent=Agent.java:mine.Agent")
    shoot(page, "java-tried")


def own_open_list(page: Page, url: str) -> None:
    page.goto(f"{url}?game=crypt&agent=grid_astar.py:GridAStar&tick=2")
    page.get_by_text("Tick 2:").wait_for()
    page.get_by_text(re.compile(r"\d+ entries")).wait_for()
    for step in range(1, 20):
        page.keyboard.press("Shift+ArrowDown" if step == 1 else "ArrowDown")
        page.get_by_text(f"entry {step} of").wait_for()
    shoot(page, "own-open-list", has_search=False)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        agent = Path(shutil.copy(ROOT / "examples" / "my_mcts.py", folder))
        with Server("--agent", agent, "--agent", JAVA_EXAMPLE, "--agent", GRID_EXAMPLE) as server:
            browser = playwright.chromium.launch(executable_path=system_browser())
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            tour(page, f"{server.url}/")
            two_players(page, f"{server.url}/")
            tutorial(page, f"{server.url}/", agent)
            java_tutorial(page, f"{server.url}/")
            own_open_list(page, f"{server.url}/")


if __name__ == "__main__":
    main()
