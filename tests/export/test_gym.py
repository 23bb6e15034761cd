import copy
import json
import pickle
import random
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from support.bundled import bundled_games
from support.server import Client, Server, tickscope
from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Action, Agent, Game, play
from tickscope.engine import Catalogue
from tickscope.gym import GameEnv

ROOT = Path(__file__).resolve().parents[2]
POLICY = ROOT / "examples" / "trained_policy.py"

CORRIDOR = """BasicGame
    SpriteSet
        gem > Resource limit=5
        trap > Immovable hidden=True
        exit > Door
        avatar > MovingAvatar
    InteractionSet
        gem avatar > collectResource scoreChange=2
        avatar trap > killSprite
        exit avatar > killSprite
    TerminationSet
        SpriteCounter stype=avatar win=False
        SpriteCounter stype=exit win=True
    LevelMapping
        g > gem
        t > trap
        e > exit
"""


def corridor(**options):
    env = GameEnv(Game.from_text(CORRIDOR, "tAge"), **options)
    env.reset(seed=1)
    return env


@pytest.mark.parametrize("name", bundled_games())
def test_gymnasiums_checker_has_no_complaint(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("tickscope/Game-v0", game=name).unwrapped)


@pytest.mark.parametrize("name", bundled_games())
def test_an_episode_is_the_game_that_the_same_seed_plays(name):
    recording = play(name, "random", level=1, seed=7)
    env = GameEnv(Catalogue().load(name), level=1)
    env.reset(seed=7)
    steps = [env.step(action) for action in recording.actions]
    observations, rewards, terminations, truncations, _ = zip(*steps, strict=True)
    assert all(observation in env.observation_space for observation in observations)
    assert sum(rewards) == recording.state_at(recording.ticks).score
    assert not any(terminations[:-1])
    assert terminations[-1] != truncations[-1]


def test_an_observation_has_what_an_agent_sees_and_no_more():
    env = corridor()
    observation, reward, *_, info = env.step(Action.RIGHT)
    planes = dict(zip(env.planes, observation["grid"].tolist(), strict=True))
    assert "trap" not in planes
    assert planes["avatar"] == [[0, 0, 1, 0]]
    assert planes["exit"] == [[0, 0, 0, 1]]
    features = dict(zip(env.features, observation["avatar"], strict=True))
    assert (features["column"], features["gem"], reward) == (2, 1, 2)
    assert info["action_mask"].tolist() == [1, 1, 1, 1, 1, 0]


def test_the_end_is_rewarded_once():
    env = corridor(win_reward=10, loss_reward=-3)
    assert [env.step(Action.RIGHT)[1:3] for _ in range(3)] == [(2, False), (10, True), (0, True)]
    env.reset()
    assert env.step(Action.LEFT)[1:4] == (-3, True, False)


def test_the_limit_of_ticks_truncates():
    env = corridor(loss_reward=-3)
    *_, last = (env.step(Action.NIL) for _ in range(2001))
    assert last[1:4] == (0, False, True)


def test_an_unseeded_episode_can_be_had_again():
    env = GameEnv("crypt")
    _, info = env.reset()
    assert env.state.fingerprint() == env.game.start(0, info["seed"]).fingerprint()


def test_one_line_makes_an_environment():
    script = (
        "import gymnasium; gymnasium.make('tickscope.gym:tickscope/Game-v0', game='crypt').reset()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.long
def test_the_trained_policy_wins():
    result = tickscope("play", "crypt", "--agent", POLICY, "--json")
    assert json.loads(result.stdout)["outcome"] == "win"


def test_the_debugger_shows_the_trained_policys_values():
    with Server("--agent", POLICY) as server, Client(server.url) as client:
        frame = client.open("crypt", "trained_policy.py:QLearner", parameters={"steps": 3000})
    decision = frame["decision"]
    assert decision["value_name"] == "Q"
    assert decision["action"] == max(decision["values"], key=lambda each: each["value"])["action"]


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_copy_plays_on_as_the_original_would(duplicate):
    def course(env):
        steps = [env.step(Action(tick % 5)) for tick in range(30)]
        return steps, env.reset(), env.step(Action.UP)

    env = GameEnv("pantry")
    env.reset(seed=4)
    env.step(Action.LEFT)
    twin = duplicate(env)
    assert data_equivalence(course(twin), course(env), exact=True)


def test_a_wrapped_environment_can_be_pickled():
    env = gymnasium.make("tickscope/Game-v0", game="pantry")
    env.reset(seed=4)
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(twin.step(Action.UP), env.step(Action.UP), exact=True)


def test_the_games_of_a_vector_have_independent_luck():
    toss = Game.from_text(
        "BasicGame\n  SpriteSet\n    avatar > MovingAvatar\n    coin > Immovable\n"
        "    mint > SpawnPoint stype=coin prob=0.5\n  LevelMapping\n    m > mint\n",
        "Am",
    )
    envs = gymnasium.make_vec("tickscope/Game-v0", 100, game=toss)
    _, info = envs.reset(seed=1)
    assert info["seed"][0] == 1
    envs.step([Action.NIL] * 100)
    assert 35 <= sum(state.count("coin") for state in envs.get_attr("state")) <= 65
    assert list(envs.reset(seed=list(range(100)))[1]["seed"]) == list(range(100))


def two_sizes(**options):
    return GameEnv(Game.from_text(CORRIDOR, "tAge", "wA\nwe", "Ae"), **options)


def test_levels_of_different_sizes_have_one_shape():
    env = two_sizes(levels="all", render_mode="rgb_array")
    drawn = [env.reset(seed=1)[1]["level"], *(env.reset()[1]["level"] for _ in range(30))]
    assert set(drawn) == {0, 1, 2}
    assert drawn == [env.reset(seed=1)[1]["level"], *(env.reset()[1]["level"] for _ in range(30))]
    for level, walls in [(1, [[1, 0, 0, 0]] * 2), (0, [[0, 0, 0, 0]] * 2)]:
        observation, info = env.reset(options={"level": level})
        assert observation in env.observation_space
        assert observation["grid"][env.planes.index("wall")].tolist() == walls
        assert (info["level"], env.render().shape) == (level, (64, 128, 3))
    other = env.observe(env.game.start(1))
    assert data_equivalence(other, env.reset(options={"level": 1})[0], exact=True)


def test_the_option_holds_for_one_episode_and_keeps_the_seeds_game():
    env = two_sizes()
    observation, _ = env.reset(seed=3, options={"level": 2})
    assert observation["grid"].shape[1:] == (1, 4)
    assert env.state.fingerprint() == env.game.start(2, 3).fingerprint()
    assert env.reset()[1]["level"] == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"levl": 1}, "unknown option 'levl'"),
        ({"level": 9}, "no level 9"),
        ({"level": None}, "a number or a path"),
        ({"level": 1}, 'level 1 is 2 × 2.*levels="all"'),
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(options, words):
    env = two_sizes()
    state = env.state
    with pytest.raises(ValueError, match=words):
        env.reset(options=options)
    assert env.state is state


