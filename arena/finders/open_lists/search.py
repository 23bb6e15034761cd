"""A frontier with its entries on the board, and what its code keeps beside it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import Accessor, choose_role
from tickscope.arena.finders.found import NOTHING, Clues, Role
from tickscope.arena.finders.grids.by_cell import MAX_CELLS, ByCell, readings_of
from tickscope.arena.finders.grids.columns import LAST, Row, columns_of, frozen, identity, state_of
from tickscope.arena.finders.grids.level import are_near, neighbours
from tickscope.arena.finders.grids.placings import Placing, placings_of
from tickscope.arena.finders.open_lists.frontiers import Frontier
from tickscope.arena.probing.values import Ref, SeenState, Value
from tickscope.engine import Action

_CELL_KEY = "open_list.cell"
_STUDIED_TAKEN = 300
_STUDIED_WAITING = 150
_SAMPLE = 8  # Of each, to learn an entry's parts from.
_GOOD_FIT, _POOR_FIT = 0.7, 0.4
_SPREAD = 24
_SOME_KEYS = 40
_MAX_BESIDE = 12


@dataclass(frozen=True)
class Lookup:
    """A map or a grid that has something for each entry."""

    name: str
    value_of: Callable[[Row], Value]
    key: Accessor | None = None  # The part of an entry that is its key, if it is a map.


class Search:
    def __init__(self, frontier: Frontier, clues: Clues) -> None:
        self.frontier, self.clues, self.level = frontier, clues, clues.level
        # What each part of an entry means is worked out from these.
        self.taken = list(map(Row, frontier.taken[: min(_STUDIED_TAKEN, clues.max_rows)]))
        self.waiting = frontier.waiting[: min(_STUDIED_WAITING, clues.max_rows)]
        self.rows = self.taken + self.waiting
        self.has_all_takes = frontier.count == len(frontier.taken)
        self.sample = self.rows[:: len(self.rows) // _SPREAD + 1]
        stride = len(self.taken) // _SAMPLE + 1
        self.columns = columns_of(self.taken[::stride] + self.waiting[:_SAMPLE])
        placings = {each.name: each for each in placings_of(self.columns, self.level)}
        scores = self._scores(placings)
        self.cell_role = choose_role(_CELL_KEY, "cell", scores, clues.given, margin=0.02)
        self.placing = placings.get(self.cell_role.chosen)
        self._state_way = next((each.ways[0] for each in placings.values() if each.is_state), None)
        self._cells: dict[Row, Cell | None] = {}
        self._rows_at: dict[Cell, Row] = {}

    def choose(
        self,
        key: str,
        name: str,
        scores: Mapping[str, float],
        enough: float = 0.5,
        margin: float = 0.1,
    ) -> Role:
        """A step keeps the whole decision's choice, though there may be nothing in that yet."""
        given = self.clues.given
        if self.clues.is_inside and given.get(key, NOTHING) != NOTHING:
            scores = {given[key]: 0, **scores}
        return choose_role(key, name, scores, given, enough=enough, margin=margin)

    @property
    def size(self) -> int:
        """How many entries it is known to have had."""
        return len(self.frontier.taken) + len(self.frontier.waiting)

    @cached_property
    def all_taken(self) -> list[Row]:
        return self.taken + list(map(Row, self.frontier.taken[len(self.taken) :]))

    def row_at(self, cell: Cell) -> Row:
        """One that stands for a cell, to look that up in a grid."""
        if cell not in self._rows_at:
            row = self._rows_at[cell] = Row(None)
            self._cells[row] = cell
        return self._rows_at[cell]

    def cell(self, row: Row) -> Cell | None:
        if row not in self._cells:
            self._cells[row] = self.placing.cell_of(row) if self.placing else None
        return self._cells[row]

    def cells(self, rows: Sequence[Row]) -> list[Cell]:
        return [cell for row in rows if (cell := self.cell(row))]

    def state(self, row: Row) -> SeenState | None:
        return state_of(row[self._state_way]) if self._state_way else None

    @property
    def has_states(self) -> bool:
        """Not merely the one state that every call is handed."""
        return bool(self.placing and self.placing.is_state)

    @cached_property
    def begins_at_avatar(self) -> bool:
        firsts = self.cells(self.taken[:1] + self.waiting[:1])
        return any(map(self.level.is_start, firsts))

    @cached_property
    def is_chain(self) -> bool:
        """As a plan is, or the avatar's trail."""
        cells = self.cells(self.waiting)
        return len(cells) > 1 and all(are_near(*pair) for pair in pairwise(cells))

    def _scores(self, placings: Mapping[str, Placing]) -> dict[str, float]:
        """Any small number would pass for a flat index, so those are tried only if need be."""
        indexes = [name for name, each in placings.items() if each.is_index]
        scores = {name: self._fit(each) for name, each in placings.items() if name not in indexes}
        needs_index = max(scores.values(), default=0) < _GOOD_FIT
        for name in indexes:
            if name == self.clues.given.get(_CELL_KEY):
                scores[name] = self._fit(placings[name])
            elif needs_index and (score := self._fit(placings[name])) >= _POOR_FIT:
                scores[name] = score
        return scores

    def _fit(self, placing: Placing) -> float:
        """Read the right way, cells begin at the avatar, hang together, and keep out of walls."""
        level, rows = self.level, self.taken[:60] + self.waiting[:24]
        cells = [cell for row in rows if (cell := placing.cell_of(row))]
        distinct = set(cells)
        if not cells:
            return 0
        # The nearest parts come first, and of a recursion's variables its arguments.
        ways = [column.way for column in self.columns]
        if self.frontier.style == "recursion":
            names = list(dict.fromkeys(way.steps[:1] for way in ways))
            ways.sort(key=lambda way: (LAST in way.steps, names.index(way.steps[:1])))
        order = ways.index(placing.ways[0])
        if placing.is_state:
            states = {identity(row[placing.ways[0]]) for row in rows}
            return (
                0.4
                if len(states) == 1 and len(rows) > 1
                else 1.3 * len(cells) / len(rows) - 0.03 * min(order, 10)
            )
        firsts = [placing.cell_of(row) for row in self.taken[:1] + self.waiting[:1]]
        begins = any(cell and level.is_start(cell) for cell in firsts)
        free = level.free_share(distinct)
        if len(distinct) == 1 and len(cells) > 2:
            return 0.1
        if self.taken or self.frontier.style == "recursion":
            joined = sum(any(each in distinct for each in neighbours(cell)) for cell in distinct)
            together = joined / len(distinct) if len(distinct) > 1 else float(begins)
        else:
            together = 0.6  # The waiting ones alone may lie anywhere.
        variety = min(1, 3 * len(distinct) / len(cells))
        score = 0.25 * begins + 0.4 * free**3 + 0.25 * together * variety
        score -= 0.1 * placing.is_index * bool(order) + 0.03 * (len(cells) < len(rows))
        if score > 0.35:
            score += 0.15 * self._agreement(placing, rows)
        return score + 0.01 * placing.is_likely - 0.0005 * order

    def _agreement(self, placing: Placing, rows: Sequence[Row]) -> float:
        """Whether the keys of the sets and maps beside it keep out of walls too, when read this way."""
        whole = placing.holder
        some = {frozen(row[whole]) for row in rows[:_SAMPLE]}
        for keys, frozen_keys in self._some_keys:
            if some & frozen_keys:
                cells = [placing.cell_of(Row.with_part(whole, key)) for key in keys]
                placed = [cell for cell in cells if cell]
                has_start = len(keys) == _SOME_KEYS or any(map(self.level.is_start, placed))
                return self.level.free_share(placed) ** 3 * (1 if has_start else 0.5)
        return 0

    @cached_property
    def _some_keys(self) -> list[tuple[Sequence[Value], set[Hashable]]]:
        keyed = (ref for ref in self._collections.values() if ref.kind != "sequence")
        lists = (_keys(ref, _SOME_KEYS) for ref in keyed)
        return [(keys, set(map(frozen, keys))) for keys in lists]

    @cached_property
    def _collections(self) -> dict[str, Ref]:
        found: dict[int, tuple[str, Ref]] = {}
        for name, value in self.frontier.scope.items():
            is_collection = isinstance(value, Ref) and value.kind in ("map", "set", "sequence")
            if isinstance(value, Ref) and is_collection and value.size:
                is_pair = value.kind == "sequence" and value.size < 4
                if not is_pair and not isinstance(_keys(value, 1)[0], Action):
                    found.setdefault(value.id, (name, value))
        return dict(list(found.values())[:_MAX_BESIDE])

    @cached_property
    def beside(self) -> dict[str, tuple[Ref, list[ByCell]]]:
        """The other collections in its scope, with the ways to read each by cell."""
        own = self.frontier.collection
        return {
            name: (ref, self._readings(ref))
            for name, ref in self._collections.items()
            if not (own and own.id == ref.id)
        }

    def _readings(self, ref: Ref) -> list[ByCell]:
        """Keys that are parts of entries are read as the entries are."""
        placing = self.placing
        if placing and ref.kind != "sequence":
            rows = self.rows[:_SAMPLE] + self.rows[-_SAMPLE:]
            some = {frozen(row[placing.holder]) for row in rows}
            if not some.isdisjoint(map(frozen, _keys(ref, MAX_CELLS))):
                return [ByCell(placing.name, partial(_by_placing, ref, placing))]
        return readings_of(ref, self.level, may_be_larger=True)

    @cached_property
    def lookups(self) -> list[Lookup]:
        lookups: list[Lookup] = []
        for name, (ref, readings) in self.beside.items():
            if ref.kind == "map" and (keyed := self._keyed(name, ref)):
                lookups.append(keyed)
                continue
            usable = [each for each in readings if each.is_grid or ref.kind == "map"]
            for reading in usable:
                label = name if len(usable) == 1 else f"{name} {reading.layout}"
                lookups.append(Lookup(label, self._by_cell(reading)))
        return lookups

    def _by_cell(self, reading: ByCell) -> Callable[[Row], Value]:
        return lambda row: reading.at(cell) if (cell := self.cell(row)) else None

    def _keyed(self, name: str, ref: Ref) -> Lookup | None:
        """A key may hold more than the cell, such as a direction."""
        values = dict(zip(map(frozen, ref.keys(MAX_CELLS)), ref.items(MAX_CELLS), strict=False))
        rows = self.rows[-2 * _SAMPLE :]
        for way in self._possible_keys():
            if sum(frozen(row[way]) in values for row in rows) >= max(1, len(rows) - 1):
                return _by_key(name, values, way)
        return None

    def _possible_keys(self) -> Iterator[Accessor]:
        """What holds the entry's cell, and what holds that."""
        steps = self.placing.ways[0].steps if self.placing else ()
        for length in range(len(steps), -1, -1):
            if not (self.placing and len(self.placing.ways) > 1 and length == len(steps)):
                yield Accessor("", steps[:length])


def _by_placing(ref: Ref, placing: Placing) -> dict[Cell, Value]:
    holder = placing.holder
    cells = (placing.cell_of(Row.with_part(holder, key)) for key in _keys(ref, MAX_CELLS))
    return {cell: item for cell, item in zip(cells, ref.items(MAX_CELLS), strict=False) if cell}


def _by_key(name: str, values: Mapping[Hashable, Value], key: Accessor) -> Lookup:
    return Lookup(name, lambda row: values.get(frozen(row[key])), key)


def _keys(ref: Ref, limit: int) -> Sequence[Value]:
    return ref.keys(limit) if ref.kind == "map" else ref.items(limit)
