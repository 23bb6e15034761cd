"""Monte Carlo tree search."""

from tickscope.agents.mcts.agent import MCTS

__all__ = ["MCTS"]
