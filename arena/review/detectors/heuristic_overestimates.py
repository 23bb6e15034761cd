"""`heuristic-overestimates`: an A*'s h is above what its own route then costs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tickscope.agents.views import Cell
from tickscope.arena.evidence.models import Figure, ShownOpenList
from tickscope.arena.finders.open_lists.log import SearchLog, Take
from tickscope.arena.review.detectors.detector import Observation, Subject
from tickscope.arena.review.models import Finding
from tickscope.arena.review.open_lists import open_list_in, step_of_take
from tickscope.engine import Category, Outcome

_TOLERATED = 1.5  # Times the cost. Up to here it may be a weight that settles ties or saves time.
_TOLERATED_IF_FLEETING = 2.5  # A target that comes to meet the avatar halves the cost.
_LEAST_PLACES = 2  # Of one route.
_TELLING_STEPS = 4  # On a shorter route even a squared distance may stay within what is tolerated.
_LEAST_DECISIONS = 0.5  # The share of the routes that must show it.
_LEAST_IF_SEVERAL = 1 / 3  # To different goals. A detour hides an h that is too high.

_CAUSE = (
    "h is in pixels while g counts steps, or it is squared or multiplied, or it adds up distances "
    "that one walk covers together. A* may then return a longer route than it need."
)


class Place(NamedTuple):
    """An entry on a route."""

    cell: Cell
    g: float
    h: float
    take: int  # Its index among the takes.


@dataclass(frozen=True)
class Excess:
    cell: Cell
    h: float
    end: Place
    cost: float  # From the cell to the end.
    step: int | None


@dataclass(frozen=True)
class Route:
    view: str
    excess: Excess | None  # The clearest on it.


class HeuristicOverestimates:
    def observe(self, subject: Subject) -> Route | None:
        view = open_list_in(subject.evidence)
        log = _log_of_a_star(view, subject) if view else None
        if view is None or log is None:
            return None
        route, is_read = _best_route(log.takes), log is subject.search_log
        steps = [after.g - before.g for before, after in pairwise(route)]
        if len(steps) < _LEAST_PLACES:
            return None
        end, target = route[-1], view.target or log.target
        is_at_goal = end.h <= route[-2].h - end.h  # Or one more such step from it.
        if not (is_at_goal or target):
            return None

        is_fixed = (is_read and log.target) or _stays_put(target or end.cell, subject)
        tolerated = _TOLERATED if is_fixed else _TOLERATED_IF_FLEETING
        too_high = []
        for place in route[:-1]:
            # A plain distance is left alone, though a portal or a shot may beat it.
            cells = max(
                _manhattan(place.cell, end.cell), _manhattan(place.cell, target or end.cell) - end.h
            )
            cost = max(end.g - place.g, cells * min(steps))
            if place.h - end.h > tolerated * cost + min(steps) / 2:
                too_high.append(place)
        if _is_plain_distance(route[:-1], subject):
            return Route(view.id, None)
        if len(too_high) < _LEAST_PLACES:
            is_telling = len(steps) >= _TELLING_STEPS and not too_high
            return Route(view.id, None) if is_telling or not is_fixed else None
        worst = max(too_high, key=lambda place: place.h + place.g)
        step = None
        if is_read:
            step = step_of_take(worst.take, log, subject.evidence, subject.steps)
        return Route(view.id, Excess(worst.cell, worst.h, end, end.g - worst.g, step))

    def conclude(self, observations: Sequence[Observation[Route]]) -> Iterator[Finding]:
        faulty = [(each, each.seen.excess) for each in observations if each.seen.excess]
        goals = {excess.end.cell for _, excess in faulty if excess.end.h == 0}
        share = _LEAST_IF_SEVERAL if len(goals) > 1 else _LEAST_DECISIONS
        if not faulty or len(faulty) < share * len(observations):
            return
        shown, excess = min(faulty, key=lambda each: each[1].end.h > 0)
        figures = {"h": excess.h, "cost": excess.cost, "h_at_end": excess.end.h}
        yield Finding(
            kind="heuristic-overestimates",
            text=_text(excess),
            cause=_CAUSE,
            sureness=0.6 + 0.3 * len(faulty) / len(observations),
            tick=shown.tick,
            preparing=shown.preparing,
            step=excess.step,
            view=shown.seen.view,
            figures={name: round(figure, 3) for name, figure in figures.items()},
        )


def _text(excess: Excess) -> str:
    start, end, cost = _name(excess.cell), excess.end, f"{excess.cost:.4g}"
    if end.h == 0:
        return (
            f"At {start} h is {excess.h:.4g}, but the search's own route from there to its goal "
            f"costs only {cost}."
        )
    return (
        f"From {start} to {_name(end.cell)} h falls from {excess.h:.4g} to {end.h:.4g}, but the "
        f"search's own route between them costs only {cost}."
    )


def _name(cell: Cell) -> str:
    return f"({cell[0]:g}, {cell[1]:g})"


def _manhattan(one: Cell, other: Cell) -> float:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _is_plain_distance(places: Sequence[Place], subject: Subject) -> bool:
    """To some sprite. The search may then have come upon another that does as well."""
    return any(
        all(math.isclose(place.h, _manhattan(place.cell, sprite.cell)) for place in places)
        for sprite in subject.state.sprites()
    )


def _stays_put(cell: Cell, subject: Subject) -> bool:
    """Whether a target in that cell does. A floor that is everywhere is no target."""
    state = subject.state
    return not subject.decision.calls or any(
        each.category in (Category.STATIC, Category.RESOURCE, Category.PORTAL)
        and state.count(each.itype) < state.width * state.height / 4
        for each in state.at(round(cell[0]), round(cell[1]))
    )


def _log_of_a_star(view: ShownOpenList, subject: Subject) -> SearchLog | None:
    """An agent's own view may say that it is greedy, or that it weights an h that is sound."""
    is_own = not subject.evidence.was_found(view.id)
    if is_own and not _is_sum(view):
        return None
    if subject.search_log and subject.search_log.is_a_star:
        return subject.search_log
    return _log_of(view) if is_own and view.totals.get("open") else None


