"""`tickscope review`, and the notes that it gives."""

import json
import re
import shlex
from pathlib import Path

import pytest

from support.server import tickscope
from support.tiny import write_agent
from tickscope import Action, Game
from tickscope.agents import Limit
from tickscope.arena.driver import Decision
from tickscope.arena.history import History
from tickscope.arena.moves import Controller, JointMove, Move
from tickscope.arena.review.horizons import Horizon
from tickscope.arena.review.notes import notes_on_horizons, notes_on_moves

HALL = """BasicGame
    SpriteSet
        pit > Immovable
        inn > Door
        avatar > MovingAvatar
    LevelMapping
        p > pit
        i > inn
    InteractionSet
        avatar wall > stepBack
        avatar pit > killSprite
        inn avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=avatar win=False
        SpriteCounter stype=inn win=True
"""
LEVEL = "wwwwwwwwwwwwwww\nwp  A        iw\nwwwwwwwwwwwwwww"


def played(actions):
    game = Game.from_text(HALL, LEVEL)
    history = History(game, game.level_source(0), 1)
    history.branch.moves += [JointMove(Move(action)) for action in actions]
    return history


@pytest.fixture(scope="module")
def lost(tmp_path_factory):
    """An agent that walks into the pit, and its recording."""
    folder = tmp_path_factory.mktemp("lost")
    (folder / "hall.txt").write_text(HALL)
    (folder / "hall_lvl0.txt").write_text(LEVEL)
    agent, recording = write_agent(folder, "return Action.LEFT"), folder / "lost.json"
    tickscope("play", folder / "hall.txt", "--agent", agent, "--save", recording, check=True)
    return agent, recording


def test_the_json_has_every_key_and_repeats(lost):
    agent, recording = lost
    first, second = (tickscope("review", recording, "--agent", agent, "--json") for _ in range(2))
    review = json.loads(first.stdout)
    assert (first.stderr, first.stdout) == ("", second.stdout)
    assert (review["findings"], review["notes"], review["examined"]) == ([], [], 3)
    mistake = review["mistakes"][0]
    assert (mistake["tick"], mistake["played"]["action"]) == (2, "LEFT")
    assert mistake["awareness"] == "never-simulated"


def test_without_the_agents_file_it_judges_the_moves_and_says_what_to_add(lost):
    result = tickscope("review", lost[1], check=True)
    assert "Where it went wrong\n  Tick 2:" in result.stdout
    assert "No fault was found" not in result.stdout
    assert "Add: --agent mine.py" in result.stderr


@pytest.mark.long
def test_a_finding_comes_with_a_command_that_shows_it(tmp_path):
    source = (Path(__file__).parents[2] / "examples" / "my_mcts.py").read_text("utf-8")
    agent, recording = tmp_path / "my search.py", tmp_path / "my game.json"
    agent.write_text(source.replace("node.visits += 1", "node.visits = 1"), "utf-8")
    options = ["--agent", agent, "--budget", "300calls", "--max-ticks", "12", "--save", recording]
    tickscope("play", "pantry", *options, check=True)
    printed = tickscope("review", recording, "--agent", agent, check=True).stdout
    commands = re.findall(r"To see it: tickscope (inspect .*)", printed)
    assert commands, printed
    assert tickscope(*shlex.split(commands[0]), check=True).stdout


def test_an_action_file_is_reviewed_with_the_options_that_its_refusal_names(lost, tmp_path):
    moves = tmp_path / "moves.txt"
    moves.write_text("1 0 0.0 3\n" + "ACTION_LEFT\n" * 3)
    assert "give --game and --level" in tickscope("review", moves).stderr
    hall = lost[1].with_name("hall.txt")
    result = tickscope("review", moves, "--game", hall, "--level", "0", "--json", check=True)
    verdict = json.loads(result.stdout)["verdict"]
    assert '"avatar pit > killSprite". LEFT at tick 2 lost the game' in verdict


def test_circling_is_noted_from_where_it_began():
    history = played([Action.RIGHT] * 8 + [Action.LEFT, Action.RIGHT] * 25)
    (note,) = notes_on_moves(history)
    assert (note.kind, note.tick) == ("circling", 3)
    assert "for 55 ticks, the avatar kept to 6 cells" in note.text


def test_a_winner_may_wait_and_look_no_further_than_it_needs():
    won, waiting = played([Action.NIL] * 50 + [Action.RIGHT] * 9), played([Action.NIL] * 50)
    blind = dict.fromkeys(range(10), Horizon(3, has_gain_in_sight=False))
    assert [*notes_on_moves(won), *notes_on_horizons(won, blind)] == []
    notes = [*notes_on_moves(waiting), *notes_on_horizons(waiting, blind)]
    assert [note.kind for note in notes] == ["circling", "short-horizon"]


def test_an_overrun_is_noted_at_its_tick():
    history = played([Action.RIGHT] * 2)
    controller = Controller("mine.py:Mine", "Mine", {}, Limit.parse("10calls"), "")
    decision = Decision(Action.RIGHT, (), 20, 0.1, overran=True)
    history.branch.moves.append(JointMove(Move.as_decided(decision, controller)))
    assert [(note.kind, note.tick) for note in notes_on_moves(history)] == [("late", 2)]
