"""An experiment's rows as a data frame, and the ways in which the report slices it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from tickscope.agents import Limit
from tickscope.arena.experiments.plan import Plan
from tickscope.arena.experiments.rows import Row

MEETING = ["game", "level", "seed"]  # What the agents have in common.


class Results:
    def __init__(self, plan: Plan, rows: Sequence[Row]) -> None:
        self.plan = plan
        self.rows = rows
        frame = pd.DataFrame([row.model_dump() for row in rows], columns=list(Row.model_fields))
        self.frame = frame.assign(win=(frame["outcome"] == "win").astype(int))

        # Those that have played so far, in the plan's order.
        agents, games = set(frame["agent"]), set(frame["game"])
        self.entrants = [entrant for entrant in plan.entrants if entrant.name in agents]
        self.agents = [entrant.name for entrant in self.entrants]
        self.games = [game.name for game in plan.games if game.name in games]
        self.is_timed = any(Limit.parse(each.budget).unit == "ms" for each in self.entrants)
        self.has_late_moves = any(row.late for row in rows)

    def of(self, agent: str) -> pd.DataFrame:
        return self.frame[self.frame["agent"] == agent]

    @cached_property
    def passes(self) -> pd.DataFrame:
        """Each agent's mean win, score and ticks in each whole pass: one seed on every level."""
        groups = self.frame.groupby(["agent", "seed"])
        means = groups[["win", "score", "ticks"]].mean()
        return means[groups.size() == len(self.plan.boards)].reset_index()

    def passes_of(self, agent: str) -> pd.DataFrame:
        return self.passes[self.passes["agent"] == agent]

    def differences(self, agent: str, other: str) -> pd.DataFrame:
        """One agent's win and score less the other's, wherever both have played."""
        ours, theirs = (
            self.of(each).set_index(MEETING)[["win", "score"]] for each in (agent, other)
        )
        return (ours - theirs).dropna().reset_index()

    @property
    def alarm(self) -> str:
        """What a reader must know before any figure: that some runs were not played out."""
        failed = [row for row in self.rows if row.status != "finished"]
        if not failed:
            return ""
        statuses = Counter(row.status for row in failed)
        how = ", ".join(f"{number:,} {status}" for status, number in statuses.items())
        agents = ", ".join(dict.fromkeys(row.agent for row in failed))
        return (
            f"{len(failed):,} of {counted(len(self.rows), 'run')} failed ({how}). "
            f"The figures count each as a loss for its agent: {agents}."
        )

    @property
    def progress(self) -> str:
        plan = self.plan
        design = " × ".join(
            [
                counted(len(plan.entrants), "agent"),
                f"{counted(len(plan.boards), 'level')} of {counted(len(plan.games), 'game')}",
                counted(len(plan.seeds), "seed"),
            ]
        )
        budgets = ", ".join(dict.fromkeys(entrant.budget for entrant in plan.entrants))
        if len(self.rows) < plan.size:
            return f"Unfinished: {len(self.rows):,} of {plan.size:,} runs. {design}, at {budgets}."
        return f"{counted(plan.size, 'run')}: {design}, at {budgets}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
