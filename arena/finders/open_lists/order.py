"""The order in which an open list will be taken. The agent's own comparisons are never called."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

from tickscope.arena.finders.accessors import choose_role, is_number
from tickscope.arena.finders.found import NOTHING, Role
from tickscope.arena.finders.grids.columns import MAP_VALUE, Row, identity
from tickscope.arena.finders.open_lists.figures import Figure, Figures
from tickscope.arena.finders.open_lists.keys import EPSILON, Key, Keys, Pairs
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.probing.values import Ref, Value

_KEY = "open_list.f"
_TIES_KEY = "open_list.ties"
_NEVER_SORTED = ("deque", "ArrayDeque")
_ENOUGH_PAIRS = 5


class Order:
    def __init__(self, search: Search, paths: Paths, figures: Figures) -> None:
        self._search, self._paths, self._figures = search, paths, figures
        frontier = self._frontier = search.frontier
        self._is_python = not (frontier.frame and frontier.frame.file.suffix == ".java")
        self.is_heap = frontier.end == "heap"
        self._keys = Keys(search, figures)
        may_be_heap = frontier.end is None or (
            frontier.end in ("last", "anywhere") and self._is_sifted
        )
        fitting = self._fitting_as_own_heap() if may_be_heap else []
        pairs = self._heap_pairs if fitting else self._seen_pairs
        self.key, self.role = self._choose(fitting or self._fitting(), pairs)
        if may_be_heap and self.key:
            self.is_heap = self.key.sign > 0 and self.key.support(self._heap_pairs) is not None
        is_in_doubt = not self.role.is_sure or _KEY in search.clues.doubted
        is_plain = frontier.end in ("first", "last") and not is_in_doubt
        self.is_known = bool(self.key) or is_plain or len(frontier.waiting) <= 1
        if not self.is_known and _KEY not in search.clues.given:
            self.role = replace(self.role, is_sure=False)

    def _choose(self, fitting: list[Key], pairs: Pairs) -> tuple[Key | None, Role]:
        key, is_sure = self._keys.best(fitting, pairs)
        given = self._search.clues.given.get(_KEY)
        named = self._keys.named(given) if given else None
        if named and named.has_target and named.support(self._seen_pairs) is None:
            named = None  # That was the target of another run of the search.
        if named or given == NOTHING:
            key, is_sure = named, True
        offered = [*([key] if key else []), *fitting, *self._keys.plain] if self._may_sort else []
        names = [each.name for each in offered][:10]
        chosen = key.name if key else NOTHING
        return key, Role(_KEY, "f", chosen, list(dict.fromkeys([chosen, *names, NOTHING])), is_sure)

    @cached_property
    def has_true_takes(self) -> bool:
        """A hand-written heap may take its last entry, only to move that to the top."""
        if not (self.is_heap and self._frontier.end != "heap" and self.key):
            return True
        ids = [identity(row.value) for row in self._search.rows]
        return len(set(ids)) == len(ids) and self.key.support(self._taken_pairs) is not None

    @property
    def roles(self) -> list[Role]:
        ties = None if self._has_tuples else self._ties[0]
        return [self.role, ties] if ties and ties.chosen != NOTHING else [self.role]

    def agrees_with(self, figure: Figure) -> bool:
        """Whether no entry has been taken while one with less of this figure waited."""
        return Key(figure).support(self._seen_pairs) is not None

    def first(self, count: int) -> list[Row]:
        rows = self._frontier.waiting
        if self.is_heap and (self.key or self._has_tuples):
            pop = heapq.heappop if self._is_python and self._frontier.end == "heap" else _poll
            rank = cache(self._rank())
            heap = [_Ranked(row, rank) for row in rows]
            return [pop(heap).row for _ in range(min(count, len(heap)))]
        if self._frontier.end == "last" or self._takes_newest_of_equals():
            rows = rows[::-1]
        return heapq.nsmallest(count, rows, self._rank()) if self.key else rows[:count]

    def _rank(self) -> Callable[[Row], Any]:
        if self._has_tuples and not self._is_corrected_tuple:
            return lambda row: _comparable(row.value)
        keys = self._ties[1]
        return lambda row: [key.of(row) for key in keys]

    @property
    def _is_corrected_tuple(self) -> bool:
        return self._frontier.end != "heap" and self.key is not None and self.key.name != "[0]"

    @cached_property
    def _has_tuples(self) -> bool:
        """Python's own order of tuples is known, so it need not be inferred."""
        first = self._search.rows[0].value
        if not (self._is_python and isinstance(first, Ref) and first.kind == "sequence"):
            return False
        if self._frontier.end == "heap":
            return True
        pairs = self._pairs
        in_order = (_comparable(a.value) <= _comparable(b.value) for a, b in pairs)
        return bool(pairs) and self.key is not None and all(in_order)

    @cached_property
    def _ties(self) -> tuple[Role | None, list[Key]]:
        """The key, and after it those that have settled all its ties so far."""
        search, keys = self._search, [self.key] if self.key else []
        others = [*self._figures.held, *(self.key.figure.terms if self.key else ())]
        for way in search.placing.ways if search.placing and not search.has_states else ():
            others.append(Figure(way.name, partial(_number_at, way)))
        candidates = {key.name: key for each in others for key in (Key(each), Key(each, -1))}
        pairs, role = self._pairs, None
        while keys and candidates and len(keys) < 4:
            pairs = [(a, b) for a, b in pairs if abs(keys[-1].of(a) - keys[-1].of(b)) <= EPSILON]
            supports = {name: key.support(pairs) or 0 for name, key in candidates.items()}
            if not self.is_heap and self._is_by_age(pairs):
                supports = dict.fromkeys(supports, 0)
            given, enough = (search.clues.given, _ENOUGH_PAIRS) if role is None else ({}, 2)
            if search.clues.is_inside and _KEY in given:
                given = {_TIES_KEY: NOTHING, **given}
            chosen = choose_role(_TIES_KEY, "ties by", supports, given, enough=enough, margin=0.5)
            role = role or replace(chosen, is_sure=True)  # Equals would give the same order.
            if chosen.chosen == NOTHING:
                break
            keys.append(candidates[chosen.chosen])
        return role, keys

    def _is_by_age(self, ties: Pairs) -> bool:
        """A stable sort or a scan leaves equal entries in the order in which they came."""
        parents = self._paths.parents
        ages = [parents[a] - parents[b] for a, b in ties if a in parents and b in parents]
        return all(age <= 0 for age in ages) or all(age >= 0 for age in ages)

    def _takes_newest_of_equals(self) -> bool:
        """As a scan with `<=` does."""
        if not self.key or self._frontier.end != "anywhere":
            return False
        parents, rank = self._paths.parents, self._rank()
        ages = [
            parents[a] - parents[b]
            for a, b in self._taken_pairs
            if a in parents and parents[a] != parents[b] and rank(a) == rank(b)
        ]
        return len(ages) >= _ENOUGH_PAIRS and sum(age > 0 for age in ages) > 0.8 * len(ages)

    @cached_property
    def _pairs(self) -> Pairs:
        taken = self._taken_pairs if self._frontier.end == "heap" or self.has_true_takes else ()
        return [*taken, *(self._heap_pairs if self.is_heap else ())]

    @cached_property
    def _taken_pairs(self) -> Pairs:
        """An entry comes after all that were taken while it waited. The first and last few will do."""
        taken, pairs = self._search.taken, []
        for index, row in enumerate(self._search.rows):
            if (parent := self._paths.parents.get(row)) is not None:
                passed_by = taken[parent + 1 : min(index, len(taken))]
                pairs += [(other, row) for other in passed_by[:3] + passed_by[3:][-3:]]
        return pairs

    @cached_property
    def _heap_pairs(self) -> Pairs:
        """The top of a large heap may be all ties, so some are from further down."""
        rows, studied = self._frontier.waiting, max(1, len(self._search.waiting))
        further = range(studied, len(rows), len(rows) // 20 + 1)
        return [(rows[(index - 1) // 2], rows[index]) for index in (*range(1, studied), *further)]

    @cached_property
    def _is_sifted(self) -> bool:
        """Whether another function than the search has gone through the list in a loop."""
        collection, frame = self._frontier.collection, self._frontier.frame
        if not (collection and frame):
            return False
        own = identity(frame.variables.get("self", frame.variables.get("this")))
        for other in self._search.clues.reading.frames:
            for value in other.variables.values() if other.function != frame.function else ():
                is_wrapper = isinstance(value, Ref) and identity(value) != own
                parts = value.fields.values() if isinstance(value, Ref) and is_wrapper else ()
                if identity(collection) in map(identity, (value, *parts)):
                    return True
        return False

    @cached_property
    def _seen_pairs(self) -> Pairs:
        return [*self._taken_pairs, *(self._heap_pairs if self._frontier.end == "heap" else ())]

    @property
    def _may_sort(self) -> bool:
        collection = self._frontier.collection
        is_queue = collection is not None and collection.type_name in _NEVER_SORTED
        return self._frontier.style == "taken" and not is_queue

    def _fitting(self) -> list[Key]:
        keys, first = self._keys, self._search.rows[0].value
        if not self._may_sort:
            return []
        if self.is_heap and self._is_python and isinstance(first, Ref) and first.kind == "sequence":
            leading = next(iter(first.fields), "[0]")
            key = keys.named(leading) or keys.named(f"{leading}[0]")
            return [key] if key else []
        if self._frontier.end in ("first", "last"):
            return self._sorting()
        if key := keys.named(MAP_VALUE.name):  # The entries that were taken have lost theirs.
            return [key]
        # A heap whose entries were changed in place is out of order.
        return keys.fitting(self._seen_pairs, tolerance=0.15 if self.is_heap else 0.02)

    def _sorting(self) -> list[Key]:
        """Those that explain more than a plain queue or stack does."""
        figures, pairs = self._figures, self._taken_pairs
        sign = 1 if self._frontier.end == "first" else -1
        depths = [each for each in (figures.depth, *figures.held) if self._counts_steps(each)]
        is_plain = not depths or Key(depths[0], sign).support(pairs) is not None

        def tells(key: Key) -> bool:
            if (is_plain and key.has_target) or self._counts_steps(key.figure):
                return False
            return figures.is_total(key.figure) or (key.support(pairs, 1) or 0) >= _ENOUGH_PAIRS

        return self._keys.fitting(pairs, tells, tolerance=0.02)

    def _counts_steps(self, figure: Figure) -> bool:
        return self._figures.growth(figure) > 0.95

    def _fitting_as_own_heap(self) -> list[Key]:
        """A stack's depths are in a heap's order too, but then they are sorted."""
        rows = self._search.waiting

        def tells(key: Key) -> bool:
            return key.sign > 0 and (
                key.support(list(pairwise(rows))) is None
                or (key.support(self._taken_pairs) or 0) >= _ENOUGH_PAIRS
                or (len(rows) > 1 and self._figures.is_total(key.figure))
            )

        fitting = self._keys.fitting(self._heap_pairs, tells) if self._may_sort else []
        return sorted(fitting, key=lambda key: key.name != "[0]")


def _number_at(way: Any, row: Row) -> float | None:
    value = row[way]
    return value if is_number(value) else None


def _comparable(value: Value) -> tuple[Any, ...]:
    """As Python compares it, but that the agent's own objects count as equal."""
    if isinstance(value, Ref):
        return (
            2,
            [_comparable(item) for item in value.items()] if value.kind == "sequence" else [],
        )
    return (1, value) if isinstance(value, str) else (0, value or 0)


@dataclass(slots=True)
class _Ranked:
    """A row is read only if a pop gets to it."""

    row: Row
    rank: Callable[[Row], Any]

    def __lt__(self, other: "_Ranked") -> bool:
        return bool(self.rank(self.row) < self.rank(other.row))


def _poll(heap: list[_Ranked]) -> _Ranked:
    """The textbook's pop, which is Java's. It leaves equal entries in another order than Python's."""
    top, moved, place = heap[0], heap.pop(), 0
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and heap[child + 1] < heap[child]:
            child += 1
        if not heap[child] < moved:
            break
        heap[place], place = heap[child], child
    if heap:
        heap[place] = moved
    return top
