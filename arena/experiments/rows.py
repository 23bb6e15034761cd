"""What is kept of a game: a row of results.csv, and the decisions that make it repeatable."""

from typing import Literal

from pydantic import BaseModel

from tickscope.arena.workers.whole_game import Entry
from tickscope.engine import Action

Status = Literal["finished", "crashed", "hung", "disqualified"]

_FORMULA_STARTS = ("=", "+", "-", "@")


class Row(BaseModel):
    """It holds no times, so that under a budget of calls it is the same on every machine."""

    row: int
    agent: str
    game: str
    level: int
    seed: int
    budget: str
    outcome: Literal["win", "loss"]  # A game that did not finish is a loss.
    score: int
    ticks: int
    calls: int
    overruns: int
    late: int
    status: Status
    problem: str

    @property
    def place(self) -> str:
        where = f"{self.game}, level {self.level}, seed {self.seed}, tick {self.ticks}"
        return f"{self.agent} in {where}"

    def cells(self) -> list[str]:
        return [as_text(cell) if isinstance(cell, str) else str(cell) for _, cell in self]


class Run(BaseModel):
    decisions: list[Entry]  # The preparation, and then one a tick.
    traceback: str = ""


def played_action(move: Entry) -> Action:
    return Action.NIL if move.late or move.action is None else Action(move.action)


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip("' ").startswith(_FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
