"""All the finders."""

from tickscope.arena.finders.found import Clues, Finder, Found

_FINDERS: list[Finder] = []


def find_all(clues: Clues) -> list[Found]:
    """The one whose steps are the decision's comes first."""
    return [found for finder in _FINDERS for found in finder(clues)]
