"""The bundled lessons tell the truth about the agents as they are now."""

import re
from pathlib import Path

import pytest

from tickscope import play
from tickscope.app.lessons.lesson import read_lesson
from tickscope.app.lessons.library import BUNDLED
from tickscope.app.lessons.playthrough import faults_in, play_through
from tickscope.engine import Game

PATHS = sorted(BUNDLED.glob("*.toml"))
CONTEST = BUNDLED / "8-three-agents.toml"  # Every agent plays every game to its end, on each seed.


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=[pytest.mark.long] if path == CONTEST else []) for path in PATHS],
    ids=lambda path: path.stem,
)
def test_every_claim_holds_for_every_choice(path, roster):
    lesson = read_lesson(path, roster)
    assert faults_in(lesson, play_through(lesson, roster)) == []


def test_the_contests_claims_hold_for_its_first_seed(tmp_path, roster):
    text, removed = re.subn(r'.*sets = "seed".*\n', "", CONTEST.read_text(encoding="utf-8"))
    assert removed
    (tmp_path / CONTEST.name).write_text(text, encoding="utf-8")
    lesson = read_lesson(tmp_path / CONTEST.name, roster)
    assert faults_in(lesson, play_through(lesson, roster)) == []


def test_every_step_has_something_to_do_and_something_to_check(roster):
    assert len(PATHS) == 10
    for path in PATHS:
        for step in read_lesson(path, roster).file.steps:
            assert step.controls or step.predict, step.title
            assert step.claims or step.remarks or step.predict, step.title


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "winner"), [("maze", "astar"), ("tomb", "mcts"), ("cannon", "ea")]
)
def test_one_agent_wins_each_game_on_seeds_that_the_lesson_does_not_show(name, winner, roster):
    tiny = read_lesson(CONTEST, roster).file.games[name]
    game = Game.from_text(tiny.rules, tiny.level, name=name)
    wins = {
        agent: sum(
            play(game, agent, seed=seed, budget="2000calls", explain=False).outcome == "win"
            for seed in range(4, 14)
        )
        for agent in ("mcts", "astar", "ea")
    }
    assert wins.pop(winner) >= 9, wins
    assert max(wins.values()) <= 1, wins


def test_the_manuals_example_holds(tmp_path, roster):
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    path = tmp_path / "example.toml"
    path.write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    lesson = read_lesson(path, roster)
    assert faults_in(lesson, play_through(lesson, roster)) == []
