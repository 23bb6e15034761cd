"""Grids, flat arrays, maps and sets, read as something for each cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import is_number
from tickscope.arena.finders.grids.columns import MAP_VALUE, columns_of, rows_of
from tickscope.arena.finders.grids.level import Level
from tickscope.arena.finders.grids.placings import Placing, placings_of
from tickscope.arena.probing.values import Ref, Value

MAX_CELLS = 20_000
_SAMPLE = 12
_HUGE = 999_999  # From here up a number stands for infinity.


@dataclass(frozen=True)
class ByCell:
    """One way to read a collection. The values of a set or a list are its own items.

    Most are ruled out by a few cells, so the rest are read only when they are asked for.
    """

    layout: str  # Such as `[row][column]`.
    read: Callable[[], Mapping[Cell, Value]]
    is_likely: bool = True
    in_grid: Callable[[int, int], Value] | None = None  # By column and row.
    some_cells: Sequence[Cell] = ()  # Of its first keys, if it is no grid.

    @property
    def is_grid(self) -> bool:
        """Then every cell has a value, if only one that stands for none."""
        return self.in_grid is not None

    @cached_property
    def values(self) -> Mapping[Cell, Value]:
        return self.read()

    def at(self, cell: Cell) -> Value:
        if self.in_grid is None:
            return self.values.get(cell)
        column, row = int(cell[0]), int(cell[1])
        return self.in_grid(column, row) if (column, row) == cell and min(cell) >= 0 else None


def is_figure(value: Value) -> bool:
    return is_number(value) and abs(value) < _HUGE


def readings_of(ref: Ref, level: Level, *, may_be_larger: bool = False) -> list[ByCell]:
    if ref.kind == "sequence" and (grids := list(_grids(ref, level, may_be_larger))):
        return grids
    if ref.kind in ("map", "set", "sequence") and ref.size:
        return list(_keyed(ref, level))
    return []


def grids_of(ref: Ref, level: Level) -> list[ByCell]:
    return list(_grids(ref, level, may_be_larger=False)) if ref.kind == "sequence" else []


def _grids(ref: Ref, level: Level, may_be_larger: bool) -> Iterator[ByCell]:
    width, height = level.width, level.height
    if width * height > MAX_CELLS or ref.size < min(width, height):
        return
    first = ref.items(1)[0]
    if ref.size == width * height and not (
        _length(first) in (width, height) and width * height < 9
    ):
        yield _flat(ref, width, height, by_row=True)
        yield _flat(ref, height, width, by_row=False)
        return
    shape = ref.size, _length(first)
    is_exact = shape in ((width, height), (height, width))
    for by_row, (outer, inner) in ((True, (height, width)), (False, (width, height))):
        is_larger = may_be_larger and not is_exact and shape[0] >= outer and shape[1] >= inner
        if shape == (outer, inner) or is_larger:
            yield _nested(ref, outer, inner, by_row=by_row)


def _flat(ref: Ref, length: int, lines: int, *, by_row: bool) -> ByCell:
    line_at = cache(lambda line: ref.items()[line * length : (line + 1) * length])
    layout = f"[{length} * row + column]" if by_row else f"[{length} * column + row]"
    return _grid(layout, line_at, lines, by_row=by_row)


def _nested(ref: Ref, lines: int, length: int, *, by_row: bool) -> ByCell:
    line_at = cache(lambda line: _items(ref.items(lines)[line], length))
    return _grid("[row][column]" if by_row else "[column][row]", line_at, lines, by_row=by_row)


def _grid(
    layout: str, line_at: Callable[[int], Sequence[Value]], lines: int, *, by_row: bool
) -> ByCell:
    def read() -> dict[Cell, Value]:
        return {
            (place, line) if by_row else (line, place): value
            for line in range(lines)
            for place, value in enumerate(line_at(line))
        }

    def in_grid(column: int, row: int) -> Value:
        line, place = (row, column) if by_row else (column, row)
        items = line_at(line) if line < lines else ()
        return items[place] if place < len(items) else None

    return ByCell(layout, read, by_row, in_grid)


def _length(line: Value) -> int:
    return line.size if isinstance(line, Ref) and line.kind == "sequence" else 0


def _items(line: Value, limit: int) -> Sequence[Value]:
    return line.items(limit) if isinstance(line, Ref) else ()


def _keyed(ref: Ref, level: Level) -> Iterator[ByCell]:
    sample = rows_of(ref, _SAMPLE)
    columns = [each for each in columns_of(sample) if each.way.steps[:1] != MAP_VALUE.steps]
    rows = cache(partial(rows_of, ref, MAX_CELLS))

    def read(placing: Placing) -> dict[Cell, Value]:
        return {
            cell: row[MAP_VALUE] if ref.kind == "map" else row.value
            for row in rows()
            if (cell := placing.cell_of(row))
        }

    for placing in placings_of(columns, level):
        if placing.is_index and placing.ways[0].steps:
            continue  # A flat index is hardly ever a part of a key.
        some = [cell for row in sample if (cell := placing.cell_of(row))]
        is_shrunk = len(some) > 1 and all(max(cell) < 1 for cell in some)
        if is_shrunk or sum(map(level.has, some)) < 0.7 * len(sample):
            continue
        yield ByCell(placing.name, partial(read, placing), placing.is_likely, some_cells=some)
