"""No built-in agent makes more calls than it has, on any budget from 50 calls up."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from support.shared import needs_shared
from tickscope import load_game
from tickscope.agents.presets import PRESETS
from tickscope.arena.loading import load_preset

from .playground import OPEN_ROOM, Seat, level, shared_games

ROOT = Path(__file__).parents[2]
GAMES = ["crossing", "crypt", "derby", "manor", "pantry", "skyfall"]
BUDGETS = [50, 51, 64, 100, 333, 1000]


def specs_in_experiments():
    specs = set()
    for path in (ROOT / "experiments").glob("*.toml"):
        for agent in tomllib.loads(path.read_text(encoding="utf-8")).get("agents", []):
            spec = agent if isinstance(agent, str) else agent["agent"]
            specs.add(str(path.parent / spec) if ".py" in spec else spec)
    return sorted(specs - set(PRESETS))


def with_random_parameters(name, rng):
    """Each parameter keeps its default or takes any value in its range, the ends above all."""
    settings = []
    for each in load_preset(name).info.parameters.values():
        if each.choices:
            value = rng.choice(each.choices)
        elif isinstance(each.default, bool):
            value = rng.choice(["true", "false"])
        else:
            between = type(each.default)(rng.uniform(each.low, each.high))
            value = rng.choice([each.default, each.low, each.high, between])
        settings.append(f"{each.name}={value}")
    return f"{name}:{','.join(settings)}" if settings else name


def assert_keeps(spec, game, calls, rng, ticks=12):
    """The preparation gets no more than a move, which is the harder case for it."""
    state = load_game(game).start(0, rng.randrange(2**31))
    seat = Seat(spec, state, f"{calls}calls,first={calls}calls", seed=rng.randrange(2**31))
    used = [decision.calls for decision in (seat.preparation, *seat.play(ticks))]
    assert max(used) <= calls, (spec, game, used)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_keeps_its_budget(name):
    rng = Random(name)
    for game in GAMES:
        for calls in BUDGETS:
            assert_keeps(name, game, calls, rng)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_keeps_its_budget_whatever_its_parameters(name):
    rng = Random(name)
    for _ in range(20):
        spec = with_random_parameters(name, rng)
        assert_keeps(spec, rng.choice(GAMES), rng.choice([50, rng.randint(51, 400)]), rng)


def test_the_agents_of_the_experiment_files_keep_their_budgets():
    rng = Random(1)
    specs = specs_in_experiments()
    assert len(specs) > 30
    for spec in specs:
        for calls in BUDGETS:
            assert_keeps(spec, rng.choice(GAMES), calls, rng)


@pytest.mark.parametrize("game", GAMES)
def test_a_users_plain_loop_keeps_its_budget(game):
    rng = Random(game)
    for calls in [*range(50, 70), 100, 333, 1000]:
        assert_keeps(str(ROOT / "examples/my_mcts.py"), game, calls, rng)


@pytest.mark.parametrize("name", ["mcts", "mcts-delta", "olets", "ea", "rhea", "champion"])
@pytest.mark.parametrize("calls", BUDGETS)
def test_a_planner_still_uses_most_of_its_budget(name, calls):
    room = level(OPEN_ROOM.replace(".", "b", 1))
    used = [decision.calls for decision in Seat(name, room, f"{calls}calls").play(10)]
    assert sum(used) / len(used) > 0.6 * calls


@needs_shared
@pytest.mark.long
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_keeps_its_budget_in_all_the_gvgai_games(name):
    rng = Random(name)
    for path in shared_games():
        for calls in (50, rng.choice(BUDGETS[1:])):
            assert_keeps(name, path, calls, rng, ticks=25)
