"""A 2,000-tick run at 40 ms: how much memory it takes, and how quickly it scrubs."""

import random
import tempfile
from pathlib import Path

import psutil
from responsiveness import debugger, spread, wait_for_detail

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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "marathon.txt").write_text(RULES)
        Path(folder, "marathon_lvl0.txt").write_text(LEVEL)
        with debugger("--games", folder) as (page, url, server):
            page.goto(f"{url}?game=marathon&agent=mcts:reuse=true&budget=40ms&tick=2000")
            page.get_by_text("Won after 2,000 ticks").wait_for(timeout=600_000)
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
