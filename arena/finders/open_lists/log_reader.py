"""Reading the takes of an open list that was found."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from tickscope.arena.finders.accessors import Accessor, is_close, is_number
from tickscope.arena.finders.grids.columns import Column, Row, frozen, identity
from tickscope.arena.finders.grids.level import neighbours
from tickscope.arena.finders.open_lists.costs import Costs
from tickscope.arena.finders.open_lists.figures import Figure, Figures
from tickscope.arena.finders.open_lists.log import SearchLog, Take
from tickscope.arena.finders.open_lists.order import Order
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.finders.open_lists.used_paths import actions_in
from tickscope.arena.probing.probe import MAX_SIZES
from tickscope.arena.probing.values import Ref, Value

_MAX_CONTENTS = 64  # Items of a collection in an entry, such as the boxes' places.


class LogReader:
    def __init__(
        self, search: Search, paths: Paths, figures: Figures, order: Order, costs: Costs
    ) -> None:
        self._search, self._paths, self._figures = search, paths, figures
        self._order, self._costs = order, costs

    def read(self) -> SearchLog | None:
        search, frontier = self._search, self._search.frontier
        if frontier.style != "taken" or not (search.has_all_takes and self._order.has_true_takes):
            return None
        reversed_distance = self._reversed_distance()
        return SearchLog(
            self._takes(),
            len(frontier.taken),
            reversed_distance.target if reversed_distance else self._costs.target,
            is_a_star=self._is_a_star(),
            is_reversed=reversed_distance is not None,
            is_stack=frontier.end == "last" and not self._order.key,
            waiting=len(frontier.waiting),
            has_states=search.has_states,
        )

    @cached_property
    def _rows(self) -> list[Row]:
        return self._search.all_taken[:MAX_SIZES]

    def _takes(self) -> list[Take]:
        search, frontier = self._search, self._search.frontier
        sizes = [size for size in frontier.sizes if is_number(size)]
        if len(sizes) == frontier.count:
            sizes.append(len(frontier.waiting))
        takes, seen = [], set()
        for index, (row, parent) in enumerate(zip(self._rows, self._parents(), strict=True)):
            g, h = self._g_and_h(row)
            state, path = search.state(row), self._paths.actions(row)
            before, after = sizes[index : index + 2] if index + 1 < len(sizes) else (0, -1)
            # A node that is added again has had its costs written over.
            is_reused = isinstance(row.value, Ref) and identity(row.value) in seen
            seen.add(identity(row.value))
            take = Take(
                search.cell(row),
                g,
                h,
                None if path is None else tuple(path),
                parent,
                cost=self._cost.of(row) if self._cost and not is_reused else None,
                is_expanded=after >= before,
                is_alone=before == 1,
                contents=tuple(_contents(row[way]) for way in self._ways_to_contents),
                step=state.step if state else None,
                outcome=state.outcome if state else None,
            )
            takes.append(take)
        return takes

    def _g_and_h(self, row: Row) -> tuple[float | None, float | None]:
        """A map's key loses its f when it is taken. A distance can still be worked out."""
        _, g, h = self._costs.of(row)
        return g, self._h_as_distance.of(row) if h is None and self._h_as_distance else h

    @cached_property
    def _h_as_distance(self) -> Figure | None:
        h = self._costs.h
        return self._figures.as_distance(h, self._search.rows) if h else None

    def _parents(self) -> list[int | None]:
        """By an entry's trail. With none, it is the latest neighbour that had cost less."""
        parents: list[int | None] = []
        latest: dict[Hashable, int] = {}  # By trail, or by cell.
        for index, row in enumerate(self._rows):
            trail, cell = self._paths.trail(row), self._search.cell(row)
            if trail:
                parents.append(latest.get(trail.key[:-1]) if trail.key else None)
            else:
                around = (
                    [latest[each] for each in neighbours(cell) if each in latest] if cell else []
                )
                cheaper = [each for each in around if self._costs_less(self._rows[each], row)]
                parents.append(max(cheaper, default=None))
            latest[trail.key if trail else cell] = index
        return parents

    def _costs_less(self, row: Row, other: Row) -> bool:
        own, others = self._costs.of(row)[1], self._costs.of(other)[1]
        return own is not None and others is not None and own < others

    @cached_property
    def _cost(self) -> Figure | None:
        """One that the entry holds itself. A map of costs has only the latest for each cell."""
        g, f, figures = self._costs.g, self._costs.f, self._figures
        for figure in (g, f):
            if figure in figures.held and not figure.is_beside and figure is not self._costs.h:
                return figure
        return figures.depth if figures.is_depth_held else None

    @cached_property
    def _ways_to_contents(self) -> list[Accessor]:
        columns = self._search.columns
        left_out = [each.way.steps for each in columns if self._is_bookkeeping(each)]
        wholes = {each.way.steps[:-1] for each in columns if each.way.steps}
        return [
            each.way
            for each in columns
            if each.is_list or each.way.steps not in wholes or isinstance(each.values[0], str)
            if not any(each.way.steps[: len(steps)] == steps for steps in left_out)
        ]

    def _is_bookkeeping(self, column: Column) -> bool:
        """A cost, a path, a link to a parent, or what settles ties."""
        costs, placing, first = self._costs, self._search.placing, column.values[0]
        if not column.way.steps or (placing and column.way in placing.ways):
            return False
        named = {each.name for each in (costs.f, costs.g, costs.h) if each}
        if column.way.name in (*named, self._paths.role.chosen):
            return True
        if column.is_list:
            return all(actions_in(value) is not None for value in column.values)
        if isinstance(first, Ref):
            holder = self._search.rows[-1][Accessor("", column.way.steps[:-1])]
            is_alike = isinstance(holder, Ref) and holder.type_name == first.type_name
            return is_alike and first.kind == "object"
        return column.is_numeric and self._is_ticket([row[column.way] for row in self._search.rows])

    def _is_ticket(self, values: Sequence[Value]) -> bool:
        """A counter or a random fraction. A hash of the position differs too, but is far larger."""
        numbers = {value for value in values if is_number(value)}
        return len(numbers) == len(values) and max(numbers) - min(numbers) < 4 * self._search.size

    def _is_a_star(self) -> bool:
        costs, key = self._costs, self._order.key
        g, h = costs.g, costs.h
        if not (g and h and costs.g_role.is_sure) or (key and key.sign < 0):
            return False
        if costs.is_h_the_rest:  # The f of a greedy search leaves a rest too.
            return costs.target is not None or 0 in map(h.of, self._rows)
        if key and key.figure is not h:
            figures = map(costs.of, self._search.sample)
            return all(f is not None and is_close(f, (g or 0) + (h or 0)) for f, g, h in figures)
        # With no f to read, it goes by the order. A large h alone may give the same as the sum.
        is_told_apart = not self._order.agrees_with(h) or g.is_named_as_cost
        return self._order.agrees_with(g.plus(h)) and is_told_apart

    def _reversed_distance(self) -> Figure | None:
        """If it takes the highest g plus a distance, whether or not it has negated their sum."""
        key, figures = self._order.key, self._figures
        if not (key and self._order.role.is_sure):
            return None
        for cost in (*figures.held, figures.depth):
            if figures.growth(cost) >= 0.5:
                rest = key.figure.times(-key.sign).plus(cost.times(-1))
                if distance := figures.as_distance(rest, self._search.rows):
                    return distance
        return None


def _contents(value: Value) -> Hashable:
    if not isinstance(value, Ref) or value.kind not in ("set", "sequence"):
        return frozen(value)
    if value.size > _MAX_CONTENTS:
        return identity(value)
    items = map(frozen, value.items())
    return frozenset(items) if value.kind == "set" else tuple(items)
