"""Finding numbers that an agent keeps for each cell, such as LRTA*'s h or a count of visits."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from tickscope.agents.views import Cell, Marks
from tickscope.arena.finders.accessors import ITSELF, Accessor, choose_role, is_number, parts_of
from tickscope.arena.finders.found import NOTHING, Clues, Found, dismissed
from tickscope.arena.finders.grids.by_cell import (
    MAX_CELLS,
    ByCell,
    grids_of,
    is_figure,
    readings_of,
)
from tickscope.arena.finders.grids.level import Level, neighbours
from tickscope.arena.finders.walking import Reached
from tickscope.arena.probing.values import Ref, Value

Figures = Mapping[Cell, float]

_MAX_TABLES = 4
_MAX_CELLS_READ = 30_000  # In all, at one tick.
_MAX_DEPTH = 3
_MAX_CODES = 12  # Of the kinds of cell, in a copy of the level.


def find_tables(clues: Clues) -> Iterator[Found]:
    """Two variables may hold the same figures."""
    shown: list[object] = []
    for found in islice(_tables(clues), _MAX_TABLES):
        labels = found.view.labels if isinstance(found.view, Marks) else found
        if labels not in shown:
            shown.append(labels)
            yield found


def _tables(clues: Clues) -> Iterator[Found]:
    level, cells_read = clues.level, 0
    has_kept_table = False
    for reached in sorted(clues.reached, key=lambda each: each.frame is not None):
        if has_kept_table and reached.frame:
            break  # Those of its calls are then mostly copies on their way there.
        if reached.depth > _MAX_DEPTH or cells_read > _MAX_CELLS_READ or _is_an_item(reached):
            continue
        readings = _numeric_readings(reached.ref, level)
        cells_read += sum(len(each.values) for each in readings)
        for way in _ways_to_numbers(readings):
            if found := _table(reached, way, readings, level, clues.given):
                has_kept_table |= reached.frame is None and found.view is not None
                yield found


def _is_an_item(reached: Reached) -> bool:
    """The walk reaches only the first few items of a list, which would be an arbitrary choice."""
    holder = reached.holder
    return bool(holder and (holder.ref.kind in ("sequence", "set") or _is_an_item(holder)))


def _numeric_readings(ref: Ref, level: Level) -> list[ByCell]:
    if ref.kind == "map" and ref.size > 1 and all(map(is_number, ref.items(3))):
        size = min(ref.size, MAX_CELLS)  # With fewer cells, several keys have the same one.
        return [each for each in readings_of(ref, level) if len(each.values) == size]
    corner: Value = ref
    for _ in range(2):  # One cell tells what a grid is of, and a large one is slow to read.
        if isinstance(corner, Ref) and corner.kind == "sequence" and corner.size:
            corner = corner.items(1)[0]
    is_node = (
        isinstance(corner, Ref) and corner.is_users and any(map(is_number, corner.fields.values()))
    )
    return grids_of(ref, level) if corner is None or is_number(corner) or is_node else []


def _ways_to_numbers(readings: list[ByCell]) -> list[Accessor]:
    """A grid of objects has a table for each numeric field."""
    values = readings[0].values.values() if readings else ()
    first = next((value for value in values if value is not None), None)
    if isinstance(first, Ref) and first.is_users:
        return [ITSELF.then(name, step) for name, step, part in parts_of(first) if is_number(part)]
    return [ITSELF] if is_number(first) else []


def _table(
    reached: Reached, way: Accessor, readings: list[ByCell], level: Level, given: Mapping[str, str]
) -> Found | None:
    name = f"{way.name} of {reached.name}" if way.steps else reached.name
    tables, scores = {}, {}
    for reading in readings:
        values = reading.values
        figures = _figures(
            {cell: way(values[cell]) for cell in values} if way.steps else values, reading
        )
        is_copy = reading.is_grid and _is_copy_of_level(figures, reading, level)
        if is_copy or _is_coordinate(figures, way):
            return None
        tables[reading.layout] = figures
        scores[reading.layout] = _fit(figures, reading, level)
    if len(readings) == 1 and readings[0].is_grid:
        scores[readings[0].layout] = 1  # Its shape says which way round it is.
    layout = choose_role(f"table.{name}.layout", "read as", scores, given, margin=0.03)
    if layout.chosen == NOTHING and layout.key not in given:
        return None
    chosen = next((each for each in readings if each.layout == layout.chosen), None)
    if chosen and not chosen.is_grid and _is_copy_of_level(tables[chosen.layout], chosen, level):
        return None
    variable = choose_role(f"table.{name}.variable", "variable", {name: 1}, given)
    if variable.chosen == NOTHING:
        return dismissed(variable)
    if layout.chosen == NOTHING:
        return Found(None, [variable, layout])
    figures = {cell: each for cell, each in tables[layout.chosen].items() if level.has(cell)}
    if len(set(map(figures.get, level.walls))) == 1 and level.free_share(figures):
        figures = {cell: each for cell, each in figures.items() if cell not in level.walls}
    return Found(_marks(name, figures), [variable, layout]) if figures else None


def _figures(values: Mapping[Cell, Value], reading: ByCell) -> Figures:
    """Without the numbers that stand for none: huge ones, and a filling that is beyond all others."""
    figures = {
        cell: value for cell, value in values.items() if is_number(value) and is_figure(value)
    }
    counts = Counter(figures.values())
    blanks = set()
    if counts and min(counts) >= -9 and sum(value < 0 for value in counts) <= 2:
        blanks = {value for value in counts if value < 0 and value == int(value)}
        if not reading.is_grid and all(counts[value] < len(figures) / 3 for value in blanks):
            blanks = set()
    ranked = sorted(counts.keys() - blanks)
    if len(ranked) > 1 and counts[ranked[-1]] > 3 and ranked[-1] >= max(99, 4 * ranked[-2]):
        blanks.add(ranked[-1])
    if reading.is_grid and counts[0] > len(values) / 3 and len(figures) == len(values):
        blanks.add(0)  # As the grid was made.
    return {cell: value for cell, value in figures.items() if value not in blanks}


def _is_copy_of_level(figures: Figures, reading: ByCell, level: Level) -> bool:
    """Whether its values say no more than what is in each cell, which the board shows already."""
    if len(set(figures.values())) > _MAX_CODES:
        return False
    if len(figures) <= 1:
        return reading.is_grid and not figures
    values_by_content: dict[tuple[bool, ...], Counter[float | None]] = {}
    for cell in reading.values:
        if not level.is_start(cell):
            content = tuple(cell in cells for cells in level.cells_by_type.values())
            values_by_content.setdefault(content, Counter())[figures.get(cell)] += 1
    strays = sum(values.total() - max(values.values()) for values in values_by_content.values())
    # Sprites may have moved since the copy was made.
    is_whole = len(reading.values) > level.width * level.height / 2
    is_copy = strays <= (0.1 * len(figures) if is_whole else 0)
    return is_copy and (is_whole or not any(map(level.is_start, figures)))


def _is_coordinate(figures: Figures, way: Accessor) -> bool:
    """A node in a grid knows its own place. A grid of parents holds those of its neighbours."""
    return bool(way.steps) and any(
        all(abs(value - cell[axis]) <= 1 for cell, value in figures.items()) for axis in (0, 1)
    )


def _fit(figures: Figures, reading: ByCell, level: Level) -> float:
    """Read the right way, a table treats all walls alike, and its figures lie together."""
    if not figures:
        return 0
    at_walls = Counter(map(figures.get, level.walls))
    walls_alike = max(at_walls.values()) / len(level.walls) if at_walls else 1
    if not reading.is_grid:
        is_everywhere = len(figures) == level.width * level.height
        walls_alike = 1 if is_everywhere else level.free_share(figures) ** 4
    together = sum(any(each in figures for each in neighbours(cell)) for cell in figures)
    has_start = any(map(level.is_start, figures))
    if not reading.is_grid and not (has_start or len(figures) >= 8):
        return 0
    joined = together / len(figures) if len(figures) > 1 else 1
    base = 0.5 + 0.3 * walls_alike if reading.is_grid else 0.8 * walls_alike * joined
    return base + 0.1 * has_start + 0.1 * _smoothness(figures) + 0.01 * reading.is_likely


def _smoothness(figures: Figures) -> float:
    """A flat array that is cut into lines of the wrong length jumps from cell to cell."""
    jumps = [
        abs(value - figures[beside])
        for (column, row), value in figures.items()
        for beside in ((column + 1, row), (column, row + 1))
        if beside in figures
    ]
    return 1 / max(1, sum(jumps) / len(jumps)) if jumps else 0


def _marks(title: str, figures: Figures) -> Marks:
    low, high = min(figures.values()), max(figures.values())
    shades = {cell: (value - low) / (high - low or 1) for cell, value in figures.items()}
    labels = {
        cell: f"{value:.0f}" if value == int(value) or abs(value) >= 100 else f"{value:.3g}"
        for cell, value in figures.items()
    }
    return Marks(title, shades, labels=labels, scale=(low, high))
