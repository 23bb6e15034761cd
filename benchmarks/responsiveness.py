"""How the debugger feels, measured in real Chromium against the real server.

Times run from the key press to the frame in which the page shows the result.
"""

import argparse
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from tickscope.app.export.camera import system_browser
from tickscope.app.testing import Server

AGENTS = {
    "mcts": "10000calls",
    "mcts-raa-ndp": "10000calls",
    "astar": "2000calls",
    "ea": "10000calls",
}
TICKS = 80
STEPS = 12
PAUSES = 5

# Presses a key, and resolves once the element's label or content has changed and been drawn.
TIME_TO_SHOW = """([key, selector]) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} did not change`)), 5000);
    const element = document.querySelector(selector);
    const read = () => element.ariaLabel + element.innerHTML;
    const [before, began] = [read(), performance.now()];
    const observer = new MutationObserver(() => {
        if (read() === before) return;
        observer.disconnect();
        setTimeout(() => resolve(performance.now() - began));
    });
    observer.observe(element, { attributes: true, childList: true, subtree: true });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""

# Plays at full speed, and counts the ticks played and the frames drawn.
RATES = """(ticks) => new Promise((resolve) => {
    const clock = document.querySelector("#clock");
    const tick = () => Number(clock.querySelector("b").textContent);
    const [first, began, shown] = [tick(), performance.now(), new Set()];
    const observer = new MutationObserver(() => {
        shown.add(tick());
        if (tick() < first + ticks && (document.body.matches(".playing") || tick() === first)) return;
        observer.disconnect();
        const seconds = (performance.now() - began) / 1000;
        resolve([(tick() - first) / seconds, (shown.size - 1) / seconds]);
    });
    observer.observe(clock, { childList: true });
    document.querySelector("#play").click();
})"""


@contextmanager
def debugger(
    *arguments: str, home: Path | None = None
) -> Iterator[tuple[Page, str, psutil.Process]]:
    with sync_playwright() as playwright:
        # Users have the full browser, so it comes before the headless shell.
        program = shutil.which("chromium") or system_browser()
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        with Server(*arguments, home=home) as server:
            yield page, f"{server.url}/", psutil.Process(server.process.pid)


def wait_for_detail(page: Page) -> None:
    page.get_by_role("tab", name="Tried", disabled=False).wait_for()


def time_to_show(page: Page, key: str, selector: str) -> float:
    return float(page.evaluate(TIME_TO_SHOW, [key, selector]))


def spread(milliseconds: list[float]) -> str:
    return f"{median(milliseconds):.0f} ({max(milliseconds):.0f})"


def open_at_full_speed(page: Page, address: str) -> None:
    page.goto(address)
    wait_for_detail(page)
    page.select_option("#speed", "null")


def time_to_pause(page: Page, address: str) -> float:
    """Early in a new run, so that the agent is still deciding and the game cannot end first."""
    open_at_full_speed(page, address)
    page.evaluate(RATES, 5)
    return time_to_show(page, " ", "#play")


def measure(page: Page, address: str) -> str:
    pauses = [time_to_pause(page, f"{address}&seed={seed}") for seed in range(2, 2 + PAUSES)]
    open_at_full_speed(page, address)
    played, drawn = page.evaluate(RATES, TICKS)
    page.keyboard.press("Space")
    page.keyboard.press("Home")
    page.keyboard.press("Shift+ArrowRight")
    page.locator("#clock b", has_text=re.compile("^10$")).wait_for()
    steps = [time_to_show(page, "ArrowRight", "#clock") for _ in range(STEPS)]

    wait_for_detail(page)
    page.keyboard.press("ArrowUp")  # To the last iteration, where deciding again takes longest.
    page.locator("#moment b").wait_for()
    insides = [time_to_show(page, key, "#side") for key in ("ArrowUp", "ArrowDown") * 3]
    times = (spread(each) for each in (pauses, steps, insides))
    return " | ".join([f"{played:.1f}", f"{drawn:.1f}", *times])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="blizzard", help="one that lasts 200 ticks or so")
    parser.add_argument("--games", help="a folder to find it in")
    options = parser.parse_args()

    with debugger(*(["--games", options.games] if options.games else [])) as (page, url, _):
        began = time.perf_counter()
        page.goto(url)
        page.locator("#legend li").first.wait_for()
        print(
            f"The first board shows {time.perf_counter() - began:.1f} s after the page is asked for.\n"
        )
        print("| Agent | Budget | Ticks a second | Drawn | Pause | Step | Step inside |")
        print("|---|---|---|---|---|---|---|")
        for agent, default in AGENTS.items():
            for budget in (default, "40ms"):
                row = measure(page, f"{url}?game={options.game}&agent={agent}&budget={budget}")
                print(f"| `{agent}` | {budget} | {row} |", flush=True)
    print("\nTimes are medians in milliseconds, with the worst in brackets.")


if __name__ == "__main__":
    main()
