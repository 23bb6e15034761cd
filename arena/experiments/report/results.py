"""An experiment's rows as a data frame, and the ways in which the report slices it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import pandas as pd

from tickscope.agents import Limit
from tickscope.arena.experiments.experiment import Experiment
from tickscope.arena.experiments.report.tournament import Tournament
from tickscope.arena.experiments.rows import FAILURES, MatchRow, Row
from tickscope.arena.review.endings import Loss

PAIRING = ["game", "level", "seed"]  # What the agents have in common.


class Results:
    def __init__(
        self, experiment: Experiment, rows: Sequence[Row], losses: Mapping[int, Loss] | None = None
    ) -> None:
        self.experiment = experiment
        self.rows = rows
        self.losses = losses or {}  # By row.
        self.by_number = {row.row: row for row in rows}
        self.agent_numbers = {each.name: number for number, each in enumerate(experiment.configs)}
        self.game_numbers = {each.name: number for number, each in enumerate(experiment.games)}
        columns = list(MatchRow.model_fields)
        frame = pd.DataFrame([row.model_dump() for row in rows], columns=columns)
        won, ticks = frame["outcome"] == "win", frame["ticks"].astype(float)
        # A class is marked on its routes, and an early loss must not look like a short one.
        self.lengths_are_of_wins = bool(experiment.students)
        self.frame = frame.assign(
            win=won.astype(int),
            # Means pass over the gaps, so a run that was cut short is never a short one.
            length=ticks.where(
                won if self.lengths_are_of_wins else ~frame["status"].isin(FAILURES)
            ),
            ticks_to_win=ticks.where(won),
        )

        # Those that have played so far, in the experiment's order.
        agents, games = set(frame["agent"]), set(frame["game"])
        self.configs = [config for config in experiment.configs if config.name in agents]
        self.agents = [config.name for config in self.configs]
        self.games = [game.name for game in experiment.games if game.name in games]
        self.is_timed = any(Limit.parse(each.budget).unit == "ms" for each in self.configs)
        self.is_finished = len(rows) == experiment.size
        self.has_late_moves = any(row.late for row in rows)

    @cached_property
    def solo(self) -> "Results":
        """Of the games for one player. Win rates, passes and the ranking are meant for these."""
        rows = [row for row in self.rows if not isinstance(row, MatchRow)]
        return self if len(rows) == len(self.rows) else Results(self.experiment, rows, self.losses)

    @cached_property
    def tournament(self) -> Tournament:
        return Tournament(self.experiment, [row for row in self.rows if isinstance(row, MatchRow)])

    def of(self, agent: str) -> pd.DataFrame:
        return self.frame[self.frame["agent"] == agent]

    @cached_property
    def passes(self) -> pd.DataFrame:
        """Each agent's mean win, score and length in each whole pass: one seed on every level."""
        groups = self.frame.groupby(["agent", "seed"])
        means = groups[["win", "score", "length"]].mean()
        levels = sum(game.players == 1 for game, _ in self.experiment.game_levels)
        return means[groups.size() == levels].reset_index()

    def passes_of(self, agent: str) -> pd.DataFrame:
        return self.passes[self.passes["agent"] == agent]

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """By agent, the best first. Means, since in an unfinished experiment some have played more."""
        measures = ["win", "score", "ticks_to_win"]
        means = self.frame.groupby("agent")[measures].mean().loc[self.agents]
        means = means.sort_values(measures, ascending=[False, False, True], kind="stable")
        places = pd.Series(range(1, len(means) + 1), index=means.index)
        return means.assign(rank=places.mask(means.duplicated()).ffill().astype(int))

    def differences(self, agent: str, other: str) -> pd.DataFrame:
        """One agent's figures less the other's, and their rows, wherever both have played."""
        columns = ["win", "score", "ticks_to_win", "row"]
        ours, theirs = (self.of(each).set_index(PAIRING)[columns] for each in (agent, other))
        ours, theirs = ours.align(theirs, join="inner", axis="index")
        return (ours - theirs).assign(row=ours["row"], other_row=theirs["row"]).reset_index()

    @property
    def failure_warning(self) -> str:
        """What a reader must know before any figure: that some runs were not played out."""
        failed = [row for row in self.rows if row.has_failed]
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
        experiment = self.experiment
        agents, seeds = (
            counted(len(experiment.configs), "agent"),
            counted(len(experiment.seeds), "seed"),
        )
        levels = counted(len(experiment.game_levels), "level")
        design = f"{agents} × {levels} of {counted(len(experiment.games), 'game')} × {seeds}"
        budgets = ", ".join(dict.fromkeys(config.budget for config in experiment.configs))
        summary = f"{design}, at {budgets}.{self._pairings}"
        if not self.is_finished:
            return f"Unfinished: {len(self.rows):,} of {experiment.size:,} runs. {summary}"
        return f"{counted(experiment.size, 'run')}: {summary}"

    @property
    def _pairings(self) -> str:
        experiment = self.experiment
        if not experiment.has_matches:
            return ""
        whom = "every other in both seats" if len(experiment.configs) > 1 else "itself"
        if experiment.opponents:
            whom = f"{', '.join(experiment.opponents)} in both seats"
        return f" In games for two, each agent meets {whom}. A match is a run for each player."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
