"""The numbers that an entry has: in itself, in a map or a grid beside it, or by its cell."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice, pairwise

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import Accessor, is_close, is_number
from tickscope.arena.finders.grids.by_cell import is_figure
from tickscope.arena.finders.grids.columns import LAST, MAP_VALUE, Record, Row, columns_of
from tickscope.arena.finders.grids.level import neighbours
from tickscope.arena.finders.grids.placings import placings_of
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Lookup, Search
from tickscope.arena.probing.values import Ref, Value

_MAX_FIGURES = 10
_MAX_TARGETS = 8
_COST_NAME = re.compile(r'(^|[."])(g|g_?(score|value|cost)|cost\w*)("]|$)', re.IGNORECASE)
_X_TO_Y = str.maketrans("xX", "yY")
_WEIGHTED = re.compile(r"([\d.]+) \* (.+)")
_METRICS: dict[str, Callable[[float, float], float]] = {
    "Manhattan distance": lambda across, down: across + down,
    "straight distance": math.hypot,
    "Chebyshev distance": max,
    "squared distance": lambda across, down: across**2 + down**2,
}


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    of: Callable[[Row], float | None]
    is_beside: bool = (
        False  # It is kept by cell, so an entry that is out of date has a newer one's.
    )
    target: Cell | None = None  # Of a distance.
    terms: tuple["Figure", ...] = ()  # Of a sum.
    unweighted: "Figure | None" = None  # Of a multiple.

    @property
    def is_named_as_cost(self) -> bool:
        return bool(_COST_NAME.search(self.name))

    def plus(self, other: "Figure") -> "Figure":
        def total(row: Row) -> float | None:
            first, second = self.of(row), other.of(row)
            return None if first is None or second is None else first + second

        return Figure(f"{self.name} + {other.name}", total, terms=(self, other))

    def times(self, weight: float) -> "Figure":
        def product(row: Row) -> float | None:
            value = self.of(row)
            return None if value is None else weight * value

        name = f"{weight:g} * {self.name}"
        if weight == 1:
            return self
        return Figure(name, product, self.is_beside, self.target, unweighted=self)


class Figures:
    def __init__(self, search: Search, paths: Paths) -> None:
        self._search, self._paths = search, paths
        self._named_sprites: set[Cell] = set()
        self.held = list(self._held())[:_MAX_FIGURES]
        name = f"len({paths.role.chosen})" if paths.is_in_entry else "the path's length"
        self.depth = Figure(name, paths.depth)
        self.is_depth_held = paths.is_in_entry
        self._rises = cache(self._rises_of)
        self.growth = cache(self._growth)
        self.is_total = cache(self._is_total)

    @cached_property
    def is_depth_of_its_own(self) -> bool:
        """Whether paths are known, and their length is not just another name for a figure that is held."""
        depths = list(map(self.depth.of, self._search.rows))
        copies = (_are_close(depths, list(map(each.of, self._search.rows))) for each in self.held)
        return depths[-1] is not None and not any(copies)

    def named(self, name: str) -> Figure | None:
        """Whether or not the entries so far would suggest it."""
        stored = (*self.held, self.depth)
        for each in stored:
            if each.name == name:
                return each
        for each in stored:
            is_sum = name.startswith(f"{each.name} + ")
            if is_sum and (rest := self.named(name.removeprefix(f"{each.name} + "))):
                return each.plus(rest)
        if (match := _WEIGHTED.fullmatch(name)) and (weighted := self.named(match[2])):
            return weighted.times(float(match[1]))
        distances = self.distances if name.startswith(tuple(_METRICS)) else ()
        return next((each for each in distances if each.name == name), None)

    def _held(self) -> Iterator[Figure]:
        search = self._search
        coordinates = search.placing.ways if search.placing else ()
        for column in search.columns:
            steps = column.way.steps
            is_cell = column.way in coordinates or (LAST in steps and len(steps) > 1)
            is_whole = column.is_full or steps[:1] == MAP_VALUE.steps
            if is_cell or not all(map(is_number, column.values)):
                continue
            figure = Figure(column.way.name, cache(partial(_in_entry, column.way)))
            if search.frontier.style == "recursion":
                # The deepest call has only its arguments yet, and a local may be about the next call.
                is_whole = None not in map(figure.of, search.rows)
                is_whole = is_whole or bool(self.as_distance(figure, search.rows))
            if is_whole:
                yield figure
        for lookup in search.lookups:
            sample = [Row(lookup.value_of(row)) for row in search.rows[-12:]]
            for column in columns_of(sample):
                values = column.values
                if column.is_numeric and len(column.way.steps) <= 1 and all(map(is_figure, values)):
                    name = f"{column.way.name} of " * bool(column.way.steps) + lookup.name
                    yield Figure(name, cache(partial(_beside, lookup, column.way)), is_beside=True)

    def _growth(self, figure: Figure) -> float:
        """How like a cost so far it is, from 0 to 1: it begins at 0, and each step adds much the same."""
        search = self._search
        values = [value for row in search.rows if (value := figure.of(row)) is not None]
        if not values or min(values) < 0:
            return 0
        rises = self._rises(figure)
        if not rises:
            return self._likeness_to_depth(figure)
        first = figure.of(search.rows[0])
        begins = first == 0 or (first == 1 and set(rises) == {1})
        rising = sum(rise > 0 for rise in rises) / len(rises)
        evenness = 1 / len({round(rise, 6) for rise in rises})
        is_counter = len(set(values)) == len(values) and max(values) < 2 * search.size
        if is_counter and evenness < 1:
            return 0.2
        is_whole_search = search.begins_at_avatar or first == 0
        return (
            rising**4 * (0.5 + 0.2 * evenness)
            + (0.3 * begins - 0.3 * (not begins)) * is_whole_search * rising**4
        )

    def _is_total(self, figure: Figure) -> bool:
        """Whether it is held, and is a cost plus an estimate."""
        if figure not in self.held:
            return False
        rows = self._search.sample
        others = [each for each in self.held if each is not figure and any(map(each.of, rows))]
        if len(rows) > 3:
            others = [each for each in others if len(set(map(each.of, rows))) > 1]
        for cost in (*others, self.depth):
            rest = figure.plus(cost.times(-1))
            rests = list(map(rest.of, rows))
            if any(
                _are_close(rests, list(map(each.of, rows))) for each in others if each is not cost
            ):
                return True
            if any(map(cost.of, rows)) and self.as_distance(rest, rows):
                return True
        return False

    def goes_by_depth(self, figure: Figure) -> bool:
        """Whether it is the same for all entries that are equally deep."""
        pairs = [(self.depth.of(row), figure.of(row)) for row in self._search.rows]
        depths = {depth for depth, _ in pairs}
        return None not in depths and len(set(pairs)) == len(depths) < len(pairs) / 2

    def never_falls(self, figure: Figure) -> bool:
        """From a parent to its child. An estimate does, on the way to its target."""
        rises = self._rises(figure)
        return len(rises) >= 8 and min(rises) >= 0

    def _rises_of(self, figure: Figure) -> list[float]:
        """From each entry's parent. With no known parents, from the neighbour that had the least."""
        search, rises = self._search, []
        if search.frontier.style == "recursion":
            values = [value for row in search.waiting if (value := figure.of(row)) is not None]
            return [after - before for before, after in pairwise(values)]
        taken_at: dict[Cell, set[float]] = {}
        for index, row in enumerate(search.rows):
            value, cell, parent = figure.of(row), search.cell(row), self._paths.parents.get(row)
            if value is None:
                continue
            if parent is not None and self._paths.trail(row):
                before = figure.of(search.taken[parent])
                rises += [] if before is None else [value - before]
            elif parent is not None and cell:
                places = (cell, *neighbours(cell))  # It may have turned on the spot.
                around = {each for place in places for each in taken_at.get(place, ())}
                rises += [1 if value - 1 in around else value - min(around)] if around else []
            if cell and index < len(search.taken):
                taken_at.setdefault(cell, set()).add(value)
        return rises

    def _likeness_to_depth(self, figure: Figure) -> float:
        """With only the waiting entries to go by."""
        search = self._search
        pairs = [(figure.of(row), self.depth.of(row), search.cell(row)) for row in search.rows]
        if all(value is not None and value == depth for value, depth, _ in pairs):
            return 0.9
        if any(depth is not None for _, depth, _ in pairs):
            return 0
        start = search.level.start
        # A walk on a grid is longer than the Manhattan distance by an even number of steps.
        detours = [
            value - _distance("Manhattan distance", start, cell)
            for value, _, cell in pairs
            if cell and value is not None
        ]
        is_walk = len(detours) > 2 and all(each >= 0 and each % 2 == 0 for each in detours)
        return 0.6 * is_walk

    @cached_property
    def distances(self) -> list[Figure]:
        """To each cell that the search may be heading for."""
        return [
            Figure(f"{metric} to {name}", partial(self._distance_to, metric, cell), target=cell)
            for metric in _METRICS
            for cell, name in self._targets.items()
        ]

    @property
    def distances_by_likelihood(self) -> list[list[Figure]]:
        """To the sprites that the agent's variables name, and then to the rest."""
        named = [each for each in self.distances if each.target in self._named_sprites]
        return [named, [each for each in self.distances if each not in named]]

    def _distance_to(self, metric: str, target: Cell, row: Row) -> float | None:
        cell = self._search.cell(row)
        return _distance(metric, target, cell) if cell else None

    @cached_property
    def _targets(self) -> dict[Cell, str]:
        """Sprites that its variables name, then lone sprites, then other cells that it names."""
        search = self._search
        level = search.level
        sprites = {
            cell: name
            for name, cells in sorted(level.cells_by_type.items(), key=lambda each: -len(each[1]))
            if len(cells) < level.width * level.height / 4
            for cell in cells - level.walls
        }
        targets: dict[Cell, str] = {}
        others: dict[Cell, str] = {}
        for row in _points_in(search.frontier.scope):
            for placing in placings_of(columns_of([row]), level):
                cell = placing.cell_of(row)
                if cell and len(placing.ways) == 2 and cell in sprites:
                    targets.setdefault(cell, f"the {sprites[cell]}")
                    self._named_sprites.add(cell)
                elif cell and len(placing.ways) == 2 and placing.is_likely:
                    others.setdefault(cell, "the cell")
        for cell, name in sprites.items():
            if len(level.cells_by_type[name]) <= 2:
                targets.setdefault(cell, f"the {name}")
        for cell, name in others.items():
            targets.setdefault(cell, name)
        named = islice(targets.items(), _MAX_TARGETS)
        return {cell: f"{name} at {cell[0]:g}, {cell[1]:g}" for cell, name in named}

    def as_distance(self, figure: Figure, rows: Sequence[Row]) -> Figure | None:
        """The distance that it is a multiple of, if any."""
        values = [(row, value) for row in rows if (value := figure.of(row)) is not None]
        if len({self._search.cell(row) for row, _ in values}) < 3:
            return None
        farthest, most = max(values, key=lambda each: each[1])
        for distance in self.distances:
            weight = most / (distance.of(farthest) or math.inf)
            if weight > 0 and all(
                is_close(value, weight * (distance.of(row) or 0)) for row, value in values
            ):
                return distance.times(weight)
        return None


def _points_in(scope: Mapping[str, Value]) -> Iterator[Row]:
    """Small objects, and twins such as `goalX` and `goalY`."""
    for name, value in scope.items():
        twin = name.translate(_X_TO_Y)
        if isinstance(value, Ref) and 0 < (value.size or len(value.fields)) <= 3:
            yield Row(Record({name: value}))
        elif is_number(value) and len(name) > 1 and twin != name and twin in scope:
            yield Row(Record({name: value, twin: scope[twin]}))


def _distance(metric: str, first: Cell, second: Cell) -> float:
    return _METRICS[metric](abs(first[0] - second[0]), abs(first[1] - second[1]))


def _are_close(firsts: Sequence[float | None], seconds: Sequence[float | None]) -> bool:
    pairs = zip(firsts, seconds, strict=True)
    return all(a is not None and b is not None and abs(a - b) < 1e-4 for a, b in pairs)


def _in_entry(way: Accessor, row: Row) -> float | None:
    value = row[way]
    return value if is_number(value) else None


def _beside(lookup: Lookup, way: Accessor, row: Row) -> float | None:
    return _in_entry(way, Row(lookup.value_of(row)))
