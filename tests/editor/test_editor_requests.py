"""The editor's requests, against the real server."""

import io
import json
import shutil
from importlib.resources import files
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import pytest

from support.server import Client, server_in_thread, tickscope
from support.systems import needs_links
from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Action, Game
from tickscope.app.editor.checking import check_game
from tickscope.app.editor.position import position_as_level
from tickscope.engine.language.declarations import EFFECTS, SPRITE_CLASSES, TERMINATIONS

BUNDLED = Path(str(files("tickscope.games")))
RULES = """\
BasicGame square_size=10
    SpriteSet
        floor > Immovable
        key > Resource limit=1
        lever > Immovable
        arrow > Missile orientation=LEFT speed=0.6
        avatar > MovingAvatar
            hero >
            knight >
    InteractionSet
        key avatar > collectResource scoreChange=2
        hero lever > transformTo stype=knight killSecond=True
    TerminationSet
        Timeout limit=50
    LevelMapping
        . > floor
        A > floor hero
        k > floor key
        l > floor lever
        < > floor arrow
"""
LEVEL = "Akl..\n....<\n"
RIGHT = 4


class Editor:
    def __init__(self, url, folder, home):
        self.url, self.folder, self.home = url, folder, home

    def raw(self, method, path, token="host", **body):
        address = f"{self.url}/api/editor/{path}{'&' if '?' in path else '?'}token={token}"
        request = Request(address, json.dumps(body).encode() if body else None, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request) as response:
                return response.status, response.read()
        except HTTPError as error:
            return error.code, error.read()

    def ask(self, *arguments, **body):
        status, content = self.raw(*arguments, **body)
        return status, json.loads(content)

    def save(self, texts, loaded, game="maze", token="host"):
        return self.ask("PUT", "files", token, game=game, texts=texts, loaded=loaded)

    def save_as(self, name, token="host", rules=RULES):
        return self.ask("POST", "files", token, name=name, texts={"rules": rules, "0": LEVEL})

    def faults(self, rules=RULES, level=LEVEL):
        _, answer = self.ask("POST", "check", rules=rules, level=level)
        return [(fault["severity"], fault["place"], fault["line"]) for fault in answer["faults"]]


@pytest.fixture
def editor(tmp_path, monkeypatch):
    folder, home = tmp_path / "games", tmp_path / "home"
    monkeypatch.setenv("TICKSCOPE_HOME", str(home))
    folder.mkdir()
    (folder / "maze.txt").write_text(RULES)
    (folder / "maze_lvl0.txt").write_text(LEVEL)
    with server_in_thread(games=[folder], is_class=True) as (url, _):
        yield Editor(url, folder, home)


def test_faults_come_with_their_place_and_line(editor):
    assert editor.faults() == []
    assert editor.faults(RULES.replace("> Missile", "> Misile")) == [("error", "rules", 6)]
    assert editor.faults(RULES.replace("speed", "sped")) == [("warning", "rules", 6)]
    assert editor.faults(level="A.\n.?\n") == [("warning", "level", 2)]
    assert editor.faults(level="..\n") == [("error", "level", 1)]
    assert editor.faults(f"###\n{RULES}") == [("warning", "rules", 1)]  # Java would crash.


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("scoreChange=0,2", "scoreChange=0,-2", "It pays 0 to player 0, and -2 to player 1."),
        ("scoreChange=0,2", "scoreChange=3", "It pays 3 to player 0, and 3 to player 1."),
        ("scoreChange=0,2", "scoreChange=0", None),
        ("29 win=False,False", "29 win=False,True", "Player 1 wins, and player 0 loses."),
        ("29 win=False,False", "29 win=True", "Player 0 wins, and player 1 loses."),
        ("29 win=False,False", "29 count_score=True", "The higher score wins."),
        ("29 win=False,False", "29 use_counter=True", "The counters decide"),
        ("pit > Immovable", "pit > Immovable hidden=False,True", "It is hidden from player 1"),
    ],
)
def test_a_line_is_explained_for_each_player(old, new, note):
    line = DUEL_RULES[: DUEL_RULES.index(old)].count("\n") + 1
    notes = check_game(DUEL_RULES.replace(old, new), DUEL_LEVEL, None).notes
    assert notes[line].startswith(note) if note else line not in notes


