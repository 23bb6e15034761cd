"""The searches of a first course, after Russell and Norvig (4th edition) and Korf."""

from tickscope.agents.textbook.planners import BFS, DFS, Dijkstra, IDAStar, TextbookAStar
from tickscope.agents.textbook.real_time import LRTAStar, RTAStar

__all__ = ["BFS", "DFS", "Dijkstra", "IDAStar", "LRTAStar", "RTAStar", "TextbookAStar"]
