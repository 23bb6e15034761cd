"""Forward-model calls that a Java agent makes in 40 ms, here and in GVGAI.

Both sides play the first ticks of level 0, and count the calls in `act` and the thread's time there.
"""

import argparse
import io
import os
import subprocess
from collections.abc import Sequence
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from rollouts import named_games

from tickscope.agents import Limit
from tickscope.arena.game_loop import LocalSeat, play_turns
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.java.loading import CompiledAgent, load_java
from tickscope.arena.lateness import lenient
from tickscope.engine import Game

BUDGET = Limit.parse("40ms")
SEED = 1
COUNTER = Path(__file__).resolve().parent / "unchecked" / "CountCalls.java"


class Work(NamedTuple):
    calls: int
    milliseconds: float

    @property
    def rate(self) -> float:
        return self.calls * BUDGET.amount / self.milliseconds

    @property
    def has_searched(self) -> bool:
        """An agent that has solved the level follows its plan, and hardly simulates."""
        return self.milliseconds > BUDGET.amount / 2 and self.calls >= self.milliseconds


def work_here(agent: CompiledAgent, game: Path, ticks: int) -> Work:
    state = Game.from_file(game).start(0, SEED)
    turns = (
        turn
        for _, turn in play_turns([LocalSeat(agent.new_driver({}, SEED), BUDGET, lenient)], state)
    )
    with redirect_stdout(io.StringIO()):
        moves = [turn.decision for turn in islice(turns, 1, 1 + ticks)]
    return Work(sum(move.calls for move in moves), sum(move.milliseconds for move in moves))


def joined(paths: Sequence[Path]) -> str:
    return os.pathsep.join(str(path.resolve()) for path in paths)


def work_in_reference(
    agent: CompiledAgent, games: list[Path], ticks: int, checkout: Path, classes: list[Path]
) -> list[Work]:
    java = [str(find_jdk().java), "-Djava.awt.headless=true", "-cp", joined(classes), str(COUNTER)]
    files = [str(game.resolve()) for game in games]
    command = [*java, agent.build.class_name, joined(agent.build.class_path), str(ticks), *files]
    lines = subprocess.check_output(command, cwd=checkout, text=True).splitlines()
    return [Work(int(calls), float(time)) for calls, time in map(str.split, lines)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", type=Path, help="its .java file")
    parser.add_argument("reference", type=Path, help="the root folder of a built GVGAI")
    parser.add_argument("names", nargs="*", help="games to time; by default the papers' 31")
    parser.add_argument("--classes", type=Path, nargs="+", required=True, help="GVGAI's classes")
    parser.add_argument("--ticks", type=int, default=25, help="for each game and side")
    options = parser.parse_args()

    agent = load_java(options.agent.resolve(), "")
    games = named_games(options.reference / "examples" / "gridphysics", options.names)
    played = [games[0], *games]  # Each JVM warms up on one game that does not count.
    theirs = work_in_reference(agent, played, options.ticks, options.reference, options.classes)
    ours = [work_here(agent, game, options.ticks) for game in played]

    print("game,calls_in_40ms,reference_calls_in_40ms,ratio")
    ratios = {}
    for game, here, there in zip(games, ours[1:], theirs[1:], strict=True):
        if here.has_searched and there.has_searched:
            ratios[game.stem] = here.rate / there.rate
            print(f"{game.stem},{here.rate:.0f},{there.rate:.0f},{ratios[game.stem]:.1f}")
        else:
            print(f"{game.stem},,,")
    slowest = min(ratios, key=ratios.__getitem__)
    print(
        f"# {len(ratios)} games, in times the reference: geometric mean "
        f"{geometric_mean(ratios.values()):.1f}, least {ratios[slowest]:.1f} ({slowest})"
    )


if __name__ == "__main__":
    main()