def test_a_check_says_whose_avatar_is_whose_or_which_is_missing():
    assert check_game(DUEL_RULES, "B.A", None).avatars == [(2, 0), (0, 0)]
    (fault,) = check_game(DUEL_RULES, "..A", None).faults
    assert fault.message.endswith("for two players. Place one with 'B'.")
    alone = check_game(RULES, LEVEL, None)
    assert (alone.avatars, alone.notes) == ([], {})


def test_a_position_keeps_both_avatars_or_says_who_is_dead():
    game = Game.from_text(DUEL_RULES, DUEL_LEVEL)
    state = game.start()
    state.advance_all([Action.RIGHT, Action.NIL])
    taken = position_as_level(state.for_seat(1), game.level(0), game)
    assert taken.level == DUEL_LEVEL.replace("A.", ".A")
    state.advance_all([Action.RIGHT, Action.DOWN])
    dead, *_, score = position_as_level(state, game.level(0), game).losses
    assert (dead, score[:18]) == (
        "Player 1's avatar is dead by then: paint one.",
        "The score (2 to 0)",
    )


def test_every_word_of_the_language_is_explained(editor):
    vocabulary = editor.ask("GET", "setting")[1]["vocabulary"]
    declared = {"class": SPRITE_CLASSES, "effect": EFFECTS, "termination": TERMINATIONS}
    for kind, names in declared.items():
        assert [entry["name"] for entry in vocabulary[kind]] == list(names)
        for entry in vocabulary[kind]:
            assert entry["summary"]
            assert all(parameter["note"] for parameter in entry["parameters"]), entry["name"]


def test_a_save_writes_plain_files_and_keeps_their_line_endings(editor):
    level = editor.folder / "maze_lvl0.txt"
    level.write_bytes(LEVEL.replace("\n", "\r\n").encode())
    assert editor.save({"0": "A.\n..\n", "1": "Ak\n"}, {"0": LEVEL})[0] == 200
    assert level.read_bytes() == b"A.\r\n..\r\n"
    assert (editor.folder / "maze_lvl1.txt").read_text() == "Ak\n"


def test_an_outside_edit_stops_the_whole_save(editor):
    level = editor.folder / "maze_lvl0.txt"
    level.write_text("A\n")
    mine = {"rules": f"{RULES}# mine\n", "0": "Ak\n"}
    for loaded in ({"rules": RULES, "0": LEVEL}, {"rules": RULES}):  # Changed, or made meanwhile.
        status, answer = editor.save(mine, loaded)
        assert status == 409
        assert "maze_lvl0.txt" in answer["message"]
    assert (level.read_text(), (editor.folder / "maze.txt").read_text()) == ("A\n", RULES)


def test_a_write_protected_file_stops_the_whole_save(editor):
    level = editor.folder / "maze_lvl0.txt"
    level.chmod(0o444)
    mine = {"rules": f"{RULES}# mine\n", "0": "Ak\n"}
    assert editor.save(mine, {"rules": RULES, "0": LEVEL})[0] == 400
    assert (level.read_text(), (editor.folder / "maze.txt").read_text()) == (LEVEL, RULES)


@needs_links
def test_a_save_goes_through_a_link_and_keeps_permissions(editor):
    level, target = editor.folder / "maze_lvl0.txt", editor.folder / "elsewhere"
    level.rename(target)
    level.symlink_to(target)
    target.chmod(0o600)
    mode = target.stat().st_mode
    assert editor.save({"0": "Ak\n"}, {"0": LEVEL})[0] == 200
    assert (level.is_symlink(), target.read_text(), target.stat().st_mode) == (True, "Ak\n", mode)


