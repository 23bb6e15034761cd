"""The order in which an open list will be taken. The agent's own comparisons are never called."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import combinations, pairwise
from typing import Any

from tickscope.arena.finders.accessors import choose_role, is_number
from tickscope.arena.finders.found import NOTHING, Role
from tickscope.arena.finders.grids.columns import MAP_VALUE, Row, identity
from tickscope.arena.finders.open_lists.figures import Figure, Figures
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Search
from tickscope.arena.probing.values import Ref, Value

_NEVER_SORTED = ("deque", "ArrayDeque")
_WEIGHTS = (1, 2, 1.5, 3, 5, 10)
_TOLERANCE = 0.02  # An entry's figures may have been changed since it was taken.
_ENOUGH_PAIRS = 5
_MAX_FITTING = 12
_EPSILON = 1e-9

Pairs = Sequence[tuple[Row, Row]]
"""In each, the first comes no later than the second."""


@dataclass(frozen=True)
class Key:
    figure: Figure
    sign: int = 1  # It is -1 if the highest is taken first.

    @property
    def name(self) -> str:
        return self.figure.name if self.sign > 0 else f"{self.figure.name}, highest first"

    def of(self, row: Row) -> float:
        return self.sign * (self.figure.of(row) or 0)

    def support(self, pairs: Pairs, tolerance: float = _TOLERANCE) -> int | None:
        """How many pairs it puts in their order, or None if it puts too many out of it."""
        allowed, right, wrong = tolerance * len(pairs), 0, 0
        for first, second in pairs:
            before, after = self.figure.of(first), self.figure.of(second)
            if before is None or after is None:
                continue
            gap = self.sign * (after - before)
            right += gap > _EPSILON
            wrong += gap < -_EPSILON
            if wrong > allowed:
                return None
        return right if 3 * wrong <= right else None


class Order:
    def __init__(self, search: Search, paths: Paths, figures: Figures) -> None:
        self._search, self._paths, self._figures = search, paths, figures
        frontier = self._frontier = search.frontier
        self._is_python = not (frontier.frame and frontier.frame.file.suffix == ".java")
        self.is_heap = frontier.end == "heap"
        keys = {key.name: key for key in self._keys()}
        scores = self._scores(keys)
        may_be_heap = frontier.end is None or (
            frontier.end in ("last", "anywhere") and self._is_sifted
        )
        if may_be_heap:
            scores = self._scores_as_own_heap(keys) or scores
        self.role = choose_role("open_list.f", "f", scores, search.clues.given, margin=0.03)
        self.key = keys.get(self.role.chosen)
        if may_be_heap and self.key:
            self.is_heap = self.key.sign > 0 and self.key.support(self._heap_pairs, 0) is not None
        self.is_known = (
            bool(self.key) or frontier.end in ("first", "last") or len(frontier.waiting) <= 1
        )
        if not self.is_known and self.role.key not in search.clues.given:
            self.role = replace(self.role, is_sure=False)

    @cached_property
    def has_true_takes(self) -> bool:
        """A hand-written heap may take its last entry, only to move that to the top."""
        if not (self.is_heap and self._frontier.end != "heap" and self.key):
            return True
        ids = [identity(row.value) for row in self._search.rows]
        return len(set(ids)) == len(ids) and self.key.support(self._taken_pairs, 0) is not None

    @property
    def roles(self) -> list[Role]:
        ties = None if self._has_tuples else self._ties[0]
        return [self.role, ties] if ties and ties.chosen != NOTHING else [self.role]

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
            pairs = [(a, b) for a, b in pairs if abs(keys[-1].of(a) - keys[-1].of(b)) <= _EPSILON]
            supports = {name: key.support(pairs, 0) or 0 for name, key in candidates.items()}
            if not self.is_heap and self._is_by_age(pairs):
                supports = dict.fromkeys(supports, 0)
            given, enough = (search.clues.given, _ENOUGH_PAIRS) if role is None else ({}, 2)
            chosen = choose_role(
                "open_list.ties", "ties by", supports, given, enough=enough, margin=0.5
            )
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

    def _keys(self) -> Iterator[Key]:
        """The likeliest first: a sum that is held, a sum that is not, and then a single figure."""
        figures, frontier = self._figures, self._frontier
        collection = frontier.collection
        if frontier.style != "taken" or (collection and collection.type_name in _NEVER_SORTED):
            return
        held = figures.held
        costs = [each for each in (*held, figures.depth) if figures.growth(each) >= 0.5]
        estimates = [each for each in held if each not in costs and not figures.is_total(each)]
        estimates = [each for each in estimates if not figures.never_falls(each)]
        sums = [
            cost.plus(each)
            for cost in costs
            for each in estimates
            if not figures.goes_by_depth(each)
        ]
        singles = sorted(held, key=lambda each: each in costs)
        totals = [each for each in held if figures.is_total(each)]
        yield from map(Key, (*totals, *sums, *singles, figures.depth))
        others = [first.plus(second) for first, second in combinations(estimates[:6], 2)]
        yield from map(Key, others)
        yield from (Key(each, -1) for each in (*singles, *sums, *others))
        for weight in _WEIGHTS:
            for cost in costs[:2]:
                for each in (*(estimates if weight != 1 else ()), *figures.distances):
                    yield Key(cost.plus(each.times(weight)))
            yield from map(Key, figures.distances if weight == 1 else ())

    def _scores(self, keys: dict[str, Key]) -> dict[str, float]:
        frontier, rows = self._frontier, self._search.rows
        scores = dict.fromkeys(keys, 0.0)
        first = rows[0].value
        if self.is_heap and self._is_python and isinstance(first, Ref) and first.kind == "sequence":
            leading = next(iter(first.fields), "[0]")
            chosen = next((name for name in (leading, f"{leading}[0]") if name in keys), None)
            return scores | {chosen: 1} if chosen else scores
        pairs = [*self._taken_pairs, *(self._heap_pairs if self.is_heap else ())]
        fitting = self._fitting(keys, pairs, _TOLERANCE)
        if (
            not fitting and self.is_heap
        ):  # A heap whose entries were changed in place is out of order.
            fitting = self._fitting(keys, pairs, 0.15)
        if frontier.end in ("first", "last"):
            fitting = self._sorting(fitting)
        elif MAP_VALUE.name in keys:  # The entries that were taken have lost theirs.
            return scores | {MAP_VALUE.name: 1}
        elif not pairs:
            fitting = [key for key in fitting[:1] if self._figures.is_total(key.figure)]
        return scores | self._ranked(fitting, pairs)

    def _fitting(self, keys: dict[str, Key], pairs: Pairs, tolerance: float) -> list[Key]:
        """A figure that is the same for all would fit any order."""
        faultless, faulty = list[Key](), list[Key]()
        vacuous = list[Key]()
        for key in keys.values():
            is_computed = any(each.target for each in (key.figure, *key.figure.terms))
            if len(faultless + vacuous) >= _MAX_FITTING or (
                is_computed and self._is_settled(faultless)
            ):
                break
            if not self._is_telling(key.figure):
                continue
            if (support := key.support(pairs, 0)) is not None:
                (faultless if support else vacuous).append(key)
            elif tolerance and not faultless and key.support(pairs, tolerance):
                faulty.append(key)
        sums = [
            key
            for key in vacuous
            if key.sign > 0 and (key.figure.terms or self._figures.is_total(key.figure))
        ]
        # On an open field all of an A*'s entries may have the same f.
        fitting = set(sums + faultless) or set(faulty or vacuous)
        return [key for key in keys.values() if key in fitting]

    def _is_settled(self, faultless: list[Key]) -> bool:
        """A distance that the agent does not hold is tried only if what it holds explains too little."""
        held = [key for key in faultless if key.figure is not self._figures.depth]
        return len(self._taken_pairs) > 50 and any(not key.figure.target for key in held)

    def _is_telling(self, figure: Figure) -> bool:
        rows = self._search.rows
        if figure.terms:
            return len(rows) == 1 or all(self._varies(term) for term in figure.terms)
        if not any(figure.of(row) is not None for row in rows):
            return False
        return len(rows) == 1 or self._varies(figure) or self._figures.is_total(figure)

    def _varies(self, figure: Figure) -> bool:
        values = (figure.of(row) for row in self._search.rows)
        known = (value for value in values if value is not None)
        first = next(known, None)
        return any(value != first for value in known)

    def _sorting(self, fitting: list[Key]) -> list[Key]:
        """Those that explain more than a plain queue or stack does."""
        figures, pairs = self._figures, self._taken_pairs
        sign = 1 if self._frontier.end == "first" else -1
        depths = [each for each in (figures.depth, *figures.held) if self._counts_steps(each)]
        is_plain = not depths or Key(depths[0], sign).support(pairs, 0) is not None
        if is_plain:
            fitting = [key for key in fitting if key.figure in figures.held or key.figure.terms]
            fitting = [key for key in fitting if not any(term.target for term in key.figure.terms)]
        return [
            key
            for key in fitting
            if figures.is_total(key.figure)
            or (not self._counts_steps(key.figure) and (key.support(pairs) or 0) >= _ENOUGH_PAIRS)
        ]

    def _counts_steps(self, figure: Figure) -> bool:
        return self._figures.growth(figure) > 0.95

    def _ranked(self, fitting: list[Key], pairs: Pairs) -> dict[str, float]:
        """Another key is a rival only if it explains more, and would give another order."""
        if not fitting:
            return {}
        best, rows = self._refined(fitting, pairs), self._search.waiting
        scores = {key.name: 0.6 for key in fitting} | {best.name: 1.0}
        support = best.support(pairs, 1) or 0
        for key in fitting:
            differs = sorted(rows, key=key.of) != sorted(rows, key=best.of)
            is_held_total = self._figures.is_total(best.figure)
            if differs and not is_held_total and (key.support(pairs, 1) or 0) >= support:
                scores[key.name] = 0.99
        return scores

    def _refined(self, fitting: list[Key], pairs: Pairs) -> Key:
        """A large term decides nearly all of a sum's order. The small one shows only in its ties."""
        best = fitting[0]
        if self._figures.is_total(best.figure) or self._figures.growth(best.figure) >= 0.5:
            return best
        sums = [key for key in fitting if key.sign == best.sign and best.figure in key.figure.terms]
        return max([best, *sums], key=lambda key: key.support(pairs, 1) or 0)

    def _scores_as_own_heap(self, keys: dict[str, Key]) -> dict[str, float]:
        """A stack's depths are in a heap's order too, but then they are sorted."""
        rows = self._search.waiting
        ascending = {name: key for name, key in keys.items() if key.sign > 0}
        fitting = [
            key
            for key in self._fitting(ascending, self._heap_pairs, 0)
            if Key(key.figure).support(list(pairwise(rows)), 0) is None
            or (key.support(self._taken_pairs, 0) or 0) >= _ENOUGH_PAIRS
            or (len(rows) > 1 and self._figures.is_total(key.figure))
        ]
        fitting.sort(key=lambda key: key.name != "[0]")
        return dict.fromkeys(keys, 0.0) | self._ranked(fitting, self._heap_pairs) if fitting else {}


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
