"""Blank & Sander's field tracker: how often the avatar has really been in each place."""

from collections import Counter
from math import sqrt

from tickscope.agents.views import Cell, Marks
from tickscope.engine import Action, State

Field = tuple[Cell, bool]
"""A position, and whether the avatar has just played USE there."""


def field_of(state: State) -> Field:
    avatar, size = state.avatar, state.block_size
    return (avatar.x / size, avatar.y / size), state.last_action is Action.USE


class FieldTracker:
    def __init__(self) -> None:
        self.visits: Counter[Field] = Counter()
        self.most_visits = 1

    def visit(self, state: State) -> None:
        field = field_of(state)
        self.visits[field] += 1
        self.most_visits = max(self.most_visits, self.visits[field])

    def novelty(self, state: State) -> float:
        """From 1 on a field never visited, down to 0 on the most visited one."""
        return sqrt(1 - self.visits[field_of(state)] / self.most_visits)

    def marks(self) -> Marks:
        by_cell: Counter[Cell] = Counter()
        for ((column, row), _), visits in self.visits.items():
            by_cell[round(column), round(row)] += visits
        most = max(by_cell.values(), default=1)
        shades = {cell: visits / most for cell, visits in by_cell.items()}
        return Marks("Fields visited", shades, labels=by_cell, tone="neutral")
