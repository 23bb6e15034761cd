import pytest

from support.shared import SHARED, needs_shared
from support.tiny import LEVEL, RULES
from tickscope import Action, Game, InputError, play
from tickscope.arena.action_files import dump_action_file, parse_action_file
from tickscope.arena.saved_games import open_saved_game
from tickscope.engine import Catalogue

CORRIDOR = Game.from_text(RULES, LEVEL)
WIN = "7 1 2.0 4\n" + "ACTION_RIGHT\n" * 5


def parse(text, game=CORRIDOR):
    return parse_action_file(text.encode(), "run.txt", game, 0)


def test_it_is_read_and_written_alike():
    recording, remark = parse(WIN)
    assert (recording.seed, recording.actions, remark) == (7, [Action.RIGHT] * 5, None)
    assert dump_action_file(recording) == WIN


@pytest.mark.parametrize(
    "text", ["\ufeff" + WIN, WIN.replace("\n", " \r\n"), WIN.lower(), WIN.rstrip(), WIN + "\n\n"]
)
def test_it_is_read_as_people_save_it(text):
    recording, remark = parse(text)
    assert (recording.actions, remark) == ([Action.RIGHT] * 5, None)


def test_a_header_that_differs_from_the_replay_is_pointed_out():
    _, remark = parse(WIN.replace("1 2.0", "0 9.0"))
    assert "claims a loss with score 9 at tick 4, but the replay gives a win with score 2" in remark


def test_a_dead_avatar_has_no_actions_in_the_file():
    lingering = Game.from_text(RULES.replace("SpriteCounter stype=avatar win=False", ""), LEVEL)
    text = "1 0 -30.0 29\nACTION_DOWN\n"  # It lies in the pit, and pays in every tick.
    recording, remark = parse(text, lingering)
    assert (recording.ticks, remark, dump_action_file(recording)) == (30, None, text)


def test_what_we_write_replays():
    played = play("crypt", "ea", seed=-3, budget="500calls")
    recording, remark = parse(dump_action_file(played), played.game)
    assert (recording.actions, recording.score, remark) == (played.actions, played.score, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WIN.replace("RIGHT", "RIHGT", 1), "run.txt:2: .*'ACTION_RIGHT'"),
        ("7 4\n1.0 2.0\n", "single-player"),
    ],
)
def test_a_faulty_file_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@needs_shared
def test_the_references_own_files_replay_and_are_written_back_alike():
    catalogue = Catalogue([SHARED / "gvgai"])
    paths = list((SHARED / "traces" / "action-files").iterdir())
    assert paths
    for path in paths:
        recording, remark = open_saved_game(path.read_bytes(), path.name, catalogue)
        assert (remark, dump_action_file(recording)) == (None, path.read_text())
