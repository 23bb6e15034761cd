"""A teacher's files: what is said of faulty ones, and how their claims are checked."""

import json

import pytest

from support.server import Client, Server, ask, tickscope
from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope.app.lessons.language import Condition, pieces, quoted_in
from tickscope.app.lessons.lesson import read_lesson
from tickscope.app.lessons.library import LessonLibrary
from tickscope.app.lessons.playthrough import faults_in, play_through
from tickscope.engine import InputError

TEXT = 'text = "Words."\n'
DEPTHS = 'controls = [{ label = "Depth", sets = "parameters.depth", values = [1, 2] }]\n'
SEEDS = f'{{ label = "Seed", sets = "seed", values = {list(range(9))} }}'


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("text = ", "it is not valid TOML"),
        ('txet = "Words."', "step 1: unknown key 'txet'. Did you mean 'text'?"),
        ("", "step 1: text is missing."),
        ('text = "{scroe}"', "step 1: unknown fact 'scroe'. Did you mean 'score'?"),
        ('text = "**Now {scroe}**"', "step 1: unknown fact 'scroe'. Did you mean 'score'?"),
        ('text = "{score.__class__}"', "unknown fact"),
        (TEXT + 'claims = ["print(1) == 1"]', "is not a comparison"),
        (TEXT + 'claims = ["outcome == wim"]', "Did you mean 'win'?"),
        (TEXT + 'line = "selct"', "Did you mean 'select'?"),
        (TEXT + 'scene = { game = "coridor" }', "scene: unknown game 'coridor'"),
        (TEXT + 'scene = { agent = "mine.py" }', "unknown agent 'mine.py'"),
        (TEXT + "scene = { parameters = { depth = 0 } }", "depth"),
        (TEXT + 'scene = { opponent = { agent = "mtcs" } }', "unknown agent 'mtcs'"),
        (TEXT + 'scene = { opponent = { agent = "mcts" } }', "is a game for one"),
        (TEXT + "scene = { seat = 1 }", "is a game for one"),
        (TEXT + "scene = { seat = 2 }", "seat"),
        (TEXT + 'scene = { budget = "lots" }', "lots"),
        (TEXT + 'scene = { iteration = 1, phase = "rollout" }', "Did you mean 'roll out'?"),
        (TEXT + 'scene = { phase = "select" }', "needs an iteration"),
        (TEXT + DEPTHS.replace("parameters.depth", "depth"), "scene: unknown key 'depth'"),
        (TEXT + DEPTHS.replace("2]", "2], start = 3"), "is not among its values"),
        (TEXT + DEPTHS.replace("2]", '2], labels = ["a"]'), "as many labels as values"),
        (TEXT + DEPTHS.replace("2]", "2], paced = [3]"), "paced through 3, which is not among"),
        (TEXT + f"controls = [{SEEDS}, {SEEDS}]", "limit of 64 combinations"),
    ],
)
def test_a_fault_is_named_with_its_place(write_lesson, roster, step, message):
    with pytest.raises(InputError, match=r"^tiny\.toml: ") as refusal:
        read_lesson(write_lesson(step), roster)
    assert message in str(refusal.value)


def test_a_fault_in_a_game_is_named_with_its_line(write_lesson, roster):
    with pytest.raises(InputError, match=r"game 'corridor': .*:8: .*'stepBak'"):
        read_lesson(write_lesson(change=("stepBack", "stepBak")), roster)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("score >= 2 and outcome == win", True),
        ("score > 2", False),
        ("UP.visits < score", True),
        ("choice == 'roll out'", True),
        ("LEFT.visits != 1", False),  # The run has no such figure.
        ("outcome > 1", False),
    ],
)
def test_conditions(text, holds):
    facts = {"score": 2, "outcome": "win", "UP.visits": 1, "choice": "roll out"}
    assert Condition.parse(text).holds(facts) is holds


def test_whatever_the_run_does_not_bear_out_is_reported(write_lesson, roster):
    step = f"""text = "Words."
        {DEPTHS}
        claims = ["action == RIGHT", "if choice == 2 then action == LEFT", "if choice == 3 then tick == 0"]
        [steps.predict]
        question = "Which?"
        explanation = "{{plans.best}}"
        answers = [{{ label = "Up", when = "action == UP" }}, {{ label = "Down" }}]
    """
    lesson = read_lesson(write_lesson(step), roster)
    faults = faults_in(lesson, play_through(lesson, roster))
    assert faults[2:] == [
        "step 1, with 2: the text quotes {plans.best}, which this run does not have.",
        "step 1, with 2: 0 of the answers are right.",
        "step 1, with 2: the claim `if choice == 2 then action == LEFT` is false: action is RIGHT.",
        "step 1: `if choice == 3 then tick == 0` never applies.",
    ]


