"""Blank & Sander's heuristic agent: A* towards what the Explorer has found worth reaching."""

from tickscope.agents.astar.agent import AStar

__all__ = ["AStar"]
