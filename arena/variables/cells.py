"""Which cell of the board a value stands for, if it may be one."""

from functools import cached_property

from tickscope.arena.evidence.models import Cell
from tickscope.arena.finders.accessors import is_number, is_whole
from tickscope.arena.finders.grids.level import Level
from tickscope.arena.finders.walking import walk
from tickscope.arena.probing.probe import Reading
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import State

_COORDINATES = (("column", "row"), ("col", "row"), ("c", "r"), ("x", "y"))
_IN_PIXELS = ("Sprite", "Vector2d")  # As the game hands them out.
_SAMPLED = 100  # Items of each collection.


class CellReader:
    def __init__(self, reading: Reading, state: State) -> None:
        self._reading = reading
        self._level = Level(state)

    def cell_of(self, value: Value) -> Cell | None:
        if not isinstance(value, Ref):
            return None
        if value.state:
            return value.state.cell
        cell = self._named(value)
        if cell is None and (pair := _pair(value)):
            cell = (pair[1], pair[0]) if self._has_rows_first else pair
        return cell if cell and self._level.has(cell) else None

    def _named(self, ref: Ref) -> Cell | None:
        for across, down in _COORDINATES:
            x, y = ref.fields.get(across), ref.fields.get(down)
            if is_number(x) and is_number(y):
                block = self._level.block_size
                signs = [
                    ref.type_name in _IN_PIXELS,
                    x % block == y % block == 0,
                    not self._level.has((x, y)),
                ]
                return (x / block, y / block) if sum(signs) >= 2 else (x, y)
        return None

    @cached_property
    def _has_rows_first(self) -> bool:
        """Whether more of the agent's pairs are free cells that way round, or else one is the avatar's."""
        pairs = set()
        for reached in walk(self._reading):
            ref = reached.ref
            inner = ref.keys(_SAMPLED) if ref.kind == "map" else ref.items(_SAMPLED)
            pairs |= {pair for each in (ref, *inner) if (pair := _pair(each))}

        def merit(cells: set[Cell]) -> tuple[float, bool]:
            return self._level.free_share(cells), any(map(self._level.is_start, cells))

        return merit({(second, first) for first, second in pairs}) > merit(pairs)


def _pair(value: Value) -> Cell | None:
    if not (isinstance(value, Ref) and value.kind == "sequence" and value.size == 2):
        return None
    first, second = value.items(2)
    return (first, second) if is_whole(first) and is_whole(second) else None
