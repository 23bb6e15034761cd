"""Files as courses have them: generators' levels, older spellings and older action files."""

import json
from pathlib import Path

import pytest

from support.server import tickscope
from tickscope import Action, Game, load_game
from tickscope.app.editor.checking import check_game
from tickscope.app.editor.position import position_as_level
from tickscope.arena.action_files import has_action_header, is_action_file
from tickscope.arena.experiments.store import Store
from tickscope.arena.recording import parse_recording
from tickscope.arena.saved_games import open_saved_game
from tickscope.engine import Catalogue, GameError, Source

FILES = Path(__file__).with_name("course-files")
TREK = load_game(FILES / "trek.txt")
GENERATED = (FILES / "trek_glvl.txt").read_text()
SEED_ONLY = (FILES / "trek_lvl0_seed_only.txt").read_text()


def after(state, actions):
    state.follow(actions)
    return state.outcome, state.score


def messages(level, game=TREK):
    try:
        found = game.level(Source("level", level)).warnings
    except GameError as error:
        found = error.diagnostics
    return "\n".join(map(str, found))


def edited(name, old, new):
    rules = (FILES / f"{name}.txt").read_text()
    assert old in rules
    return Game.from_text(rules.replace(old, new), (FILES / f"{name}_lvl0.txt").read_text())


def replayed(text):
    return open_saved_game(text.encode(), "run.txt", Catalogue(), TREK, 0)


@pytest.mark.parametrize(
    "text",
    [
        GENERATED,
        (FILES / "trek2_glvl.txt").read_text(),
        GENERATED.replace("\n", "\r\n"),
        GENERATED.rstrip(),
        "\n" + GENERATED + "\n\n",
        GENERATED.replace(" > ", ">").replace("    ", "\t"),
        GENERATED.replace("r >", "# >").replace("rrrrrr", "######").replace("rp  qr", "#p  q#"),
    ],
)
def test_a_generators_level_is_played_with_its_own_mapping(text):
    state = TREK.start(Source("level", text))
    assert (state.width, state.height, state.count("wall"), messages(text)) == (6, 3, 14, "")
    assert after(state, [Action.RIGHT] * 3) == ("win", 1)


def test_a_generators_spaces_are_cells():
    level = TREK.level(Source("level", "LevelMapping\np > avatar\nLevelDescription\np  \np  \n   "))
    assert (level.width, level.height) == (3, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rp  qr", "rp wqr", "level:8: warning: 'w' is unmapped"),
        ("rp  qr", "rp  q", "level:8: warning: ragged row"),
        ("rp  qr", "rp pqr", "The one on line 8, column 2 plays"),
        ("rp  qr", "rA  qr", "level:7: error: the level has no avatar. Place one with 'p'"),
        ("> inn", "> in", "level:3: error: unknown type 'in'. Did you mean 'inn'? 'q' on line 8"),
        ("> inn", "inn", "level:3: error: 'q inn' is not a mapping"),
        ("LevelDescription\n", "", "level:1: error: a level with a LevelMapping needs"),
        ("LevelDescription\n", "LevelDescription\n\n", "level:7: error: the grid's first line"),
        ("rp  qr", "LevelMapping", "level:8: error: LevelMapping is inside the grid"),
        ("rrrrrr\nrp  qr\nrrrrrr\n", "", "level:6: error: the level is empty"),
    ],
)
def test_a_message_about_it_names_the_line_of_the_file(old, new, message):
    assert message in messages(GENERATED.replace(old, new))


def test_it_cannot_place_a_type_that_would_create_a_faulty_one():
    game = edited(
        "trek", "inn > Door", "inn > Door\n        x > Spook\n        den > SpawnPoint stype=x"
    )
    assert "game.txt:4: error: unknown sprite class" in messages(
        GENERATED.replace("> inn", "> den"), game
    )


def test_the_editor_offers_its_characters_and_writes_a_position_with_them():
    checked = check_game(TREK.source.text, GENERATED.replace("rp", "r "), None)
    assert [each.character for each in checked.art.characters] == ["p", "q", "r"]
    source = Source("level", GENERATED)
    state = TREK.start(source)
    state.advance(Action.RIGHT)
    taken = position_as_level(state, TREK.level(source), TREK)
    assert taken.level == GENERATED.replace("rp  qr", "r p qr")


