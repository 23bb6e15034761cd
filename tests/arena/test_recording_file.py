import copy
import json
import math
import pickle
from pathlib import Path

import pytest

from support.tiny import LEVEL, RULES
from tickscope import Action, Agent, Game, InputError, load_recording, play, views
from tickscope.arena import recording_format
from tickscope.arena.history import Bookmark
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.recording import dump_recording

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def saved(tmp_path):
    recording = play(Game.from_text(RULES, LEVEL), "mcts:ndp=true", budget="300calls")
    branch = recording.fork(recording.branch, 1, recording.controller)
    branch.moves.append(JointMove(Move(Action.DOWN, branch.controllers[0])))
    recording.bookmarks.append(Bookmark(branch, 2, "née <b>here</b>"))
    recording.save(tmp_path / "run.json")
    return recording, tmp_path / "run.json"


def test_it_opens_whole_with_no_other_file(saved):
    original, path = saved
    opened = load_recording(path)
    assert (opened.actions, opened.outcome, opened.score) == (
        original.actions,
        "win",
        original.score,
    )
    assert [each.values for each in opened.decisions] == [
        each.values for each in original.decisions
    ]
    assert opened.controller.spec == "mcts:ndp=true"
    assert opened.branches[1].moves[-1][0].action is Action.DOWN
    assert (opened.bookmarks[0].branch, opened.bookmarks[0].note) == (
        opened.branches[1],
        "née <b>here</b>",
    )
    opened.save(path.with_name("again.json"))
    assert path.with_name("again.json").read_bytes() == path.read_bytes()


def test_whatever_is_written_can_be_read(saved, monkeypatch):
    recording, path = saved
    recording.decisions[0].output = "x" * 65_000_000
    recording.decisions[1].pause = "half of a pair: \ud800"
    recording.save(path)
    assert load_recording(path).decisions[0].output == recording.decisions[0].output

    monkeypatch.setattr(recording_format, "MAX_BYTES", path.stat().st_size)
    recording.decisions[1].output = "x"
    with pytest.raises(InputError, match="could not be opened again"):
        recording.save(path)
    assert load_recording(path).decisions[1].output == ""


def test_saving_replaces_only_a_recording(saved):
    recording, path = saved
    recording.save(path)
    path.write_text("My notes on the tickscope-recording format")
    with pytest.raises(InputError, match="is not a recording"):
        recording.save(path)
    assert path.read_text().startswith("My notes")


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_is_whole_and_apart(saved, copied):
    original, path = saved
    twin = copied(original)
    assert dump_recording(twin) == path.read_text("utf-8")
    assert twin.branches[1].moves[0] is twin.branch.moves[0]
    twin.branch.moves.pop()
    assert (twin.outcome, original.outcome) == (None, "win")


def test_version_1_still_opens():
    recording = load_recording(SAMPLES / "recording-1.json")
    assert (recording.outcome, recording.score, recording.ticks) == ("win", 2, 5)
    assert [len(branch.moves) for branch in recording.branches] == [5, 2]
    assert [value.marked for value in recording.decisions[0].values] == [False, False, True, False]
    assert recording.bookmarks[0].note == "A note"


def test_nan_and_infinity_survive_as_valid_json(tmp_path):
    class Odd(Agent):
        def act(self, state, budget):
            return Action.RIGHT

        def explain(self):
            return views.ActionValues({Action.UP: math.nan, Action.LEFT: -math.inf})

    play(Game.from_text(RULES, LEVEL), Odd()).save(tmp_path / "odd.json")
    json.loads((tmp_path / "odd.json").read_text(), parse_constant=pytest.fail)
    up, left = load_recording(tmp_path / "odd.json").decisions[0].values
    assert math.isnan(up.value)
    assert left.value == -math.inf


def test_it_opens_after_an_editor_has_had_it(saved):
    original, path = saved
    pretty = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_bytes(pretty.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_recording(path).actions == original.actions


def edited(change):
    def damage(content):
        whole = json.loads(content)
        change(whole)
        return json.dumps(whole).encode()

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: b"", "empty"),
        (lambda content: b'{"cells": []}', "not a tickscope recording"),
        (lambda content: b"\x89PNG\r\n\xff\xfe", "not a tickscope recording"),
        (lambda content: b"[" * 100_000, "not a tickscope recording"),
        (lambda content: content.decode().encode("utf-16"), "save it as UTF-8"),
        (edited(lambda whole: whole.update(version=3)), "newer tickscope, in format version 3"),
        (edited(lambda whole: whole.pop("seed")), "At seed: Field required"),
        (edited(lambda whole: whole.update(branch=9)), "refers to branch 9"),
        (edited(lambda whole: whole["branches"][1].update(fork=99)), "forks at tick 99"),
        (edited(lambda whole: whole["branches"][1].update(parent=1)), "refers to branch 1"),
        (edited(lambda whole: whole["branches"][0].update(score=99)), "claims a win with score 99"),
        (edited(lambda whole: whole["players"][0].update(since=3)), "before it has joined"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(saved, damage, message):
    _, path = saved
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        load_recording(path)


def test_a_failed_save_says_why(saved, tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        saved[0].save(tmp_path / "nowhere" / "run.json")
