"""Playing from Python."""

import copy
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from support.tiny import LEVEL, RULES, agent_source, write_agent
from tickscope import Action, Agent, Game, load_game, play

CORRIDOR = Game.from_text(RULES, LEVEL)


class Walker(Agent):
    def act(self, state, budget):
        return Action.RIGHT


def test_a_recording_tells_the_result_and_every_state():
    recording = play(CORRIDOR, Walker())
    assert (recording.outcome, recording.score, recording.ticks) == ("win", 2, 5)
    assert recording.actions == [Action.RIGHT] * 5
    assert [recording.state_at(tick).avatar.cell[0] for tick in range(6)] == [1, 2, 3, 4, 5, 6]
    with pytest.raises(IndexError, match="0 to 5"):
        recording.state_at(6)


def test_numpy_integers_do_as_seeds_and_levels(tmp_path):
    recording = play("crypt", "random", level=np.int64(1), seed=np.int64(3))
    recording.save(tmp_path / "run.json")
    assert recording.actions == play("crypt", "random", level=1, seed=3).actions


def test_a_type_may_be_asked_for_by_name():
    state = CORRIDOR.start()
    assert state.count("coin") == 1
    assert state.sprites(itype="coin") == [state.nearest("coin")] == state.at(3, 1)


def test_a_winner_gets_at_least_one():
    recording = play(Game.from_text(RULES, LEVEL.replace("c", ".")), Walker())
    assert (recording.score, recording.state_at(5).score) == (1, 0)


def test_late_states_are_the_same_in_any_order_of_visits():
    recording = play("blizzard", "mcts", budget="100calls")
    assert recording.ticks > 70
    in_order = [state.sprites() for state in recording.states()]
    for tick in random.Random(1).sample(range(recording.ticks + 1), 40):
        assert recording.state_at(tick).sprites() == in_order[tick]


def test_an_agent_that_uses_the_random_module_repeats_and_leaves_it_as_it_was():
    class Careless(Agent):
        def act(self, state, budget):
            return random.choice(state.actions)

    before = random.getstate()
    first, second, other = (play("derby", Careless(), seed=seed).actions for seed in (4, 4, 5))
    assert first == second != other
    assert random.getstate() == before


def test_looking_does_not_change_a_run():
    class Chatty(Agent):
        def act(self, state, budget):
            self.state = state
            state.rollout(3)
            return self.rng.choice(state.actions) if state.outcome else state.last_action

        def explain(self):
            self.state.copy().rollout(5)
            self.rng.random()

    assert play("derby", Chatty()).actions == play("derby", Chatty(), explain=False).actions


def test_an_agent_cannot_foresee_the_real_game():
    class Seer(Agent):
        def act(self, state, budget):
            future = copy.deepcopy(state)
            future.advance(Action.NIL)
            foreseen.append(future.sprites())
            return Action.NIL

    foreseen = []
    recording = play(load_game("pantry"), Seer())
    assert foreseen != [state.sprites() for state in recording.states(first=1)]


def test_a_wrong_return_value_says_what_it_was():
    class Forgetful(Agent):
        def act(self, state, budget):
            return "LEFT"

    with pytest.raises(TypeError, match="returned 'LEFT', which is not an Action"):
        play(CORRIDOR, Forgetful())


def test_a_tick_has_overrun_when_it_used_a_quarter_more():
    class Spender(Agent):
        def act(self, state, budget):
            for _ in range(124 + state.tick):
                state.copy().advance(Action.NIL)
            return Action.RIGHT

    decisions = play(CORRIDOR, Spender(), budget="100calls").decisions
    assert [decision.overran for decision in decisions] == [False, False, True, True, True]


@pytest.mark.parametrize("agent", ["sets.py", "mcts-raa-ndp", "astar", "ea"])
def test_a_script_gives_the_same_moves_under_any_hash_seed(tmp_path, agent):
    act = "return Action[next(iter({'LEFT', 'RIGHT', 'UP', 'DOWN', 'NIL'}))]"
    (tmp_path / "sets.py").write_text(agent_source(act))
    script = (
        f"import tickscope; print(tickscope.play('crypt', {agent!r}, budget='60calls').actions)"
    )
    played = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    assert len(played) == 1


def test_an_agent_in_a_file_starts_afresh_prints_and_sees_the_scripts_modules(
    tmp_path, monkeypatch, capfd
):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "tally.py").write_text("moves = 0")
    monkeypatch.syspath_prepend(tmp_path / "lib")
    act = "import tally\ntally.moves += 1\nprint(tally.moves, end='')\nreturn Action.RIGHT"
    for _ in range(2):
        assert play(CORRIDOR, str(write_agent(tmp_path, act))).outcome == "win"
    assert capfd.readouterr().out == "1234512345"


def test_numpy_is_seeded_even_if_first_imported_in_mid_decision(tmp_path, capfd):
    act = "import numpy\nprint(numpy.random.random())\nreturn Action.RIGHT"
    printed = []
    for head in ("", "import numpy.random"):
        play(CORRIDOR, str(write_agent(tmp_path, act, head=head)))
        printed.append(capfd.readouterr().out)
    assert printed[0] == printed[1] != ""


@pytest.mark.parametrize(
    ("act", "kind", "text"),
    [
        ("{}['key']", KeyError, "key"),
        ("class Own(Exception): ...\nraise Own('mine')", RuntimeError, "Own: mine"),
        ("import os; os._exit(4)", RuntimeError, "exited with status 4"),
    ],
)
def test_the_failure_of_an_agent_in_a_file_reaches_the_script(tmp_path, act, kind, text):
    with pytest.raises(kind, match=text):
        play(CORRIDOR, str(write_agent(tmp_path, act)))
