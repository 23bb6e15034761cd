"""A Java agent is told what GVGAI tells it. observed/README.md describes the comparison."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from support import java_projects, observing, traces
from support.shared import gvgai_game, needs_shared, two_player_game
from tickscope.arena.playing import play

OBSERVED = Path(__file__).parent / "observed"

# In these, GVGAI's forward model departs from its own real game, which is what we simulate.
SIMULATED_DIFFERENTLY = {
    "accelerator_lvl0": "pullWithIt",
    "eighthpassenger_lvl0": "PathAltChaser",
    "garbagecollector_lvl0": "spawnBehind",
    "grid_avatars_lvl11": "spawnBehind",
    "movers_lvl1": "PathAltChaser",
    "pacman_lvl0": "PathAltChaser",
    "pacoban_lvl0": "PathAltChaser",
    "pushes_lvl0": "pullWithIt",
    "trainride_lvl0": "pullWithIt",
    "tron_lvl0": "spawnBehind",
}
# GVGAI shows both players what player 0 may see, and tells old facts of an avatar hidden from that one.
HIDDEN_DIFFERENTLY = {
    "hunger-games_lvl0": [],
    "prisoners-dilemma_lvl0": ["real-0", "copies-0", "ending-0"],
    "rockpaperscissors_lvl0": ["real-0", "copies-0", "ending-0"],
}


def assert_told_the_same(table, game_path):
    expected = list(csv.DictReader((OBSERVED / table).read_text(encoding="utf-8").splitlines()))
    games = {row["level"]: game_path(row["level"].rpartition("_lvl")[0]) for row in expected}
    levels = [game.with_stem(level) for level, game in games.items()]
    printed = subprocess.check_output([sys.executable, observing.__file__, *levels], text=True)

    differences = {}
    for ours, theirs in zip(csv.DictReader(printed.splitlines()), expected, strict=True):
        level = theirs["level"]
        columns = HIDDEN_DIFFERENTLY.get(level, list(theirs))
        if cause := SIMULATED_DIFFERENTLY.get(level):
            assert cause in games[level].read_text(encoding="utf-8")
            columns = [column for column in columns if column in ("watching", "real-0", "real-1")]
        if wrong := [column for column in columns if ours[column] != theirs[column]]:
            differences[level] = wrong
    assert not differences


def test_our_games():
    assert_told_the_same("own.csv", traces.game_path)


@needs_shared
@pytest.mark.long
def test_gvgais_games():
    assert_told_the_same("gvgai.csv", gvgai_game)


def test_our_game_for_two():
    assert_told_the_same("own-two-players.csv", lambda name: OBSERVED.parent / f"games/{name}.txt")


@needs_shared
@pytest.mark.long
def test_gvgais_games_for_two():
    assert_told_the_same("gvgai-two-players.csv", two_player_game)


def test_a_kept_copy_lets_go_of_its_observations_once_many_others_were_read(tmp_path, capfd):
    act = """
        StateObservation kept = state.copy();
        var first = new java.lang.ref.WeakReference<>(kept.getObservationGrid());
        for (int others = 100; others <= 200; others += 100) {
            for (int i = 0; i < 100; i++) state.copy().getObservationGrid();
            System.gc();
            System.out.println(others + (first.get() == null ? " freed" : " kept"));
        }
        java.lang.ref.Reference.reachabilityFence(kept);
        return Types.ACTIONS.ACTION_ESCAPE;"""
    source = java_projects.write(tmp_path, {"mine/Agent.java": java_projects.agent(act=act)})
    play("crypt", str(source))
    assert capfd.readouterr().out.splitlines() == ["100 kept", "200 freed"]


def test_a_push_that_moves_nothing_leaves_an_equal_position(tmp_path, capfd):
    game = """\
BasicGame
    SpriteSet
        crate > Passive
    LevelMapping
        c > crate
    InteractionSet
        crate avatar > bounceForward
        crate wall > undoAll
    TerminationSet
        Timeout limit=10 win=True
"""
    act = """
        for (String move : new String[] {"ACTION_RIGHT", "ACTION_LEFT"}) {
            StateObservation next = state.copy();
            next.advance(Types.ACTIONS.valueOf(move));
            System.out.println(next.equalPosition(state));
        }
        return Types.ACTIONS.ACTION_ESCAPE;"""
    files = {
        "mine/Agent.java": java_projects.agent(act=act),
        "push.txt": game,
        "push_lvl0.txt": "w cAcw\n",
    }
    play(tmp_path / "push.txt", str(java_projects.write(tmp_path, files)))
    assert capfd.readouterr().out.split() == ["true", "false"]
