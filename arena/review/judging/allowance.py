"""How much work judging may do. Work is counted and never timed, so that a review repeats."""

from tickscope.engine import State

# A unit of work is one sprite that a tick copies or compares. The rest is priced to match.
SECOND = 100_000_000  # About as many as one core does in a second.
CALL = 50  # A call of the forward model by compiled code, apart from its sprites.
PYTHON_CALL = 300  # One with a copy, and a look at the result, in Python.
DECISION = 20_000  # The champion's own Python.


class Allowance:
    def __init__(self, amount: float, whole: "Allowance | None" = None) -> None:
        self.amount = amount
        self._whole: Allowance = whole or self
        self._charged = 0
        self._start = self._now()

    @property
    def spent(self) -> int:
        return self._now() - self._start

    @property
    def left(self) -> float:
        return max(0, self.amount - self.spent)

    def part(self, amount: float) -> "Allowance":
        """Counted from now, and never more than is left."""
        return Allowance(min(amount, self.left), self._whole)

    def charge(self, amount: int) -> None:
        """For work that the engine does not see."""
        self._whole._charged += amount

    def refuses_call(self) -> bool:
        """Charge for one call from Python, and say whether that is one too many."""
        self._whole._charged += PYTHON_CALL
        return self._now() - self._start > self.amount

    def _now(self) -> int:
        return State._work_done() + self._whole._charged
