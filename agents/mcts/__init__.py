"""Monte Carlo tree search: one loop, in `search.py`, and the agents that vary its steps."""

from tickscope.agents.mcts.agent import MCTS
from tickscope.agents.mcts.delta import DeltaMCTS
from tickscope.agents.mcts.heuristic import HeuristicMCTS
from tickscope.agents.mcts.olets import OLETS
from tickscope.agents.mcts.tree import Node

__all__ = ["MCTS", "OLETS", "DeltaMCTS", "HeuristicMCTS", "Node"]
