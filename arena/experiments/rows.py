"""What is kept of a game: a row of results.csv, and the decisions that make it repeatable."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from tickscope.agents.budget import Counts
from tickscope.arena.game_loop import Turn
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

    @property
    def has_crashed(self) -> bool:
        """Or hung. Unlike a disqualification, that says nothing of how well the agent plays."""
        return self.status in ("crashed", "hung")

    def cells(self) -> list[str]:
        return [as_text(cell) if isinstance(cell, str) else str(cell) for _, cell in self]


class Entry(NamedTuple):
    """One decision. The first of a game is the preparation, which has no action."""

    action: int | None
    counts: Counts
    calls: int
    milliseconds: float
    overran: bool
    late: bool  # If so, NIL was played in place of the action.

    @classmethod
    def of(cls, turn: Turn) -> "Entry":
        decision = turn.decision
        return cls(
            None if decision.action is None else int(decision.action),
            decision.counts,
            decision.calls,
            round(decision.milliseconds, 1),
            decision.overran,
            turn.verdict.late,
        )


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
