"""All the finders."""

from tickscope.arena.finders.found import Finder

FINDERS: list[Finder] = []
"""The decision is stepped through by the first search that is found with steps of its own."""
