"""The engine against what the Java reference did on other people's games, tick by tick."""

import csv
import re

import pytest

from support.shared import (
    SHARED,
    assert_exact,
    episodes,
    gvgai_game,
    needs_shared,
    traced,
    two_player_game,
)
from tickscope.engine import GameError, load_game
from tickscope.engine.catalogue import game_files

pytestmark = needs_shared


def play_trace(path, trace):
    game = load_game(path)
    for number, episode in enumerate(episodes(trace)):
        assert_exact(game, path.parent / episode["level"], episode, seat=number % game.players)


@pytest.mark.parametrize("name", traced("traces"))
def test_shipped_game_is_exact(name):
    play_trace(gvgai_game(name), SHARED / "traces" / f"{name}.jsonl.gz")


@pytest.mark.parametrize("name", traced("traces/2player"))
def test_two_player_game_is_exact(name):
    play_trace(two_player_game(name), SHARED / "traces" / "2player" / f"{name}.jsonl.gz")


def test_every_level_of_every_two_player_game_plays():
    paths = list(game_files(SHARED / "2player"))
    assert len(paths) == 60
    for game in map(load_game, paths):
        for level in game.levels:
            assert game.start(level).rollout(50) > 0


@pytest.mark.parametrize("name", traced("mixes"))
def test_rule_mix_is_exact(name):
    play_trace(SHARED / "mixes" / f"{name}.txt", SHARED / "mixes" / f"{name}.jsonl.gz")


@pytest.mark.parametrize("name", traced("wild"))
def test_outside_game_is_exact(name):
    (path,) = game_files(SHARED / "wild" / name)
    play_trace(path, SHARED / "wild" / f"{name}.jsonl.gz")


def test_other_outside_games_are_refused_with_line_and_cause():
    with (SHARED / "wild" / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["refusal names"]]
    rows = [row for row in rows if row["refusal names"] != "player"]  # Games for two load.
    assert rows
    for row in rows:
        (path,) = game_files(SHARED / "wild" / row["name"])
        with pytest.raises(GameError) as refusal:
            load_game(path)
        assert re.search(rf"\.txt:\d+: error: .*{row['refusal names']}", str(refusal.value)), row[
            "name"
        ]
