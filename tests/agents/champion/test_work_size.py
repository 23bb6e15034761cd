"""Keeping each piece of work small enough for the budget to stop it in time."""

from tickscope.agents import Limit
from tickscope.agents.budget import BudgetUsage
from tickscope.agents.champion.work_size import WorkSize
from tickscope.engine import SimulationContext

from ..playground import Seat
from .yard import BATS, start


def spent(limit, iterations):
    budget = BudgetUsage(Limit.parse(limit), SimulationContext()).budget
    budget.iterations = iterations
    return budget


def test_it_takes_smaller_steps_while_the_clock_allows_few_and_recovers():
    work_size, batches = WorkSize(), []
    for iterations in (3, 3, 20, 100, 100, 100):
        work_size.note(1000, spent("40ms", iterations))
        batches.append(work_size.batch)
    assert batches == [25, 12, 12, 25, 50, 50]


def test_an_iteration_is_short_while_the_clock_allows_few_states():
    work_size, longest = WorkSize(), []
    for steps in (200, 90_000):
        work_size.note(steps, spent("40ms", 20))
        longest.append(work_size.calls_in(spent("40ms", 0)))
    assert longest == [450, 1800]


def test_calls_are_never_slow():
    work_size = WorkSize()
    work_size.note(1000, spent("100calls", 1))
    assert work_size.slowness == 1


def test_the_horizon_grows_with_the_budget():
    work_size, horizons = WorkSize(), []
    for steps in (10, 400, 2000, 9000, 90_000):
        work_size.note(steps, spent("100calls", 1))
        horizons.append(work_size.horizon)
    assert horizons == [20, 100, 150, 300, 600]


def test_slowness_cuts_the_work_that_cannot_be_stopped():
    def least_calls(slowness):
        seat = Seat("champion", start(BATS), "1iterations")
        seat.agent.work_size.slowness = slowness
        return seat.decide().calls

    assert least_calls(8) < least_calls(1) / 3
