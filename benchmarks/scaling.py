"""The cost of a tick on levels ten times the usual size: it follows what moves."""

import argparse
import time
from random import Random

from tickscope.engine import Action, Game

RULES = """\
BasicGame square_size=20
    SpriteSet
        floor > Immovable
        gem > Resource
        bat > RandomNPC speed=0.5
        moth > RandomNPC speed=0.5
    LevelMapping
        . > floor
        g > floor gem
        b > floor bat
        m > floor moth
    InteractionSet
        avatar wall > stepBack
        bat wall moth gem > stepBack
        moth wall gem > stepBack
        gem avatar > collectResource
"""
CHASING = RULES.replace("moth > RandomNPC", "moth > Chaser stype=bat")
TICKS = 1000

# Each level's width, height, gems, and bats and moths together.
LEVELS = {
    "usual": (30, 14, 40, 20),
    "10× the area": (95, 44, 40, 20),
    "10× the area and the gems": (95, 44, 400, 20),
    "10× the area, the gems and the movers": (95, 44, 400, 200),
    "100× the area and the gems": (300, 140, 4000, 20),
    "100× the area, the gems and the movers": (300, 140, 4000, 2000),
}


def level(width: int, height: int, gems: int, movers: int) -> str:
    inner = width - 2
    cells = list(("A" + "g" * gems + "bm" * (movers // 2)).ljust(inner * (height - 2), "."))
    Random(0).shuffle(cells)
    rows = ["".join(cells[start : start + inner]) for start in range(0, len(cells), inner)]
    return "".join(f"w{row}w\n" for row in ["w" * inner, *rows, "w" * inner])


def nanoseconds_a_tick(game: Game, seconds: float) -> float:
    """Ticks alone are timed. A copy costs in proportion to the sprites that can change."""
    start = game.start()
    waiting = [Action.NIL] * TICKS
    spent, ticks = 0.0, 0
    while spent < seconds:
        state = start.copy()
        began = time.thread_time()
        ticks += state.follow(waiting)
        spent += time.thread_time() - began
    return 1e9 * spent / ticks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each level")
    options = parser.parse_args()

    print("| Level | Cells | Gems | Movers | ns a tick | ns a mover | If half chase the rest |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, (width, height, gems, movers) in LEVELS.items():
        games = (
            Game.from_text(rules, level(width, height, gems, movers)) for rules in (RULES, CHASING)
        )
        cost, chasing = (nanoseconds_a_tick(game, options.seconds) for game in games)
        figures = [width * height, gems, movers, cost, cost / movers, chasing / movers]
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
