"""Which cell of the board a value stands for, if it may be one."""

from functools import cached_property

from tickscope.arena.evidence.models import Cell
from tickscope.arena.finders.accessors import is_number, is_whole
from tickscope.arena.finders.walking import walk
from tickscope.arena.probing.probe import Reading
from tickscope.arena.probing.values import Ref, Value
from tickscope.engine import State

_COORDINATES = (("column", "row"), ("col", "row"), ("x", "y"))
_IN_PIXELS = ("Sprite", "Vector2d")  # As the game hands them out.
_SAMPLED = 100  # Items of each collection.


class CellReader:
    def __init__(self, reading: Reading, state: State) -> None:
        self._reading = reading
        self._state = state

    def cell_of(self, value: Value) -> Cell | None:
        if not isinstance(value, Ref):
            return None
        if value.state:
            return value.state.cell
        cell = self._named(value)
        if cell is None and (pair := _pair(value)):
            cell = (pair[1], pair[0]) if self._has_rows_first else pair
        return cell if cell and self._fits(cell) else None

    def _named(self, ref: Ref) -> Cell | None:
        for across, down in _COORDINATES:
            x, y = ref.fields.get(across), ref.fields.get(down)
            if is_number(x) and is_number(y):
                block = self._state.block_size
                is_on_corner = x % block == y % block == 0
                is_scaled = ref.type_name in _IN_PIXELS and (is_on_corner or not self._fits((x, y)))
                return (x / block, y / block) if is_scaled else (x, y)
        return None

    def _fits(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._state.width and 0 <= cell[1] < self._state.height

    @cached_property
    def _has_rows_first(self) -> bool:
        """Whether more of the agent's pairs fit the level that way round, or else one is the avatar's."""
        pairs = set()
        for reached in walk(self._reading):
            ref = reached.ref
            inner = ref.keys(_SAMPLED) if ref.kind == "map" else ref.items(_SAMPLED)
            pairs |= {pair for each in (ref, *inner) if (pair := _pair(each))}

        avatar, block = self._state.avatar, self._state.block_size

        def merit(cells: set[Cell]) -> tuple[int, bool]:
            return sum(map(self._fits, cells)), (avatar.x // block, avatar.y // block) in cells

        return merit({(second, first) for first, second in pairs}) > merit(pairs)


def _pair(value: Value) -> Cell | None:
    if not (isinstance(value, Ref) and value.kind == "sequence" and value.size == 2):
        return None
    first, second = value.items(2)
    return (first, second) if is_whole(first) and is_whole(second) else None
