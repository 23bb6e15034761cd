"""All the finders."""

from tickscope.arena.finders.found import Finder
from tickscope.arena.finders.grids.tables import find_tables
from tickscope.arena.finders.open_lists.finder import find_open_list
from tickscope.arena.finders.populations.finder import find_lone_plan, find_populations
from tickscope.arena.finders.trees.finder import find_trees

FINDERS: list[Finder] = [find_trees, find_populations, find_open_list, find_lone_plan, find_tables]
"""The decision is stepped through by the first search that is found with steps of its own."""
