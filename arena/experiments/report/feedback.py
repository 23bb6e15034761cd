"""All that one student's page may show. The page is given nothing else of the experiment."""

from collections.abc import Iterator
from dataclasses import dataclass

from tickscope.arena.experiments.experiment import Student
from tickscope.arena.experiments.report.causes import loss_in_general
from tickscope.arena.experiments.report.disclosure import Disclosure, FailureNote
from tickscope.arena.experiments.report.results import Results, counted
from tickscope.arena.experiments.report.table import Cell, Column, ReportTable
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store
from tickscope.engine import InputError


@dataclass
class AgentFeedback:
    name: str
    summary: str
    runs: ReportTable
    failures: dict[FailureNote, list[str]]  # With the levels that they were on.


@dataclass(frozen=True)
class Feedback:
    title: str
    student: str
    agents: list[AgentFeedback]
    has_hidden_levels: bool


def feedback_for(student: Student, store: Store, results: Results) -> Feedback:
    experiment, writer = store.experiment, _Writer(student, store, results)
    public = (experiment.is_public(game.name, level) for game, level in experiment.game_levels)
    agents = [writer.agent(name) for name in student.agents]
    return Feedback(experiment.title, student.name, agents, not all(public))


class _Writer:
    def __init__(self, student: Student, store: Store, results: Results) -> None:
        self._store, self._results, self._experiment = store, results, store.experiment
        self._disclosure = Disclosure(store.experiment, student)
        self._levels = dict(self._level_names())

    def _level_names(self) -> Iterator[tuple[tuple[str, int], str]]:
        """The public ones first. Even the game and the number of a hidden one are kept back."""
        levels = [(game, level) for game in self._experiment.games for level in game.levels]
        hidden = []
        for game, level in levels:
            if self._experiment.is_public(game.name, level):
                yield (game.name, level), f"{game.stem}, level {level}"
            else:
                hidden.append((game.name, level))
        for number, key in enumerate(hidden, start=1):
            yield key, f"Hidden level {number}"

    def agent(self, name: str) -> AgentFeedback:
        order = {key: place for place, key in enumerate(self._levels)}
        rows = [row for row in self._results.rows if row.agent == name]
        rows.sort(key=lambda row: order[row.game, row.level])
        return AgentFeedback(
            name, self._summary(rows), self._runs(name, rows), self._failures(rows)
        )

    def _failures(self, rows: list[Row]) -> dict[FailureNote, list[str]]:
        failures: dict[FailureNote, list[str]] = {}
        for row in rows:
            if row.has_failed:
                note = self._disclosure.of_failure(row, self._traceback(row))
                levels = failures.setdefault(note, [])
                if (level := self._levels[row.game, row.level]) not in levels:
                    levels.append(level)
        return failures

    def _summary(self, rows: list[Row]) -> str:
        wins = sum(row.outcome == "win" for row in rows)
        summary = f"Won {wins:,} of {counted(len(rows), 'run')}."
        if failed := sum(row.has_failed for row in rows):
            summary += f" {failed:,} failed."
        planned = self._experiment.size // len(self._experiment.configs)
        if len(rows) < planned:
            summary += f" Not played yet: {planned - len(rows):,}."
        return summary

    def _runs(self, name: str, rows: list[Row]) -> ReportTable:
        config = self._experiment.configs[self._results.agent_numbers[name]]
        texts = [Column(heading, is_text=True) for heading in ("Level", "Result")]
        measured = ["Time in ms", "Memory in MB", "Nodes expanded", "Largest open list"]
        columns = [*texts, *map(Column, ["Score", "Ticks to win", *measured, "Seed"])]
        note = f"The budget was {config.budget}."
        return ReportTable("own-runs", "Runs", note, columns, [self._cells(row) for row in rows])

    def _cells(self, row: Row) -> list[Cell]:
        is_public = self._experiment.is_public(row.game, row.level)
        measures = self._store.measures(row.row)
        counts = (measures.nodes_expanded, measures.largest_open_list)  # The agent may choose them.
        return [
            Cell(self._levels[row.game, row.level]),
            self._result(row, is_public),
            _figure(row.score),
            _figure(row.ticks if row.outcome == "win" else None),
            _figure(measures.total_ms, ",.1f"),
            _figure(measures.memory_mb, ",.1f"),
            *(_figure(count if is_public else None) for count in counts),
            _figure(row.seed if is_public else None, "d"),
        ]

    def _result(self, row: Row, is_public: bool) -> Cell:
        if row.outcome == "win":
            return Cell("Won", strong=True)
        if row.has_failed:
            return Cell("Failed", row.status if self._disclosure.has_loaded(row) else "not loaded")
        loss = self._results.losses.get(row.row)
        if loss is None:
            return Cell("Lost")
        return Cell("Lost", loss.text if is_public else loss_in_general(loss))

    def _traceback(self, row: Row) -> str:
        try:
            return self._store.game_file(row.row).traceback
        except InputError:  # The rows may have been passed on without runs/.
            return ""


def _figure(value: float | None, spec: str = ",") -> Cell:
    return Cell("–" if value is None else format(value, spec))
