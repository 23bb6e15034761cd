"""Grids, flat arrays, maps and sets, read as something for each cell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import is_number
from tickscope.arena.finders.grids.columns import MAP_VALUE, columns_of, rows_of
from tickscope.arena.finders.grids.level import Level
from tickscope.arena.finders.grids.placings import placings_of
from tickscope.arena.probing.values import Ref, Value

MAX_CELLS = 20_000
_SAMPLE = 12
_HUGE = 999_999  # From here up a number stands for infinity.


@dataclass(frozen=True)
class ByCell:
    """One way to read a collection. The values of a set or a list are its own items."""

    layout: str  # Such as `[row][column]`.
    values: Mapping[Cell, Value]
    is_grid: bool  # Then every cell has a value, if only one that stands for none.
    is_likely: bool = True
    is_ambiguous: bool = False  # Several keys have one cell.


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
        items = ref.items()
        by_rows = ((column, row) for row, column in product(range(height), range(width)))
        by_columns = product(range(width), range(height))
        yield ByCell(f"[{width} * row + column]", dict(zip(by_rows, items, strict=False)), True)
        values: dict[Cell, Value] = dict(zip(by_columns, items, strict=False))
        yield ByCell(f"[{height} * column + row]", values, True, is_likely=False)
        return
    shape = ref.size, _length(first)
    is_exact = shape in ((width, height), (height, width))
    for by_row, (outer, inner) in ((True, (height, width)), (False, (width, height))):
        is_larger = may_be_larger and not is_exact and shape[0] >= outer and shape[1] >= inner
        if shape == (outer, inner) or is_larger:
            values = {
                (place, line) if by_row else (line, place): value
                for line, each in enumerate(ref.items(outer))
                for place, value in enumerate(_items(each, inner))
            }
            yield ByCell("[row][column]" if by_row else "[column][row]", values, True, by_row)


def _length(line: Value) -> int:
    return line.size if isinstance(line, Ref) and line.kind == "sequence" else 0


def _items(line: Value, limit: int) -> Sequence[Value]:
    return line.items(limit) if isinstance(line, Ref) else ()


def _keyed(ref: Ref, level: Level) -> Iterator[ByCell]:
    sample = rows_of(ref, _SAMPLE)
    columns = [each for each in columns_of(sample) if each.way.steps[:1] != MAP_VALUE.steps]
    rows = None
    for placing in placings_of(columns, level):
        if len(placing.ways) == 1 and placing.ways[0].steps and not placing.is_state:
            continue  # A flat index is hardly ever a part of a key.
        some = [cell for row in sample if (cell := placing.cell_of(row))]
        is_shrunk = len(some) > 1 and all(max(cell) < 1 for cell in some)
        if is_shrunk or sum(map(level.has, some)) < 0.7 * len(sample):
            continue
        rows = rows or rows_of(ref, MAX_CELLS)
        values = {
            cell: row[MAP_VALUE] if ref.kind == "map" else row.value
            for row in rows
            if (cell := placing.cell_of(row))
        }
        yield ByCell(placing.name, values, False, placing.is_likely, len(values) < len(rows))
