"""What an open list may be ordered by, and which of those the takes bear out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from tickscope.arena.finders.grids.columns import Row
from tickscope.arena.finders.open_lists.figures import Figure, Figures
from tickscope.arena.finders.open_lists.search import Search

EPSILON = 1e-9
_WEIGHTS = (2, 1.5, 3, 1.1, 1.2, 1.25, 2.5, 4, 5, 10, 0.5)
_MAX_RIVAL_WEIGHT = 3  # With a heavier h, nearly any greedy search would pass for an A*.
_HIGHEST_FIRST = ", highest first"

Pairs = Sequence[tuple[Row, Row]]
"""In each, the first comes no later than the second."""


@dataclass(frozen=True)
class Key:
    figure: Figure
    sign: int = 1  # It is -1 if the highest is taken first.

    @property
    def name(self) -> str:
        return self.figure.name + _HIGHEST_FIRST * (self.sign < 0)

    @property
    def has_target(self) -> bool:
        return any(each.target for each in (self.figure, *self.figure.terms))

    @property
    def is_stored(self) -> bool:
        return not (self.figure.terms or self.figure.target)

    def of(self, row: Row) -> float:
        return self.sign * (self.figure.of(row) or 0)

    def support(self, pairs: Pairs, tolerance: float = 0) -> int | None:
        """How many pairs it puts in their order, or None if it puts too many out of it."""
        allowed, right, wrong, value_of = tolerance * len(pairs), 0, 0, self.figure.of
        for first, second in pairs:
            before, after = value_of(first), value_of(second)
            if before is None or after is None:
                continue
            gap = self.sign * (after - before)
            if gap > EPSILON:
                right += 1
            elif gap < -EPSILON:
                wrong += 1
                if wrong > allowed:
                    return None
        return right if 3 * wrong <= right else None


class Keys:
    """A key that the agent does not store must explain every take, and do so when no simpler one does."""

    def __init__(self, search: Search, figures: Figures) -> None:
        self._search, self._figures = search, figures

    @property
    def plain(self) -> list[Key]:
        """Those that are worth offering, though they do not fit."""
        return [*map(Key, self._figures.held), *self._sums(self._estimates, (1,))]

    def named(self, name: str) -> Key | None:
        figure = self._figures.named(name.removesuffix(_HIGHEST_FIRST))
        return Key(figure, -1 if name.endswith(_HIGHEST_FIRST) else 1) if figure else None

    def fitting(
        self, pairs: Pairs, tells: Callable[[Key], bool] = bool, tolerance: float = 0
    ) -> list[Key]:
        """Those of the simplest kind that has any. After a stored figure come the sums that have it."""
        for keys in self._kinds():
            if fitting := [key for key in keys if self._fits(key, pairs) and tells(key)]:
                best = fitting[0].figure
                weights = [1, *(each for each in _WEIGHTS if 1 < each <= _MAX_RIVAL_WEIGHT)]
                sums = self._sums([best] if best in self._estimates else [], weights)
                return fitting + [key for key in sums if self._fits(key, pairs)]
        # A stored figure may have been changed since its entry was taken.
        return [key for key in self._stored if key.support(pairs, tolerance) and tells(key)]

    def best(self, fitting: Sequence[Key], pairs: Pairs) -> tuple[Key | None, bool]:
        """And whether that is sure. Between rivals that are not stored, none is chosen."""
        if not fitting:
            return None, True
        best, *others = fitting
        if self._figures.is_total(best.figure):
            return best, True
        rivals = [key for key in others if self._differ(key, best)]
        if not best.is_stored:
            return (None, False) if rivals else (best, True)
        if any(key.figure.terms[0].is_named_as_cost for key in rivals if key.figure.terms):
            return None, False  # An A* that meets no obstacle takes what a greedy search would.
        support = best.support(pairs, 1) or 0
        return best, not any(
            key.figure.terms or (key.support(pairs, 1) or 0) >= support for key in rivals
        )

    def _differ(self, first: Key, second: Key) -> bool:
        return any(first.figure.of(row) != second.figure.of(row) for row in self._search.rows)

    def _fits(self, key: Key, pairs: Pairs) -> bool:
        support = key.support(pairs)
        if support is None:
            return False
        if not all(map(self._varies, key.figure.terms)):
            return False
        # On an open field all of an A*'s entries may have the same f.
        is_sum = bool(pairs and key.figure.terms) and not key.has_target
        return support > 0 or (key.sign > 0 and (is_sum or self._figures.is_total(key.figure)))

    def _varies(self, figure: Figure) -> bool:
        known = (value for row in self._search.rows if (value := figure.of(row)) is not None)
        first = next(known, None)
        return any(value != first for value in known)

    def _kinds(self) -> Iterator[list[Key]]:
        """The simplest first."""
        figures, estimates = self._figures, self._estimates
        yield [Key(each) for each in figures.held if figures.is_total(each)]
        yield self._stored
        sums = self._sums(estimates, (1,))
        yield sums
        others = [Key(first.plus(second)) for first, second in combinations(estimates[:6], 2)]
        yield others + [Key(key.figure, -1) for key in (*sums, *others)]
        yield self._sums(estimates, _WEIGHTS)
        for distances in figures.distances_by_likelihood:
            yield list(map(Key, distances)) + self._sums(distances, (1,))
            yield self._sums(distances, _WEIGHTS)

    @cached_property
    def _stored(self) -> list[Key]:
        singles = sorted(self._figures.held, key=lambda each: each in self._costs)
        lowest_first = map(Key, (*singles, self._figures.depth))
        return [*lowest_first, *(Key(each, -1) for each in singles)]

    def _sums(self, estimates: Sequence[Figure], weights: Sequence[float]) -> list[Key]:
        return [
            Key(cost.plus(each.times(weight)))
            for weight in weights
            for cost in self._costs[:3]
            for each in estimates
        ]

    @cached_property
    def _costs(self) -> list[Figure]:
        """The length of a path counts only if the agent holds that path, or no cost."""
        figures = self._figures
        held = [each for each in figures.held if figures.growth(each) >= 0.5]
        has_depth = figures.is_depth_of_its_own and (figures.is_depth_held or not held)
        return held + [figures.depth] * has_depth

    @cached_property
    def _estimates(self) -> list[Figure]:
        figures = self._figures
        return [
            each
            for each in figures.held
            if each not in self._costs
            and not figures.is_total(each)
            and not figures.never_falls(each)
            and not figures.goes_by_depth(each)
        ]