def test_rules_that_do_not_load_are_not_saved(editor):
    assert editor.save({"rules": "nonsense"}, {"rules": RULES})[0] == 400
    assert editor.save_as("broken", rules="nonsense")[0] == 400
    assert (editor.folder / "maze.txt").read_text() == RULES
    assert not editor.home.exists()


@needs_links
def test_a_bundled_game_is_never_overwritten_even_through_a_link(editor):
    original = (BUNDLED / "crypt_lvl0.txt").read_text()
    (editor.folder / "maze_lvl1.txt").symlink_to(BUNDLED / "crypt_lvl0.txt")
    for game, part in [("crypt", "0"), ("maze", "1")]:
        assert editor.ask("GET", f"files?game={game}")[1]["folder"] is None
        # The same text, so that a broken guard would do no harm.
        status, answer = editor.save({part: original}, {part: original}, game)
        assert (status, "never overwritten" in answer["message"]) == (400, True)


def test_a_copy_is_listed_and_plays_from_the_command_line(editor):
    status, answer = editor.save_as("mine")
    assert (status, answer["folder"]) == (200, str(editor.home / "my-games"))
    assert editor.ask("GET", "files?game=mine")[1]["texts"] == {"rules": RULES, "0": LEVEL}
    played = tickscope("play", "mine", "--agent", "random", "--json")
    assert json.loads(played.stdout)["outcome"] == "loss"
    assert editor.save_as("mine")[0] == 400


def test_games_are_named_plainly_and_never_by_path(editor):
    for name in ["", "../up", "a/b", "a\\b", ".dot", "a.txt", "a_lvl1", "NUL", "a\n", "Crypt"]:
        assert editor.save_as(name)[0] == 400, name
    assert list(editor.home.parent.rglob("*.txt")) == list(editor.folder.glob("*.txt"))
    assert editor.save({"../x": "A\n"}, {})[0] == 400
    assert editor.ask("GET", f"files?game={editor.folder / 'maze.txt'}")[0] == 400


def test_a_folder_that_is_gone_is_a_plain_refusal(editor):
    editor.ask("GET", "files?game=maze")
    shutil.rmtree(editor.folder)
    assert editor.save({"0": "A\n"}, {"0": LEVEL})[0] == 400
    assert editor.ask("POST", "check", game="maze", rules=RULES, level=LEVEL)[0] == 200


def test_guests_write_nothing_learn_no_folder_and_download(editor):
    assert editor.save({"0": "A\n"}, {"0": LEVEL}, token="guest")[0] == 403
    assert editor.save_as("theirs", token="guest")[0] == 403
    assert editor.ask("GET", "files?game=maze", "guest")[1]["folder"] is None
    assert editor.ask("GET", "setting", "guest")[1]["own_folder"] is None

    _, content = editor.raw(
        "POST", "archive", "guest", name="maze", texts={"rules": RULES, "0": "A\n"}
    )
    assert ZipFile(io.BytesIO(content)).read("maze_lvl0.txt") == b"A\n"
    assert (editor.folder / "maze_lvl0.txt").read_text() == LEVEL
    assert not editor.home.exists()


def test_a_position_becomes_a_level_and_says_what_is_lost(editor):
    with Client(editor.url, "?token=host") as client:
        client.open("maze", "random")
        _, start = editor.ask("POST", "position", run=client.run["id"], rules=RULES)
        assert start == {"level": LEVEL, "losses": []}

        client.send("force", actions=[RIGHT, RIGHT])
        client.settled(2)
        _, later = editor.ask("POST", "position", run=client.run["id"], rules=RULES)
        assert later["level"] == "..A..\n...<.\n"
        losses = "\n".join(later["losses"])
        for lost in ["knight at (2, 0)", "hero at (2, 0)", "cell: arrow", "resources: key", "(2)"]:
            assert lost in losses

        with_knight = f"{RULES}        K > floor knight\n"
        _, mapped = editor.ask("POST", "position", run=client.run["id"], rules=with_knight)
        assert mapped["level"].startswith("..K..")
