"""All the finders."""

from tickscope.arena.finders.found import Finder
from tickscope.arena.finders.grids.tables import find_tables
from tickscope.arena.finders.open_lists.finder import find_open_list

FINDERS: list[Finder] = [find_open_list, find_tables]
"""The decision is stepped through by the first search that is found with steps of its own."""
