"""A Java agent's run repeats, whatever it draws, reads or remembers, and looking changes nothing."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from support.server import tickscope
from tickscope.arena.evidence.showing import FULL
from tickscope.arena.evidence.watchers import Moment
from tickscope.arena.history import History
from tickscope.arena.host import DecisionRequest
from tickscope.arena.loading import new_controller
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.worker import Worker
from tickscope.engine import Action, load_game

UNRULY = Path(__file__).parent / "agents" / "unruly" / "Agent.java"
CHAINED = UNRULY.parents[1] / "chained" / "Agent.java"
HOARDER = UNRULY.parents[1] / "hoarder" / "Agent.java"


class Debugger:
    """What the debugger asks of a worker, without the server."""

    def __init__(self, worker, budget, seed=3, since=0, agent=UNRULY):
        self.worker = worker
        [self.info] = worker.load(AgentSpec.parse(str(agent)))
        game = load_game("crypt")
        self.controller = new_controller(self.info, {}, budget, since)
        self.history = History(game, game.level(0).source, seed, self.controller)
        self.moves = self.history.branch.moves
        self.moves += [JointMove(Move(Action.UP)) for _ in range(since)]
        self.controller.preparation = worker.decide(self.request(since))

    def request(self, tick):
        history = self.history
        return DecisionRequest.of(history, history.branch, tick, self.controller, self.info.spec)

    def step(self):
        decision = self.worker.decide(self.request(len(self.moves)))
        self.moves.append(JointMove(Move.as_decided(decision, self.controller)))
        return decision

    def repeats(self, tick):
        recorded = self.moves[tick][0].decision
        self.worker.inspect(self.request(tick), recorded, FULL, Moment(2, None))
        return self.worker.inspect(self.request(tick), recorded, FULL, None).repeated

    def printed_again(self, tick):
        return self.worker.decide(self.request(tick)).output


@pytest.fixture
def worker():
    started = Worker()
    yield started
    started.close()


def printed_by_play(seed):
    done = tickscope("play", "crypt", "--agent", UNRULY, "--seed", seed, "--budget", "200calls")
    assert done.returncode == 0, done.stderr
    return done.stderr.splitlines()


def test_a_run_that_is_watched_and_rewound_is_the_one_that_play_gives(worker):
    debugger, chance = Debugger(worker, "200calls"), random.Random(1)
    for tick in range(10):
        debugger.step()
        assert debugger.repeats(chance.randint(0, tick))
    printed = [move[0].decision.output for move in debugger.moves]
    assert "".join(printed).splitlines() == printed_by_play("3")
    assert printed[-1].endswith("result 9 NO_WINNER\n")

    for tick in chance.sample(range(10), 10):
        assert debugger.printed_again(tick) == printed[tick]


def test_another_seed_gives_other_draws_and_times(worker):
    first, second = (
        Debugger(worker, "50calls", seed).step().output.splitlines() for seed in (1, 2)
    )
    assert first[0] != second[0]
    assert first[1] != second[1]


def test_a_budget_of_time_repeats_from_its_record_in_a_new_process(worker):
    debugger = Debugger(worker, "40ms")  # A cold JVM may take several before the first rollout.
    decisions = [debugger.step() for _ in range(5)]
    assert all(each.calls > 0 and each.iterations == 0 for each in decisions)
    worker.stop()
    assert all(debugger.repeats(tick) for tick in (4, 0, 2))

    debugger.moves[1] = JointMove(
        replace(debugger.moves[1][0], decision=replace(decisions[1], counts=()))
    )
    worker.stop()
    assert not debugger.repeats(2)


@pytest.mark.parametrize(("budget", "most"), [("1000calls", 200), ("40iterations", 40)])
def test_the_clock_runs_out_with_the_budget(worker, budget, most):
    rollouts = int(re.search(r"time (\d+)", Debugger(worker, budget).step().output)[1])
    assert 0.9 * most <= rollouts <= 1.5 * most


def test_time_is_up_before_a_search_that_keeps_everything_fills_the_heap(worker):
    debugger = Debugger(worker, "10s", agent=HOARDER)
    assert debugger.step().action is Action.UP


def test_checkpoints_do_not_keep_alive_what_the_agent_has_dropped(worker):
    debugger = Debugger(worker, "20calls", agent=CHAINED)
    # There is a checkpoint after the constructor and one after tick 0. Only the last may hold a root.
    assert [int(debugger.step().output) for _ in range(2)] == [1, 1]


def test_an_agent_that_is_swapped_in_is_told_the_earlier_events(worker):
    debugger = Debugger(worker, "20calls", since=5)
    events = sum(len(state.events) for state in debugger.history.states())
    assert events > 1
    assert f" events={events} " in debugger.step().output