def test_a_version_1_recording_keeps_the_grid_that_it_was_played_on():
    saved = json.loads((FILES.with_name("samples") / "recording-1.json").read_text())
    saved["game"]["text"] = TREK.source.text
    saved["level"]["text"] = (FILES / "trek2_glvl.txt").read_text()
    saved |= {
        "branch": 0,
        "bookmarks": [],
        "branches": [{"player": 0, "moves": [], "outcome": None, "score": 0}],
    }
    state = parse_recording(json.dumps(saved).encode(), "old.json").state_at(0)
    assert (state.width, state.height, state.avatar.cell, state.count("inn")) == (12, 9, (4, 1), 5)


def test_results_of_version_1_keep_the_grid_that_they_were_played_on(tmp_path):
    sample = Path(__file__).parents[1] / "experiments" / "version-1" / "experiment.json"
    saved = json.loads(sample.read_text())
    level = (FILES / "trek2_glvl.txt").read_text()
    saved["games"][0] |= {"rules": TREK.source.text, "levels": {"0": level}}
    (tmp_path / "experiment.json").write_text(json.dumps(saved))
    state = Store.open(tmp_path).experiment.trial(1).recording().state_at(0)
    assert (state.width, state.height, state.avatar.cell, state.count("inn")) == (12, 9, (4, 1), 5)


@pytest.mark.parametrize("text", [SEED_ONLY, "\ufeff" + SEED_ONLY.replace("\n", "\r\n\r\n")])
def test_an_action_file_may_have_only_a_seed_for_its_header(text):
    recording, remark = replayed(text)
    assert (recording.seed, recording.outcome, recording.ticks, remark) == (12345, "win", 2, None)
    assert is_action_file(text.encode())


def test_such_a_file_is_remarked_on_if_it_is_not_as_long_as_its_game():
    assert "before the game is over" in replayed("-5\nACTION_UP\n")[1]
    assert "over after 2 ticks, but run.txt has 3 actions" in replayed(SEED_ONLY + "ACTION_UP")[1]
    recording, remark = replayed("5\nACTION_UP\nACTION_ESCAPE\n")
    assert (recording.gave_up, remark) == (True, None)


@pytest.mark.parametrize("content", [b"12345\n", b"11111\n1A001\n", b"1\n2\n"])
def test_a_number_alone_makes_no_action_file(content):
    assert not has_action_header(content)
    assert not is_action_file(content)


def test_a_replay_says_that_the_player_gave_up():
    result = tickscope("replay", "trek_lvl0_gave_up.txt", "--game", "trek.txt", cwd=FILES)
    assert ("The player gave up." in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize("effect", ["transformToAll", "addTimer timer=1 ftype=transformToAll"])
def test_stype2_is_the_new_type(effect):
    game = edited("hunt", "transformToAll", effect)
    assert after(game.start(), [Action.RIGHT] * 4 + [Action.NIL] * 20) == ("win", 4)
    assert ["obs=wall" in each.message for each in game.warnings] == [True]


def test_without_obs_a_chaser_goes_around_walls():
    state = load_game(FILES / "hunt.txt").start(Source("level", "wwwww\nwAwdw\nw   w\nwwwww"))
    state.follow([Action.NIL] * 15)
    assert state.sprites(itype="hound")[0].cell[1] == 2


@pytest.mark.parametrize(("limit", "score"), [(0, 3), (1, 0)])
def test_everyone_holds_none_of_the_null_resource(limit, score):
    game = edited("sow", "limit=0", f"limit={limit}")
    assert after(game.start(), [Action.RIGHT] + [Action.NIL] * 9) == ("win", score)
    assert game.warnings == ()


@pytest.mark.parametrize(("old", "new"), [("null", "nul"), ("spawnIfHasMore", "changeResource")])
def test_other_unknown_resources_are_still_errors(old, new):
    with pytest.raises(GameError, match="unknown resource"):
        edited("sow", old, new)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ((FILES / "prose.txt").read_text(), "this is no game"),
        ("Here is the game\nthat you ask for\n", "this is no game"),
        ("Here it is:\n" + TREK.source.text, "the game starts on line 2"),
        (GENERATED, "looks like a level"),
    ],
)
def test_only_a_level_is_called_one(text, words):
    with pytest.raises(GameError, match=words):
        Game.from_text(text)
