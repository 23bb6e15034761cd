"""Games, states and what they hand out can be pickled and copied."""

import copy
import pickle
import subprocess
import sys

import pytest

from support.exports import meadow
from support.generated import mix, wander
from support.shared import SHARED, needs_shared
from tickscope import Action, Game, GameError, InputError, RolloutPolicy, load_game
from tickscope.engine import LimitError, SimulationContext


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def elsewhere(expression, thing):
    """The value of an expression in `it`, in another process."""
    script = (
        "import pickle, sys; it = pickle.load(sys.stdin.buffer); "
        f"pickle.dump(({expression}), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", script], input=pickle.dumps(thing), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)


def future(state):
    """It draws on the game's luck, on that of rollouts and on that of copies."""
    seen, steps = [state.events, state.reward, state.last_action], []
    try:
        for each in (state, state.copy()):
            each.rollout(15, steps=steps)
            seen += [each.fingerprint(), each.sprites(hidden=True), each.ending]
    except LimitError as error:
        seen.append(str(error))
    return seen, steps


def test_states_of_generated_games_play_on_alike_after_a_journey():
    states = [mix(seed).start(seed) for seed in range(80)]
    for seed, state in enumerate(states):
        state.follow(wander(state, seed, seed % 8))
    assert list(map(future, elsewhere("it", states))) == list(map(future, states))


@needs_shared
def test_states_of_the_references_games_play_on_alike_in_another_process():
    paths = sorted(SHARED.glob("gvgai/examples/*physics/*_lvl0.txt"))
    games = [path.with_name(path.name.replace("_lvl0", "")) for path in paths]
    states = [load_game(game).start(0, 5) for game in games if game.exists()]
    assert len(states) > 100
    for state in states:
        state.rollout(20)
    theirs = elsewhere(
        "[(each.rollout(60), each.fingerprint(), each.score) for each in it]", states
    )
    assert theirs == [(each.rollout(60), each.fingerprint(), each.score) for each in states]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_what_a_state_hands_out_pickles(protocol):
    state, steps = load_game("manor").start(0, 1), []
    state.rollout(20, steps=steps)
    assert any(step.events for step in steps)
    things = [steps, state.sprites(), state.trace(Action.LEFT), state.actions]
    assert pickle.loads(pickle.dumps(things, protocol)) == copy.deepcopy(things) == things
    assert future(pickle.loads(pickle.dumps(state, protocol))) == future(state)


def test_a_rollout_policy_keeps_its_weights():
    policy = RolloutPolicy({Action.LEFT: {Action.RIGHT: 0}, Action.UP: {Action.UP: 9}})
    ours, theirs = [], []
    meadow(99).start().rollout(90, policy, ours)
    meadow(99).start().rollout(90, pickled(policy), theirs)
    assert ours == theirs


def test_an_error_keeps_its_lines():
    with pytest.raises(GameError) as raised:
        Game.from_text(
            "BasicGame\n  SpriteSet\n    x > Missile\n  InteractionSet\n    x x > nothing"
        )
    assert pickled(raised.value).diagnostics == raised.value.diagnostics != ()


def test_a_game_takes_its_levels_along(tmp_path):
    (tmp_path / "m.txt").write_text(meadow().source.text)
    (tmp_path / "m_lvl3.txt").write_text("b A")
    (tmp_path / "m_lvl4.txt").mkdir()
    game = load_game(tmp_path / "m.txt")
    packed, expected = pickle.dumps(game), future(game.start(3, 9))
    for twin in (copy.copy(game), copy.deepcopy(game)):
        assert future(twin.start(3, 9)) == expected
    (tmp_path / "m_lvl3.txt").unlink()
    assert future(pickle.loads(packed).start(3, 9)) == expected


def test_an_agents_pickled_state_is_a_clone_whose_calls_count():
    real, context = meadow(50).start(0, 3), SimulationContext()
    given = real.for_agent(context)
    twins = [pickled(given), copy.deepcopy(given), copy.copy(given), given.clone()]
    for state in (real, *twins):
        state.follow([Action.NIL] * 30)
    assert context.calls == 120
    assert all(twin.sprites() == twins[-1].sprites() != real.sprites() for twin in twins)


def test_an_agents_state_keeps_its_secrets_in_any_process():
    given = meadow().start().for_agent(SimulationContext())
    assert b"secret" not in pickle.dumps(given)
    for twin in (pickled(given), elsewhere("it.copy()", given)):
        assert twin.sprites() == given.sprites()
        with pytest.raises(PermissionError):
            twin.sprites(hidden=True)


def test_memory_that_is_damaged_or_another_levels_is_refused():
    load, (texts, memory) = meadow().start().__reduce__()
    _, (other_texts, _) = load_game("crypt").start().__reduce__()
    flipped = [
        memory[:place] + bytes([memory[place] ^ 1]) + memory[place + 1 :]
        for place in range(len(memory))
    ]
    misfits = [(texts, each) for each in (b"", memory[:-1], memory + b"\0", *flipped)]
    for parts in [*misfits, (other_texts, memory), (texts[:-1], memory)]:
        with pytest.raises(InputError, match="damaged"):
            load(*parts)
