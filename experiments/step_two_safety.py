"""Two agents with a slip that the authors' code has, to measure what it cost them.

Their A* tests a first move by playing it again from the state after it. So the move that is about
to be played gets one simulation, and the safety test goes to a second step that may never come.
"""

from dataclasses import dataclass

from tickscope import Action, State
from tickscope.agents.astar import AStar
from tickscope.agents.budget import UNLIMITED
from tickscope.agents.ea import HybridEA
from tickscope.agents.safety import Safety


@dataclass
class OneStepLate:
    safety: Safety

    def is_safe(self, state: State, action: Action, calls: int = UNLIMITED) -> bool:
        if not calls:
            return True
        after = state.copy()
        after.advance(action)
        return after.outcome is not None or self.safety.is_safe(after, action, calls - 1)


class StepTwoHR(AStar):
    """HR whose A* tests the second step in place of the first."""

    greedy = True

    def pursuit_safety(self) -> Safety:
        return OneStepLate(super().pursuit_safety())


class StepTwoHybrid(HybridEA):
    """The hybrid EA, with that same A*."""

    greedy = True

    def pursuit_safety(self) -> Safety:
        return OneStepLate(super().pursuit_safety())
