"""A 2,000-tick run at 40 ms: how soon it starts, how much memory it takes, and how quickly it scrubs."""

import argparse
import random
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Page
from responsiveness import debugger, spread, wait_for_detail

from tickscope.app.testing import Server

RULES = """\
BasicGame square_size=20
    SpriteSet
        bat > RandomNPC cooldown=2 cons=3
        coin > Immovable
    LevelMapping
        b > bat
        . > coin
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        coin avatar > killSprite scoreChange=1
    TerminationSet
        Timeout limit=1999 win=True
"""
INSIDE = "w" + "....b...." * 3 + "w\n"
WALL = "w" * 29 + "\n"
LEVEL = WALL + INSIDE.replace(".", "A", 1) + INSIDE * 5 + INSIDE.replace("b", ".") * 7 + WALL

TIME_TO_SCRUB = """(share) => new Promise((resolve) => {
    const [track, began] = [document.querySelector("#timeline canvas"), performance.now()];
    const { left, top, width } = track.getBoundingClientRect();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        setTimeout(() => resolve(performance.now() - began));
    }).observe(document.querySelector("#clock"), { childList: true });
    const at = { clientX: left + share * width, clientY: top + 30, pointerId: 1 };
    track.dispatchEvent(new PointerEvent("pointerdown", at));
})"""


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def print_start(page: Page, address: str, began: float) -> None:
    page.goto(address)
    page.locator("#decision h2").wait_for()
    board = time.time() - began
    page.locator("#decision h2", has_text="plays").wait_for()
    move = time.time() - began
    print(
        f"The first board shows {board:.1f} s after the command, and its move after {move:.1f} s."
    )


def peak_until_won(page: Page, server: psutil.Process) -> float:
    peak, ending = 0.0, page.get_by_text("Won after 2,000 ticks")
    while not ending.count():
        peak = max(peak, *map(megabytes, server.children()))
        page.wait_for_timeout(500)
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", default="mcts:reuse=true", help="Python's or Java's")
    agent = parser.parse_args().agent
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "marathon.txt").write_text(RULES)
        Path(folder, "marathon_lvl0.txt").write_text(LEVEL)
        home = Path(folder, "home")
        with Server("--agent", agent, home=home):
            pass  # This compiles a Java agent, so that its classes are cached.
        with debugger("--games", folder, "--agent", agent, home=home) as (page, url, server):
            print_start(page, f"{url}?game=marathon&budget=40ms", server.create_time())
            page.goto(f"{url}?game=marathon&budget=40ms&tick=2000")
            print(f"The worker peaks at {peak_until_won(page, server):.0f} MB.")
            rng = random.Random(1)
            scrubs = [page.evaluate(TIME_TO_SCRUB, rng.uniform(0.02, 0.98)) for _ in range(40)]
            wait_for_detail(page)
            heap = page.evaluate("performance.memory.usedJSHeapSize") / 1e6
            worker = sum(map(megabytes, server.children()))
            print(f"A jump to a random tick shows in {spread(scrubs)} ms: the median (the worst).")
            print(
                f"Server {megabytes(server):.0f} MB, worker {worker:.0f} MB, the page's heap {heap:.0f} MB: "
                f"{megabytes(server) + worker + heap:.0f} MB in all."
            )


if __name__ == "__main__":
    main()