@pytest.mark.parametrize(
    "options", [{"levels": []}, {"levels": "1"}, {"level": 0, "levels": [1]}, {"render_mode": "a"}]
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(ValueError, match=r"levels|render mode"):
        two_sizes(**options)


def test_a_picture_follows_the_game_and_hides_what_is_hidden():
    def cells(env):
        return [tuple(pixel) for pixel in env.render()[16, 16::32].tolist()]

    env = corridor(render_mode="rgb_array")
    trap, avatar, gem, door = cells(env)
    assert len({trap, avatar, gem, door}) == 4
    env.step(Action.RIGHT)
    assert cells(env) == cells(copy.deepcopy(env)) == [trap, trap, avatar, door]
    assert corridor().render() is None


def test_a_vector_trains_across_levels():
    envs = gymnasium.make_vec(
        "tickscope/Game-v0", 6, game="crypt", levels="all", render_mode="rgb_array"
    )
    observations, info = envs.reset(seed=1)
    assert observations in envs.observation_space
    assert len(set(info["level"])) > 1
    assert len({picture.shape for picture in envs.render()}) == 1
    assert list(envs.reset(options={"level": 1})[1]["level"]) == [1] * 6


def duel(rules=DUEL_RULES, **options):
    env = GameEnv(Game.from_text(rules, DUEL_LEVEL), **options)
    env.reset(seed=1)
    return env


class Leftward(Agent):
    def act(self, state, budget):
        return Action.LEFT


def test_the_policy_has_its_seats_rewards_and_the_opponent_plays_the_other():
    env = duel(seat=1, opponent="do-nothing", win_reward=10)
    assert [env.step(Action.LEFT)[1] for _ in range(4)] == [0, 2, 0, 10]
    env = duel(opponent=Leftward(), loss_reward=-10)
    assert [env.step(Action.NIL)[1] for _ in range(5)] == [0, 0, 0, -10, 0]
    assert env.state.scores == (0, 2)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seed_gives_the_same_opponent_as_in_play(seat):
    env = duel(seat=seat, opponent="mcts", opponent_budget="30calls")
    played = play(env.game, "do-nothing", seed=1, seat=seat, opponent="mcts", budget="30calls")
    while not env.state.outcome:
        env.step(Action.NIL)
        assert env.state.last_actions == played.state_at(env.state.tick).last_actions


def test_a_seat_observes_and_draws_only_what_its_player_sees():
    rules = DUEL_RULES.replace("pit > Immovable", "pit > Immovable hidden=False,True")
    envs = [duel(rules, seat=seat, render_mode="rgb_array") for seat in (0, 1)]
    assert ["pit" in env.planes for env in envs] == [True, False]
    middle_of_red = [env.render()[48, 48].tolist() for env in envs]
    assert [pixel == [255] * 3 for pixel in middle_of_red] == [True, False]


@pytest.mark.parametrize("opponent", [None, "mcts-delta:opponent=search", "champion"])
def test_a_copy_has_the_same_opponent_and_global_luck_is_left_alone(opponent):
    before = random.getstate()
    env = duel(seat=1, opponent=opponent, opponent_budget="40calls")
    env.step(Action.UP)
    twins = [env, copy.copy(env), pickle.loads(pickle.dumps(env))]
    for twin in twins:
        twin.step(Action.UP)
        twin.step(Action.UP)
    assert len({twin.state.fingerprint() for twin in twins}) == 1
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("make", "options", "words"),
    [
        (corridor, {"seat": 1}, "no seat 1"),
        (corridor, {"opponent": "random"}, "a game for one"),
        (duel, {"seat": 2}, "no seat 2"),
        (duel, {"opponent": "mtcs"}, "mcts"),
        (duel, {"opponent": str(POLICY)}, "Import it from trained_policy.py"),
        (duel, {"opponent": 3}, "not an agent"),
    ],
)
def test_a_seat_or_an_opponent_that_cannot_be_is_refused(make, options, words):
    with pytest.raises(ValueError, match=words):
        make(**options)
