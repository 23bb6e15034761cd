"""Open lists, populations, tables and marks."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from numbers import Real

from tickscope.agents.views import Individual, Marks, OpenEntry, OpenList, Population, Table
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.plain import Json
from tickscope.engine import Action, State

_MAX_CELLS = 5000
_MAX_INDIVIDUALS = 100
_MAX_ROUTES = 20
_MAX_HISTORY = 200
_MAX_COLUMNS = 20


def route_json(state: State, actions: list[Action]) -> list[list[float]]:
    """Where a plan takes the avatar, in one sample of the future."""
    return plain.cells(state.clone().route(actions), plain.MAX_PATH)


def open_list_json(view: OpenList, state: State, max_rows: int) -> Json:
    waiting = [entry for entry in view.entries if entry.status == "open"]
    others = [entry for entry in view.entries if entry.status != "open"]
    shown = waiting[: max(max_rows // 2, max_rows - len(others))]
    shown += others[: max_rows - len(shown)]
    best = plain.path(view.best)
    return {
        "kind": "open_list",
        "title": plain.text(view.title),
        "note": plain.text(view.note),
        "entries": [_entry_json(entry, state) for entry in shown],
        "totals": Counter(plain.text(entry.status) for entry in view.entries),
        "closed": plain.cells(view.closed, _MAX_CELLS),
        "target": plain.cell(view.target),
        "best": best,
        "route": route_json(state, best),
    }


def _entry_json(entry: OpenEntry, state: State) -> Json:
    path = plain.path(entry.path)
    return {
        "path": path,
        "f": plain.figure(entry.g + entry.h if entry.f is None else entry.f),
        "g": plain.figure(entry.g),
        "h": plain.figure(entry.h),
        "cell": plain.cell(entry.cell) or next(reversed(route_json(state, path)), None),
        "status": plain.text(entry.status),
        "fresh": bool(entry.fresh),
    }


def population_json(view: Population, state: State) -> Json:
    stride = len(view.history) // _MAX_HISTORY + 1
    history = list(enumerate(view.history, start=1))[::-stride][::-1]
    individuals = [_individual_json(each) for each in view.individuals[:_MAX_INDIVIDUALS]]
    for individual in individuals[:_MAX_ROUTES]:
        individual["route"] = route_json(state, individual["genes"])
    return {
        "kind": "population",
        "title": plain.text(view.title),
        "note": plain.text(view.note),
        "individuals": individuals,
        "size": len(view.individuals),
        "history": [
            [number, plain.figure(best), plain.figure(mean)] for number, (best, mean) in history
        ],
    }


def _individual_json(individual: Individual) -> Json:
    return {
        "genes": plain.path(individual.genes),
        "fitness": plain.figure(individual.fitness),
        "origin": plain.text(individual.origin),
        "parents": [plain.path(parent) for parent in individual.parents[:2]],
        "changed": [int(place) for place in individual.changed[: plain.MAX_PATH]],
        "elite": bool(individual.elite),
        "refused": bool(individual.refused),
        "chosen": bool(individual.chosen),
    }


def table_json(view: Table, max_rows: int) -> Json:
    rows = [
        [_table_cell(value) for value in islice(row, _MAX_COLUMNS)]
        for row in islice(view.rows, max_rows + 1)
    ]
    return {
        "kind": "table",
        "title": plain.text(view.title),
        "note": plain.text(view.note),
        "columns": [plain.text(column) for column in view.columns[:_MAX_COLUMNS]],
        "rows": rows[:max_rows],
        "cut": len(rows) > max_rows,
    }


def _table_cell(value: object) -> object:
    if isinstance(value, Action):
        return {"action": value}
    if value is None or isinstance(value, bool):
        return value
    return plain.figure(float(value)) if isinstance(value, Real) else plain.text(value)


def marks_json(view: Marks) -> Json:
    shades = (
        view.cells.items()
        if isinstance(view.cells, Mapping)
        else ((cell, 1.0) for cell in view.cells)
    )
    placed = ((plain.cell(cell), strength) for cell, strength in islice(shades, _MAX_CELLS))
    labelled = (
        (plain.cell(cell), label) for cell, label in islice(view.labels.items(), _MAX_CELLS)
    )
    return {
        "title": plain.text(view.title),
        "tone": plain.text(view.tone),
        "dots": bool(view.dots),
        "cells": [
            [*cell, min(1.0, max(0.0, float(strength)))] for cell, strength in placed if cell
        ],
        "lines": [
            plain.cells(line, plain.MAX_PATH) for line in islice(view.lines, _MAX_ROUTES * 5)
        ],
        "labels": [[*cell, plain.text(label)[:20]] for cell, label in labelled if cell],
    }
