"""How much work to do between two calls of `budget.again`, which are the only chances to stop."""

from tickscope.agents.budget import Budget

_BATCH = 50
# In calls: enough to get a state back from the horizon, and to play as far again.
_LONGEST_ITERATION = 1500
_FULL_GUARD_CALLS = 800  # On an nth of this budget, the guard's samples are an nth of their size.
_CALLS_IN_TIME = 6000  # A budget of time is taken to hold so many of the slowest that count as one.
_USUAL_HORIZON = 150
_FEW_ITERATIONS = 10  # With fewer in a tick, one of them could make the move late.
_MANY_ITERATIONS = 40
_MOST_SLOWNESS = 8


class WorkSize:
    """It learns from the budget's answers and never from the clock, so that a timed run repeats."""

    def __init__(self) -> None:
        self.slowness = 1  # What the size of each piece of work is divided by.
        self._reach = _USUAL_HORIZON
        self._longest_iteration = _LONGEST_ITERATION

    @property
    def batch(self) -> int:
        """The calls of one iteration."""
        return _BATCH // self.slowness

    @property
    def horizon(self) -> int:
        """The longest path to play in one go."""
        return max(5, self._reach // self.slowness)

    def calls_in(self, budget: Budget) -> int:
        """The most calls that an iteration may make. A slow call counts as several."""
        return min(budget.calls_left, self._longest_iteration // self.slowness)

    def guard_slowness(self, budget: Budget, call_charge: int) -> int:
        """What divides the size of the guard's samples, if each call counts as `call_charge`."""
        calls = max(1, min(budget.calls_left, _CALLS_IN_TIME) // call_charge)
        return max(self.slowness, _FULL_GUARD_CALLS // calls)

    def note(self, steps: int, spent: Budget, ticks: int = 1) -> None:
        """Take in what the scout got done on a share, which was that of so many ticks."""
        steps, iterations = steps // ticks, spent.iterations / ticks
        self._reach = max(20, min(steps // 4, _USUAL_HORIZON), min(steps // 30, 600))
        if spent.limit.unit != "ms":
            return
        self._longest_iteration = 3 * max(self._reach, _USUAL_HORIZON)
        if iterations < _FEW_ITERATIONS:
            self.slowness = min(_MOST_SLOWNESS, 2 * self.slowness)
        elif iterations > _MANY_ITERATIONS:
            self.slowness = max(1, self.slowness // 2)
