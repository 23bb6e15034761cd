"""Open lists, populations, tables and marks: from the agent's view to the one that is shown."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from numbers import Real

from tickscope.agents.views import Individual, Marks, OpenEntry, OpenList, Population, Table
from tickscope.arena.evidence import models, plain
from tickscope.engine import Action, State

_MAX_CELLS = 5000
_MAX_INDIVIDUALS = 100
_MAX_ROUTES = 20
_MAX_LINES = 100
_MAX_HISTORY = 200
_MAX_COLUMNS = 20


def route_of(state: State, actions: list[Action]) -> list[models.Cell]:
    """Where a plan takes the avatar, in one sample of the future."""
    return plain.cells(state.clone().route(actions), plain.MAX_PATH)


def show_open_list(view: OpenList, state: State, max_rows: int) -> models.ShownOpenList:
    waiting = [entry for entry in view.entries if entry.status == "open"]
    others = [entry for entry in view.entries if entry.status != "open"]
    shown = waiting[: max(max_rows // 2, max_rows - len(others))]
    shown += others[: max_rows - len(shown)]
    best = plain.path(view.best)
    return models.ShownOpenList(
        *plain.heading(view),
        entries=[_show_entry(entry, state) for entry in shown],
        totals=dict(Counter(plain.text(entry.status) for entry in view.entries)),
        closed=plain.cells(view.closed, _MAX_CELLS),
        target=plain.cell(view.target),
        best=best,
        route=route_of(state, best),
    )


def _show_entry(entry: OpenEntry, state: State) -> models.ShownOpenEntry:
    path = plain.path(entry.path)
    return models.ShownOpenEntry(
        path=path,
        f=plain.figure(entry.g + entry.h if entry.f is None else entry.f),
        g=plain.figure(entry.g),
        h=plain.figure(entry.h),
        cell=plain.cell(entry.cell) or next(reversed(route_of(state, path)), None),
        status=plain.text(entry.status),
        fresh=bool(entry.fresh),
    )


def show_population(view: Population, state: State) -> models.ShownPopulation:
    stride = len(view.history) // _MAX_HISTORY + 1
    history = list(enumerate(view.history, start=1))[::-stride][::-1]
    individuals = [_show_individual(each) for each in view.individuals[:_MAX_INDIVIDUALS]]
    for individual in individuals[:_MAX_ROUTES]:
        individual.route = route_of(state, individual.genes)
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


def show_table(view: Table, max_rows: int) -> models.ShownTable:
    rows = [
        [_table_cell(value) for value in islice(row, _MAX_COLUMNS)]
        for row in islice(view.rows, max_rows + 1)
    ]
    columns = [plain.text(column) for column in view.columns[:_MAX_COLUMNS]]
    return models.ShownTable(*plain.heading(view), columns, rows[:max_rows], len(rows) > max_rows)


def _table_cell(value: object) -> models.TableCell:
    if isinstance(value, Action):
        return models.ActionCell(value)
    if value is None or isinstance(value, bool):
        return value
    return plain.figure(float(value)) if isinstance(value, Real) else plain.text(value)


def show_marks(view: Marks) -> models.ShownMarks:
    cells = view.cells
    shades = cells.items() if isinstance(cells, Mapping) else ((cell, 1.0) for cell in cells)
    placed = ((plain.cell(cell), strength) for cell, strength in islice(shades, _MAX_CELLS))
    labels = ((plain.cell(cell), label) for cell, label in islice(view.labels.items(), _MAX_CELLS))
    return models.ShownMarks(
        title=plain.text(view.title),
        tone=plain.text(view.tone),
        dots=bool(view.dots),
        cells=[(*cell, min(1.0, max(0.0, float(strength)))) for cell, strength in placed if cell],
        lines=[plain.cells(line, plain.MAX_PATH) for line in islice(view.lines, _MAX_LINES)],
        labels=[(*cell, plain.text(label)[:20]) for cell, label in labels if cell],
    )
