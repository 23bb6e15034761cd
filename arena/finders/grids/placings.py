"""The ways in which a value might name a cell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import Accessor, is_number, is_whole
from tickscope.arena.finders.grids.columns import Column, Row, state_of
from tickscope.arena.finders.grids.level import Level

_ROUND_STRIDES = (100, 1000, 10_000, 256, 65_536)  # As in `1000 * x + y`.
_DOWN_WORDS = ("y", "r", "row", "fila", "zeile", "ligne", "hang")


@dataclass(frozen=True)
class Placing:
    name: str  # The column and then the row, such as `[1], [0]`.
    cell_of: Callable[[Row], Cell | None]
    ways: Sequence[Accessor]  # The parts that it reads.
    is_swapped: bool = False  # Whether the row comes first.
    is_state: bool = False

    @property
    def is_index(self) -> bool:
        return len(self.ways) == 1 and not self.is_state

    @property
    def holder(self) -> Accessor:
        """The part that stands for the cell: the pair, the index or the state."""
        return Accessor("", self.ways[0].steps[:-1]) if len(self.ways) > 1 else self.ways[0]

    @property
    def is_likely(self) -> bool:
        """For a tie that behaviour leaves: the column comes first, unless the names say otherwise."""
        return self.is_swapped == (
            str(self.ways[0].steps[-1:]).strip("(',)").lower() in _DOWN_WORDS
        )


def placings_of(columns: Sequence[Column], level: Level) -> Iterator[Placing]:
    """Those that put most of the columns' values inside the level."""
    for column in columns:
        if column.is_full and all(map(state_of, column.values)):
            name = f"avatar of {column.way.name}"
            yield Placing(name, partial(_of_state, column.way), [column.way], is_state=True)
    numeric = [column for column in columns if column.is_numeric]
    for first, second in pairwise(numeric):
        if first.way.steps[:-1] == second.way.steps[:-1]:
            yield from _pairs(first, second, level)
    for column in numeric:
        if all(map(is_whole, column.values)):
            yield from _flat_indexes(column, level)


def _pairs(first: Column, second: Column, level: Level) -> Iterator[Placing]:
    for scale in dict.fromkeys((1, level.block_size)):
        # A slow avatar stops at halves and quarters of a cell.
        parts = 1 if scale == 1 else 4 / scale
        values = (value for value in (*first.values, *second.values) if is_number(value))
        if not all(is_whole(round(value * parts, 6)) for value in values):
            continue
        for across, down in ((first, second), (second, first)):
            if _is_below(across, level.width * scale) and _is_below(down, level.height * scale):
                name = f"{across.way.name}, {down.way.name}" + " in pixels" * (scale != 1)
                read = partial(_of_pair, across.way, down.way, scale)
                yield Placing(name, read, [first.way, second.way], is_swapped=across is second)


def _flat_indexes(column: Column, level: Level) -> Iterator[Placing]:
    for by_rows, length, count in (
        (True, level.width, level.height),
        (False, level.height, level.width),
    ):
        for stride in (length, *(each for each in _ROUND_STRIDES if each > length)):
            is_used = stride == length or not _is_below(column, length)
            if is_used and _is_below(column, stride * count):
                formula = f"{stride} * row + column" if by_rows else f"{stride} * column + row"
                read = partial(_of_index, column.way, stride, by_rows)
                yield Placing(f"{column.way.name} = {formula}", read, [column.way], not by_rows)


def _is_below(column: Column, limit: float) -> bool:
    """A faulty search may stray outside the level."""
    inside = sum(is_number(value) and 0 <= value < limit for value in column.values)
    return inside >= 0.7 * len(column.values)


def _of_state(way: Accessor, row: Row) -> Cell | None:
    state = state_of(row[way])
    return state.cell if state else None


def _of_pair(across: Accessor, down: Accessor, scale: int, row: Row) -> Cell | None:
    x, y = row[across], row[down]
    return (x / scale, y / scale) if is_number(x) and is_number(y) else None


def _of_index(way: Accessor, stride: int, by_rows: bool, row: Row) -> Cell | None:
    index = row[way]
    if not is_number(index):
        return None
    line, place = divmod(index, stride)
    return (place, line) if by_rows else (line, place)
