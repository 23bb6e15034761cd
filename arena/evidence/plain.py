"""Making whatever an agent reports fit for JSON, and of bounded size."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import Any

from tickscope.engine import Action

Json = dict[str, Any]

MAX_TEXT = 300
MAX_PATH = 500


def figure(number: float | None) -> float | str | None:
    """JSON has no NaN or infinity, so those travel as text that JavaScript's Number reads."""
    if number is None:
        return None
    number = float(number)
    if math.isfinite(number):
        return round(number, 6) if abs(number) > 1e-3 else number
    if math.isnan(number):
        return "NaN"
    return "Infinity" if number > 0 else "-Infinity"


def text(value: object) -> str:
    return str(value)[:MAX_TEXT].encode(errors="replace").decode()


def path(actions: Iterable[Action]) -> list[Action]:
    return [
        action if type(action) is Action else Action(action) for action in islice(actions, MAX_PATH)
    ]


def cell(place: Iterable[float] | None) -> list[float] | None:
    if place is None:
        return None
    column, row = place
    return [round(float(column), 2), round(float(row), 2)] if math.isfinite(column + row) else None


def cells(places: Iterable[Iterable[float]], limit: int) -> list[list[float]]:
    return [found for found in map(cell, islice(places, limit)) if found]
