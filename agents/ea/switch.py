"""Blank & Sander's heuristic switch: rules that rank equally fit plans, and a bandit among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log, sqrt
from random import Random

from tickscope.agents.views import Cell, Table
from tickscope.engine import Category, State

# Each aims at the first or the second type of sprite in a category, whatever that may be.
_AIMS = {
    "portal": (Category.PORTAL, 0),
    "npc": (Category.NPC, 0),
    "second-portal": (Category.PORTAL, 1),
}
MODES = ("random", *_AIMS)

JUMP = 2  # Cells. A longer step is taken for a trip through a portal,
JUMP_VALUE = 10  # which is worth more than any closeness.


class TieBreak:
    """One mode, for one tick. Where the game lacks what the mode aims at, it draws lots."""

    def __init__(self, mode: str, start: State) -> None:
        self.mode = mode
        self.origin = (start.avatar.x / start.block_size, start.avatar.y / start.block_size)
        self.itype: int | None = None
        self.reason = "a random one"
        if mode in _AIMS:
            category, rank = _AIMS[mode]
            types = sorted({(each.itype, each.type) for each in start.sprites(category=category)})
            if rank < len(types):
                self.itype, name = types[rank]
                self.reason = f"the best aimed at the {name}"

    def rate(self, route: Sequence[Cell], end: State, rng: Random) -> float:
        if self.itype is None:
            return rng.random()
        if self.mode == "portal" and _has_jump([self.origin, *route]):
            return JUMP_VALUE
        avatar, aim = end.avatar, end.nearest(self.itype)
        if aim is None:
            return 0
        cells = (abs(aim.x - avatar.x) + abs(aim.y - avatar.y)) / end.block_size
        return 1 - cells / (end.width + end.height)


def _has_jump(route: Sequence[Cell]) -> bool:
    for (column, row), (next_column, next_row) in pairwise(route):
        if abs(next_column - column) + abs(next_row - row) > JUMP:
            return True
    return False


@dataclass
class Arm:
    turns: int = 0
    ticks: int = 0
    total: float = 0

    @property
    def mean(self) -> float:
        return self.total / self.ticks if self.ticks else 0


class HeuristicSwitch:
    """Gives each mode a turn of some ticks, and from then on picks by UCB."""

    def __init__(self, ticks_a_turn: int) -> None:
        self.ticks_a_turn = ticks_a_turn
        self.arms = {mode: Arm() for mode in MODES}
        self.mode = MODES[0]
        self.ticks_left = 0

    def mode_for_tick(self) -> str:
        if not self.ticks_left:
            self.mode = max(MODES, key=self.ucb)
            self.arms[self.mode].turns += 1
            self.ticks_left = self.ticks_a_turn
        return self.mode

    def credit(self, fitness: float) -> None:
        """End a tick: the fitness of the plan that was played goes to the mode in charge."""
        arm = self.arms[self.mode]
        arm.ticks += 1
        arm.total += fitness
        self.ticks_left -= 1

    def ucb(self, mode: str) -> float:
        arm = self.arms[mode]
        if not arm.turns:
            return inf
        all_turns = sum(each.turns for each in self.arms.values())
        return arm.mean + sqrt(2 * log(all_turns) / arm.turns)

    def table(self) -> Table:
        rows = [
            (mode, mode == self.mode, arm.turns, arm.mean, self.ucb(mode))
            for mode, arm in self.arms.items()
        ]
        columns = ["Ties go by", "In charge", "Turns", "Mean fitness", "UCB"]
        return Table("Heuristic switch", columns, rows, f"Ticks left in turn: {self.ticks_left}.")
