"""The size of a cell in the index of `core/cells.pxd`. It bears on speed alone."""

from collections import Counter

from tickscope.engine.language.description import EDGE
from tickscope.engine.language.level import Level
from tickscope.engine.language.values import DIRECTIONS
from tickscope.engine.tables import Tables

_LANE_LENGTH = 8  # Blocks.
_LEAST_TRAFFIC = 8  # Sprites.


def cell_size(tables: Tables, level: Level) -> tuple[int, int]:
    """Its width and height in pixels, which no sprite's exceed.

    A sprite looks for collisions whenever it enters a cell. So where many fly one way, as cars do
    on a road, the cells are made long in that direction.
    """
    traffic = _traffic(tables, level)
    across = traffic["LEFT"] + traffic["RIGHT"]
    down = traffic["UP"] + traffic["DOWN"]
    columns = _LANE_LENGTH if across >= down + _LEAST_TRAFFIC else 1
    rows = _LANE_LENGTH if down >= across + _LEAST_TRAFFIC else 1

    traits = [kind.traits for kind in tables.types if kind.behaviour]
    width = level.block_size * max(columns, *(each.wMult for each in traits))
    height = level.block_size * max(rows, *(each.hMult for each in traits))
    return max(2, int(width)), max(2, int(height))


def _traffic(tables: Tables, level: Level) -> Counter[str]:
    """How many sprites start out flying in each direction, of those that no wall stops."""
    meeting_scenery = _meeting_scenery(tables)
    traffic: Counter[str] = Counter()
    for itype, _, _ in level.placements:
        traits = tables.types[itype].traits
        if traits.speed and traits.oriented and itype not in meeting_scenery:
            traffic[DIRECTIONS[traits.orientation]] += 1
    return traffic


def _meeting_scenery(tables: Tables) -> set[int]:
    found: set[int] = set()
    for _, first, second in tables.passes:
        partners = () if second == EDGE else tables.types[second].family
        if any(tables.type_parameters[itype]["fixed"] for itype in partners):
            found.update(tables.types[first].family)
    return found
