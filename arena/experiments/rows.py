"""What is kept of a game: a row of results.csv, and the decisions that make it repeatable."""

from typing import Literal, NamedTuple, Self, get_args

from pydantic import BaseModel

from tickscope.agents.budget import Counts
from tickscope.arena.driver import Decision
from tickscope.arena.game_loop import Turn
from tickscope.arena.lateness import Verdict
from tickscope.arena.measuring.measures import Measures
from tickscope.arena.moves import ForfeitKind
from tickscope.engine import Action

Status = Literal["finished", "gave up", "crashed", "hung", "disqualified"]
Result = Literal["win", "both win", "both lose", "loss"]
FAILURES: tuple[ForfeitKind, ...] = get_args(ForfeitKind)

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
    def has_failed(self) -> bool:
        return self.status in FAILURES

    @property
    def has_crashed(self) -> bool:
        """Or hung. Unlike a disqualification, that says nothing of how well the agent plays."""
        return self.status in ("crashed", "hung")

    @property
    def statuses(self) -> tuple[Status, ...]:
        """Of everyone in its game."""
        return (self.status,)

    def renumbered(self, row: int) -> Self:
        return self.model_copy(update={"row": row})

    def cells(self) -> list[str]:
        return [as_text(cell) if isinstance(cell, str) else str(cell) for _, cell in self]


class MatchRow(Row):
    """One seat's side of a game for two. An agent that fails forfeits the match."""

    match: int  # The row of player 0.
    seat: int
    opponent: str
    result: Result
    opponent_score: int
    opponent_status: Status

    @property
    def place(self) -> str:
        return f"{super().place}, as player {self.seat} against {self.opponent}"

    @property
    def statuses(self) -> tuple[Status, ...]:
        return (self.status, self.opponent_status)

    @property
    def opponent_forfeited(self) -> bool:
        return self.opponent_status in FAILURES

    def renumbered(self, row: int) -> Self:
        return self.model_copy(update={"row": row, "match": row - self.seat})


class _PackedTurn(NamedTuple):
    action: Action | None  # None for the preparation.
    counts: Counts
    calls: int
    milliseconds: float
    overran: bool
    late: bool
    gave_up: bool = False


class GameMeasures(BaseModel):
    """The part of a `GameFile` that is quick to read."""

    measures: Measures = Measures()


class GameFile(GameMeasures):
    """The turns of one row. The experiment has the rest of its recording: game, level, seed and agent."""

    decisions: list[_PackedTurn]  # The preparation, and then one a tick.
    traceback: str = ""

    @classmethod
    def of(cls, turns: list[Turn], traceback: str, measures: Measures) -> "GameFile":
        packed = []
        for turn in turns:
            made = turn.decision
            figures = (made.calls, round(made.milliseconds, 1), made.overran, turn.verdict.late)
            if not turn.verdict.disqualification:
                packed.append(_PackedTurn(made.action, made.counts, *figures, made.gave_up))
        return cls(decisions=packed, traceback=traceback, measures=measures)

    @property
    def turns(self) -> list[Turn]:
        turns = []
        for each in self.decisions:
            figures = (each.counts, each.calls, each.milliseconds, each.overran)
            decision = Decision(each.action, *figures, gave_up=each.gave_up)
            turns.append(Turn(decision, Verdict(each.late)))
        return turns


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip("' ").startswith(_FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
