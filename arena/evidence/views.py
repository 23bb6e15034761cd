"""Open lists, populations, tables and marks: from the agent's view to the one that is shown."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from numbers import Real

from tickscope.agents.views import Individual, Marks, OpenEntry, OpenList, Population, Table
from tickscope.arena.evidence import models, plain
from tickscope.arena.evidence.futures import Futures
from tickscope.arena.evidence.omissions import Omissions
from tickscope.engine import Action, State

_MAX_CELLS = 5000
_MAX_LABEL = 20
_MAX_LISTED_STEPS = 200_000  # Of all an open list's paths. Long ones leave room for fewer rows.
_MAX_LINES = 100
_MAX_HISTORY = 200
_MAX_COLUMNS = 20


def route_of_plan(plan: list[Action], futures: Futures, omissions: Omissions) -> list[models.Cell]:
    route = futures.route(plan)
    if len(route) < len(plan):
        omissions.add(
            f"The plan has {len(plan):,} steps. In the future that is drawn, "
            f"the game ends after {len(route):,}."
        )
    return route


def show_open_list(
    view: OpenList, futures: Futures, omissions: Omissions, max_rows: int
) -> models.ShownOpenList:
    longest = max((len(entry.path or ()) for entry in view.entries), default=0)
    max_rows = min(max_rows, _MAX_LISTED_STEPS // max(1, min(longest, plain.MAX_PATH)))
    waiting = [entry for entry in view.entries if entry.status == "open"]
    others = [entry for entry in view.entries if entry.status != "open"]
    shown = waiting[: max(max_rows // 2, max_rows - len(others))]
    shown += others[: max_rows - len(shown)]
    best = plain.path(view.best)
    totals = Counter(plain.text(entry.status) for entry in view.entries)
    if view.waiting:
        totals["open"] = int(view.waiting)
    simulated = futures if view.is_simulated else None
    route = route_of_plan(best, futures, omissions) if simulated else _steps(best, futures.state)
    return models.ShownOpenList(
        *plain.heading(view),
        entries=[_show_entry(entry, simulated, view) for entry in shown],
        totals=dict(totals),
        closed=plain.cells(omissions.first(view.closed, _MAX_CELLS, "closed cells")),
        target=plain.cell(view.target),
        best=best,
        route=route,
        taken=None if view.taken is None else int(view.taken),
        order=view.order if view.order in ("stored", "calls") else "taken",
        is_simulated=bool(view.is_simulated),
    )


def _steps(path: list[Action], state: State) -> list[models.Cell]:
    """On an agent's own grid each move is a step of one cell."""
    (column, row), cells = state.avatar.cell, list[models.Cell]()
    for action in path:
        column, row = column + action.step[0], row + action.step[1]
        cells.append((column, row))
    return cells


def _show_entry(entry: OpenEntry, futures: Futures | None, view: OpenList) -> models.ShownOpenEntry:
    path = None if entry.path is None else plain.path(entry.path)
    f, cell = entry.f, plain.cell(entry.cell)
    if f is None and view.is_f_the_sum and entry.g is not None and entry.h is not None:
        f = entry.g + entry.h
    if futures and path is not None:
        futures.keep(path)
        cell = cell or futures.end(path)
    return models.ShownOpenEntry(
        path=path,
        f=plain.figure(f),
        g=plain.figure(entry.g),
        h=plain.figure(entry.h),
        cell=cell,
        status=plain.text(entry.status),
        fresh=bool(entry.fresh),
    )


def show_population(view: Population, futures: Futures, limit: int) -> models.ShownPopulation:
    stride = len(view.history) // _MAX_HISTORY + 1
    history = list(enumerate(view.history, start=1))[::-stride][::-1]
    individuals = [_show_individual(each) for each in view.individuals[:limit]]
    for individual in individuals:
        individual.route = futures.route(individual.genes, is_plan=True)
    return models.ShownPopulation(
        *plain.heading(view),
        individuals=individuals,
        size=len(view.individuals),
        history=[(at, plain.figure(best), plain.figure(mean)) for at, (best, mean) in history],
    )


def _show_individual(individual: Individual) -> models.ShownIndividual:
    return models.ShownIndividual(
        genes=plain.path(individual.genes),
        fitness=plain.figure(individual.fitness),
        origin=plain.text(individual.origin),
        parents=[plain.path(parent) for parent in individual.parents[:2]],
        changed=[int(place) for place in individual.changed[: plain.MAX_PATH]],
        elite=bool(individual.elite),
        refused=bool(individual.refused),
        chosen=bool(individual.chosen),
        id=None if individual.id is None else int(individual.id),
        parent_ids=[int(each) for each in individual.parent_ids[:2]],
        birth=plain.text(individual.birth),
    )


def show_table(view: Table, omissions: Omissions, max_rows: int) -> models.ShownTable:
    rows = [
        [_table_cell(value) for value in islice(row, _MAX_COLUMNS)]
        for row in islice(view.rows, max_rows + 1)
    ]
    columns = list(
        map(plain.text, omissions.first(view.columns, _MAX_COLUMNS, "columns of a table"))
    )
    return models.ShownTable(*plain.heading(view), columns, rows[:max_rows], len(rows) > max_rows)


def _table_cell(value: object) -> models.TableCell:
    if isinstance(value, Action):
        return models.ActionCell(value)
    if value is None or isinstance(value, bool):
        return value
    return plain.figure(float(value)) if isinstance(value, Real) else plain.text(value)


def show_marks(view: Marks, omissions: Omissions) -> models.ShownMarks:
    cells = view.cells
    shades = cells.items() if isinstance(cells, Mapping) else ((cell, 1.0) for cell in cells)
    some_shades = omissions.first(shades, _MAX_CELLS, "marked cells")
    some_labels = omissions.first(view.labels.items(), _MAX_CELLS, "labels")
    some_lines = omissions.first(view.lines, _MAX_LINES, "lines")
    placed = ((plain.cell(cell), strength) for cell, strength in some_shades)
    labels = ((plain.cell(cell), label) for cell, label in some_labels)
    lines = (omissions.first(line, plain.MAX_PATH, "cells of a line") for line in some_lines)
    return models.ShownMarks(
        title=plain.text(view.title),
        tone=plain.text(view.tone),
        dots=bool(view.dots),
        cells=[(*cell, min(1.0, max(0.0, float(strength)))) for cell, strength in placed if cell],
        lines=[plain.cells(line) for line in lines],
        labels=[(*cell, plain.text(label, _MAX_LABEL)) for cell, label in labels if cell],
        scale=view.scale and (plain.figure(view.scale[0]), plain.figure(view.scale[1])),
    )
