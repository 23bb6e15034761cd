"""MCTSHeuristic on a budget that wavers from tick to tick, as a clock's does.

Its target only decides between equally visited moves. How many of those there are depends on the
remainder of the iterations among the actions, which a steady budget of calls can lock at one.
"""

from math import sqrt

from tickscope import Budget
from tickscope.agents.mcts import HeuristicMCTS


class UnevenBudget(HeuristicMCTS):
    """`mcts-heuristic-tables`, with up to a tenth of each search left out at random."""

    exploration = sqrt(2)
    depth = 8
    greedy = True

    def grow(self, budget: Budget) -> None:
        super().grow(budget.share("uneven", self.rng.uniform(0.9, 1)))
