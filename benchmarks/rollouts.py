"""Rollouts a second: one copy and up to ten random advances, called from Python.

In a game for two, they are player 0's, and player 1 moves at random too. With --reference, the Java
reference does the same work right after each game, for a ratio.
"""

import argparse
import csv
import os
import random
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from tickscope.engine import Catalogue, Game, State

PAPER_GAMES = (
    "aliens", "bait", "boulderdash", "butterflies", "camelRace", "chase", "chopper",
    "crossfire", "digdug", "eggomania", "escape", "firecaster", "firestorms", "frogs",
    "hungrybirds", "infection", "intersection", "lemmings", "missilecommand", "modality",
    "overload", "pacman", "plaqueattack", "portals", "roguelike", "seaquest", "sokoban",
    "survivezombies", "waitforbreakfast", "whackamole", "zelda",
)  # fmt: skip

DEPTH = 10
ROLLOUTS_A_STATE = 20
WALK_LENGTH = 100
REFERENCE_CLASSES = {1: "Speed", 2: "SpeedMulti"}  # By the number of players.


def rollouts_a_second(start: State, seconds: float) -> float:
    """Walk the level at random and roll out from every state on the way, as Speed.java does."""
    rng = random.Random(1)
    root = start.copy()
    rollouts = 0
    began = time.thread_time()
    while time.thread_time() - began < seconds:
        for _ in range(ROLLOUTS_A_STATE):
            root.copy().rollout(DEPTH)
        rollouts += ROLLOUTS_A_STATE
        root.advance(rng.choice(start.actions))
        if root.outcome or root.tick >= WALK_LENGTH:
            root = start.copy()
    return rollouts / (time.thread_time() - began)


def reference_rate(
    path: Path, players: int, seconds: float, checkout: Path, classes: list[Path]
) -> float:
    class_path = os.pathsep.join(str(each.resolve()) for each in classes)
    java = ["java", "-Djava.awt.headless=true", "-cp", class_path]
    # It spends the first half of its time warming up.
    command = [*java, REFERENCE_CLASSES[players], str(2 * seconds), str(path.resolve())]
    output = subprocess.check_output(command, cwd=checkout, stderr=subprocess.PIPE, text=True)
    return float(output.splitlines()[-1].split(",")[1])


def chosen_games(options: argparse.Namespace) -> list[Path]:
    if options.all:
        listing = next(options.folder.rglob("all_games_sp.csv"))
        rows = csv.reader(listing.read_text().splitlines())
        return [listing.parent.parent / row[1] for row in rows if row]
    if options.two_players:
        levels = sorted(options.folder.glob("*_lvl0.txt"))
        names = options.names or [level.stem.removesuffix("_lvl0") for level in levels]
        return [options.folder / f"{name}.txt" for name in names]
    return named_games(options.folder, options.names)


def named_games(folder: Path, names: list[str]) -> list[Path]:
    catalogue = Catalogue([folder])
    return [catalogue.find(name).path for name in names or PAPER_GAMES]


def group_of(name: str, game: Game) -> str:
    if game.players > 1:
        return "the two-player"
    return "the papers'" if name in PAPER_GAMES else "the other"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder with GVGAI's games")
    parser.add_argument("names", nargs="*", help="games to time; by default the papers' 31")
    parser.add_argument("--all", action="store_true", help="time all 122 single-player games")
    parser.add_argument(
        "--two-players", action="store_true", help="the folder is GVGAI's 2player: time its games"
    )
    parser.add_argument("--seconds", type=float, default=1.5, help="for each game and side")
    parser.add_argument("--reference", type=Path, help="the root folder of a built GVGAI")
    parser.add_argument(
        "--classes", type=Path, nargs="+", default=[], help="its classes, with Speed's"
    )
    options = parser.parse_args()

    print("game,rollouts_per_s" + (",reference_per_s,ratio" if options.reference else ""))
    groups: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for path in chosen_games(options):
        game = Game.from_file(path)
        figure = rollouts_a_second(game.start(0), options.seconds)
        row = f"{path.stem},{figure:.0f}"
        if options.reference:
            theirs = reference_rate(
                path, game.players, options.seconds, options.reference, options.classes
            )
            figure /= theirs
            row += f",{theirs:.0f},{figure:.1f}"
        groups[group_of(path.stem, game)][path.stem] = figure
        print(row, flush=True)

    unit = "times the reference" if options.reference else "rollouts a second"
    for label, group in groups.items():
        slowest = min(group, key=group.__getitem__)
        print(
            f"# {label} {len(group)} games, in {unit}: geometric mean "
            f"{geometric_mean(group.values()):.1f}, least {group[slowest]:.1f} ({slowest})"
        )


if __name__ == "__main__":
    main()
