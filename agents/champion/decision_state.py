"""One decision of the champion, as far as it has come."""

from dataclasses import dataclass
from typing import NamedTuple

from tickscope.agents.champion.plan import ActionPlan, PlanCheck
from tickscope.agents.champion.risk_policy import RiskPolicy
from tickscope.agents.champion.scout import Scout
from tickscope.agents.champion.solver import Solver
from tickscope.engine import Action, State


class Option(NamedTuple):
    plan: ActionPlan
    rating: float


@dataclass
class DecisionState:
    state: State
    risk_policy: RiskPolicy
    plan: ActionPlan
    check: PlanCheck | None = None  # If set, the plan still wins, so no planner is asked.
    scout: Scout | None = None
    solver: Solver | None = None
    refused: bool = False  # The guard has turned down the action that was planned.
    is_final: bool = False

    @property
    def is_waiting(self) -> bool:
        """Whether the solver has it to itself, as the world is still."""
        return self.solver is not None and self.scout is None

    def options(self) -> dict[Action, Option]:
        """The best plan that starts with each action, where there is one."""
        if self.scout is None:
            return {self.plan.opening or Action.NIL: Option(self.plan, 0)}
        return {
            Action(actions[0]): Option(ActionPlan(actions, wins), rating)
            for actions, wins, rating in self.scout.best_paths()
        }

    def best_plan(self) -> ActionPlan:
        options = self.options().values()
        if self.is_final or not options:
            return self.plan
        return max(options, key=lambda option: option.rating).plan
