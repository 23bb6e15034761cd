"""The cells that a search is done with."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import ITSELF, is_number, parts_of
from tickscope.arena.finders.found import NOTHING
from tickscope.arena.finders.grids.by_cell import ByCell, is_figure
from tickscope.arena.finders.grids.level import neighbours
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.probing.values import Ref, Value

_KEY = "open_list.closed"
_FEW = 12
TAKEN = "the entries taken"


class Closed:
    """A set that marks cells as they are added has the open ones too. Those are left out."""

    def __init__(self, search: Search, *, has_true_takes: bool = True) -> None:
        self._search = search
        is_recursion = search.frontier.style == "recursion"
        self._knows_takes = search.has_all_takes and has_true_takes and not is_recursion
        self._taken = set(search.cells(search.all_taken)) if self._knows_takes else set()
        self._open = set() if is_recursion else set(search.cells(search.frontier.waiting))
        self._free_share = search.level.free_share(self._taken) if self._taken else 1
        self._marked = dict(self._candidates())
        scores = {name: self._fit(cells) for name, cells in self._marked.items()}
        self.is_held = any(score >= 0.6 for score in scores.values())
        if self._knows_takes:
            scores[TAKEN] = 0.55
        is_offered = {search.clues.given.get(_KEY)}
        scores = {name: score for name, score in scores.items() if score or name in is_offered}
        # Those that fit agree, so there is nothing to ask.
        self.role = replace(search.choose(_KEY, "closed", scores, margin=1e-9), is_sure=True)

    @cached_property
    def cells(self) -> set[Cell]:
        search, chosen = self._search, self.role.chosen
        if chosen not in self._marked:
            return self._taken if chosen != NOTHING or not self._marked else set()
        cells = self._without_open(self._marked[chosen])
        is_map = chosen in search.beside and search.beside[chosen][0].kind == "map"
        # A map of parents need not have the start.
        return cells.union(search.cells(search.taken[:1])) if is_map else cells

    @property
    def has_open_cells(self) -> bool:
        return self._open <= self._marked.get(self.role.chosen, set())

    def _without_open(self, cells: set[Cell]) -> set[Cell]:
        # It may have marked the next one just before it takes it.
        is_told = self._knows_takes and self._began_now and not self._search.has_states
        return cells - (self._open - self._taken) if is_told or self._open <= cells else cells

    def _fit(self, marked: set[Cell]) -> float:
        search, level = self._search, self._search.level
        cells = self._without_open(marked)
        if not cells or level.free_share(cells) < min(0.99, self._free_share):
            return 0
        is_plain = 0.01 * (cells == marked)  # The closed set itself, rather than a map of costs.
        if self._knows_takes:
            # The last one taken may be the goal, which need not be closed.
            missing = self._taken.difference(cells, search.cells(search.all_taken[-1:]))
            is_covered = len(missing) <= 1 or search.has_states
            if cells <= self._taken:
                score = 0.9 + is_plain - 0.1 * bool(missing)
                return score * is_covered * (2 * len(cells) >= len(self._taken))
            if search.begins_at_avatar and search.frontier.has_grown and self._began_now:
                return 0.2
            if not is_covered:
                return 0.1
        near = self._open or set(search.cells(search.rows))
        touching = [c for c in near if c in cells or any(n in cells for n in neighbours(c))]
        # A set of all the free cells falls apart when the open ones are taken out of it.
        is_joined = _is_joined(cells) or (search.has_states and cells == marked)
        is_everywhere = len(cells) + len(level.walls) >= level.width * level.height
        if len(touching) < len(near) or (is_everywhere and self._open):
            return 0.1
        has_start = any(map(level.is_start, cells))
        # A path is joined and has the start too, but it is the smaller.
        size = 0.005 * len(cells) / (len(cells) + 50)
        return 0.3 + 0.25 * is_joined + 0.2 * has_start + is_plain + size

    @cached_property
    def _began_now(self) -> bool:
        """Otherwise it goes on from an earlier tick, and has closed more than it has taken in this."""
        first = self._search.cells(self._search.taken[:1])
        return any(map(self._search.level.is_start, first))

    def _candidates(self) -> Iterator[tuple[str, set[Cell]]]:
        for name, (_, readings) in self._search.beside.items():
            for reading in filter(self._might_be_closed, readings):
                label = name if len(readings) == 1 else f"{name} as {reading.layout}"
                if not reading.is_grid:
                    yield (
                        name if self._is_own_way(reading, readings) else label,
                        set(reading.values),
                    )
                for part, cells in _flagged(reading):
                    yield f"{part} of {label}" if part else label, cells

    def _might_be_closed(self, reading: ByCell) -> bool:
        """Going by a few cells, which rules out the walls without reading them all."""
        if not reading.is_grid:
            some = reading.some_cells
            return not some or self._search.level.free_share(some) >= 0.7 * self._free_share
        taken = self._search.cells(self._search.taken[1:_FEW])
        return len(taken) < 3 or 2 * sum(_is_set(reading.at(cell)) for cell in taken) >= len(taken)

    def _is_own_way(self, reading: ByCell, readings: list[ByCell]) -> bool:
        """A set's keys are the same way round as the entries, so that need not be said."""
        placing, readings = self._search.placing, list(filter(self._might_be_closed, readings))
        if len(readings) == 1:
            return True
        known = set(self._search.cells(self._search.rows))
        known |= {each for cell in known for each in neighbours(cell)}

        def fit(each: ByCell) -> tuple[int, bool]:
            is_alike = placing is not None and each.is_likely == placing.is_likely
            return len(known & each.values.keys()), is_alike

        return reading is max(readings, key=fit)


def _flagged(reading: ByCell) -> Iterator[tuple[str, set[Cell]]]:
    """The cells that are set in a grid, or whose nodes have a flag set."""
    values = reading.values
    first = next((value for value in values.values() if value is not None), None)
    if isinstance(first, Ref) and first.is_users:
        for name, step, part in parts_of(first):
            if isinstance(part, bool):
                way = ITSELF.then(name, step)
                yield name, {cell for cell, node in values.items() if way(node) is True}
    if reading.is_grid:
        cells = {cell for cell, value in values.items() if _is_set(value)}
        zeros = {cell for cell in cells if values[cell] == 0}
        yield "", cells - zeros if len(zeros) > 1 else cells


def _is_joined(cells: set[Cell]) -> bool:
    left = set(cells)
    reached = [left.pop()]
    for cell in reached:
        around = left.intersection(neighbours(cell))
        left -= around
        reached += around
    return not left


def _is_set(value: Value) -> bool:
    if value is None or value is False:
        return False
    return not is_number(value) or (value >= 0 and is_figure(value))
