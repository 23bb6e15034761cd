"""The engine against what the Java reference did on other people's games, tick by tick."""

import csv
import re

import pytest

from support.shared import SHARED, assert_exact, episodes, gvgai_game, needs_shared, traced
from tickscope.engine import GameError, load_game
from tickscope.engine.catalogue import game_files

pytestmark = needs_shared


def play_trace(path, trace):
    game = load_game(path)
    for episode in episodes(trace):
        assert_exact(game, path.parent / episode["level"], episode)


@pytest.mark.parametrize("name", traced("traces"))
def test_shipped_game_is_exact(name):
    play_trace(gvgai_game(name), SHARED / "traces" / f"{name}.jsonl.gz")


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
    assert rows
    for row in rows:
        (path,) = game_files(SHARED / "wild" / row["name"])
        with pytest.raises(GameError) as refusal:
            load_game(path)
        assert re.search(rf"\.txt:\d+: error: .*{row['refusal names']}", str(refusal.value)), row[
            "name"
        ]
