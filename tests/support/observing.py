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


def printed_by(agent, level):
    name, _, number = level.stem.rpartition("_lvl")
    state = Game.from_file(level.with_stem(name)).start(int(number), SEED)
    driver = load_java(AGENTS / f"{agent}.java", "").new_driver({}, SEED)
    with redirect_stdout(io.StringIO()) as output:
        list(play_turns([LocalSeat(driver, Limit.parse("2000calls"), lenient)], state))
    return output.getvalue()


def checksums(printed):
    """For each kind of report, one of all its lines."""
    sums = {}
    for line in re.finditer(r"^(?:constructor|\d+|result) ([a-z-]+) [0-9a-f]+", printed, re.M):
        sums[line[1]] = zlib.crc32(line[0].encode(), sums.get(line[1], 0))
    return {kind: f"{value:08x}" for kind, value in sums.items()}


def row(level, observer, simulating_observer):
    watching = checksums(observer)["real"]
    return {"level": level.stem, "watching": watching, **checksums(simulating_observer)}


def write(rows, file):
    table = csv.DictWriter(file, rows[0], lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    rows = [
        row(level, printed_by("Observer", level), printed_by("SimulatingObserver", level))
        for level in map(Path, sys.argv[1:])
    ]
    write(rows, sys.stdout)
