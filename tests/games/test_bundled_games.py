"""Every bundled game loads cleanly, and each of its levels can be won, but not by waiting.

`solutions.json` holds a seed and a winning action list for each level, one character a tick.
In a game for two it has a list for each player, with a slash between them, and player 0 wins.
"""

import json
import re
from pathlib import Path
from random import Random

import pytest

from support.bundled import bundled_games
from tickscope.engine import Action, Game, Outcome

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
MIRRORED = {Action.LEFT: Action.RIGHT, Action.RIGHT: Action.LEFT}

GAMES = bundled_games()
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
    for letters in zip(*solution["actions"].split("/"), strict=True):
        assert state.outcome is None
        for player, letter in enumerate(letters):
            assert ACTIONS[letter] in (Action.NIL, *state.actions_of(player))
        state.advance_all([ACTIONS[letter] for letter in letters])
    assert state.outcome is Outcome.WIN


@each_level
@each_game
def test_doing_nothing_loses(game: Game, level: int) -> None:
    for seed in range(5):
        state = game.start(level, seed)
        state.assume_opponent(Action.NIL)
        state.follow([Action.NIL] * LONGEST_GAME)
        assert set(state.outcomes) == {Outcome.LOSS}


@each_level
@pytest.mark.parametrize("name", bundled_games(players=2))
def test_a_level_for_two_is_its_own_mirror_image_with_the_colours_swapped(name, level) -> None:
    state = GAMES[name].start(level)
    sprites = {(each.type, each.cell) for each in state.sprites()}
    swapped = {"red": "blue", "blue": "red"}
    assert sprites == {
        (re.sub("^(red|blue)", lambda colour: swapped[colour[0]], kind), (state.width - 1 - x, y))
        for kind, (x, y) in sprites
    }


@each_level
@pytest.mark.parametrize("name", ["siege", "shortcut"])
def test_the_rules_of_a_contest_favour_neither_seat(name, level) -> None:
    """With the players' moves swapped and mirrored, the results are swapped too."""
    rng = Random(level)
    for _ in range(20):
        state, mirror = GAMES[name].start(level), GAMES[name].start(level)
        while state.outcome is None:
            actions = [rng.choice(state.actions), rng.choice(state.actions)]
            state.advance_all(actions)
            mirror.advance_all([MIRRORED.get(action, action) for action in reversed(actions)])
        assert (state.scores, state.outcomes) == (mirror.scores[::-1], mirror.outcomes[::-1])


def test_only_one_game_takes_both_players() -> None:
    together = [name for name, game in GAMES.items() if game.description.is_cooperative]
    assert together == ["bodyguards"]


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