def _is_sum(view: ShownOpenList) -> bool:
    figures = (
        map(_finite, (each.f, each.g, each.h)) for each in view.entries if each.status == "open"
    )
    return all(
        f is not None and g is not None and h is not None and math.isclose(f, g + h, rel_tol=1e-3)
        for f, g, h in figures
    )


def _finite(figure: Figure) -> float | None:
    return None if isinstance(figure, str) else figure


def _log_of(view: ShownOpenList) -> SearchLog:
    """Of the entries that a view lists, which may have the expanded ones too."""
    entries = {tuple(each.path): each for each in view.entries if each.path is not None}
    indexes = {path: index for index, path in enumerate(entries)}
    takes = [
        Take(
            each.cell,
            _finite(each.g),
            _finite(each.h),
            path,
            indexes.get(path[:-1]) if path else None,
        )
        for path, each in entries.items()
    ]
    return SearchLog(takes, len(takes), view.target, is_a_star=True)


def _best_route(takes: Sequence[Take]) -> list[Place]:
    """To the entry with the least h, from as far back as g rises. Below 0 they are rewards, not costs."""
    places = {
        index: Place(take.cell, take.g, take.h, index)
        for index, take in enumerate(takes)
        if take.cell and take.g is not None and take.h is not None
        if take.outcome is not Outcome.LOSS
    }
    if not places or any(min(place.g, place.h) < 0 for place in places.values()):
        return []
    route = [min(places.values(), key=lambda place: place.h)]
    while (parent := takes[route[-1].take].parent) is not None:
        if parent not in places or places[parent].g >= route[-1].g:
            break
        route.append(places[parent])
    return route[::-1]
