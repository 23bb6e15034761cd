"""Making whatever an agent reports fit for JSON, and of bounded size."""

import math
from collections.abc import Iterable
from itertools import islice

from tickscope.agents.views import OpenList, Population, Table, Tree
from tickscope.arena.evidence.models import Cell, Figure
from tickscope.engine import Action, limits

MAX_TEXT = 300
MAX_PATH = limits.MAX_PATH


def figure(number: float | None) -> Figure:
    if number is None:
        return None
    number = float(number)
    if math.isfinite(number):
        return round(number, 6) if abs(number) > 1e-3 else number
    if math.isnan(number):
        return "NaN"
    return "Infinity" if number > 0 else "-Infinity"


def text(value: object, limit: int = MAX_TEXT) -> str:
    words = str(value)
    return encodable(words if len(words) <= limit else words[: limit - 1] + "…")


def encodable(words: str) -> str:
    """Python's strings may hold halves of surrogate pairs, which UTF-8 cannot."""
    return words if words.isascii() else words.encode(errors="replace").decode()


def heading(view: Tree | OpenList | Population | Table) -> tuple[str, str, str]:
    """Its id, title and note. An agent tells its views apart by their titles."""
    return f"view:{text(view.title)}", text(view.title), text(view.note)


def action(given: int) -> Action:
    return given if type(given) is Action else Action(given)  # Calling an enum is slow.


def path(actions: Iterable[Action]) -> list[Action]:
    return list(map(action, islice(actions, MAX_PATH)))


def cell(place: Iterable[float] | None) -> Cell | None:
    if place is None:
        return None
    column, row = place
    return (round(float(column), 2), round(float(row), 2)) if math.isfinite(column + row) else None


def cells(places: Iterable[Iterable[float]]) -> list[Cell]:
    return [found for found in map(cell, places) if found]
