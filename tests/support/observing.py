"""Has the observing agents play, as a program, so that the JVM is not in the tests' own process.

The arguments are level files. It prints a table in the format of tests/java/observed/README.md.
"""

import csv
import io
import re
import sys
import zlib
from contextlib import redirect_stdout
from pathlib import Path

from tickscope.agents import Limit
from tickscope.arena.game_loop import LocalSeat, play_turns
from tickscope.arena.java.loading import load_java
from tickscope.arena.lateness import lenient
from tickscope.engine import Game

AGENTS = Path(__file__).resolve().parents[1] / "java" / "agents" / "observer"
SEED = 1


def game_of(level):
    return Game.from_file(level.with_stem(level.stem.rpartition("_lvl")[0]))


def printed_by(agent, level):
    """It takes every seat."""
    state = game_of(level).start(int(level.stem.rpartition("_lvl")[2]), SEED)
    compiled, budget = load_java(AGENTS / f"{agent}.java", ""), Limit.parse("2000calls")
    seats = [
        LocalSeat(compiled.new_driver({}, SEED), budget, lenient) for _ in range(state.players)
    ]
    with redirect_stdout(io.StringIO()) as output:
        list(play_turns(seats, state))
    return output.getvalue()


def checksums(printed):
    """For each kind of report, one of all its lines."""
    sums = {}
    for line in re.finditer(r"^(?:constructor|\d+|result) ([a-z01-]+) [0-9a-f]+", printed, re.M):
        sums[line[1]] = zlib.crc32(line[0].encode(), sums.get(line[1], 0))
    return {kind: f"{value:08x}" for kind, value in sums.items()}


def row(level, observer, simulating_observer):
    watching = checksums(observer)["real"]
    return {"level": level.stem, "watching": watching, **checksums(simulating_observer)}


def two_player_row(level, observers, simulating_observers):
    return {"level": level.stem, **checksums(observers), **checksums(simulating_observers)}


def observed_row(level):
    if game_of(level).players == 1:
        return row(level, printed_by("Observer", level), printed_by("SimulatingObserver", level))
    agents = ("MultiObserver", "SimulatingMultiObserver")
    return two_player_row(level, *(printed_by(agent, level) for agent in agents))


def write(rows, file):
    table = csv.DictWriter(file, rows[0], lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    write([observed_row(Path(level)) for level in sys.argv[1:]], sys.stdout)
