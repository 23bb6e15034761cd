"""Two agents with a slip that the authors' code has, to measure what it cost them.

Their A* tests a first move by playing it again from the state after it. So the move that is about
to be played gets one simulation, and the safety test goes to a second step that may never come.
"""

from dataclasses import dataclass

from tickscope import Action, Budget, State
from tickscope.agents.astar import AStar
from tickscope.agents.astar.search import Search, Target
from tickscope.agents.ea import HybridEA
from tickscope.agents.safety import Safety, SafetyAdvance


@dataclass
class OneStepLate:
    safety: Safety

    def is_safe(self, state: State, action: Action) -> bool:
        after = state.copy()
        after.advance(action)
        return after.outcome is not None or self.safety.is_safe(after, action)


class StepTwoHR(AStar):
    """HR whose A* tests the second step in place of the first."""

    greedy = True

    def _pursue(self, target: Target, state: State, budget: Budget) -> Action:
        in_time = self.safety_test
        self.safety_test = OneStepLate(in_time)
        action = super()._pursue(target, state, budget)
        self.safety_test = in_time
        return action


class StepTwoHybrid(HybridEA):
    """The hybrid EA, with that same A*."""

    greedy = True

    def _pursue(self, target: Target, state: State, budget: Budget) -> Action:
        self.search = Search(
            state,
            target,
            self.knowledge,
            max_states=self.max_states,
            greedy=self.greedy,
            safety=OneStepLate(SafetyAdvance(self.samples, self.knowledge)),
        )
        action = self.search.run(budget)
        self.has_searched = True
        return action
