"""Files as people save them."""

import unicodedata

import pytest

from support.scenes import observe
from tickscope.engine import Game, GameError

GAME = """\
BasicGame  # Où est la clé ?
    SpriteSet
        clé > Resource
        foe > RandomNPC
            bat > cooldown=2
    LevelMapping
        é > clé
        b > bat
    InteractionSet
        avatar wall > stepBack
        clé avatar > collectResource scoreChange=1
    TerminationSet
        Timeout limit=50
"""
LEVEL = "wwwww\nwAéww\nw  bw\nwwwww\n"
SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


def load(folder, rules, level=LEVEL, encoding="utf-8"):
    (folder / "game.txt").write_bytes(rules.encode(encoding))
    (folder / "game_lvl0.txt").write_bytes(level.encode())
    return Game.from_file(folder / "game.txt")


def course(game):
    state = game.start(0, seed=3)
    state.rollout(30)
    return state.block_size, state.score, state.sprites()


@pytest.fixture
def clean():
    return course(Game.from_text(GAME, LEVEL))


@pytest.mark.parametrize("way", SAVED)
def test_it_is_the_same_game_however_saved(way, tmp_path, clean):
    assert course(load(tmp_path, SAVED[way](GAME), SAVED[way](LEVEL))) == clean


def test_blank_and_comment_lines_in_a_game_change_nothing(tmp_path, clean):
    assert course(load(tmp_path, "####\n" + GAME.replace("\n", "\n\n"))) == clean


def test_a_tab_that_every_editor_shows_alike_is_read_as_shown(tmp_path, clean):
    game = load(tmp_path, GAME.replace("            bat", "\t\t\tbat"))
    assert course(game) == clean
    assert [(found.line, "tab" in found.message) for found in game.warnings] == [(5, True)]


def test_another_encoding_is_harmless_in_comments(tmp_path):
    rules = "BasicGame # clé\n  TerminationSet\n    Timeout limit=5\n"
    assert load(tmp_path, rules, encoding="latin-1").warnings == ()


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 3), ("utf-16", 1)])
def test_another_encoding_is_named_elsewhere(tmp_path, encoding, line):
    with pytest.raises(GameError, match=f":{line}: error: this is not UTF-8"):
        load(tmp_path, GAME, encoding=encoding)


def test_a_blank_last_line_makes_a_level_taller():
    state = Game.from_text(GAME, LEVEL + "\n\n").start()
    assert (state.height, state.block_size) == (6, 133)


def test_wall_and_avatar_are_built_in():
    game = Game.from_text("BasicGame square_size=10", "wA")
    assert [(kind.name, kind.line) for kind in game.description.types] == [
        ("wall", None),
        ("avatar", None),
    ]
    assert observe(game.start(), "wall") == [(0, 0)]
    assert game.start().avatar.cell == (1, 0)


def test_a_game_space_takes_its_values():
    rules = GAME.replace("BasicGame", "GameSpace").replace("limit=50", "limit=TICKS")
    rules += "    ParameterSet\n        TICKS > values=1:1:9 value=4\n"
    assert Game.from_text(rules, LEVEL).start().rollout(100) == 5
