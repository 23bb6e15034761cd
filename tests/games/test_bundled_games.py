"""Every bundled game loads cleanly, and each of its levels can be won, but not by waiting.

`solutions.json` holds a seed and a winning action list for each level, one character a tick.
"""

import json
from pathlib import Path

import pytest

from tickscope.engine import Action, Catalogue, Game, Outcome
from tickscope.engine.catalogue import BUNDLED

LEVELS = [0, 1, 2, 3, 4]
LONGEST_GAME = 2001  # Ticks. A game with no Timeout ends at the default limit.
ACTIONS = {
    ".": Action.NIL,
    "U": Action.UP,
    "L": Action.LEFT,
    "D": Action.DOWN,
    "R": Action.RIGHT,
    "*": Action.USE,
}

GAMES = {entry.name: entry.load() for entry in Catalogue().entries if entry.collection == BUNDLED}
SOLUTIONS = json.loads(Path(__file__).with_name("solutions.json").read_text(encoding="utf-8"))

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
each_level = pytest.mark.parametrize("level", LEVELS)


def test_the_stored_solutions_are_those_of_the_bundled_levels() -> None:
    stored = {(name, int(level)) for name, levels in SOLUTIONS.items() for level in levels}
    assert stored == {(name, level) for name, game in GAMES.items() for level in game.levels}


@each_game
def test_a_game_has_five_levels(game: Game) -> None:
    assert game.levels == LEVELS


@each_game
def test_a_game_says_how_it_is_won(game: Game) -> None:
    assert game.goal.endswith(".")


@each_game
def test_a_game_and_its_levels_load_without_warnings(game: Game) -> None:
    assert not game.warnings
    assert not [warning for level in game.levels for warning in game.level(level).warnings]


@each_level
@each_game
def test_the_stored_solution_wins(game: Game, level: int) -> None:
    solution = SOLUTIONS[game.name][str(level)]
    state = game.start(level, solution["seed"])
    for letter in solution["actions"]:
        assert state.outcome is None
        assert ACTIONS[letter] in (Action.NIL, *state.actions)
        state.advance(ACTIONS[letter])
    assert state.outcome is Outcome.WIN


@each_level
@each_game
def test_doing_nothing_loses(game: Game, level: int) -> None:
    for seed in range(5):
        state = game.start(level, seed)
        state.follow([Action.NIL] * LONGEST_GAME)
        assert state.outcome is Outcome.LOSS


def test_the_first_screen_has_both_a_risky_move_and_a_safe_one() -> None:
    """A newcomer's first search tree should show a defeat, and a way to avoid it."""
    start = GAMES["crypt"].start(level=0, seed=1)

    def losses_in_100(action: Action) -> int:
        futures = [start.copy() for _ in range(100)]
        for future in futures:
            future.advance(action)
        return sum(future.outcome is Outcome.LOSS for future in futures)

    losses = [losses_in_100(action) for action in start.actions]
    assert max(losses) >= 40
    assert min(losses) == 0
