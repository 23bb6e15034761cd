"""The actions that the champion means to play."""

from dataclasses import dataclass, replace

from tickscope.agents.budget import Budget
from tickscope.agents.champion.survey import outcome_after
from tickscope.engine import Action, Outcome, State

_FEWEST_TRIALS = 4  # A win that the scout found may have been luck.
_MOST_TRIALS = 30


@dataclass(frozen=True)
class ActionPlan:
    actions: bytes = b""
    wins: bool = False  # In the sample of the future that it was found in.
    is_solution: bool = False  # The solver found it.

    @property
    def opening(self) -> Action | None:
        return Action(self.actions[0]) if self.actions else None

    def after(self, played: Action) -> "ActionPlan":
        """What is left of it. The user may have forced another move, and a late move is a NIL."""
        if played == self.opening:
            return replace(self, actions=self.actions[1:], wins=self.wins and len(self.actions) > 1)
        return self if played == Action.NIL else ActionPlan()

    def still_wins(self, state: State, budget: Budget, horizon: int) -> bool:
        """Whether it wins under every luck that is tried. Its end is trusted if beyond the horizon."""
        while budget.iterations < _MOST_TRIALS and budget.again(min(horizon, len(self.actions))):
            outcome, played = outcome_after(state, self.actions, horizon)
            if outcome is Outcome.LOSS or (outcome is None and played == len(self.actions)):
                return False
        return self.is_solution or budget.iterations >= _FEWEST_TRIALS
