"""Which actions are safe enough: how the guard's samples are spent, and how much risk is accepted."""

from collections.abc import Mapping

from tickscope.agents.budget import UNLIMITED, Budget
from tickscope.agents.champion.guard import Guard
from tickscope.engine import Action, State

_TOLERANCE = 0.004  # How much more risk than the safest action's is accepted.
_GROWTH = 0.0003  # Added for each tick of being held up.
_LAST_TICKS = 30  # As the time to spare falls from this to none, any risk comes to beat waiting.
_AGREEING_SAMPLES = 20  # Enough, for an action whose samples all agree.
_MOST_SAMPLES = 200


def tolerance_for(held_up: int = 0, ticks_to_spare: int = _LAST_TICKS) -> float:
    urgency = min(0.99, max(0, 1 - ticks_to_spare / _LAST_TICKS))
    return _TOLERANCE + _GROWTH * held_up + urgency


class RiskPolicy:
    """One tick's view of the risks."""

    def __init__(
        self,
        state: State,
        seed: int,
        tolerance: float,
        slowness: int = 1,
        most_calls: int = UNLIMITED,
    ) -> None:
        """`most_calls` is for one sample."""
        self.guard = Guard(state, seed, slowness)
        self.most_calls = most_calls
        self.actions = list(dict.fromkeys([Action.NIL, *state.actions]))
        self.tolerance = tolerance

    def glance(self, budget: Budget) -> None:
        """Find the plainly fatal actions, however little time there is."""
        for action in self.actions:
            self.guard.glance(action, self._capped(budget.calls_left))

    def sample_all(self, budget: Budget) -> None:
        """Sample all the actions in turn, and for longer where luck plays a part."""
        self._sample_in_turn(budget, 0.1, _AGREEING_SAMPLES)
        if self.guard.is_unsure:
            self._sample_in_turn(budget, 0.2, _MOST_SAMPLES)

    def allowed(self) -> list[Action]:
        """The safest first."""
        ranked = sorted(self.actions, key=self.guard.risk)
        limit = self.guard.risk(ranked[0]) + self.tolerance
        return [action for action in ranked if self.guard.risk(action) <= limit]

    def refuses(self, action: Action | None) -> bool:
        return action is not None and action not in self.allowed()

    def favourite(self, ratings: Mapping[Action, float]) -> Action:
        return max(self.allowed(), key=lambda action: ratings.get(action, -float("inf")))

    def confirm(self, ratings: Mapping[Action, float], budget: Budget, fraction: float) -> Action:
        """Spend the last samples on the action that is about to be played. It may lose its place."""
        action = self.favourite(ratings)
        share = budget.share("confirm", fraction)
        while self.guard.samples(action) < self._samples_wanted and share.again(calls=1):
            is_finished = self.guard.sample(action, self._capped(budget.calls_left))
            action = self.favourite(ratings)
            if not is_finished:
                break
        return action

    @property
    def _samples_wanted(self) -> int:
        return _MOST_SAMPLES if self.guard.is_unsure else 2 * _AGREEING_SAMPLES

    def _capped(self, calls: int) -> int:
        return min(calls, self.most_calls)

    def _sample_in_turn(self, budget: Budget, fraction: float, wanted: int) -> None:
        """The last sample may outlast the share, but leaves half of the calls for planning."""
        share = budget.share("guard", fraction)
        while True:
            action = min(self.actions, key=self.guard.samples)
            if self.guard.samples(action) >= wanted or not share.again(calls=1):
                return
            if not self.guard.sample(action, self._capped(budget.calls_left // 2)):
                return
