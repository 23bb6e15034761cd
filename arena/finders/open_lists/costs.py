"""Which of an entry's figures are its g and its h."""

from collections.abc import Sequence
from functools import cached_property

from tickscope.agents.views import Cell
from tickscope.arena.finders.accessors import is_close
from tickscope.arena.finders.grids.columns import Row
from tickscope.arena.finders.open_lists.figures import Figure, Figures
from tickscope.arena.finders.open_lists.keys import Key
from tickscope.arena.finders.open_lists.paths import Paths
from tickscope.arena.finders.open_lists.search import Search

_G_KEY, _H_KEY = "open_list.g", "open_list.h"
_REST = "f - g"


class Costs:
    def __init__(self, search: Search, paths: Paths, figures: Figures, key: Key | None) -> None:
        self._search, self._paths, self._figures = search, paths, figures
        self.f = key.figure if key else None
        self._is_lowest_first = key is not None and key.sign > 0
        self._terms = self._terms_of_f()
        choices = {each.name: each for each in (*figures.held, figures.depth, *self._terms)}
        for role in (_G_KEY, _H_KEY):
            if given := figures.named(search.clues.given.get(role, "")):
                choices.setdefault(given.name, given)
        scores = {name: self._fit_as_g(each) for name, each in choices.items()}
        self.g_role = search.choose(_G_KEY, "g", self._distinct(_G_KEY, scores, choices))
        self.g = choices.get(self.g_role.chosen)
        if self.f and self.g:
            choices[_REST] = Figure(_REST, self._rest)
        if self.f:
            choices.setdefault(self.f.name, self.f)
        scores = {name: self._fit_as_h(each) for name, each in choices.items()}
        self.h_role = search.choose(_H_KEY, "h", self._distinct(_H_KEY, scores, choices))
        self.h = choices.get(self.h_role.chosen)

    @property
    def is_h_the_rest(self) -> bool:
        """Whether h is only what is left of f without g."""
        return self.h is not None and self.h.name == _REST

    def of(self, row: Row) -> tuple[float | None, float | None, float | None]:
        f, g, h = (figure.of(row) if figure else None for figure in (self.f, self.g, self.h))
        if self.g and self.g.is_beside and self.f and not self.f.terms and f is not None:
            # An entry that is out of date keeps its f, but its cell has a better g by now.
            if self.h and self.h.name == _REST and h is not None:
                g = f - h
            elif self._is_f_the_cost:
                g = f
        return f, g, h

    @cached_property
    def target(self) -> Cell | None:
        if self.h is None or self.h.target:
            return self.h.target if self.h else None
        distance = self._figures.as_distance(self.h, self._search.rows)
        return distance.target if distance else None

    def _rest(self, row: Row) -> float | None:
        assert self.f
        assert self.g
        f, g, cell = self.f.of(row), self.g.of(row), self._search.cell(row)
        if f is None or g is None:
            return None
        return (min(f, self._least_f.get(cell, f)) if self.g.is_beside else f) - g

    @cached_property
    def _least_f(self) -> dict[Cell | None, float]:
        """That of the entry which a map of costs agrees with. Its key may hold more than the cell."""
        search, least = self._search, dict[Cell | None, float]()
        assert self.f
        assert self.g
        costs: dict[Cell | None, set[float | None]] = {}
        for row in (*search.all_taken, *search.frontier.waiting):
            if (f := self.f.of(row)) is not None:
                cell = search.cell(row)
                least[cell] = min(f, least.get(cell, f))
                costs.setdefault(cell, set()).add(self.g.of(row))
        return {cell: f for cell, f in least.items() if len(costs[cell]) == 1}

    @cached_property
    def _is_f_the_cost(self) -> bool:
        return not any(map(self._rest, self._search.rows))

    def _terms_of_f(self) -> tuple[Figure, ...]:
        """Two figures that make up f, the second perhaps weighted. The first is the more like a cost."""
        f, figures = self.f, self._figures
        if f is None:
            return ()
        held = [each for each in figures.held if each is not f]
        rows = self._search.sample
        sums = (
            (first, second)
            for first in (*held, figures.depth)
            for second in held
            if first is not second and _is_sum(f, first, second, rows)
        )
        pairs = [f.terms, f.terms[::-1]] if f.terms else list(sums)
        terms = max(pairs, key=self._fit_as_first_term, default=())
        # An h is shown as it is stored, without the weight that f gives it.
        return tuple(each if each.target else each.unweighted or each for each in terms)

    def _fit_as_first_term(self, terms: tuple[Figure, ...]) -> tuple[float, bool]:
        growth = self._figures.growth(terms[0])
        return growth * (growth >= 0.5), self._figures.goes_by_depth(terms[0])

    def _fit_as_g(self, figure: Figure) -> float:
        figures, rows = self._figures, self._search.rows
        if self._terms and (figure is self._terms[0] or figure is self._terms[1]):
            is_clear = figures.growth(self._terms[0]) >= 0.5 or figures.goes_by_depth(
                self._terms[0]
            )
            return 1.5 if figure is self._terms[0] else 1.45 * (not is_clear)
        if figure is figures.depth:
            if figure.of(rows[-1]) is None:
                return 0
            return 0.55 if self._paths.is_in_entry or self._is_in_f(figure) else 0.3
        growth = figures.growth(figure)
        if growth < 0.5 and self._is_cost_of_a_step(figure):
            return 0.56
        if growth < 0.5:
            return growth
        if self._search.frontier.style == "recursion" and figure in figures.held:
            return growth - 0.11 * min(2, figures.held.index(figure))  # Its arguments come first.
        return growth + 0.3 * self._is_in_f(figure) - 0.01 * figure.is_beside

    def _is_in_f(self, cost: Figure) -> bool:
        if self.f is None or self.f is cost:
            return self.f is cost
        return bool(self._figures.as_distance(_minus(self.f, cost), self._search.rows))

    def _is_cost_of_a_step(self, figure: Figure) -> bool:
        """A faulty g may fail to add up. Only its name tells that from a flag or a direction."""
        values = list(map(figure.of, self._search.rows))
        is_flat = len(set(values)) <= max(3, len(values) / 4) and all(
            each is not None and each >= 0 for each in values
        )
        return is_flat and figure.is_named_as_cost and figure is not self.f

    def _fit_as_h(self, figure: Figure) -> float:
        f, g, figures, rows = self.f, self.g, self._figures, self._search.rows
        if figure is g or figure is figures.depth:
            return 0
        if self._terms:
            return 1.5 * any(figure is term for term in self._terms)
        is_rest = figure.name == _REST
        if is_rest and (f is g or self._is_f_the_cost):
            return 0
        if is_rest and f in figures.held and figures.as_distance(f, rows):
            return 0  # The search is greedy.
        if figure.target or figures.as_distance(figure, rows):
            return 1.2
        if f is None and g and self._runs_out_at_the_goal(figure):
            return 0.6
        if not self._is_lowest_first or f is None or f is g or not (is_rest or figure is f):
            return 0.1
        if g is None:
            return 0.3 if self._may_hold_a_cost(f) else 0.6
        # Either f is g + h, or the search is greedy. An h changes less from one step to the next.
        if is_rest and figures.never_falls(f):
            return 1.1
        return 0.6 + 0.3 / (1 + self._roughness(figure)) + 0.01 * is_rest

    def _runs_out_at_the_goal(self, figure: Figure) -> bool:
        """As any estimate does, such as that to the nearest of several targets. Fuel never rises."""
        values = list(map(figure.of, self._search.taken))
        if len(values) < 3 or values[-1] != 0 or not all(each and each > 0 for each in values[:-1]):
            return False
        changes = self._changes(figure)
        return min(changes, default=0) < 0 < max(changes, default=0)

    def _may_hold_a_cost(self, f: Figure) -> bool:
        """An estimate falls on the way to the target. With g in it, it does not."""
        falls = self._changes(f)
        return not falls or sum(change < 0 for change in falls) < 0.1 * len(falls)

    def _roughness(self, figure: Figure) -> float:
        return max(map(abs, self._changes(figure)), default=0)

    def _changes(self, figure: Figure) -> list[float]:
        taken = self._search.taken
        pairs = [(figure.of(taken[at]), figure.of(row)) for row, at in self._paths.parents.items()]
        return [
            after - before for before, after in pairs if before is not None and after is not None
        ]

    def _distinct(
        self, role: str, scores: dict[str, float], choices: dict[str, Figure]
    ) -> dict[str, float]:
        """Of figures that are equal in every entry, or that no entry has, one at most is offered."""
        rows, given = self._search.rows, self._search.clues.given.get(role)
        seen: set[tuple[float | None, ...]] = {(None,) * len(rows)}
        distinct = {}
        for name in sorted(scores, key=lambda name: -scores[name]):
            values = tuple(map(choices[name].of, rows))
            if values not in seen or name == given:
                distinct[name] = scores[name]
            seen.add(values)
        return distinct


def _minus(first: Figure, second: Figure) -> Figure:
    return first.plus(second.times(-1))


def _is_sum(total: Figure, first: Figure, second: Figure, rows: Sequence[Row]) -> bool:
    """Of the first and a multiple of the second."""
    rests = [(_minus(total, first).of(row), second.of(row)) for row in rows]
    known = [(rest, part) for rest, part in rests if rest is not None and part is not None]
    weight = next((rest / part for rest, part in known if part), 0)
    is_plausible = weight == 1 or (weight > 0 and len({part for _, part in known}) > 2)
    is_plausible = is_plausible and (len(rows) == 1 or any(map(first.of, rows)))
    return is_plausible and all(is_close(rest, weight * part) for rest, part in known)
