"""How each entry was reached: by a list that it holds, by its state, or by links to its parents."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import Accessor, is_number
from tickscope.arena.finders.grids.columns import LAST, Column, Row, columns_of, frozen, identity
from tickscope.arena.finders.grids.level import MOVES, are_near, neighbours
from tickscope.arena.finders.grids.placings import placings_of
from tickscope.arena.finders.open_lists.search import Lookup, Search
from tickscope.arena.finders.open_lists.used_paths import UsedPaths, actions_in
from tickscope.arena.probing.values import Ref
from tickscope.engine import Action
from tickscope.engine.limits import MAX_PATH

_KEY = "open_list.path"
_SAMPLE = 12


@dataclass(frozen=True)
class Trail:
    """The way to an entry, by the actions that the agent holds or by the cells on it."""

    actions: tuple[Action, ...] | None = None
    cells: tuple[Cell, ...] | None = None  # From where the search began.

    @property
    def length(self) -> int:
        return len(self.actions) if self.actions is not None else len(self.cells or ()) - 1

    @property
    def key(self) -> tuple[Hashable, ...]:
        return self.actions if self.actions is not None else (self.cells or ())


Tracer = Callable[[Row], Trail | None]


class Paths:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._trails: dict[Row, Trail | None] = {}
        tracers = dict(self._tracers())
        stride = len(search.rows) // _SAMPLE + 1
        sample = search.rows[::-stride]
        scores = {
            name: self._fit(tracer, sample) - 0.001 * rank
            for rank, (name, tracer) in enumerate(tracers.items())
        }
        # Those that fit say the same, so the first of them is sure.
        self.role = search.choose(_KEY, "path", scores, enough=0.7, margin=1e-6)
        self._tracer = tracers.get(self.role.chosen)
        self.is_in_entry = any(
            column.is_list and column.way.name == self.role.chosen for column in search.columns
        )

    def trail(self, row: Row) -> Trail | None:
        if row not in self._trails:
            self._trails[row] = self._tracer(row) if self._tracer else None
        return self._trails[row]

    def depth(self, row: Row) -> int | None:
        trail = self.trail(row)
        return trail.length if trail else None

    def actions(self, row: Row) -> Sequence[Action] | None:
        """From the avatar. Steps between cells stand for the moves that make them."""
        trail = self.trail(row)
        if trail is None or trail.actions is not None:
            return trail.actions if trail else None
        if not trail.cells or not self._search.level.is_start(trail.cells[0]):
            return None
        steps = [(int(to[0] - at[0]), int(to[1] - at[1])) for at, to in pairwise(trail.cells)]
        return [MOVES[step] for step in steps] if all(step in MOVES for step in steps) else None

    @cached_property
    def parents(self) -> dict[Row, int]:
        """For each entry that is studied, the take by which it had been added at the latest."""
        search, parents = self._search, {}
        by_trail: dict[Hashable, int] = {}
        by_cell: dict[Cell, int] = {}
        is_cut = len(search.taken) != search.frontier.count
        for index, row in enumerate(search.rows):
            trail, cell = self.trail(row), search.cell(row)
            is_taken = index < len(search.taken)
            if trail and trail.key and trail.key[:-1] in by_trail:
                parents[row] = by_trail[trail.key[:-1]]
            elif cell and not trail and (is_taken or not is_cut):
                around = [by_cell[each] for each in neighbours(cell) if each in by_cell]
                if around:
                    parents[row] = max(around)
            if is_taken and trail:
                by_trail[trail.key] = index
            if is_taken and cell:
                by_cell[cell] = index
        return parents

    def _fit(self, tracer: Tracer, rows: Sequence[Row]) -> float:
        """Trails begin in one place and go step by step, and not all are empty."""
        trails = [tracer(row) for row in rows]
        good = [trail for trail in trails if trail and _is_unbroken(trail)]
        origins = {trail.cells[0] for trail in good if trail.cells}
        if len(rows) > 2 and len({trail.key for trail in good}) == 1:
            return 0.1
        is_traced = any(trail.length for trail in good) or len(rows) == 1
        return len(good) / max(1, len(rows)) * (len(origins) <= 1) * is_traced

    def _tracers(self) -> Iterator[tuple[str, Tracer]]:
        search = self._search
        if search.frontier.style == "recursion" and not search.has_states:
            yield "the calls", self._of_calls
        for column in search.columns:
            if column.is_list and column.is_full:
                if all(actions_in(value) is not None for value in column.values):
                    yield column.way.name, partial(_of_actions, UsedPaths(search, column.way))
                elif search.placing:
                    yield from self._lists_of_cells(column)
        if search.has_states and search.placing:
            yield search.placing.ways[0].name, self._of_state
        if search.placing:
            for column in search.columns:
                yield from self._links(column)
            for lookup in search.lookups:
                yield from self._maps_of_parents(lookup)

    def _of_calls(self, row: Row) -> Trail | None:
        calls = self._search.frontier.waiting
        if row not in calls:
            return None
        return Trail(cells=tuple(self._search.cells(calls[: calls.index(row) + 1])))

    def _of_state(self, row: Row) -> Trail | None:
        state = self._search.state(row)
        return Trail(state.path) if state and state.path is not None else None

    def _lists_of_cells(self, column: Column) -> Iterator[tuple[str, Tracer]]:
        """A list's items are taken to be like the part of an entry that holds its cell."""
        search = self._search
        assert search.placing
        placing = search.placing
        part, lists = placing.holder, UsedPaths(search, column.way)

        def trace(row: Row) -> Trail | None:
            held, end = row[column.way], search.cell(row)
            items = held.items(MAX_PATH) if isinstance(held, Ref) else ()
            places = [placing.cell_of(Row.with_part(part, item)) for item in items]
            cells = [cell for cell in places if cell]
            if end is None or len(cells) < len(items):
                return None
            cells = lists.cells(row, cells, end)
            cells += [end] * (cells[-1:] != [end])
            start = search.level.start
            if cells[0] != start and cells[0] in neighbours(start):
                cells.insert(0, start)
            return Trail(cells=tuple(cells))

        yield column.way.name, trace

    def _links(self, column: Column) -> Iterator[tuple[str, Tracer]]:
        """A part that is like the entry, or like the node in it, and leads on in the same way."""
        search, first = self._search, column.values[0]
        assert search.placing
        if not isinstance(first, Ref) or not column.way.steps or LAST in column.way.steps:
            return
        node = Accessor("", column.way.steps[:-1])
        holder = search.rows[-1][node]
        holds_cell = search.placing.ways[0].steps[: len(node.steps)] == node.steps
        if not (holds_cell and isinstance(holder, Ref) and holder.type_name == first.type_name):
            return
        if holder.kind == "sequence" and holder.size != first.size:
            return
        parents: dict[Hashable, Row] = {}

        def parent_of(row: Row) -> Row | None:
            parent = row[column.way]
            if not isinstance(parent, Ref):
                return None
            return parents.setdefault(identity(parent), Row.with_part(node, parent))

        yield column.way.name, self._follower(parent_of)

    def _maps_of_parents(self, lookup: Lookup) -> Iterator[tuple[str, Tracer]]:
        """Its values hold a parent's key, or a parent's cell, or the move that was made from it."""
        search = self._search
        sample = [(row, Row(lookup.value_of(row))) for row in search.rows[-_SAMPLE:]]
        columns = columns_of([value for _, value in sample if value.value is not None])
        if lookup.key:
            model = frozen(search.rows[-1][lookup.key])
            for column in columns:
                key = frozen(column.values[-1])
                if type(key) is type(model) and not isinstance(column.values[-1], Action):
                    yield _name(lookup, column.way), self._by_key(lookup, column.way)
        readers: list[tuple[str, Callable[[Cell, Row], Cell | None]]] = [
            (_name(lookup, column.way), partial(_before_move, column.way))
            for column in columns
            if all(isinstance(value, Action) for value in column.values)
        ]
        for placing in placings_of(columns, search.level):
            readers.append((f"{lookup.name} as {placing.name}", partial(_at, placing.cell_of)))
        for name, read in readers:
            steps = [
                (cell, read(cell, value)) for row, value in sample if (cell := search.cell(row))
            ]
            near = sum(bool(to and to != cell and are_near(cell, to)) for cell, to in steps)
            if near >= len(steps) - 1 and (near or name == search.clues.given.get(_KEY)):
                yield name, self._by_cell(lookup, read)

    def _by_key(self, lookup: Lookup, way: Accessor) -> Tracer:
        parents: dict[Hashable, Row] = {}

        def parent_of(row: Row) -> Row | None:
            assert lookup.key
            key = Row(lookup.value_of(row))[way]
            if key is None or (is_number(key) and key < 0):
                return None
            return parents.setdefault(frozen(key), Row.with_part(lookup.key, key))

        return self._follower(parent_of)

    def _by_cell(self, lookup: Lookup, read: Callable[[Cell, Row], Cell | None]) -> Tracer:
        search = self._search

        def parent_of(row: Row) -> Row | None:
            cell = search.cell(row)
            if cell is None or (search.begins_at_avatar and search.level.is_start(cell)):
                return None
            parent = read(cell, Row(lookup.value_of(row)))
            return search.row_at(parent) if parent and search.level.has(parent) else None

        return self._follower(parent_of)

    def _follower(self, parent_of: Callable[[Row], Row | None]) -> Tracer:
        known: dict[Row, tuple[Cell, ...]] = {}

        def trace(row: Row) -> Trail | None:
            way: list[Row] = []
            link: Row | None = row
            while link is not None and link not in known:
                if len(way) > MAX_PATH or self._search.cell(link) is None:
                    return None
                way.append(link)
                parent = parent_of(link)
                link = None if parent is link else parent  # A root may be its own parent.
            cells = known[link] if link else ()
            for each in reversed(way):
                [cell] = self._search.cells([each])
                cells = known[each] = cells if cells == (cell,) else (*cells, cell)
            return Trail(cells=cells)

        return trace


def _name(lookup: Lookup, way: Accessor) -> str:
    return f"{way.name} of {lookup.name}" if way.steps else lookup.name


def _of_actions(lists: UsedPaths, row: Row) -> Trail | None:
    actions = lists.actions(row)
    return None if actions is None else Trail(actions)


def _before_move(way: Accessor, cell: Cell, value: Row) -> Cell | None:
    move = value[way]
    return (cell[0] - move.step[0], cell[1] - move.step[1]) if isinstance(move, Action) else None


def _at(cell_of: Callable[[Row], Cell | None], _: Cell, value: Row) -> Cell | None:
    return cell_of(value)


def _is_unbroken(trail: Trail) -> bool:
    return all(are_near(*pair) for pair in pairwise(trail.cells or ()))
