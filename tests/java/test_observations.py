"""A Java agent is told what GVGAI tells it. observed/README.md describes the comparison."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from support import observing, traces
from support.shared import gvgai_game, needs_shared

OBSERVED = Path(__file__).parent / "observed"

# In these, GVGAI's forward model departs from its own real game, which is what we simulate.
SIMULATED_DIFFERENTLY = {
    "eighthpassenger_lvl0": "PathAltChaser",
    "garbagecollector_lvl0": "spawnBehind",
    "grid_avatars_lvl11": "spawnBehind",
    "movers_lvl1": "PathAltChaser",
    "pacman_lvl0": "PathAltChaser",
    "pacoban_lvl0": "PathAltChaser",
    "pushes_lvl0": "pullWithIt",
}


def assert_told_the_same(table, game_path):
    expected = list(csv.DictReader((OBSERVED / table).read_text(encoding="utf-8").splitlines()))
    games = {row["level"]: game_path(row["level"].rpartition("_lvl")[0]) for row in expected}
    levels = [game.with_stem(level) for level, game in games.items()]
    printed = subprocess.check_output([sys.executable, observing.__file__, *levels], text=True)

    differences = {}
    for ours, theirs in zip(csv.DictReader(printed.splitlines()), expected, strict=True):
        level = theirs["level"]
        columns = list(theirs)
        if cause := SIMULATED_DIFFERENTLY.get(level):
            assert cause in games[level].read_text(encoding="utf-8")
            columns = ["watching"]
        if wrong := [column for column in columns if ours[column] != theirs[column]]:
            differences[level] = wrong
    assert not differences


def test_our_games():
    assert_told_the_same("own.csv", traces.game_path)


@needs_shared
@pytest.mark.long
def test_gvgais_games():
    assert_told_the_same("gvgai.csv", gvgai_game)
