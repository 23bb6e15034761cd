"""Keeping each piece of work small enough for the budget to stop it in time."""

from tickscope.agents import Limit
from tickscope.agents.budget import Ledger
from tickscope.agents.champion.pace import Pace
from tickscope.engine import ForwardModel

from ..playground import Seat
from .yard import BATS, start


def spent(limit, iterations):
    budget = Ledger(Limit.parse(limit), ForwardModel()).budget
    budget.iterations = iterations
    return budget


def test_it_takes_smaller_steps_while_the_clock_allows_few_and_recovers():
    pace, batches = Pace(), []
    for iterations in (3, 3, 20, 100, 100, 100):
        pace.note(1000, spent("40ms", iterations))
        batches.append(pace.batch)
    assert batches == [25, 12, 12, 25, 50, 50]


def test_calls_are_never_slow():
    pace = Pace()
    pace.note(1000, spent("100calls", 1))
    assert pace.slowness == 1


def test_the_horizon_grows_with_the_budget():
    pace, horizons = Pace(), []
    for steps in (10, 400, 2000, 9000, 90_000):
        pace.note(steps, spent("100calls", 1))
        horizons.append(pace.horizon)
    assert horizons == [20, 100, 150, 300, 600]


def test_slowness_cuts_the_work_that_cannot_be_stopped():
    def least_calls(slowness):
        seat = Seat("champion", start(BATS), "1iterations")
        seat.agent.pace.slowness = slowness
        return seat.decide().calls

    assert least_calls(8) < least_calls(1) / 3
