"""Measuring a game as it is played, with no probe on the agent."""

import math
import sys
from collections.abc import Iterator

from tickscope.agents.views import Numbers
from tickscope.arena.driver import Driver
from tickscope.arena.evidence import plain
from tickscope.arena.evidence.choice import views_of
from tickscope.arena.evidence.watchers import unheard
from tickscope.arena.failures import failure_of
from tickscope.arena.game_loop import Turn
from tickscope.arena.measuring.measures import Measures
from tickscope.engine import Action, Outcome, State

_MAX_NUMBERS = 50


class Meter:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._total = self._slowest = 0.0
        self._moves = 0
        driver.measure_memory()

    def add(self, turn: Turn) -> None:
        self._total += turn.decision.milliseconds
        self._slowest = max(self._slowest, turn.decision.milliseconds)
        if move := turn.move():
            self._moves += move.action is not Action.NIL

    def finish(self, end: State) -> Measures:
        memory = self._driver.peak_memory()  # Before explain() adds to it.
        numbers = _own_numbers(self._driver)
        expanded = _count_named("nodes expanded", numbers)
        largest = _count_named("largest open list", numbers)
        return Measures(
            total_ms=round(self._total, 2),
            slowest_ms=round(self._slowest, 2),
            memory_mb=round(memory / 2**20, 1),
            route_length=self._moves if end.outcome is Outcome.WIN else None,
            nodes_expanded=expanded,
            largest_open_list=largest,
            counted_by=None if expanded is None and largest is None else "agent",
            numbers=numbers,
        )


def _own_numbers(driver: Driver) -> dict[str, int | float]:
    """The game is over, so an exception is printed and changes nothing."""
    numbers: dict[str, int | float] = {}
    try:
        with driver.looking(), unheard():
            for name, number in _explained_numbers(driver):
                if math.isfinite(number) and len(numbers) < _MAX_NUMBERS:
                    numbers[name] = int(number) if number.is_integer() else number
    except (Exception, SystemExit) as error:
        print(f"explain() failed after the game. {failure_of(error).text}", file=sys.stderr)
    return numbers


def _explained_numbers(driver: Driver) -> Iterator[tuple[str, float]]:
    for view in views_of(driver.agent):
        if isinstance(view, Numbers):
            for name, value in view.values.items():
                yield " ".join(plain.text(name).split()), float(value)


def _count_named(wanted: str, numbers: dict[str, int | float]) -> int | None:
    for name, number in numbers.items():
        if name.lower().replace("_", " ") == wanted and isinstance(number, int):
            return number
    return None