@pytest.mark.parametrize(
    ("pacing", "fault"),
    [
        ("", None),
        (", paced = [3, 1]", None),
        (", paced = [2, 3]", "never comes to the remark for `choice == 1`"),
        (", start = 2", "never comes to the remark for `choice == 1`"),
        (", paced = false", "leaves it without moving a control"),
    ],
)
def test_what_a_clicker_skips_is_reported(write_lesson, roster, pacing, fault):
    controls = DEPTHS.replace("2]", f"2, 3]{pacing}")
    remarks = 'remarks = [{ when = "choice == 1", text = "The point." }]'
    lesson = read_lesson(write_lesson(TEXT + controls + remarks), roster)
    faults = faults_in(lesson, play_through(lesson, roster))
    assert [fault in each for each in faults] == ([True] if fault else [])


def test_a_move_that_ends_the_game_does_so_in_every_revisit(write_lesson, roster):
    claims = (
        'claims = ["RIGHT.ended_share == 100", "RIGHT.ended == RIGHT.revisits", "LEFT.ended == 0"]'
    )
    scene = "scene = { parameters = { exploration = 100 } }\n"
    lesson = read_lesson(write_lesson(TEXT + scene + claims), roster)
    assert faults_in(lesson, play_through(lesson, roster)) == []


def test_check_fails_only_for_a_false_lesson(write_lesson):
    assert tickscope("check", write_lesson()).returncode == 0
    checked = tickscope("check", write_lesson(TEXT + 'claims = ["score == 7"]'))
    assert checked.returncode == 1
    assert "score is 0" in checked.stdout


def test_a_scene_for_two_is_seen_from_its_seat(tmp_path, roster):
    path = tmp_path / "duel.toml"
    path.write_text(
        f"""
        title = "Duel"
        summary = "From the right."
        games.duel = {{ rules = {json.dumps(DUEL_RULES)}, level = {json.dumps(DUEL_LEVEL)} }}
        [[steps]]
        title = "Two steps to a coin"
        text = "{{expected.NIL.share}}"
        claims = ["score == 2 and opponent.score == 0 and opponent.action == NIL", "expected.action == RIGHT"]
        [steps.scene]
        seat = 1
        moves = "LL"
        budget = "20iterations"
        parameters.opponent = "still"
        opponent.agent = "do-nothing"
        """,
        encoding="utf-8",
    )
    lesson = read_lesson(path, roster)
    assert faults_in(lesson, play_through(lesson, roster)) == [
        "step 1: the claim `expected.action == RIGHT` is false: expected.action is NIL."
    ]


def test_a_faulty_file_is_listed_and_mending_it_is_enough(write_lesson, roster, tmp_path):
    library = LessonLibrary([tmp_path])
    write_lesson("text = ")
    own, *bundled = library.listings(roster)
    assert "not valid TOML" in own.problem
    assert [int(each.id.partition("-")[0]) for each in bundled] == list(range(1, 11))
    write_lesson()
    assert library.listings(roster)[0].summary == "A coin to the right."


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no folder of lessons"):
        LessonLibrary([tmp_path / "none"])


def test_the_server_reads_figures_off_the_frame_that_the_page_shows(write_lesson, tmp_path):
    write_lesson()
    with Server("--lessons", tmp_path) as server, Client(server.url) as client:
        lessons = f"{server.url}/api/lessons"
        [[opening]] = ask(f"{lessons}/tiny")[1]["runs"].values()
        client.send(opening.pop("type"), **opening)
        frame = json.dumps(client.settled(0)).encode()
        _, reading = ask(f"{lessons}/tiny/reading?step=0&variant=0", "POST", frame)
        assert reading["facts"]["action"] == "RIGHT"
        assert ask(f"{lessons}/tiny/reading?step=-1&variant=0", "POST", frame)[0] == 400
        assert ask(f"{lessons}/tiny.toml")[0] == 400


def test_bold_text_may_hold_facts_and_actions():
    text = "It has **{score} by {NIL}**."
    assert quoted_in(text) == ["score"]
    shown = [(each.words or each.fact or each.action.name, each.strong) for each in pieces(text)]
    assert shown == [
        ("It has ", False),
        ("score", True),
        (" by ", True),
        ("NIL", True),
        (".", False),
    ]
