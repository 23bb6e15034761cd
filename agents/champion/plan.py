"""The actions that the champion means to play."""

from dataclasses import dataclass, replace

from tickscope.agents.budget import Budget
from tickscope.agents.champion.survey import outcome_after
from tickscope.engine import Action, Outcome, State

_FEWEST_TRIALS = 4  # A win that the scout found may have been luck.
_MOST_TRIALS = 30


@dataclass(frozen=True)
class PlanCheck:
    """A winning plan has passed its trials."""

    ticks: int  # How much of it every trial got through.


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

    def check(self, state: State, budget: Budget, calls: int) -> PlanCheck | None:
        """Try it under fresh luck, or return None if it fails. What a trial cannot reach is trusted."""
        lengths = []
        while budget.iterations < _MOST_TRIALS and budget.again(min(calls, len(self.actions))):
            outcome, played = outcome_after(state, self.actions, calls)
            if outcome is Outcome.LOSS or (outcome is None and played == len(self.actions)):
                return None
            lengths.append(len(self.actions) if outcome is Outcome.WIN else played)
        if len(lengths) < _FEWEST_TRIALS and not self.is_solution:
            return None
        return PlanCheck(min(lengths, default=0))
