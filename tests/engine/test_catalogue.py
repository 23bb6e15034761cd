"""Finding games by name in a folder that is laid out like GVGAI's repository."""

import os

import pytest

from support.experiments import CORRIDOR, RULES
from tickscope import InputError
from tickscope.app.library import GameLibrary
from tickscope.engine import Catalogue

SPACE = RULES.replace("BasicGame", "GameSpace").replace("limit=20", "limit=TICKS")
SPACE += "    ParameterSet\n        TICKS > values=1:1:9 value=4\n"
TWO_PLAYERS = RULES.replace("BasicGame", "BasicGame no_players=2")
LAYOUT = {
    "2player/hall": TWO_PLAYERS,
    "2player/duel": RULES.replace("BasicGame", "BasicGame no_players=3"),
    "2player/sketch": TWO_PLAYERS,
    "contphysics/twin": RULES,
    "gameDesign/hall": SPACE,
    "gameDesign/sketch": SPACE,
    "gameDesign/twin": SPACE,
    "gridphysics/hall": "# Not a GameSpace.\n" + RULES,
    "gridphysics/twin": RULES,
}


def add_game(folder, name, rules=RULES):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text(rules)
    (folder / f"{name}_lvl0.txt").write_text(CORRIDOR)


@pytest.fixture
def catalogue(tmp_path):
    for name, rules in LAYOUT.items():
        add_game(tmp_path / "repo" / "examples", name, rules)
    return Catalogue([tmp_path / "repo"])


@pytest.mark.parametrize(
    ("name", "folder"),
    [("hall", "gridphysics"), ("repo/hall", "gridphysics"), ("sketch", "gameDesign")],
)
def test_a_bare_name_finds_the_ordinary_game(catalogue, name, folder):
    assert catalogue.find(name).path.parent.name == folder


def test_every_namesake_can_be_had_by_its_id(catalogue):
    for name in LAYOUT.keys() - {"2player/duel"}:
        assert catalogue.find(f"repo/examples/{name}").path.match(f"{name}.txt")


def test_two_ordinary_namesakes_get_a_message(catalogue):
    choices = "repo/examples/contphysics/twin, repo/examples/gridphysics/twin$"
    with pytest.raises(InputError, match=choices):
        catalogue.find("twin")


def test_a_game_that_cannot_be_played_says_why(catalogue):
    with pytest.raises(InputError, match="player"):
        catalogue.load("duel")


def test_listing_reads_a_folder_no_more_often_for_having_more_games(tmp_path, monkeypatch):
    def reads_of(count):
        folder, read = tmp_path / str(count), []
        for number in range(count):
            add_game(folder, f"Game{number}")
        with monkeypatch.context() as patch:
            for name in ("listdir", "scandir"):
                real = getattr(os, name)
                patch.setattr(os, name, lambda path, real=real: read.append(path) or real(path))
            listings = GameLibrary([folder]).listings()
        assert [each.levels for each in listings if each.collection == str(count)] == [[0]] * count
        return len(read)

    assert 0 < reads_of(2) == reads_of(40)
